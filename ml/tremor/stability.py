"""Keeps a lag polynomial 1 + c[0] z^-1 + c[1] z^-2 + ... stable, with all its roots inside the unit circle."""

import numpy as np

from ml.kinematics.motion import Floats

REPAIRED_RADIUS = 0.999


def is_stable(coefficients: Floats) -> bool:
    """The Schur-Cohn test, which is several times quicker than finding the roots."""
    remaining = coefficients.tolist()
    while remaining:
        reflection = remaining.pop()
        if not abs(reflection) < 1:
            return False
        scale = 1 - reflection * reflection
        remaining = [(one - reflection * other) / scale for one, other in zip(remaining, remaining[::-1], strict=True)]
    return True


def stabilise(coefficients: Floats) -> tuple[Floats, bool]:
    """Stable coefficients, and whether they had to change. Mirroring a root keeps the shape of the spectrum."""
    if is_stable(coefficients):
        return coefficients, False
    roots = np.roots(np.append(1, coefficients))
    radii = np.abs(roots)
    outer = radii > REPAIRED_RADIUS
    roots[outer] *= np.minimum(1 / radii[outer], REPAIRED_RADIUS) / radii[outer]
    repaired = np.asarray(np.poly(roots).real[1:], np.float64)
    while not is_stable(repaired):  # at a high order, rounding can put a root back outside
        repaired = damp(repaired, REPAIRED_RADIUS)
    return repaired, True


def damp(lags: Floats, factor: float) -> Floats:
    """Scales every root by `factor`. The first axis of `lags` is the lag."""
    return np.asarray((lags.T * factor ** np.arange(1, len(lags) + 1)).T)
