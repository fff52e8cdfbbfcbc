"""A signal table, as the simulator writes it, cut into the chunks of a stream."""

from itertools import pairwise

import numpy as np
import pytest


def chunks_of(table, cuts):
    """`table` has the time and eight columns for each of left and right. A chunk starts at each row in `cuts`."""
    cells = np.where(np.isnan(table), None, table)
    for number, (first, stop) in enumerate(pairwise(sorted({0, *map(int, cuts), len(table)}))):
        rows = cells[first:stop]
        chunk = {"number": number, "time": rows[:, 0].tolist()}
        for side, hand in (("left", rows[:, 1:9]), ("right", rows[:, 9:])):
            position, orientation, grip = (part.tolist() for part in (hand[:, :3], hand[:, 3:7], hand[:, 7]))
            chunk[side] = {"position": position, "orientation": orientation, "grip": grip}
        yield chunk


def timeline_of(answers):
    return [segment for answer in answers for segment in answer["finished"]] + answers[-1]["pending"]


def assert_same_timeline(found, expected):
    assert [one["label"] for one in found] == [one["label"] for one in expected]
    for one, other in zip(found, expected, strict=True):
        assert one["start"] == pytest.approx(other["start"], abs=1e-5)
        # A file's last sample lasts for the whole file's typical step, and a stream's for its window's.
        assert one["end"] == pytest.approx(other["end"], abs=0.005 if one is found[-1] else 1e-5)
        assert one["confidence"] == pytest.approx(other["confidence"], abs=0.0011)
