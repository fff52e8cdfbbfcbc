"""From two cameras' detections to the figures, and people's edits."""

import json

import numpy as np
import pytest

from apps.accounts.models import Organization
from apps.core.files import store
from apps.jobs.models import Job
from apps.jobs.running import run_job
from apps.tracking import following
from maneuvra import demo_room
from tests.apps.theatre import add_camera, add_room, calibrate, detections, simulated

SECONDS = 60


class Filmed:
    def __init__(self, admin, case):
        self.room = add_room(admin)
        self.cameras = [add_camera(admin, self.room, index) for index in range(2)]
        self.path = f"cases/{case['id']}/room/"
        self.folder = f"cases/{case['id']}/room"
        files = [
            admin.upload(case, detections(index, SECONDS), "people.json", camera=camera["id"], fps=5)
            for index, camera in enumerate(self.cameras)
        ]
        self.recordings = [f"recordings/{file['id']}/" for file in files]

    def edit(self, user, route="edits", **said):
        return user.post(f"{self.path}{route}/", {"version": user.read(self.path)["version"], **said})


@pytest.fixture
def filmed(admin, case, work):
    filmed = Filmed(admin, case)
    work()
    return filmed


def names(room):
    return [person["name"] for person in room["figures"]["people"]]


def test_faculty_get_the_simulated_truth_and_it_follows_zones_and_phases(admin, faculty, case, filmed):
    truth = simulated(SECONDS).truth
    room = faculty.read(filmed.path)
    assert (room["state"], room["recordings"], room["warnings"]) == ("ready", [], [])
    assert names(room) == [f"Person {number}" for number in (1, 2, 3, 4)]
    passages = [(one["door"], one["entering"], one["time"]) for one in room["figures"]["passages"]]
    assert passages == [(one.door, one.entering, pytest.approx(one.time, abs=2)) for one in truth.passages] != []
    for trail in faculty.read(f"{filmed.path}tracks/", start=2, end=3)["trails"]:
        assert np.nanmin(np.linalg.norm(truth.position[:, 10] - (trail["x"][0], trail["y"][0]), axis=1)) < 0.2
    person_seconds = np.isfinite(truth.position[..., 0]).sum() / 5
    assert np.sum(faculty.read(f"{filmed.path}heat/")["seconds"]) == pytest.approx(person_seconds, rel=0.03)
    assert faculty.get(f"{filmed.path}tracks/", {"start": 0, "end": 601}).status_code == 400

    whole = {"name": "All", "kind": "other", "outline": [[-1, -1], [8, -1], [8, 7], [-1, 7]]}
    admin.change(f"rooms/{filmed.room['id']}/", zones=[*filmed.room["zones"], whole])
    tracks = [{"name": "phase", "kind": "phase", "labels": [{"name": "Opening"}]}]
    procedure = admin.create("procedures/", name="Operation", tracks=tracks)
    faculty.change(f"cases/{case['id']}/", procedure=procedure["id"])
    segments = [{"start": 0, "end": 100, "label": "Opening"}]
    faculty.create("timelines/", case=case["id"], track=procedure["tracks"][0]["id"], segments=segments)
    figures = faculty.read(filmed.path)["figures"]
    assert figures["zones"][-1]["seconds"] == pytest.approx(person_seconds, rel=0.03)
    assert [(one["name"], one["entries"] + one["exits"]) for one in figures["phases"]] == [("Opening", len(passages))]


def test_the_figures_follow_edits_and_their_undoing(faculty, filmed):
    before = faculty.read(filmed.path)
    assert "apart" in filmed.edit(faculty, kind="merge", people=[1, 2]).json()["detail"]
    split = filmed.edit(faculty, kind="split", people=[1], time=5).json()
    assert split["figures"]["people"][0]["seconds"] == pytest.approx(5)
    assert (split["figures"]["headcount"], split["figures"]["doors"]) == (
        before["figures"]["headcount"],
        before["figures"]["doors"],
    )
    stale = {"version": before["version"], "kind": "name", "people": [1], "role": "Nurse"}
    assert faculty.post(f"{filmed.path}edits/", stale).status_code == 409
    filmed.edit(faculty, kind="name", people=[5], role="Surgeon")
    merged = filmed.edit(faculty, kind="merge", people=[1, 5]).json()
    assert merged["figures"]["people"][0] == before["figures"]["people"][0] | {"name": "Surgeon", "role": "Surgeon"}
    assert filmed.edit(faculty, "undo", edit=merged["edits"][0]["id"]).status_code == 400
    for _ in range(3):
        undone = filmed.edit(faculty, "undo").json()
    assert undone == before
    assert filmed.edit(faculty, "undo").status_code == 400


def test_edits_outlast_new_tracks_or_say_that_they_do_not(admin, case, filmed, work):
    filmed.edit(admin, kind="split", people=[2], time=5)
    before = filmed.edit(admin, kind="name", people=[5], role="Nurse").json()
    for path in filmed.recordings:
        admin.change(path, offset=-20)
    assert (admin.read(filmed.path)["state"], list(store.walk(filmed.folder))) == ("processing", [])
    work()
    moved = admin.read(filmed.path)
    assert names(moved) == names(before)
    assert moved["figures"]["people"][-1]["visits"][0]["start"] == pytest.approx(-15)

    for path in filmed.recordings:
        admin.delete(path)
    assert admin.read(filmed.path)["state"] == "no_recordings"
    admin.upload(case, detections(1), "other.json", camera=filmed.cameras[1]["id"], fps=5)
    work()
    other = admin.read(filmed.path)
    assert "Nurse" not in names(other)
    assert all("not applied" in edit["problem"] for edit in other["edits"])
    assert len(filmed.edit(admin, "undo", edit=other["edits"][0]["id"]).json()["edits"]) == 1


def test_views_that_disagree_are_reported_and_a_change_supersedes_the_run(admin, filmed, work, monkeypatch):
    track_people = following.track_people

    def changed_meanwhile(*args, **kwargs):
        admin.change(filmed.recordings[1], offset=3)
        return track_people(*args, **kwargs)

    admin.change(filmed.recordings[1], offset=0.2)
    with monkeypatch.context() as patch:
        patch.setattr(following, "track_people", changed_meanwhile)
        run_job(Job.objects.get(kind="tracking").pk)
    assert (admin.read(filmed.path)["state"], list(store.walk(filmed.folder))) == ("processing", [])
    work()
    assert "Camera 2" in " ".join(admin.read(filmed.path)["warnings"])


def test_a_new_calibration_tracks_again_unless_the_camera_was_moved(admin, filmed, work):
    before = admin.read(filmed.path)
    calibrate(admin, filmed.cameras[0], 1)
    assert admin.read(filmed.path)["state"] == "processing"
    calibrate(admin, filmed.cameras[0], 0)
    work()
    mended = admin.read(filmed.path)
    calibrate(admin, filmed.cameras[0], 1, moved=True)
    assert admin.read(filmed.path) == mended
    assert mended["figures"] == before["figures"]


def test_parts_follow_each_other_and_a_bad_file_holds_up_the_figures(admin, faculty, case, work):
    camera, path = add_camera(admin, add_room(admin))["id"], f"cases/{case['id']}/room/"
    people = json.loads(detections())
    frames = [int(person["image_id"].removesuffix(".jpg")) for person in people]
    for part in (1, 0):
        rows = zip(people, frames, strict=True)
        own = [person | {"image_id": f"{frame % 15}.jpg"} for person, frame in rows if frame // 15 == part]
        last = admin.upload(case, json.dumps(own).encode(), "a.json", camera=camera, fps=5, part=part)
        work()
    room = admin.read(path)
    assert [(one["offset"], one["duration"]) for one in room["recordings"]] == [
        pytest.approx((0, 3)),
        pytest.approx((3, 3)),
    ]
    assert [person["seconds"] for person in room["figures"]["people"]] == pytest.approx([6] * 4, abs=0.5)
    admin.change(f"recordings/{last['id']}/", fps=2.5)
    work()
    assert admin.read(f"cases/{case['id']}/")["room_duration"] == pytest.approx(9)

    bad = admin.upload(case, b"Mrs Example, hip", "b.txt", camera=camera, fps=5)
    work()
    assert "Camera 1, part 2" in admin.read(path)["message"]
    hidden = faculty.read(path)
    assert (hidden["state"], hidden["figures"], "Example" in hidden["message"]) == ("failed", None, False)
    admin.delete(f"recordings/{bad['id']}/")
    work()
    assert faculty.read(path)["state"] == "ready"


def test_the_demos_room_is_added_once_and_tracked(faculty, work):
    for _ in range(2):
        demo_room.add_room(Organization.objects.get(), seconds=20)
    work()
    [case] = faculty.list("cases/")
    assert (case["simulated"], case["status"]) == (True, "ready")
    room = faculty.read(f"cases/{case['id']}/room/")
    assert (len(names(room)), room["warnings"]) == (demo_room.PEOPLE, [])
    assert [phase["name"] for phase in room["figures"]["phases"]] == list(demo_room.PHASES)
