"""AR with a wavelet network: Mexican hats on the latest samples, for what the linear model leaves.

As in Zhang's wavelet networks, the candidates lie on a dyadic lattice, and are taken one by one while they pay.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy.spatial.distance import cdist

from ml.kinematics.motion import Floats
from ml.tremor.arma import fit_ar, prediction_errors
from ml.tremor.regression import regress, stack
from ml.tremor.results import Arma

MOST_INPUTS = 3  # latest samples: in more dimensions, a recording fills too little of the lattice
SPACINGS = (2.0, 1.0, 0.5)  # of the lattice, in standard deviations
CANDIDATES = 24  # at each spacing: the points with most samples around them
MOST_WAVELETS = 12


@dataclass(frozen=True)
class Wavelets:
    whitening: Floats  # (inputs, inputs)
    centres: Floats  # (wavelets, inputs)
    widths: Floats  # (wavelets,)

    def responses(self, past: Floats) -> Floats:
        """(samples, wavelets)."""
        inputs = len(self.whitening)
        squared = cdist(past[:, :inputs] @ self.whitening, self.centres, "sqeuclidean") / self.widths**2
        return np.asarray((inputs - squared) * np.exp(-0.5 * np.minimum(squared, 100)))


@dataclass(frozen=True)
class WaveletNetwork:
    """Wavelets are bounded, so it is as stable as its linear part."""

    linear: Arma
    wavelets: Wavelets
    weights: Floats  # (wavelets,), metres

    def errors(self, piece: Floats) -> Floats:
        past, _ = stack([piece], len(self.linear.ar))
        return np.asarray(prediction_errors(self.linear, piece) - self.wavelets.responses(past) @ self.weights)


def fit_wavelet_network(pieces: Sequence[Floats], order: int) -> WaveletNetwork:
    linear = fit_ar(pieces, order)
    past, present = stack(pieces, order)
    errors = present - past @ np.array(linear.ar)
    candidates = _lattice(past[:, :MOST_INPUTS])
    responses = candidates.responses(past)
    chosen = _choose(responses, errors)
    wavelets = replace(candidates, centres=candidates.centres[chosen], widths=candidates.widths[chosen])
    return WaveletNetwork(linear, wavelets, regress(responses[:, chosen], errors) if chosen else np.zeros(0))


def _lattice(latest: Floats) -> Wavelets:
    variances, directions = np.linalg.eigh(latest.T @ latest / len(latest))
    whitening = directions / np.sqrt(np.maximum(variances, 1e-9 * variances[-1] or 1.0))
    inputs = latest @ whitening
    centres = []
    for spacing in SPACINGS:
        cells = np.rint(inputs / spacing)
        keys = cells @ 1000.0 ** np.arange(cells.shape[1])
        _, rows, counts = np.unique(keys, return_index=True, return_counts=True)
        centres.append(cells[rows[np.argsort(-counts, kind="stable")[:CANDIDATES]]] * spacing)
    return Wavelets(whitening, np.concatenate(centres), np.repeat(SPACINGS, [len(one) for one in centres]))


def _choose(candidates: Floats, errors: Floats) -> list[int]:
    """Orthogonal least squares, for as long as the Bayesian information criterion falls."""
    gram = candidates.T @ candidates
    pull = candidates.T @ errors
    remaining = float(errors @ errors)
    floor = 1e-6 * gram.diagonal().max() + np.finfo(np.float64).tiny
    chosen: list[int] = []
    for _ in range(MOST_WAVELETS):
        gains = pull**2 / np.maximum(gram.diagonal(), floor)
        best = int(gains.argmax())
        if gains[best] <= remaining * math.log(len(errors)) / len(errors):
            break
        chosen.append(best)
        remaining = max(remaining - gains[best], 0)
        share = gram[best] / max(gram[best, best], floor)
        pull = pull - share * pull[best]
        gram = gram - np.outer(share, gram[best])
    return chosen
