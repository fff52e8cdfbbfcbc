"""Signal loss in encoded videos of 5 frames a second, so that each frame is a sample."""

import cv2
import numpy as np
import pytest

from ml.video.scanning import scan_video
from tests.videos import drifting, tissue, write_video

BARS = [(1, 1, 1), (1, 1, 0), (0, 1, 1), (0, 1, 0), (1, 0, 1), (1, 0, 0), (0, 0, 1), (0, 0, 0)]


def screen(colour, text="", place=(25, 65)):
    return cv2.putText(np.full((120, 160, 3), colour, np.uint8), text, place, 0, 0.6, (255, 255, 255))


def bench(position, background):
    return cv2.line(background.copy(), (0, 119), (round(position), 50), (20, 20, 20), 12)


def lost(tmp_path, pictures):
    scan = scan_video(write_video(tmp_path / "a.mp4", pictures, rate=5), tmp_path / "scan")
    assert not scan.motion[~scan.usable].any()
    return np.flatnonzero(~scan.usable).tolist()


LOSSES = {
    "black": [screen(0)] * 15,
    "noisy black": list(np.random.default_rng(0).integers(0, 12, (15, 120, 160, 3), np.uint8)),
    "blue": [screen((0, 0, 255))] * 15,
    "blue with wandering words": [screen((0, 0, 200), "HDMI 1", (5 * step, 60)) for step in range(15)],
    "bars": [np.tile(191 * np.array(BARS, np.uint8).repeat(20, axis=0), (120, 1, 1))] * 15,
    "card": [screen(40, "NO SIGNAL")] * 15,
    "box on black": [cv2.rectangle(screen(0), (5, 5), (45, 17), (180, 180, 180), -1)] * 15,
    "card with a picture": [cv2.circle(screen(230, "NO INPUT"), (80, 30), 28, (0, 90, 160), -1)] * 15,
}


@pytest.mark.parametrize("kind", LOSSES)
@pytest.mark.parametrize(("before", "after"), [(10, 10), (0, 10), (10, 0)])
def test_a_screen_without_signal_is_marked(tmp_path, kind, before, after):
    pictures = drifting(before, 2) + LOSSES[kind] + drifting(after, 2)
    assert lost(tmp_path, pictures) == list(range(before, before + 15))


@pytest.mark.parametrize("kind", ["black", "bars", "card", "box on black"])
def test_a_video_of_nothing_else_is_marked_throughout(tmp_path, kind):
    assert lost(tmp_path, LOSSES[kind]) == list(range(15))


@pytest.mark.parametrize("after", [0, 10])
def test_a_frozen_picture_is_marked(tmp_path, after):
    live = drifting(10, 2)
    assert lost(tmp_path, live + live[-1:] * 30 + drifting(after, 2, start=40)) == list(range(10, 40))


def test_a_freeze_on_a_bench_is_known_by_its_jump(tmp_path):
    positions = [*range(40, 50), *[49] * 20, *range(120, 130)]
    assert lost(tmp_path, [bench(position, tissue()) for position in positions]) == list(range(10, 30))


@pytest.mark.parametrize("background", [tissue(), screen(200)], ids=["textured", "plain"])
@pytest.mark.parametrize("positions", [[60] * 40, [*[40] * 15, *range(40, 100, 6), *[100] * 30, *range(100, 70, -6)]])
def test_an_instrument_at_rest_is_not_marked(tmp_path, background, positions):
    pictures = [bench(position, background) for position in positions]
    assert lost(tmp_path, pictures + [screen(0)] * 2) == [len(positions), len(positions) + 1]


def test_real_signal_loss(datasets, tmp_path):
    """The clip turns black in its 28th second, shows a card, and turns black again."""
    scan = scan_video(datasets / "clips/cholec80_VID15_1911_signal_loss.mp4", tmp_path / "scan")
    assert scan.usable[scan.time <= 27].all()
    assert not scan.usable[scan.time > 27.3].any()
