import subprocess
import sys
import tracemalloc

import numpy as np
import pytest

from ml.errors import BadInputError
from ml.tools.detections import Detections
from ml.video.flow import LEVELS, SLOW, STILL
from ml.video.sampling import PAPER
from ml.video.scanning import scan_video
from ml.video.scans import open_scan
from tests.videos import drifting, tissue, write_video


class WhiteFinder:
    """A detector whose true answer is known: the box around all that is white."""

    size = 96

    def detect(self, frames, times):
        assert max(frames.shape[1:3]) == self.size
        found = [(time, np.argwhere(frame.min(axis=2) > 220)) for time, frame in zip(times, frames, strict=True)]
        found = [
            (time, [*white.min(axis=0)[::-1], *white.max(axis=0)[::-1] + 1]) for time, white in found if len(white)
        ]
        boxes = np.reshape([box for _, box in found], (-1, 4)) / (frames.shape[2:0:-1] * 2)
        time, count = np.array([time for time, _ in found]), len(found)
        return Detections(["white"], time, np.zeros(count, int), boxes.astype("f"), np.ones(count, "f"))


@pytest.mark.parametrize("rate", [25, 5, 2])
def test_a_scan_holds_pictures_and_their_motion_at_any_frame_rate(tmp_path, rate):
    speed = 10 / 160  # image widths a second
    pictures = drifting(8 * rate, 10 / rate)
    shares = []
    scan_video(write_video(tmp_path / "a.mp4", pictures, rate=rate), tmp_path / "scan", progress=shares.append)
    scan = open_scan(tmp_path / "scan")
    assert (scan.duration, scan.partial, scan.aspect, scan.detections) == (8, False, 4 / 3, None)
    assert scan.time == pytest.approx(np.arange(40) / 5)
    assert scan.usable.all()
    assert np.abs(scan.pictures([35, 5]).astype(int) - [tissue(70), tissue(10)]).mean() < 7
    assert scan.motion[0] == 0
    assert scan.motion[2:] == pytest.approx(speed, rel=0.15)
    coded = [STILL + LEVELS * np.arcsinh(speed / SLOW), STILL]
    assert np.median(scan.flows(np.arange(2, 40)), axis=(1, 2)) == pytest.approx(np.tile(coded, (38, 1)), abs=5)
    grey = scan.pictures(range(40)) @ [0.299, 0.587, 0.114]
    assert scan.change[1:] == pytest.approx((np.diff(grey, axis=0) ** 2).mean(axis=(1, 2)), rel=0.2)
    assert scan.jpeg(3).startswith(b"\xff\xd8")
    assert shares[-1] == 1
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a.mp4", "scan"]


def test_the_papers_sampling(tmp_path):
    scan = scan_video(write_video(tmp_path / "a.mp4", drifting(25, 0.4)), tmp_path / "scan", sampling=PAPER)
    assert scan.pictures(range(6)).shape == (6, 224, 224, 3)
    assert scan.flows([]).shape == (0, 224, 224, 1)
    assert scan.motion[1:] == pytest.approx(10 / 160, rel=0.4)  # Farneback falls short on so soft a texture


def test_a_hole_in_the_timestamps_is_not_usable_and_no_motion_crosses_it(tmp_path):
    times = [index / 25 for index in [*range(50), *range(250, 300)]]
    scan = scan_video(write_video(tmp_path / "a.mp4", drifting(100, 0.4), times=times), tmp_path / "scan")
    assert len(scan.time) == 60
    assert scan.usable[(scan.time < 2) | (scan.time >= 10)].all()
    assert not scan.usable[(scan.time > 2.6) & (scan.time < 9.4)].any()
    assert not scan.motion[(scan.time > 2.6) & (scan.time <= 10)].any()


@pytest.mark.parametrize("rate", [25, 2])
def test_boxes_are_in_shares_of_the_shown_frame_at_each_usable_sample(tmp_path, rate):
    pictures = np.pad(drifting(6 * rate, 10 / rate), [(0, 0), (0, 0), (60, 20), (0, 0)])
    pictures[rate:, 30:60, 120:180] = 255
    pictures[5 * rate :] = 255
    scan_video(write_video(tmp_path / "a.mp4", pictures, rate=rate), tmp_path / "scan", detector=WhiteFinder())
    scan = open_scan(tmp_path / "scan")
    assert scan.area == pytest.approx((60 / 240, 0, 220 / 240, 1), abs=0.02)
    assert scan.aspect == pytest.approx(4 / 3, abs=0.04)
    assert scan.detections.labels == ["white"]
    assert scan.detections.time == pytest.approx((np.arange(20) + (5 if rate == 25 else 4)) / 5)
    assert scan.detections.box == pytest.approx(np.tile([0.5, 0.25, 0.75, 0.5], (20, 1)), abs=0.02)


@pytest.mark.parametrize("name", ["a.mkv", "a.ts", "a.avi", "a.mp4"])
def test_a_cut_off_video_keeps_what_decodes(tmp_path, name):
    first_index = {"movflags": "+faststart"} if name == "a.mp4" else {}
    path = write_video(tmp_path / name, drifting(100), container_options=first_index)
    whole = scan_video(path, tmp_path / "whole")
    path.write_bytes(path.read_bytes()[: path.stat().st_size * 2 // 3 | 1])
    scan = scan_video(path, tmp_path / "scan")
    assert scan.partial
    assert not whole.partial
    assert 1.5 < scan.duration < 3.5
    np.testing.assert_array_equal(scan.pictures(range(7)), whole.pictures(range(7)))


def test_damage_midway_makes_it_partial_and_a_start_between_key_frames_does_not(tmp_path):
    path = write_video(tmp_path / "a.ts", drifting(100), codec="mpeg2video", options={"bf": "2"})
    data = path.read_bytes()
    middle = len(data) // 2 // 188 * 188
    path.write_bytes(data[middle // 188 // 4 * 188 :])
    assert not scan_video(path, tmp_path / "scan").partial
    path.write_bytes(data[:middle] + bytes(20 * 188) + data[middle + 20 * 188 :])
    scan = scan_video(path, tmp_path / "scan")
    assert (scan.duration, scan.partial) == (pytest.approx(4), True)


def test_cancelling_keeps_the_earlier_scan(tmp_path):
    def cancel(share):
        if share > 0.5:
            raise InterruptedError

    path = write_video(tmp_path / "a.mp4", drifting(100), rate=5)
    (tmp_path / "scan").write_bytes(b"earlier")
    with pytest.raises(InterruptedError):
        scan_video(path, tmp_path / "scan", progress=cancel)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a.mp4", "scan"]
    assert (tmp_path / "scan").read_bytes() == b"earlier"


def test_a_damaged_scan_is_refused(tmp_path):
    data = scan_video(write_video(tmp_path / "a.mp4", drifting(2)), tmp_path / "scan").path.read_bytes()
    for damaged in (b"", data[:-1], data[100:], data[:-1] + b"0"):
        (tmp_path / "scan").write_bytes(damaged)
        with pytest.raises(BadInputError, match="damaged or of another version"):
            open_scan(tmp_path / "scan")


def test_memory_does_not_hold_the_pictures(tmp_path, monkeypatch):
    monkeypatch.setattr("os.cpu_count", lambda: 2)
    part = write_video(tmp_path / "a.ts", drifting(50, size=(64, 48)), rate=5).read_bytes()
    (tmp_path / "long.ts").write_bytes(16 * part)
    tracemalloc.start()
    scan = scan_video(tmp_path / "long.ts", tmp_path / "scan")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert len(scan.time) == 800
    assert peak < 800 * 160 * 120 * 3 / 3


def test_a_scan_is_read_without_the_video_libraries():
    program = "import sys, ml.video.scans; print(*{'av', 'cv2', 'torch'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == ""
