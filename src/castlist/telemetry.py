"""Keep the libraries that castlist uses from reporting to their makers."""

import logging
import os
import sys

logger = logging.getLogger(__name__)

_ONNX_RUNTIME = "ORT_DISABLE_TELEMETRY"  # See its Privacy.md. Without this it keeps a device id and starts an uploader.
_SWITCHES = (
    _ONNX_RUNTIME,
    "HF_HUB_DISABLE_TELEMETRY",  # for huggingface_hub, hf_xet and transformers, which training uses
    "DISABLE_SAFETENSORS_CONVERSION",  # Transformers would ask a web service to convert a checkpoint.
)


def switch_off() -> None:
    """The libraries read these as they are imported, so this has to come first. Child processes inherit them."""
    if "onnxruntime" in sys.modules and not os.environ.get(_ONNX_RUNTIME):
        logger.warning(
            "onnxruntime was imported before castlist, and has started its telemetry. "
            f"Import castlist first, or set {_ONNX_RUNTIME}=1."
        )
    os.environ.update(dict.fromkeys(_SWITCHES, "1"))
