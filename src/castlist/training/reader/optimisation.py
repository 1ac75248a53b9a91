"""The training loop that both of the reader's networks use."""

import logging
from collections.abc import Callable

import torch
from torch import Tensor, nn

logger = logging.getLogger(__name__)

_WARM_UP, _STEADY = 0.03, 0.4  # shares of the steps; after them the rate falls to zero
_REPORTS = 20


def optimise(network: nn.Module, loss_at: Callable[[float], Tensor], steps: int, rate: float, decay: float) -> None:
    """`loss_at` is given the share of the steps that are done. Muon trains the hidden matrices, and AdamW the rest."""
    tables = {id(module.weight) for module in network.modules() if isinstance(module, nn.Embedding)}
    hidden = [
        each for each in network.parameters() if each.ndim == 2 and min(each.shape) > 8 and id(each) not in tables
    ]
    others = [each for each in network.parameters() if id(each) not in set(map(id, hidden))]
    optimizers = [_Muon(hidden, rate, decay), torch.optim.AdamW(others, rate, weight_decay=decay / 5, fused=True)]
    network.train()
    losses = []
    for step in range(steps):
        done = step / steps
        loss = loss_at(done)
        network.zero_grad()
        loss.backward()  # type: ignore[no-untyped-call]
        nn.utils.clip_grad_norm_(network.parameters(), 1.0)
        for optimizer in optimizers:
            optimizer.param_groups[0]["lr"] = rate * min((done + 1 / steps) / _WARM_UP, 1, (1 - done) / (1 - _STEADY))
            optimizer.step()
        losses.append(loss.item())
        if len(losses) >= steps / _REPORTS:
            logger.info("Step %d of %d, loss %.3f", step + 1, steps, sum(losses) / len(losses))
            losses.clear()
    network.eval()


class _Muon(torch.optim.Optimizer):
    """Momentum with orthogonalised steps. PyTorch's own works in bfloat16, which most processors only emulate."""

    def __init__(self, matrices: list[nn.Parameter], rate: float, decay: float) -> None:
        super().__init__(matrices, {"lr": rate, "decay": decay})

    @torch.no_grad()
    def step(self) -> None:  # type: ignore[override]
        group = self.param_groups[0]
        for matrix in (each for each in group["params"] if each.grad is not None):
            momentum = self.state[matrix].setdefault("momentum", torch.zeros_like(matrix))
            momentum.lerp_(matrix.grad, 0.08)
            update = _orthogonalised(matrix.grad.lerp(momentum, 0.92))
            matrix.mul_(1 - group["lr"] * group["decay"])
            matrix.sub_(update, alpha=group["lr"] * 0.2 * max(matrix.shape) ** 0.5)  # as large as AdamW's steps


def _orthogonalised(matrix: Tensor) -> Tensor:
    """By Newton-Schulz iterations, with the coefficients of Jordan and others (2024)."""
    is_tall = matrix.shape[0] > matrix.shape[1]
    wide: Tensor = (matrix.T if is_tall else matrix) / (matrix.norm() + 1e-7)
    for _ in range(5):
        gram = wide @ wide.T
        wide = 3.4445 * wide + (2.0315 * gram @ gram - 4.775 * gram) @ wide
    return wide.T if is_tall else wide
