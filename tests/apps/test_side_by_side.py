"""Choosing the two maneuvers, and who may see what of them."""

from itertools import accumulate

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from apps.cases.models import Procedure
from tests.samples import straight_line, video


@pytest.fixture
def procedure(admin):
    tracks = [
        {"name": "Maneuvers", "kind": "maneuver", "labels": [{"name": "throw"}, {"name": "knot"}]},
        {"name": "Phases", "kind": "phase", "labels": [{"name": "closure"}]},
    ]
    return admin.create("procedures/", name="Closure", involves_patient=False, tracks=tracks)


@pytest.fixture
def add_case(admin, procedure, work):
    footage = video(30)

    def add(person, *steps, **fields):
        person = getattr(person, "person", None) or admin.create("people/", name=person)["id"]
        case = admin.create("cases/", procedure=procedure["id"], participants=[person], **fields)
        admin.upload(case, footage, "view.mp4")
        ends = list(accumulate(seconds for _, seconds in steps))
        maneuvers = [{"label": one[0], "start": end - one[1], "end": end} for one, end in zip(steps, ends, strict=True)]
        phases = [{"label": "closure", "start": 0, "end": ends[-1]}]
        for track, segments in zip(procedure["tracks"], (maneuvers, phases), strict=True):
            admin.create("timelines/", case=case["id"], track=track["id"], segments=segments)
        work(queue="cpu")
        return case

    return add


def compare(user, case, **query):
    return user.read(f"cases/{case['id']}/compare/", **query)


def test_it_opens_on_the_first_advice_beside_a_typical_reference_and_steps_on(trainee, procedure, add_case):
    case = add_case(trainee, ("throw", 5), ("knot", 3), ("throw", 12))
    mine = add_case(trainee, ("throw", 4), is_reference=True)
    assert "same person took part in do not count" in compare(trainee, case)["notice"]
    quick, _, _ = (add_case(f"Expert {time}", ("throw", time), ("knot", 3), is_reference=True) for time in (2, 4, 5))

    found = compare(trainee, case)
    own, reference = found["pair"]["own"], found["pair"]["reference"]
    assert (found["label"], found["labels"]) == ("throw", ["throw", "knot"])
    assert [own[name] for name in ("start", "end", "number", "count", "previous", "next")] == [8, 20, 2, 2, 0, None]
    assert [one["person_name"] for one in found["examples"]] == ["Expert 4", "Expert 5", "Expert 2"]
    assert reference["person_name"] == "Expert 4"
    assert found["pair"]["alignment"] == {"warp": {"own": [8, 20], "reference": [0, 4]}, "clues": [], "overlay": None}
    assert trainee.get(reference["clips"][0]["url"]).status_code == 200

    pair = compare(trainee, case, label="throw", at=own["previous"], reference=quick["id"])["pair"]
    assert (pair["own"]["end"], pair["reference"]["end"]) == (5, 2)
    assert compare(trainee, case, reference=mine["id"])["pair"]["reference"]["person_name"] == "Expert 4"
    assert compare(trainee, case, at=4.996)["label"] == "knot"

    phase = compare(trainee, case, track=procedure["tracks"][1]["id"])
    assert (phase["noun"], phase["pair"]["alignment"]["clues"]) == ("phase", ["segments"])
    assert [one["label"] for one in phase["pair"]["own"]["steps"]] == ["throw", "knot", "throw"]
    for bad in ({"at": "nan"}, {"track": case["id"]}, {"reference": "x"}):
        assert trainee.get(f"cases/{case['id']}/compare/", bad).status_code == 400


def test_the_default_reference_has_the_same_dominant_hand_and_more_cost_no_more_queries(admin, trainee, add_case):
    case = add_case(trainee, ("throw", 9))
    admin.change(f"people/{trainee.person}/", dominant_hand="left")
    queries = set()
    for hand, seconds in (("right", 4), ("left", 6), ("right", 3)):
        reference = add_case(f"{hand} {seconds}", ("throw", seconds), is_reference=True)
        admin.change(f"people/{reference['participants'][0]}/", dominant_hand=hand)
        compare(trainee, case)
        with CaptureQueriesContext(connection) as captured:
            found = compare(trainee, case)
        queries.add(len(captured))
    assert (found["examples"][0]["person_name"], found["pair"]["reference"]["person_name"]) == ("right 4", "left 6")
    assert len(queries) == 1


def test_footage_and_comparisons_go_only_to_those_who_may_see_them(trainee, faculty, new_user, add_case):
    case = add_case(trainee, ("throw", 9))
    private = add_case("Not a reference", ("throw", 3))
    assert compare(trainee, case, reference=private["id"])["pair"] is None
    reference = add_case("Expert", ("throw", 4), is_reference=True)
    assert trainee.read(f"cases/{case['id']}/feedback/")["people"][0]["examples"] == ["throw"]

    assert compare(trainee, case, reference=private["id"])["pair"]["reference"]["case"] == reference["id"]
    assert new_user("peer", "trainee").get(f"cases/{case['id']}/compare/").status_code == 404
    assert "only to the person who operated" in compare(trainee, reference)["notice"]

    Procedure.objects.update(involves_patient=True)
    for user, seen in ((trainee, [True, False]), (faculty, [False, False])):
        pair = compare(user, case)["pair"]
        assert [bool(pair[side]["clips"]) for side in ("own", "reference")] == seen
        assert [not pair[side]["withheld"] for side in ("own", "reference")] == seen


def test_an_exercise_with_no_tracks_is_asked_for_no_timeline(admin, trainee, work):
    hold = admin.create("procedures/", name="Hold still", involves_patient=False, tracks=[])
    case = trainee.create("cases/", procedure=hold["id"])
    trainee.upload(case, video(), "view.mp4")
    work(queue="cpu")
    feedback = trainee.read(f"cases/{case['id']}/feedback/")
    assert (feedback["notice"], feedback["people"][0]["advice"]["next_step"]) == (None, None)
    assert "no maneuvers or phases" in compare(trainee, case)["notice"]


def test_brief_feedback_leaves_out_only_the_occurrences_hands(admin, trainee, procedure, case, work):
    trainee.upload(case, straight_line())
    work()
    segments = [{"label": "throw", "start": 0, "end": 1}]
    admin.create("timelines/", case=case["id"], track=procedure["tracks"][0]["id"], segments=segments)
    work()
    full = trainee.read(f"cases/{case['id']}/feedback/")
    (occurrence,) = full["people"][0]["performance"]["occurrences"]
    assert occurrence["metrics"]["hands"]
    occurrence["metrics"]["hands"] = {}
    assert trainee.read(f"cases/{case['id']}/feedback/", brief="true") == full
