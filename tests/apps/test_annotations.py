import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from apps.annotations.spans import moved_pieces
from tests.samples import straight_line

THROW = {"start": 0, "end": 2, "label": "suture THROW"}


@pytest.fixture
def label(faculty, procedure, case):
    track = procedure["tracks"][0]["id"]
    return lambda *segments: faculty.post("timelines/", {"case": case["id"], "track": track, "segments": segments})


def test_the_newest_timeline_is_current_and_deleting_it_brings_back_the_last(faculty, label):
    first, second = label(THROW).json(), label().json()
    assert first["segments"] == [{"start": 0, "end": 2, "label": "Suture throw", "confidence": None}]
    assert [one["id"] for one in faculty.list("timelines/", is_current=True)] == [second["id"]]
    faculty.delete(f"timelines/{second['id']}/")
    assert [one["id"] for one in faculty.list("timelines/", is_current=True)] == [first["id"]]


@pytest.mark.parametrize(
    ("other", "cause"),
    [
        ({"start": 1, "end": 3}, "overlap"),
        ({"start": 5, "end": 5}, "end after"),
        ({"start": 2, "end": 3, "label": "Nap"}, '"Nap"'),
    ],
)
def test_bad_segments_are_refused_with_the_cause(faculty, label, other, cause):
    assert cause in label(THROW, THROW | other).json()["detail"]
    assert faculty.list("timelines/") == []


def test_a_timeline_survives_a_visit_to_another_procedure(admin, procedure, case, label):
    label(THROW)
    admin.change(f"cases/{case['id']}/", procedure=None)
    assert admin.list("timelines/") == []
    assert "another procedure" in label(THROW).json()["detail"]
    admin.change(f"cases/{case['id']}/", procedure=procedure["id"])
    assert len(admin.list("timelines/", is_current=True)) == 1


def test_metrics_belong_to_each_persons_own_ranges(admin, faculty, trainee, case, work):
    path = f"cases/{case['id']}/"
    trainee.upload(case, straight_line(10))
    work()
    assert [(one["person"], one["end"]) for one in trainee.read(f"{path}operators/")["ranges"]] == [
        (trainee.person, 10)
    ]

    faculty.change(path, participants=[trainee.person, faculty.person])
    work()
    feedback = trainee.read(f"{path}feedback/")
    assert "who operated when" in feedback["notice"]
    assert [one["person"] for one in feedback["people"]] == [None]

    ranges = [{"person": trainee.person, "start": 0, "end": 3}, {"person": faculty.person, "start": 5, "end": 10}]
    assert trainee.put(f"{path}operators/", {"ranges": [ranges[0] | {"person": admin.person}]}).status_code == 400
    assert trainee.put(f"{path}operators/", {"ranges": ranges}).status_code == 200
    work()

    def lengths(user):
        people = user.read(f"{path}feedback/")["people"]
        return {one["person"]["name"]: one["performance"]["whole"]["hands"]["left"]["path_length_m"] for one in people}

    assert lengths(faculty) == pytest.approx({"trainee": 0.03, "faculty": 0.05}, rel=0.02)
    assert list(lengths(trainee)) == ["trainee"]


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(start=st.integers(0, 30), length=st.integers(1, 30), first=st.integers(0, 9), second=st.integers(0, 9))
def test_each_second_of_a_label_moves_with_its_part(start, length, first, second):
    moves = [(0, 10, first), (10, 20, second)]
    expected = [time + (first if time < 10 else second if time < 20 else 0) for time in range(start, start + length)]
    pieces = moved_pieces(start, start + length, moves)
    assert [time for low, high in pieces for time in range(int(low), int(high))] == expected
