"""Edits of three people who stand in a row, and what becomes of them when the tracker thinks otherwise."""

import numpy as np
import pytest

from ml.errors import BadInputError
from ml.room.edits.anchors import anchor_edit, carry_over
from ml.room.edits.evidence import gather_evidence, seen_rows
from ml.room.edits.roster import Edit, Roster
from ml.room.tracks import Boxes, RoomTracks

BOXES = np.random.default_rng(0).uniform(0, 1000, (300, 4))
TIME, PLACE = np.repeat(np.arange(100.0), 3), np.tile([1, 2, 3], 100)
TRUE = PLACE
BROKEN = np.where((PLACE == 1) & (TIME >= 60), 4, PLACE)
SWAPPED = np.where((PLACE < 3) & (TIME >= 60), 3 - PLACE, PLACE)


def tracked(person, offset=0, boxes=BOXES):
    position = np.column_stack([PLACE * 1.5, np.ones(300)])
    time = TIME + offset
    tracks = RoomTracks(time, person, position, 1.0, [(offset, offset + 100)], boxes={"A": Boxes(time, person, boxes)})
    evidence = gather_evidence(tracks)
    return Roster(tracks, seen_rows(tracks, evidence)), evidence


def carried(edit, old, new, **changes):
    return carry_over(anchor_edit(edit, *tracked(old)), *tracked(new, **changes))


def test_splits_and_merges_mend_a_swap():
    roster, evidence = tracked(SWAPPED)
    for edit in [Edit("split", (1,), 60), Edit("split", (2,), 60), Edit("merge", (5, 1)), Edit("merge", (2, 4))]:
        roster = roster.apply(edit)
    assert roster.tracks.person.tolist() == roster.relabel(evidence.person, evidence.time).tolist() == TRUE.tolist()


def test_a_name_passes_through_a_merge_and_a_shared_one_is_numbered():
    roster = tracked(BROKEN)[0].apply(Edit("name", (4,), role="Nurse")).apply(Edit("name", (3,), role="Nurse"))
    roster = roster.apply(Edit("merge", (1, 4)))
    assert [roster.name(person) for person in (1, 2, 3)] == ["Nurse 1", "Person 2", "Nurse 2"]


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        (Edit("merge", (2, 3)), "seen 1.5 m apart"),
        (Edit("merge", (2, 2)), "two or more"),
        (Edit("merge", (1, 4)), "Take back the wrong name"),
        (Edit("split", (1,), 70), "not seen both before and after 1:10"),
        (Edit("name", (9,), role="Nurse"), "no person 9"),
    ],
)
def test_an_edit_that_cannot_be_right_is_refused(edit, cause):
    roster = tracked(BROKEN)[0].apply(Edit("name", (1,), role="Surgeon")).apply(Edit("name", (4,), role="Nurse"))
    with pytest.raises(BadInputError, match=cause):
        roster.apply(edit)


def test_edits_follow_their_people_to_other_numbers_and_times():
    assert carried(Edit("name", (1,), role="Surgeon"), TRUE, 4 - TRUE, offset=7) == Edit("name", (3,), role="Surgeon")
    assert carried(Edit("split", (1,), 60), SWAPPED, 4 - SWAPPED, offset=7) == Edit("split", (3,), 67)
    assert carried(Edit("merge", (1, 4)), BROKEN, BROKEN + 1) == Edit("merge", (2, 5))


def test_what_the_tracker_now_gets_right_needs_no_edit():
    assert carried(Edit("merge", (1, 4)), BROKEN, TRUE) is None
    assert carried(Edit("split", (1,), 60), SWAPPED, TRUE) is None


@pytest.mark.parametrize(
    ("old", "new", "boxes", "cause"),
    [
        (TRUE, SWAPPED, BOXES, "partly Person 1 and partly Person 2"),
        (BROKEN, SWAPPED, BOXES, "only a part of Person 1"),
        (TRUE, TRUE, BOXES + 1, "no longer tracked"),
    ],
)
def test_a_name_in_doubt_is_given_to_nobody(old, new, boxes, cause):
    with pytest.raises(BadInputError, match=cause):
        carried(Edit("name", (1,), role="Surgeon"), old, new, boxes=boxes)
