from math import log, pi

import numpy as np
import pytest

from ml.kinematics.smoothness import log_dimensionless_jerk, sparc


def test_sparc_of_a_gaussian_is_its_authors_figure():
    # The example in Balasubramanian's own implementation.
    speed = np.exp(-5 * np.arange(-1, 1, 0.01) ** 2)
    assert sparc(speed, 100, np.array([0]), np.array([200])) == pytest.approx([-1.41403], abs=1e-5)


def test_movements_scored_together_score_as_they_do_alone():
    speed = np.random.default_rng(0).random(1000)
    first, stop = np.array([0, 40, 100, 700]), np.array([40, 90, 600, 1000])
    alone = [sparc(speed[a:b], 60, np.array([0]), np.array([b - a]))[0] for a, b in zip(first, stop, strict=True)]
    assert sparc(speed, 60, first, stop) == pytest.approx(alone)


@pytest.mark.parametrize("samples", [2000, 5000])
def test_log_dimensionless_jerk_has_its_closed_forms(samples):
    phase = (np.arange(samples) + 0.5) / samples
    minimum_jerk = 30 * (phase * (1 - phase)) ** 2
    half_sine = 7 * np.sin(pi * phase)
    velocity = np.concatenate([minimum_jerk, [np.nan], half_sine])[:, None] * [0.6, 0.8, 0]
    first = np.array([0, samples + 1])
    expected = [-log(720 / 1.875**2), -log(pi**4 / 2)]
    assert log_dimensionless_jerk(velocity, first, first + samples) == pytest.approx(expected, abs=0.01)
