import cv2
import numpy as np
import pytest
from pydicom import uid

from ml.errors import BadInputError
from ml.video.playback import inspect_video, make_playback
from ml.video.scanning import scan_video
from tests.videos import SECRET, drifting, wrap_in_dicom, write_video

PICTURES = drifting(40)
JPEGS = [cv2.imencode(".jpg", picture[..., ::-1])[1].tobytes() for picture in PICTURES]


def fragments(tmp_path, codec="libx264", container="mpegts", rate=20):
    options = {"preset": "ultrafast", "x265-params": "log-level=none:pools=none"} if codec == "libx265" else {}
    path = write_video(tmp_path / "inner", PICTURES, rate=rate, codec=codec, container=container, options=options)
    data = path.read_bytes()
    return [data[start : start + 1002] for start in range(0, len(data), 1002)]


def assert_holds_the_pictures(path, tmp_path):
    scan = scan_video(path, tmp_path / "scan")
    playback = make_playback(path, tmp_path / "copy")
    assert (scan.duration, playback.duration, inspect_video(path).duration) == pytest.approx((2, 2, 2), abs=0.06)
    assert not scan.partial
    assert not playback.partial
    assert np.abs(scan.pictures(range(10)).astype(int) - PICTURES[::4]).mean(axis=(1, 2, 3)).max() < 8
    assert SECRET.encode() not in scan.path.read_bytes() + (tmp_path / "copy").read_bytes()


@pytest.mark.parametrize(
    ("syntax", "codec", "container", "rate"),
    [
        (uid.MPEG4HP41, "libx264", "mp4", 20),
        (uid.MPEG4HP41F, "libx264", "mpegts", 20),
        (uid.HEVCMP51, "libx265", "mp4", 20),
        (uid.MPEG2MPML, "mpeg2video", "mpegts", 20),
        (uid.MPEG4HP42STEREO, "libx264", "h264", 25),  # a bare stream takes its rate from the tags
        (uid.MPEG2MPHL, "mpeg2video", "mpeg2video", 25),
    ],
)
def test_a_wrapped_video_is_read_without_its_tags(tmp_path, syntax, codec, container, rate):
    inner = fragments(tmp_path, codec, container, rate)
    path = wrap_in_dicom(tmp_path / "IM0001", inner, syntax, NumberOfFrames=40, FrameTime=50)
    assert_holds_the_pictures(path, tmp_path)


@pytest.mark.parametrize("timing", [{"FrameTime": 50}, {"CineRate": 20}])
def test_multi_frame_jpeg_is_read(tmp_path, timing):
    path = wrap_in_dicom(tmp_path / "a.dcm", JPEGS, uid.JPEGBaseline8Bit, NumberOfFrames=40, **timing)
    assert_holds_the_pictures(path, tmp_path)


@pytest.mark.parametrize("container", ["mpegts", "h264"])
def test_a_cut_off_file_keeps_what_decodes(tmp_path, container):
    path = wrap_in_dicom(tmp_path / "a.dcm", fragments(tmp_path, container=container), uid.MPEG4HP41F, FrameTime=50)
    path.write_bytes(path.read_bytes()[: path.stat().st_size * 3 // 4])
    scan = scan_video(path, tmp_path / "scan")
    assert scan.partial
    assert 0.5 < scan.duration < 1.9


@pytest.mark.parametrize(
    ("content", "syntax", "tags", "message"),
    [
        (JPEGS[:1], uid.JPEGBaseline8Bit, {}, "still picture"),
        (JPEGS, uid.JPEGBaseline8Bit, {"NumberOfFrames": 40}, "does not state its frame rate"),
        (JPEGS, uid.JPEG2000, {"NumberOfFrames": 40}, "no video that can be read"),
        ([bytes(64)], uid.DeflatedExplicitVRLittleEndian, {}, "no video that can be read"),
        ([b"ffconcat version 1.0\nfile other.ts\n"], uid.MPEG4HP41, {}, "not a video"),
    ],
)
def test_other_dicom_files_get_their_cause(tmp_path, content, syntax, tags, message):
    with pytest.raises(BadInputError, match=message):
        inspect_video(wrap_in_dicom(tmp_path / "a.dcm", content, syntax, **tags))


def test_a_file_cut_anywhere_in_its_tags_is_refused_without_quoting_them(tmp_path):
    data = wrap_in_dicom(tmp_path / "a.dcm", fragments(tmp_path), uid.MPEG4HP41).read_bytes()
    for size in range(132, data.rindex(b"\xe0\x7f\x10\x00OB") + 20, 3):
        (tmp_path / "cut").write_bytes(data[:size])
        with pytest.raises(BadInputError, match="DICOM") as refusal:
            inspect_video(tmp_path / "cut")
        assert SECRET not in str(refusal.value)
