from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ml.phases.examples import SAMPLES_PER_CLASS, Selection, choose_samples
from ml.phases.footage import Footage
from ml.video.scans import Part


@given(offset=st.floats(0, 40), samples_per_step=st.integers(1, 25), lost=st.integers(0, 50))
def test_steps_cover_the_recorded_time_once(examples, offset, samples_per_step, lost):
    first, second = examples[0].parts[0].scan, examples[1].parts[0].scan
    footage = Footage([Part(second, offset), Part(first, 0.0)][::-1])
    steps = footage.in_steps(np.ones((len(footage), 1), np.float32), samples_per_step)
    overlap = max(0, min(first.duration, offset + second.duration) - offset)
    assert np.all(steps.start < steps.end)
    assert np.all(steps.end[:-1] <= steps.start[1:])
    assert np.sum(steps.end - steps.start) == pytest.approx(first.duration + second.duration - overlap, abs=0.4)
    assert np.all(steps.values == 1)

    usable = first.usable.copy()
    usable[lost + 1 : lost + 6] = False
    damaged = Footage([Part(replace(first, usable=usable), offset)])
    steps = damaged.in_steps(np.ones((len(damaged), 1), np.float32), samples_per_step)
    assert np.sum(steps.end - steps.start) == pytest.approx(first.duration - 1)


def test_samples_are_read_from_their_own_parts(examples):
    first, second = examples[0].parts[0].scan, examples[1].parts[0].scan
    footage = Footage([Part(second, 100.0), Part(first, 0.0)])
    seam = len(first.time)
    expected = np.concatenate([first.pictures([0, seam - 1]), second.pictures([0, 1])])
    assert np.array_equal(footage.read("rgb", np.array([-3, seam - 1, seam, seam + 1])), expected)


def test_classes_are_balanced_before_key_frames_thin_them(examples):
    example = examples[0]
    classes = (np.arange(len(example.footage)) < 10).astype(np.int64)
    samples, repeats = choose_samples(example, classes, Selection("uniform", share=1))
    assert np.bincount(classes[samples], repeats).tolist() == [SAMPLES_PER_CLASS] * 2
    thinned, _ = choose_samples(example, classes, Selection())
    assert len(thinned) == pytest.approx(len(samples) / 10, abs=1)
