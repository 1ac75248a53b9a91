"""What training runs on: the device, its precision and the checkpoint."""

import torch
import transformers

from castlist.errors import CastlistError


def choose_device(name: str) -> torch.device:
    if name == "cuda" and not torch.cuda.is_available():
        raise CastlistError("PyTorch finds no CUDA device. Use --device cpu, or install a CUDA build of it.")
    return torch.device("cuda" if name != "cpu" and torch.cuda.is_available() else "cpu")


def fast_precision(device: torch.device) -> torch.autocast:
    """bfloat16 where the hardware has it; emulated, it is slower than float32."""
    if device.type == "cuda":
        is_native = torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        is_native = bool(torch.cpu.get_capabilities().get("avx512_bf16"))
    return torch.autocast(device.type, dtype=torch.bfloat16, enabled=is_native)


def check_checkpoint(checkpoint: str) -> None:
    """Fail before the slow work, and keep the library's chatter off the terminal."""
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    try:
        transformers.AutoConfig.from_pretrained(checkpoint)
    except (OSError, ValueError) as error:
        raise CastlistError(f"Cannot load {checkpoint}. Check its name and the connection.") from error
