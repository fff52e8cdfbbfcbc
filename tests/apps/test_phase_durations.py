"""Each phase's time beside the reference, from timelines and video alone."""

from itertools import accumulate

import pytest

from tests.samples import video

PHASES = ["Access", "Dissection", "Closure"]


@pytest.fixture
def procedure(admin):
    track = {"name": "Steps", "kind": "phase", "labels": [{"name": name} for name in PHASES]}
    return admin.create("procedures/", name="Bypass", involves_patient=False, tracks=[track])


@pytest.fixture
def add_case(admin, procedure, work):
    footage = video(60)

    def add(*phases, people=None, **fields):
        people = people or [admin.create("people/", name=f"Surgeon {len(admin.list('people/'))}")["id"]]
        case = admin.create("cases/", procedure=procedure["id"], participants=people, **fields)
        admin.upload(case, footage, "view.mp4")
        ends = accumulate(seconds for _, seconds in phases)
        segments = [
            {"label": label, "start": end - seconds, "end": end}
            for (label, seconds), end in zip(phases, ends, strict=True)
        ]
        if segments:
            admin.create("timelines/", case=case["id"], track=procedure["tracks"][0]["id"], segments=segments)
        work(queue="cpu")
        return case

    return add


@pytest.fixture
def add_references(add_case):
    def add(*dissections, **fields):
        for seconds in dissections:
            add_case(("Access", 10), ("Dissection", seconds), ("Closure", 10), is_reference=True, **fields)

    return add


def personal(user, case):
    return user.read(f"cases/{case['id']}/feedback/")["people"][0]


def test_a_phases_total_is_compared_with_three_references_by_others(trainee, add_case, add_references):
    case = add_case(("Access", 4), ("Dissection", 20), ("Closure", 10), ("Dissection", 15), people=[trainee.person])
    add_references(20, 22)
    add_references(35, people=[trainee.person])
    durations = personal(trainee, case)["phases"]
    assert [phase["reference"] for phase in durations["phases"]] == [None] * 3
    assert "3 reference cases by other people" in durations["notice"]

    add_references(27)
    durations = personal(trainee, case)["phases"]
    found = [(one["label"], one["start"], one["seconds"], one["reference"]["verdict"]) for one in durations["phases"]]
    assert found == [("Access", 0, 4, "shorter"), ("Dissection", 4, 35, "longer"), ("Closure", 24, 10, "within")]
    reference = durations["phases"][1]["reference"]
    assert reference == {"low": 20, "typical": 22, "high": 27, "verdict": "longer", "cases": 3, "people": 3}
    assert (durations["track_name"], durations["notice"]) == ("Steps", None)


def test_only_phases_done_wholly_in_ones_own_time_are_compared(admin, trainee, faculty, add_case, add_references):
    add_references(20, 22, 27)
    phases = ("Access", 10), ("Dissection", 20), ("Closure", 10), ("Dissection", 15)
    case = add_case(*phases, people=[trainee.person, faculty.person])
    nobodys = personal(trainee, case)["phases"]["phases"]
    assert [(one["seconds"], one["reference"]) for one in nobodys] == [(10, None), (35, None), (10, None)]

    ranges = [{"person": trainee.person, "start": 0, "end": 30}, {"person": faculty.person, "start": 30, "end": 60}]
    assert admin.put(f"cases/{case['id']}/operators/", {"ranges": ranges}).status_code == 200
    add_references(25)  # which also works off the jobs
    durations = personal(trainee, case)["phases"]
    found = [(one["label"], one["seconds"], one["complete"], bool(one["reference"])) for one in durations["phases"]]
    assert found == [("Access", 10, True, True), ("Dissection", 20, False, False)]
    assert "only a part" in durations["notice"]


def test_a_colleague_sees_a_references_times_but_no_verdict(trainee, admin, add_references):
    add_references(20, 22, 27, 39)
    case = admin.list("cases/")[0]
    assert personal(admin, case)["phases"]["phases"][1]["reference"]["verdict"] == "longer"
    assert [one["reference"] for one in personal(trainee, case)["phases"]["phases"]] == [None] * 3


def test_a_case_with_no_timeline_is_asked_for_its_phases(trainee, add_case):
    feedback = personal(trainee, add_case(people=[trainee.person]))
    assert feedback["phases"] is None
    assert "phase timeline" in feedback["advice"]["next_step"]
    assert "maneuver" not in feedback["advice"]["next_step"]
