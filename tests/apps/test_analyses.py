"""From labelled cases to a model, and from a new upload to its timeline and advice."""

import pytest

from apps.analyses.models import ModelVersion
from tests.samples import simulated, straight_line


@pytest.fixture
def add_references(admin, procedure, tmp_path, work):
    def add(seeds, person=None):
        for seed in seeds:
            who = person or admin.create("people/", name=f"Simulated expert {seed}", dominant_hand="right")["id"]
            case = admin.create("cases/", procedure=procedure["id"], participants=[who], is_reference=True)
            path, maneuvers = simulated(tmp_path, seed)
            admin.upload(case, path.read_bytes())
            track = procedure["tracks"][0]["id"]
            admin.create("timelines/", case=case["id"], track=track, segments=maneuvers, approved=True)
        work()

    return add


@pytest.fixture
def train(admin, procedure, work):
    def train_maneuvers():
        admin.create("models/train/", track=procedure["tracks"][0]["id"], minutes=0.04)
        work()

    return train_maneuvers


def state(user, case):
    track = user.read(f"cases/{case['id']}/recognition/")["tracks"][0]
    return track["state"], track["message"]


def advice(user, case):
    return user.read(f"cases/{case['id']}/feedback/")["people"][0]["advice"]


def test_a_model_says_why_it_will_not_label_a_case_and_its_draft_outlives_a_correction(
    admin, trainee, procedure, case, add_references, train, tmp_path, work
):
    add_references(range(2))
    train()
    assert state(trainee, case)[0] == "no_kinematics"

    recording = trainee.upload(case, straight_line())
    assert state(trainee, case)[0] == "waiting"
    work()
    assert state(trainee, case)[0] == "unsuitable"
    assert "right position" in state(trainee, case)[1]

    trainee.delete(f"recordings/{recording['id']}/")
    ModelVersion.objects.update(simulated=True)
    trainee.upload(case, simulated(tmp_path, 50)[0].read_bytes())
    work()
    assert "does not label real recordings" in state(trainee, case)[1]
    assert trainee.list("timelines/", case=case["id"]) == []

    ModelVersion.objects.update(simulated=False)
    for label in procedure["tracks"][0]["labels"]:
        label["name"] = f"New {label['name']}"
    admin.change(f"procedures/{procedure['id']}/", tracks=procedure["tracks"])
    admin.create(f"models/{ModelVersion.objects.get().pk}/reanalysis/")
    work()
    assert "New Suture throw" in {one["label"] for one in trainee.list("timelines/", case=case["id"])[0]["segments"]}

    [drafted] = trainee.list("timelines/", case=case["id"])
    corrected = admin.create("timelines/", case=case["id"], track=drafted["track"], segments=drafted["segments"][1:])
    work()
    kept = {one["id"]: one["is_current"] for one in trainee.list("timelines/", case=case["id"])}
    assert kept == {corrected["id"]: True, drafted["id"]: False}
    admin.delete(f"timelines/{corrected['id']}/")
    work()
    assert [(one["source"], one["is_current"]) for one in trainee.list("timelines/", case=case["id"])] == [
        ("model", True)
    ]


def test_advice_follows_a_persons_timeline_and_needs_three_references_by_others(
    faculty, trainee, procedure, case, add_references, tmp_path, work
):
    path, maneuvers = simulated(tmp_path, 50, skill=0.2)
    trainee.upload(case, path.read_bytes())
    faculty.create("timelines/", case=case["id"], track=procedure["tracks"][0]["id"], segments=maneuvers)
    add_references([0, 1])
    add_references([2, 3], trainee.person)
    assert advice(trainee, case)["work_on"] == []
    assert "at least 3 reference cases" in advice(trainee, case)["next_step"]

    add_references([4])
    given = advice(trainee, case)
    assert (len(given["work_on"]), given["reference_cases"], given["reference_people"]) == (3, 3, 3)


def test_training_needs_approved_timelines(faculty, trainee, procedure, case, work):
    track = procedure["tracks"][0]["id"]
    trainee.upload(case, straight_line())
    faculty.create("timelines/", case=case["id"], track=track, segments=[])
    work()
    assert "approved" in faculty.post("models/train/", {"track": track}).json()["detail"]
    assert trainee.post("models/train/", {"track": track}).status_code == 403
