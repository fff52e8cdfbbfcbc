import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ml.video.areas import WHOLE
from ml.video.borders import area_within_border, find_area
from ml.video.frames import read_view
from tests.videos import tissue, write_video

SIZE = (320, 180)
BOX = (0.2, 0.1, 0.85, 0.9)


def area_of(path):
    return find_area(path, read_view(path))


def bordered(picture, level=0, box=BOX):
    left, top, right, bottom = np.round(np.multiply(box, SIZE * 2)).astype(int)
    frame = np.full_like(picture, level)
    frame[top:bottom, left:right] = picture[top:bottom, left:right]
    return frame


def circled(picture, radius):
    return picture * cv2.circle(np.zeros_like(picture), (170, 90), radius, (1, 1, 1), -1)


@given(st.integers(0, 140), *[st.sampled_from([0, 0.05, 0.15, 0.3])] * 4)
def test_any_dark_or_grey_border_is_found(level, left, top, right, bottom):
    box = (left, top, 1 - right, 1 - bottom)
    pictures = [bordered(tissue(shift, SIZE), level, box) for shift in (0, 30, 60)]
    assert area_within_border(np.stack(pictures)) == pytest.approx(box, abs=0.01)


@pytest.mark.parametrize("radius", [50, 85, 130])
def test_a_round_view_keeps_its_whole_circle(tmp_path, radius):
    path = write_video(tmp_path / "a.mp4", [circled(tissue(shift, SIZE), radius) for shift in range(5)])
    circle = np.clip([(170 - radius) / 320, (90 - radius) / 180, (171 + radius) / 320, (91 + radius) / 180], 0, 1)
    assert area_of(path) == pytest.approx(circle, abs=0.025)


def test_writing_in_the_border_is_left_out():
    picture = cv2.putText(bordered(tissue(0, SIZE)), "12:30", (4, 20), cv2.FONT_HERSHEY_SIMPLEX, 0.5, (255,) * 3)
    assert area_within_border(picture[None]) == pytest.approx(BOX, abs=0.01)


@pytest.mark.parametrize(
    ("name", "group", "container_options"),
    [("a.mp4", 5, {}), ("a.ts", 5, {}), ("a.avi", 5, {}), ("a.mp4", 999, {}), ("a.mkv", 5, {"live": "1"})],
)
def test_a_dark_start_a_dark_scene_and_a_blue_screen_do_not_mislead(tmp_path, name, group, container_options):
    scene = bordered(tissue(0, SIZE))
    pictures = [0 * scene] * 25 + [circled(scene, 45)] * 6 + [scene] * 9 + [np.full_like(scene, (0, 0, 255))] * 10
    options = {"g": str(group), "sc_threshold": "0"}
    path = write_video(tmp_path / name, pictures, rate=1, options=options, container_options=container_options)
    assert area_of(path) == pytest.approx(BOX, abs=0.02)


def test_something_that_moves_in_the_dark_has_no_border():
    boxes = [(left, 0.2, left + 0.3, 0.8) for left in (0.1, 0.3, 0.5)]
    assert area_within_border(np.stack([bordered(tissue(0, SIZE), 0, box) for box in boxes])) == WHOLE


def test_a_black_video_keeps_its_frame(tmp_path):
    assert area_of(write_video(tmp_path / "a.mp4", [0 * tissue()] * 5)) == WHOLE


def test_the_border_of_a_rotated_video_is_where_it_is_shown(tmp_path):
    path = tmp_path / "a.mp4"
    write_video(path, [bordered(tissue(0, SIZE))], prepare=lambda video: video.set_display_rotation(90))
    assert area_of(path) == pytest.approx((0.1, 0.15, 0.9, 0.8), abs=0.02)


def test_real_borders(datasets):
    """EndoVis 2017 publishes its picture as 1280 by 1024 pixels, near (320, 28). JIGSAWS has a dark side, no border."""
    published = (320 / 1920, 28 / 1080, 1600 / 1920, 1052 / 1080)
    assert area_of(datasets / "clips/robotic_1080p_bordered_mpeg4.mp4") == pytest.approx(published, abs=0.01)
    assert area_of(datasets / "clips/Knot_Tying_D004_capture1.avi") == WHOLE
