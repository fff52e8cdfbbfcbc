"""Frames at a steady rate, against a plain decode of every frame."""

from fractions import Fraction

import av
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ml.video.decoding import timed_frames
from ml.video.frames import FrameReader, read_view
from ml.video.playback import make_playback
from ml.video.source import open_video
from ml.video.views import Converter
from tests.videos import drifting, tissue, write_video

SMALL = (64, 48)
B_FRAMES = {"x264-params": "bframes=3:b-adapt=0"}
QUIET_X265 = {"preset": "ultrafast", "x265-params": "log-level=none:pools=none"}


def samples(path, rate=5):
    reader = FrameReader(path, rate, [read_view(path)])
    frames = [frame for frame in reader for _ in frame.rows]
    return reader, [frame.time for frame in frames], np.array([frame.pictures[0] for frame in frames])


def assert_nearest_of_a_plain_decode(path, rate=5):
    converter = Converter(read_view(path))
    with av.open(str(path)) as container:
        plain = [(frame.time, converter.pixels(frame)) for frame in container.decode(video=0)]
    all_times = np.array([time for time, _ in plain]) - plain[0][0]
    reader, times, pictures = samples(path, rate)
    nearest = [np.abs(all_times - row / rate).round(7).argmin() for row in range(len(times))]
    assert times == pytest.approx(all_times[nearest])
    np.testing.assert_array_equal(pictures, [plain[index][1] for index in nearest])
    assert (len(times) - 1) / rate < reader.duration <= len(times) / rate + 0.002
    assert not reader.partial


@pytest.mark.parametrize(
    ("name", "codec", "options", "rate", "skips"),
    [
        ("a.mp4", "libx264", B_FRAMES, 25, True),
        ("a.mov", "libx264", B_FRAMES, Fraction(30000, 1001), True),
        ("a.mkv", "libx264", B_FRAMES, Fraction(30000, 1001), True),
        ("a.ts", "libx264", {"x264-params": "bframes=3:b-adapt=0:open-gop=1"}, 60, True),
        ("a.ts", "mpeg2video", {"bf": "2"}, 25, True),
        ("a.mp4", "libx265", QUIET_X265, 25, True),
        ("a.mp4", "libx265", {"x265-params": QUIET_X265["x265-params"] + ":temporal-layers=3"}, 25, False),
        ("a.avi", "mjpeg", {}, 25, True),
        ("a.avi", "mpeg4", {}, 25, False),
        ("a.webm", "libvpx", {"deadline": "realtime"}, 25, False),
    ],
)
def test_skipping_frames_leaves_the_samples_of_a_plain_decode(tmp_path, name, codec, options, rate, skips):
    path = write_video(tmp_path / name, drifting(75, size=SMALL), rate=rate, codec=codec, options=options)
    assert_nearest_of_a_plain_decode(path, rate=6)
    with open_video(path) as source:
        decoded = sum(1 for _ in timed_frames(source, wanted=lambda start, end: False))
    assert (decoded < 65) == skips


@settings(max_examples=15)
@given(st.lists(st.sampled_from([10, 17, 33, 40, 40, 100, 450]), min_size=30, max_size=60), st.integers(1, 12))
def test_a_variable_rate_that_starts_late_is_sampled_by_its_timestamps(tmp_path_factory, steps, rate):
    times = 7 + np.cumsum(steps) / 1000
    path = tmp_path_factory.mktemp("uneven") / "a.mkv"
    write_video(path, drifting(len(times), size=SMALL), times=times, options=B_FRAMES)
    assert_nearest_of_a_plain_decode(path, rate)


def test_real_footage_gives_the_samples_of_a_plain_decode(datasets):
    assert_nearest_of_a_plain_decode(datasets / "clips/VID25_324.mp4")


@pytest.mark.parametrize("name", ["a.avi", "joined.ts"])
def test_frames_are_on_the_clock_of_the_playback_copy(tmp_path, name):
    path = write_video(tmp_path / name, drifting(48, 2, SMALL), options=B_FRAMES)
    if name == "joined.ts":  # its clock restarts
        path.write_bytes(2 * path.read_bytes())
    playback = make_playback(path, tmp_path / "copy.mp4")
    reader, times, pictures = samples(path)
    _, copy_times, copy_pictures = samples(tmp_path / "copy.mp4")
    assert reader.duration == pytest.approx(playback.duration)
    assert times == pytest.approx(copy_times)
    assert np.abs(pictures.astype(int) - copy_pictures).mean(axis=(1, 2, 3)).max() < 6


@pytest.mark.parametrize("quarters", range(4))
def test_frames_are_upright(tmp_path, quarters):
    path = write_video(tmp_path / "a.mp4", [tissue()], prepare=lambda video: video.set_display_rotation(90 * quarters))
    assert np.abs(samples(path)[2][0].astype(int) - np.rot90(tissue(), quarters)).mean() < 6


def test_frames_have_square_pixels(tmp_path):
    path = write_video(tmp_path / "a.mp4", [tissue()], options={"x264-params": "sar=3/2"})
    assert samples(path)[2].shape == (1, 120, 240, 3)


def test_an_interlaced_frame_shows_one_moment(tmp_path):
    combed = tissue()
    combed[1::2] = 255 - combed[1::2, :, :1]
    path = write_video(tmp_path / "a.ts", [combed] * 10, options={"flags": "+ildct+ilme"})
    green = samples(path)[2][0, :, :, 1].astype(int)
    assert green.shape == (120, 160)
    assert np.abs(np.diff(green, axis=0)).mean() < 0.2 * np.abs(np.diff(combed[..., 1].astype(int), axis=0)).mean()


def test_a_change_of_size_keeps_the_view(tmp_path):
    large = tissue().repeat(2, axis=0).repeat(2, axis=1)
    parts = [write_video(tmp_path / "a.ts", [picture] * 50).read_bytes() for picture in (tissue(), large)]
    (tmp_path / "joined.ts").write_bytes(b"".join(parts))
    pictures = samples(tmp_path / "joined.ts")[2]
    assert len(pictures) == 20
    assert np.abs(pictures.astype(int) - tissue()).mean(axis=(1, 2, 3)).max() < 6


@pytest.mark.parametrize(("matrix", "full"), [(1, False), (1, True), (6, False)])
def test_colours_follow_the_streams_matrix_and_range(tmp_path, matrix, full):
    """Pure red, from the luma weights of BT.709 and BT.601."""
    red, blue = (0.2126, 0.0722) if matrix == 1 else (0.299, 0.114)
    low, luma, chroma = (0, 255, 254) if full else (16, 219, 224)
    levels = [low + luma * red, 128 - chroma * red / (2 - 2 * blue), 128 + chroma / 2]
    planes = np.repeat(np.round(levels), [64 * 48, 32 * 24, 32 * 24]).astype(np.uint8).reshape(72, 64)
    with av.open(str(tmp_path / "a.mp4"), "w") as output:
        stream = output.add_stream("libx264", rate=25)
        stream.width, stream.height = SMALL
        stream.codec_context.colorspace, stream.codec_context.color_range = matrix, 1 + full
        output.mux(stream.encode(av.VideoFrame.from_ndarray(planes, format="yuv420p")) + stream.encode(None))
    assert samples(tmp_path / "a.mp4")[2][0, 20, 20] == pytest.approx([255, 0, 0], abs=5)
