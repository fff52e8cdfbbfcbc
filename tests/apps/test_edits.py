"""Edits against a simpler model of a timeline: a label for each whole second."""

from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from apps.annotations.edits import Edit, Stroke, apply_edit
from apps.annotations.spans import moved_ranges
from ml.segmentation.segments import Segment

SECONDS = 12
LABELS = st.sampled_from([None, "a", "b", "c"])
GRIDS = st.lists(LABELS, min_size=SECONDS, max_size=SECONDS)
seeded = settings(derandomize=True, max_examples=100)


@pytest.fixture(autouse=True)
def _real_transactions():
    """These need no database."""


def from_grid(grid, confidence=None):
    edges = [0, *(time for time in range(1, SECONDS) if grid[time] != grid[time - 1]), SECONDS]
    return [Segment(start, end, grid[start], confidence) for start, end in pairwise(edges) if grid[start]]


def to_grid(segments):
    assert all(one.start < one.end for one in segments)
    assert all(earlier.end <= later.start for earlier, later in pairwise(segments))
    return [next((one.label for one in segments if one.start <= time < one.end), None) for time in range(SECONDS)]


def change(seen, wanted):
    pairs = enumerate(zip(seen, wanted, strict=True))
    return Edit([Stroke(time, time + 1, was, label) for time, (was, label) in pairs if was != label])


@seeded
@given(seen=GRIDS, theirs=GRIDS, mine=GRIDS)
def test_each_second_that_i_changed_is_mine_or_handed_back_and_none_of_theirs_is_lost(seen, theirs, mine):
    segments, lost = apply_edit(from_grid(theirs), change(seen, mine))
    seconds = list(zip(seen, theirs, mine, strict=True))
    assert to_grid(segments) == [my if their == was else their for was, their, my in seconds]
    collided = {time: labels[2] for time, labels in enumerate(seconds) if len(set(labels)) == 3}
    assert {stroke.start: stroke.label for stroke in lost} == collided


@seeded
@given(model=GRIDS, mine=GRIDS)
def test_a_models_segments_never_stand_in_a_persons_way(model, mine):
    segments, lost = apply_edit(from_grid(model, 0.9), change([None] * SECONDS, mine))
    assert to_grid(segments) == [my or guess for my, guess in zip(mine, model, strict=True)]
    assert lost == []


@seeded
@given(grid=GRIDS, times=st.lists(st.integers(0, SECONDS)))
def test_joining_undoes_splitting(grid, times):
    split, _ = apply_edit(from_grid(grid), Edit(splits=times))
    assert {time for time in times if time < SECONDS and grid[time]} <= {one.start for one in split}
    assert apply_edit(split, Edit(joins=times))[0] == from_grid(grid)


@seeded
@given(grid=GRIDS, shift=st.integers(-6, 6))
def test_footage_that_moves_onto_other_footage_leaves_no_overlap(grid, shift):
    moved = [(start, end) for _, start, end in moved_ranges(from_grid(grid), [(6, 12, shift)])]
    covered = [time for start, end in moved for time in range(int(start), int(end))]
    assert covered == sorted({time + shift * (time >= 6) for time in range(SECONDS) if grid[time]})


def test_two_people_who_agree_get_one_segment():
    assert apply_edit([Segment(2, 5, "a")], Edit([Stroke(0, 8, None, "a")])) == ([Segment(0, 8, "a")], [])
