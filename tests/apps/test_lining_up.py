"""Moving one recording against the others."""

import pytest

from tests.apps.theatre import add_camera, add_room, detections
from tests.samples import straight_line, video


@pytest.fixture
def files(trainee, faculty, procedure, case, work):
    """Kinematics of 10 s, and a video in two parts of 2 s with a label on each."""
    parts = [trainee.upload(case, video(), "view.mp4", stream="endoscope", part=part) for part in (1, 2)]
    motion = trainee.upload(case, straight_line(10))
    work()
    track = procedure["tracks"][0]
    segments = [{"start": start, "end": start + 1, "label": track["labels"][0]["name"]} for start in (0.5, 2.5, 8)]
    faculty.create("timelines/", case=case["id"], track=track["id"], segments=segments)
    return [*parts, motion]


def line_up(user, recording, offset):
    return user.post(f"recordings/{recording['id']}/line-up/", {"offset": offset})


def offsets(user, recordings):
    return [user.read(f"recordings/{one['id']}/")["offset"] for one in recordings]


def label_starts(user, case):
    return [one["start"] for one in user.list("timelines/", case=case["id"], is_current=True)[0]["segments"]]


def test_later_parts_and_their_labels_go_along_and_come_back(trainee, case, files):
    line_up(trainee, files[0], 1.25)
    assert offsets(trainee, files) == pytest.approx([1.25, 3.25, 0])
    assert label_starts(trainee, case) == pytest.approx([1.75, 3.75, 8])

    line_up(trainee, files[1], 4)
    line_up(trainee, files[0], 0)
    assert offsets(trainee, files) == pytest.approx([0, 2.75, 0])
    assert label_starts(trainee, case) == pytest.approx([0.5, 3.25, 8])


@pytest.mark.parametrize(
    ("moved", "places", "labels"), [(2, [3, 5, 0, 3], [3.5, 5.5, 11]), (0, [0, 2, 3, 3], [0.5, 2.5, 11])]
)
def test_before_zero_all_else_starts_later_instead(admin, case, files, work, moved, places, labels):
    camera = add_camera(admin, add_room(admin))
    room = admin.upload(case, detections(), "a.json", camera=camera["id"], fps=5, image_width=1920, image_height=1080)
    work()
    assert line_up(admin, files[moved], -3).json()["offset"] == 0
    assert offsets(admin, [*files, room]) == pytest.approx(places)
    assert label_starts(admin, case) == pytest.approx(labels)
    assert line_up(admin, room, 1).status_code == 400


def test_a_part_cannot_be_put_on_the_one_before(trainee, files):
    assert "before the end of endoscope, part 1" in line_up(trainee, files[1], 0.5).json()["detail"]
    assert offsets(trainee, files) == pytest.approx([0, 2, 0])


def test_the_signals_of_one_recording_can_be_had_alone(trainee, case, files, work):
    right = trainee.upload(case, straight_line(header="time,right_x_m,right_y_m,right_z_m"))
    work()
    path = f"cases/{case['id']}/signals/"
    assert sorted(trainee.read(path)["hands"]) == ["left", "right"]
    assert list(trainee.read(path, recording=right["id"])["hands"]) == ["right"]
