"""Private marks through the API, judged by decoding what is served and all that is stored."""

import io

import pytest
from PIL import Image

from apps.core import files
from apps.jobs.running import Run
from apps.recordings.models import Recording
from ml.video.scans import open_scan
from tests.videos import decoded, drifting, shows_secret, with_secret, write_video

RANGE = {"start": 2, "end": 3}
FACE = {"left": 0.4}
NAME = {"rectangle": {"left": 0.1, "top": 0.1, "right": 0.3, "bottom": 0.2}}


@pytest.fixture
def case(trainee):
    return trainee.create("cases/")


@pytest.fixture
def upload(trainee, case, tmp_path):
    """Six seconds with a name in a corner, of which the third is outside the body."""
    pictures = [with_secret(one, **(FACE if 20 <= n < 30 else NAME["rectangle"])) for n, one in enumerate(drifting(60))]
    content = write_video(tmp_path / "a.mp4", pictures, rate=10, options={"g": "10"}).read_bytes()
    return trainee.upload(case, content, "a.mp4", offset=10)


@pytest.fixture
def video(upload, work):
    work()
    return upload


def put(user, video, *marks, **more):
    path = f"recordings/{video['id']}/marks/"
    return user.put(path, {"marks": marks, "revision": user.read(path)["revision"], **more})


def served(user, video):
    """Every picture of it that the user can get."""
    replies = [user.get(f"cases/{video['case']}/video/picture/", {"time": 10 + row / 5}) for row in range(30)]
    playback = user.get(f"recordings/{video['id']}/playback/")
    assert all(one["Cache-Control"] == "private, no-store" for one in [*replies, playback] if one.status_code == 200)
    played = [picture for _, picture in decoded(playback.getvalue())] if playback.status_code == 200 else []
    return played + [Image.open(io.BytesIO(reply.content)) for reply in replies if reply.status_code == 200]


def assert_all_is_blanked(user, video):
    pictures = served(user, video)
    assert len(pictures) == 90
    names = [name for name in files.names(Recording.objects.get().folder) if "original" not in name]
    (playback,), (scan,) = ([name for name in names if name.endswith(suffix)] for suffix in (".mp4", ".scan"))
    assert len(names) == 2
    pictures += [picture for _, picture in decoded(b"".join(files.store.blocks(playback)))]
    assert not any(map(shows_secret, [*pictures, *open_scan(files.StoredFile(scan)).pictures(range(30))]))


def test_marks_are_blanked_before_anybody_new_sees_the_video(trainee, faculty, case, video, work):
    path = f"recordings/{video['id']}/"
    original = trainee.get(f"{path}original/").getvalue()
    assert put(faculty, video, RANGE).status_code == 403
    job = put(trainee, video, RANGE, NAME, clear=True).json()["job"]
    for step in ("cancel", "rerun"):
        assert not served(faculty, video)
        assert trainee.read(path)["needs_clearing"]
        assert trainee.post(f"{path}clear/").status_code == 409
        assert faculty.patch(f"cases/{case['id']}/", {"is_reference": True}).status_code == 400
        assert faculty.patch(f"cases/{case['id']}/", {"participants": [faculty.person]}).status_code == 403
        trainee.create(f"jobs/{job}/{step}/")
    work()

    assert_all_is_blanked(faculty, video)
    recording = faculty.read(path)
    assert (recording["needs_clearing"], recording["offset"], recording["duration"]) == (False, 10, 6)
    (loss,) = faculty.read(f"cases/{case['id']}/video/")["streams"][0]["summary"]["signal_loss"]
    assert 11 < loss["start"] <= 12
    assert 13 <= loss["end"] < 14
    assert trainee.get(f"{path}original/").getvalue() == original
    for kind in ("playback", "scan", "blanking"):
        trainee.create(f"jobs/{trainee.list('jobs/', kind=kind)[0]['id']}/rerun/")
    work()
    assert_all_is_blanked(faculty, video)


def test_a_failed_job_leaves_even_a_bench_video_hidden(trainee, faculty, procedure, case, video, work, monkeypatch):
    trainee.change(f"cases/{case['id']}/", procedure=procedure["id"])
    assert served(faculty, video)
    monkeypatch.setattr("apps.video.blanking.blank_scan", lambda *_: 1 / 0)
    job = put(faculty, video, RANGE).json()["job"]
    work()
    assert faculty.read(f"jobs/{job}/")["status"] == "failed"
    assert not served(faculty, video)
    assert len(served(trainee, video)) == 60  # the uploader's playback, and nobody's scan


def test_only_the_originals_owners_uncover_and_it_must_then_be_cleared_again(trainee, faculty, video, work):
    trainee.create(f"recordings/{video['id']}/clear/")
    stale = trainee.read(f"recordings/{video['id']}/marks/")["revision"]
    assert put(faculty, video, RANGE).json()["clears_when_blanked"]
    assert not served(faculty, video)
    work()
    assert put(trainee, video, NAME, revision=stale).status_code == 409
    assert put(faculty, video, {"start": 2, "end": 2.9}).status_code == 403
    assert put(faculty, video, {"start": 1, "end": 3}, NAME).status_code == 200
    work()
    assert_all_is_blanked(faculty, video)

    for status in (400, 200, 400):  # nor by a second request, while the copy on the screen still hides it
        assert put(trainee, video, NAME, clear=status == 400).status_code == status
    work()
    assert not served(faculty, video)
    assert sum(map(shows_secret, served(trainee, video))) == 15
    assert not trainee.read(f"cases/{video['case']}/video/")["streams"][0]["summary"]["signal_loss"]


@pytest.mark.parametrize("kind", ["playback", "scan", "blanking"])
def test_a_job_under_way_cannot_bring_an_unblanked_copy_back(trainee, faculty, video, work, monkeypatch, kind):
    def mark_meanwhile(run, *args):
        monkeypatch.undo()
        assert put(trainee, video, RANGE, NAME, clear=True).status_code == 200
        work(kind="blanking")
        return run.keep(*args)

    if kind == "blanking":
        put(trainee, video, RANGE)
    trainee.create(f"jobs/{trainee.list('jobs/', kind=kind)[0]['id']}/rerun/")
    monkeypatch.setattr(Run, "keep", mark_meanwhile)
    work()
    assert_all_is_blanked(faculty, video)


def test_bad_marks_are_refused_and_change_nothing(trainee, video):
    empty = {"rectangle": NAME["rectangle"] | {"right": 0.1}}
    pixels = {"rectangle": NAME["rectangle"] | {"right": 640}}
    for marks in (
        [{"start": 3, "end": 2}],
        [{"start": 12}],
        [{"from": 1}],
        [{}],
        [None],
        [empty],
        [pixels],
        [RANGE] * 501,
    ):
        assert put(trainee, video, *marks).status_code == 400, marks
    assert not trainee.read(f"recordings/{video['id']}/")["is_blanking"]
