"""Dropout from a network's own generator. Torch's global one would tie parallel networks' results to timing."""

import torch
from torch import Tensor


def dropout(values: Tensor, share: float, noise: torch.Generator | None, *, whole_channels: bool = True) -> Tensor:
    """Zero a `share` of `values`, (batch, steps, channels). Without `noise`, change nothing."""
    if noise is None:
        return values
    batch, steps, channels = values.shape
    draws = torch.rand(batch, 1 if whole_channels else steps, channels, generator=noise, device=values.device)
    return values * ((draws >= share) / (1 - share)).to(values.dtype)
