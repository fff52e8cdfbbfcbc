"""Playback copies, from small videos made here in which each picture's brightness tells its number."""

import io
from fractions import Fraction

import av
import numpy as np
import pytest

from ml.errors import BadInputError
from ml.video.playback import Playback, inspect_video, make_playback

SECRET = "Patient-4711"
FRAMES = 50
EVEN_TIMES = [index / 25 for index in range(FRAMES)]


def record(
    path, codec="libx264", *, size=(64, 48), times=EVEN_TIMES, pixels="yuv420p", rotation=0, mirror=False, aspect=None
):
    """A video with sound, a name in every tag, and a white square in its top left corner."""
    options = {"movflags": "+faststart"} if path.suffix in (".mp4", ".mov") else {}
    with av.open(str(path), "w", options=options) as output:
        output.metadata.update(title=SECRET, comment=SECRET)
        if path.suffix in (".mp4", ".mkv"):
            chapter = {"id": 1, "start": 0, "end": 1, "time_base": Fraction(1), "metadata": {"title": SECRET}}
            output.set_chapters([chapter])
        video = output.add_stream(codec, rate=25, options={"g": "10"})
        video.width, video.height, video.pix_fmt = *size, pixels
        video.metadata.update(title=SECRET, handler_name=SECRET)
        if aspect:
            video.codec_context.sample_aspect_ratio = aspect
        if rotation or mirror:
            video.set_display_rotation(rotation, hflip=mirror)
        sound = None if path.suffix == ".webm" else output.add_stream("mp2", rate=32000, layout="mono")
        noise = np.random.default_rng(0)
        for index, time in enumerate(times):
            picture = noise.integers(0, 16, (size[1], size[0], 3), dtype=np.uint8) + np.uint8(3 * index)
            picture[:16, :16] = 255
            frame = av.VideoFrame.from_ndarray(picture, format="rgb24")
            frame.pts, frame.time_base = round(time * 25), Fraction(1, 25)
            output.mux(video.encode(frame))
            if sound:
                silence = av.AudioFrame.from_ndarray(np.zeros((1, 1280), np.int16), format="s16", layout="mono")
                silence.sample_rate, silence.pts = 32000, 1280 * (index + round(times[0] * 25))
                output.mux(sound.encode(silence))
        output.mux(video.encode(None))
    return path


def play(path):
    """The times of the pictures, and the pictures in grey."""
    with av.open(str(path)) as container:
        frames = list(container.decode(video=0))
    return [frame.time for frame in frames], [frame.to_ndarray(format="rgb24").mean(axis=2) for frame in frames]


def numbers(pictures):
    return [(picture[20:28, 20:28].mean() - 7.5) / 3 for picture in pictures]


FORMS = [
    ("a.mp4", "libx264", "yuv420p", True),
    ("a.mov", "libx264", "yuv420p", True),
    ("a.mkv", "libx264", "yuv420p", True),
    ("a.ts", "libx264", "yuv420p", True),
    ("a.avi", "libx264", "yuv420p", False),
    ("a.mp4", "libx264", "yuv444p", False),
    ("a.mp4", "libx264", "yuv420p10le", False),
    ("a.avi", "mpeg4", "yuv420p", False),
    ("a.avi", "mjpeg", "yuvj420p", False),
    ("a.mpg", "mpeg2video", "yuv420p", False),
    ("a.wmv", "wmv2", "yuv420p", False),
    ("a.webm", "libvpx", "yuv420p", False),
]


@pytest.mark.parametrize(("name", "codec", "pixels", "can_copy"), FORMS)
def test_any_video_becomes_a_bare_mp4_with_every_picture_on_time(tmp_path, name, codec, pixels, can_copy):
    source = record(tmp_path / name, codec, pixels=pixels).rename(tmp_path / "stored")
    target = tmp_path / "copy"
    shares = []
    assert inspect_video(source).can_copy == can_copy
    assert make_playback(source, target, shares.append) == Playback(pytest.approx(2, abs=0.002), 64, 48, False)

    times, pictures = play(target)
    assert times == pytest.approx(EVEN_TIMES, abs=0.001)
    assert numbers(pictures) == pytest.approx(numbers(play(source)[1]), abs=0.9)
    with av.open(str(target)) as container:
        (stream,) = container.streams
        assert (stream.codec_context.name, stream.format.name) == ("h264", "yuv420p")
        assert container.duration == pytest.approx(2e6, abs=2000)
        assert container.chapters() == []
    data = target.read_bytes()
    assert SECRET.encode() not in data
    assert data.index(b"moov") < data.index(b"mdat")
    assert shares[-1] == 1


@pytest.mark.parametrize("name", ["a.mp4", "a.mkv", "a.ts"])
def test_a_copied_stream_keeps_its_pictures_and_loses_its_user_data(tmp_path, name):
    source = record(tmp_path / name)
    make_playback(source, tmp_path / "copy")
    np.testing.assert_array_equal(play(tmp_path / "copy")[1], play(source)[1])
    signature = b"x264 - core"  # the encoder puts it where cameras put dates and places
    assert signature in source.read_bytes()
    assert signature not in (tmp_path / "copy").read_bytes()


@pytest.mark.parametrize("allow_copy", [True, False])
@pytest.mark.parametrize("name", ["a.mp4", "a.mkv"])
def test_uneven_timestamps_are_kept_and_start_at_zero(tmp_path, name, allow_copy):
    times = [0, 0.04, 0.2, 0.24, 3, 3.04, 3.4]
    source = record(tmp_path / name, times=[time + 10 for time in times])
    playback = make_playback(source, tmp_path / "copy", allow_copy=allow_copy)
    assert play(tmp_path / "copy")[0] == pytest.approx(times, abs=0.001)
    assert not playback.partial


def test_a_clock_that_restarts_carries_on(tmp_path):
    part = record(tmp_path / "a.ts").read_bytes()
    (tmp_path / "joined.ts").write_bytes(part + part)
    make_playback(tmp_path / "joined.ts", tmp_path / "copy")
    assert play(tmp_path / "copy")[0] == pytest.approx(np.arange(2 * FRAMES) / 25, abs=0.001)


@pytest.mark.parametrize("mirror", [False, True])
@pytest.mark.parametrize("quarters", range(4))
def test_a_transcoded_copy_is_upright(tmp_path, quarters, mirror):
    source = record(tmp_path / "a.mp4", "mpeg4", times=[0], rotation=90 * quarters, mirror=mirror)
    playback = make_playback(source, tmp_path / "copy")
    expected = np.rot90(play(source)[1][0], quarters)  # anticlockwise, as FFmpeg counts
    expected = np.fliplr(expected) if mirror else expected
    assert (playback.height, playback.width) == expected.shape
    assert np.abs(play(tmp_path / "copy")[1][0] - expected).mean() < 5


def test_a_copied_stream_keeps_its_rotation(tmp_path):
    playback = make_playback(record(tmp_path / "a.mp4", rotation=90), tmp_path / "copy")
    assert (playback.width, playback.height) == (48, 64)
    with av.open(str(tmp_path / "copy")) as container:
        frame = next(container.decode(video=0))
    assert (frame.rotation, frame.width) == (90, 64)


@pytest.mark.parametrize(
    ("codec", "size", "aspect", "shown"),
    [
        ("mpeg4", (65, 49), None, (64, 48)),
        ("libx264", (64, 48), Fraction(3, 2), (96, 48)),
        ("mpeg4", (2560, 720), None, (1920, 540)),
    ],
)
def test_a_transcoded_copy_has_square_pixels_and_an_even_size(tmp_path, codec, size, aspect, shown):
    playback = make_playback(record(tmp_path / "a.mp4", codec, size=size, aspect=aspect, times=[0]), tmp_path / "copy")
    assert (playback.width, playback.height) == shown == play(tmp_path / "copy")[1][0].shape[::-1]


@pytest.mark.parametrize(
    ("name", "codec"),
    [("a.mp4", "libx264"), ("a.mkv", "libx264"), ("a.ts", "libx264"), ("a.mp4", "mpeg4"), ("a.avi", "mpeg4")],
)
def test_a_cut_off_video_keeps_what_decodes(tmp_path, name, codec):
    source = record(tmp_path / name, codec)
    whole = numbers(play(source)[1])
    source.write_bytes(source.read_bytes()[: source.stat().st_size // 2 | 1])
    playback = make_playback(source, tmp_path / "copy")
    times, pictures = play(tmp_path / "copy")
    assert playback.partial
    assert 0.4 < playback.duration < 1.4
    assert numbers(pictures[:-1]) == pytest.approx([whole[round(time * 25)] for time in times[:-1]], abs=0.9)


@pytest.mark.parametrize(
    "text",
    [
        "ffconcat version 1.0\nfile other.ts\n",
        "#EXTM3U\n#EXT-X-TARGETDURATION:2\n#EXTINF:2,\n{other}\n#EXT-X-ENDLIST\n",
    ],
)
@pytest.mark.parametrize("name", ["list.mp4", "list.m3u8", "list"])
def test_a_playlist_opens_no_other_file(tmp_path, monkeypatch, text, name):
    monkeypatch.chdir(tmp_path)
    (tmp_path / name).write_text(text.format(other=record(tmp_path / "other.ts")))
    with pytest.raises(BadInputError, match="not a video"):
        make_playback(tmp_path / name, tmp_path / "copy")
    assert not (tmp_path / "copy").exists()


def test_a_video_past_the_limit_is_refused(tmp_path):
    with pytest.raises(BadInputError, match="over 48 hours"):
        inspect_video(record(tmp_path / "a.mkv", times=[0, 49 * 3600]))


def sound_only():
    file = io.BytesIO()
    with av.open(file, "w", format="matroska") as output:
        frame = av.AudioFrame.from_ndarray(np.zeros((1, 8000), np.int16), format="s16", layout="mono")
        frame.sample_rate = 8000
        output.mux(output.add_stream("pcm_s16le", rate=8000, layout="mono").encode(frame))
    return file.getvalue()


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "empty"),
        (b"time,x,y,z\n0,1,2,3\n", "not a video"),
        (sound_only(), "holds no video"),
        (b"\0\0\0\x14ftypisom\0\0\0\0isom\0\0\x40\0mdat" + bytes(999), "cut off before its index"),
    ],
    ids=["empty", "text", "sound", "no index"],
)
def test_a_file_without_pictures_gets_its_cause(tmp_path, content, message):
    (tmp_path / "a.mp4").write_bytes(content)
    with pytest.raises(BadInputError, match=message):
        make_playback(tmp_path / "a.mp4", tmp_path / "copy")


@pytest.mark.parametrize("codec", ["libx264", "mpeg4"])
def test_cancelling_leaves_no_file(tmp_path, codec):
    def cancel(share):
        if share > 0.5:
            raise InterruptedError

    with pytest.raises(InterruptedError):
        make_playback(record(tmp_path / "a.mp4", codec), tmp_path / "copy", cancel)
    assert not (tmp_path / "copy").exists()


@pytest.mark.parametrize(
    ("name", "can_copy", "seconds", "width"),
    [
        ("VID18_166.mp4", True, 32, 640),
        ("cholec80_VID15_1911_signal_loss.mp4", True, 32, 854),
        ("robotic_1080p_bordered_mpeg4.mp4", False, 2, 1920),
        ("Knot_Tying_D004_capture1.avi", False, 35.13, 640),
    ],
)
def test_real_recordings_keep_their_length(datasets, tmp_path, name, can_copy, seconds, width):
    assert inspect_video(datasets / "clips" / name).can_copy == can_copy
    playback = make_playback(datasets / "clips" / name, tmp_path / "copy")
    assert (playback.duration, playback.width, playback.partial) == (pytest.approx(seconds, abs=0.01), width, False)


def test_a_real_mp4_with_no_stream_is_refused(datasets):
    with pytest.raises(BadInputError, match="holds no video"):
        inspect_video(datasets / "clips" / "cholec80_empty_262_bytes.mp4")
