"""The Muon optimiser (Jordan et al., 2024) for convolutions: torch's own takes only matrices."""

from collections.abc import Sequence

import torch
from torch import Tensor

MOMENTUM = 0.9
LIKE_ADAMW = 0.2  # the root mean square of AdamW's updates, so that one rate suits both
_POLYNOMIAL = (3.4445, -4.7750, 2.0315)  # five rounds of it take all singular values to about 1


def suits_muon(parameter: Tensor) -> bool:
    """Not biases, depthwise convolutions, or the first and last layers."""
    return parameter.ndim == 4 and min(parameter.shape[:2]) >= 16


class Muon:
    """Each update is the momentum made orthogonal, so that a layer learns as fast in its rare directions."""

    def __init__(self, parameters: Sequence[Tensor], decay: float, precision: torch.dtype) -> None:
        self._momenta = [(parameter, torch.zeros_like(parameter)) for parameter in parameters]
        self._decay = decay
        self._precision = precision

    @torch.no_grad()
    def step(self, rate: float) -> None:
        for parameter, momentum in self._momenta:
            assert parameter.grad is not None
            momentum.lerp_(parameter.grad, 1 - MOMENTUM)
            ahead = parameter.grad.lerp(momentum, MOMENTUM).permute(0, 2, 3, 1)  # in the order of its memory
            update = orthogonalize(ahead.reshape(len(ahead), -1).to(self._precision))
            parameter.mul_(1 - rate * self._decay)
            size = rate * LIKE_ADAMW * max(update.shape) ** 0.5
            parameter.sub_(update.reshape(ahead.shape).permute(0, 3, 1, 2), alpha=size)


def orthogonalize(matrix: Tensor) -> Tensor:
    """By Newton and Schulz's iteration, and only roughly."""
    if matrix.shape[0] > matrix.shape[1]:
        return orthogonalize(matrix.T).T
    linear, cubic, quintic = _POLYNOMIAL
    matrix = matrix / (matrix.norm() + 1e-7)
    for _ in range(5):
        gram = matrix @ matrix.T
        matrix = torch.addmm(matrix, torch.addmm(gram, gram, gram, beta=cubic, alpha=quintic), matrix, beta=linear)
    return matrix
