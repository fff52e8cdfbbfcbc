"""Multivariate AR: each axis predicted from the past of all three."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ml.kinematics.motion import Floats
from ml.tremor.regression import regress, stack
from ml.tremor.stability import REPAIRED_RADIUS, damp


@dataclass(frozen=True)
class Var:
    lags: Floats  # (order, 3, 3): the next sample is the sum of past[k] @ lags[k]
    repaired: bool

    def errors(self, piece: Floats) -> Floats:
        past, present = stack([piece], len(self.lags))
        return np.asarray(present - past @ self.lags.reshape(-1, 3))


def fit_var(pieces: Sequence[Floats], order: int) -> Var:
    """An unstable fit is damped until it is stable."""
    weights = regress(*stack(pieces, order))
    companion = np.hstack([weights, np.eye(3 * order, 3 * order - 3)])
    radius = float(np.abs(np.linalg.eigvals(companion)).max())
    lags = weights.reshape(order, 3, 3)
    return Var(lags, False) if radius < 1 else Var(damp(lags, REPAIRED_RADIUS / radius), True)
