"""A model's frequency response, for its Bode plot."""

import numpy as np

from ml.tremor.results import RATE, Arma, Bode, Curve, TremorModel

POINTS = 200  # up to half the rate


def bode(model: TremorModel) -> list[Bode]:
    return [_bode(axis) for axis in model.axes]


def _bode(axis: Arma) -> Bode:
    response = np.fft.rfft(axis.numerator, 2 * POINTS) / np.fft.rfft(axis.denominator, 2 * POINTS)
    step = RATE / 2 / POINTS
    gain = 20 * np.log10(np.abs(response))
    return Bode(Curve(0.0, step, gain.tolist()), Curve(0.0, step, np.degrees(np.unwrap(np.angle(response))).tolist()))
