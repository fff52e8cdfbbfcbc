"""Least squares on a signal's own past, in pieces that no row of the regression spans."""

from collections.abc import Sequence

import numpy as np
from numpy.lib.stride_tricks import as_strided

from ml.kinematics.motion import Floats

RIDGE = 1e-10  # of the regressors' mean square: only so that a pure sine or a silent axis has a solution


def past_of(signal: Floats, order: int) -> Floats:
    """A view with a row for each sample from `order` on, holding the samples before it, the latest first."""
    step = signal.strides[0]
    shape = (len(signal) - order, order, *signal.shape[1:])
    return as_strided(signal[order - 1 :], shape, (step, -step, *signal.strides[1:]), writeable=False)


def stack(pieces: Sequence[Floats], order: int) -> tuple[Floats, Floats]:
    """The rows of all pieces: each sample's past, flat, and the sample itself."""
    past = np.concatenate([past_of(piece, order) for piece in pieces])
    return past.reshape(len(past), -1), np.concatenate([piece[order:] for piece in pieces])


def regress(regressors: Floats, target: Floats) -> Floats:
    gram = regressors.T @ regressors
    gram.flat[:: len(gram) + 1] += RIDGE * gram.trace() / len(gram) + np.finfo(np.float64).tiny
    return np.asarray(np.linalg.solve(gram, regressors.T @ target), np.float64)
