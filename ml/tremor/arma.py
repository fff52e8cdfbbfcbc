"""Fits AR and ARMA models to one axis, by its one-step prediction error."""

import math
from collections.abc import Sequence

import numpy as np
from scipy.signal import lfilter

from ml.kinematics.motion import Floats
from ml.tremor.regression import past_of, regress, stack
from ml.tremor.results import Arma
from ml.tremor.stability import is_stable, stabilise

LONG_ORDER = 20  # of the AR model whose errors stand in for the noise at the start
MOST_STEPS = 12
# Poles and zeros can nearly cancel, and chasing them fits only the noise. Both are in twice the log-likelihood.
SMALLEST_GAIN = 2.0  # a step that gains less is the last
SHRINKAGE = 8.0  # the cost of a coefficient's square
_ONE = np.ones(1)


def fit_ar(pieces: Sequence[Floats], order: int) -> Arma:
    past, present = stack(pieces, order)
    negated, repaired = stabilise(-regress(past, present))
    return Arma((-negated).tolist(), [], _rms(present + past @ negated), repaired)


def fit_arma(pieces: Sequence[Floats], order: int) -> Arma:
    """Hannan and Rissanen's two regressions for a start, then Levenberg-Marquardt steps. Always invertible."""
    coefficients = _refine(pieces, _start(pieces, order))
    negated, repaired = stabilise(-coefficients[:order])
    ar, ma = -negated, coefficients[order:]
    noise = _rms(np.concatenate([_errors(piece, ar, ma) for piece in pieces]))
    return Arma(ar.tolist(), ma.tolist(), noise, repaired)


def prediction_errors(model: Arma, piece: Floats) -> Floats:
    """Each sample less its prediction from those before it, from the sample `len(model.ar)` on."""
    return _errors(piece, np.array(model.ar), np.array(model.ma))


def _errors(piece: Floats, ar: Floats, ma: Floats) -> Floats:
    unexplained = np.convolve(piece, np.concatenate([_ONE, -ar]), "valid")
    return np.asarray(lfilter(_ONE, np.concatenate([_ONE, ma]), unexplained))


def _start(pieces: Sequence[Floats], order: int) -> Floats:
    long_order = max(LONG_ORDER, order + 4)
    long_ar = regress(*stack(pieces, long_order))
    rows = []
    for piece in pieces:
        noise = np.concatenate([np.zeros(order), np.convolve(piece, np.concatenate([_ONE, -long_ar]), "valid")])
        rows.append(np.hstack([past_of(piece[long_order - order :], order), past_of(noise, order)]))
    start = regress(np.concatenate(rows), np.concatenate([piece[long_order:] for piece in pieces]))
    start[order:] = stabilise(start[order:])[0]
    return start


def _refine(pieces: Sequence[Floats], coefficients: Floats) -> Floats:
    order = len(coefficients) // 2
    pasts = [np.ascontiguousarray(past_of(piece, order).T) for piece in pieces]
    errors = [_errors(piece, coefficients[:order], coefficients[order:]) for piece in pieces]
    count = sum(map(len, errors))
    variance = sum(error @ error for error in errors) / count
    if variance == 0:
        return coefficients
    prior = SHRINKAGE * variance
    cost = float(count * variance + prior * coefficients @ coefficients)
    damping = 1.0
    gram = None
    for _ in range(MOST_STEPS):
        if gram is None:
            slopes = np.hstack([_slopes(*pair, coefficients[order:]) for pair in zip(pasts, errors, strict=True)])
            gram = slopes @ slopes.T
            pull = slopes @ np.concatenate(errors) - prior * coefficients
        trial = coefficients + np.linalg.solve(gram + (prior + damping * variance) * np.eye(len(gram)), pull)
        trial_cost = math.inf
        if is_stable(trial[order:]):
            trial_errors = [_errors(piece, trial[:order], trial[order:]) for piece in pieces]
            trial_cost = float(sum(error @ error for error in trial_errors) + prior * trial @ trial)
        if not trial_cost < cost:
            damping *= 10
            continue
        gain = (cost - trial_cost) / variance
        coefficients, errors, cost, gram = trial, trial_errors, trial_cost, None
        damping /= 3
        if gain < SMALLEST_GAIN:
            break
    return coefficients


def _slopes(past: Floats, errors: Floats, ma: Floats) -> Floats:
    """(coefficients, samples): how each prediction changes with each coefficient."""
    order = len(ma)
    earlier_errors = past_of(np.concatenate([np.zeros(order), errors]), order).T
    return np.asarray(lfilter(_ONE, np.concatenate([_ONE, ma]), np.concatenate([past, earlier_errors])))


def _rms(values: Floats) -> float:
    return math.sqrt(values @ values / len(values))
