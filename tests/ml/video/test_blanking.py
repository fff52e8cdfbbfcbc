"""Blanking, judged by decoding what it writes. What is private is green, and nothing else is."""

from dataclasses import replace
from fractions import Fraction

import av
import numpy as np
import pytest

from ml.progress import ignore_progress
from ml.tools.detections import Detections
from ml.video.blanking import blank_playback, blanked_copy
from ml.video.marks import Mark, Rectangle, not_hidden_by
from ml.video.playback import make_playback
from ml.video.scan_blanking import blank_scan
from ml.video.scanning import scan_video
from ml.video.scans import open_scan
from tests.videos import decoded, drifting, shows_secret, with_secret, write_video

NAME = (0.1, 0.15, 0.4, 0.3)


def blank(source, marks):
    """The playback copy's frames and the scan, both blanked."""
    path, _ = blanked_copy(source, marks, source.parent, ignore_progress)
    blank_scan(scan_video(source, source.parent / "plain.scan"), source.parent / "scan", marks)
    return decoded(path.read_bytes()), open_scan(source.parent / "scan")


def pictures_of(scan):
    return scan.pictures(range(len(scan.usable)))


@pytest.mark.parametrize(
    ("name", "codec", "options"),
    [
        ("a.mp4", "libx264", {"g": "10", "bf": "3"}),
        ("a.ts", "libx264", {"g": "10", "x264-params": "open-gop=1:bframes=3:b-adapt=0:scenecut=0"}),
        ("a.mkv", "libx264", {"g": "1"}),
        ("a.mpg", "mpeg2video", {"flags": "+ildct+ilme"}),
    ],
)
def test_a_range_is_black_and_signal_loss_and_all_else_stays(tmp_path, name, codec, options):
    pictures = [with_secret(one) if 50 <= index < 95 else one for index, one in enumerate(drifting(150))]
    source = write_video(tmp_path / name, pictures, codec=codec, options=options)
    frames, scan = blank(source, [Mark(2.0, 3.8)])

    assert [time for time, _ in frames] == pytest.approx(np.arange(150) / 25, abs=0.002)
    for (time, shown), picture in zip(frames, pictures, strict=True):
        assert not shows_secret(shown)
        if 2 <= time <= 3.8:
            assert shown.max() < 4
        elif not 1.7 < time < 4.1:
            assert np.abs(shown.astype(int) - picture).mean() < 8
    assert not any(map(shows_secret, pictures_of(scan)))
    assert not scan.usable[10:20].any()
    assert scan.usable[:7].all()
    assert scan.usable[22:].all()
    assert np.ptp(scan.flows(range(10, 22))) == 0


def test_what_no_mark_touches_is_copied_exactly_even_after_many_rounds(tmp_path):
    make_playback(write_video(tmp_path / "a.mp4", drifting(200), options={"g": "10"}), tmp_path / "0")
    before = decoded((tmp_path / "0").read_bytes())
    starts = np.random.default_rng(0).uniform(0, 7.5, 3).tolist()
    for turn, start in enumerate(starts):
        blank_playback(tmp_path / str(turn), tmp_path / str(turn + 1), [Mark(start, start + 0.3)])
    for (time, old), (new_time, new) in zip(before, decoded((tmp_path / "3").read_bytes()), strict=True):
        assert new_time == time
        if any(start <= time <= start + 0.3 for start in starts):
            assert new.max() < 4
        elif all(not start - 0.7 < time < start + 1 for start in starts):
            assert np.array_equal(old, new)


@pytest.mark.parametrize(
    ("codec", "quarters", "mirror", "aspect"),
    [
        *(("libx264", quarters, False, None) for quarters in range(4)),
        ("libx264", 1, True, None),
        ("libx264", 1, False, Fraction(4, 3)),
        ("mpeg4", 3, False, None),
    ],
)
def test_a_rectangle_lies_on_the_picture_as_it_is_shown(tmp_path, codec, quarters, mirror, aspect):
    def prepare(stream):
        stream.set_display_rotation(90 * quarters, hflip=mirror)
        if aspect:
            stream.codec_context.sample_aspect_ratio = aspect

    shown = [with_secret(one, *NAME) for one in drifting(20)]
    coded = [np.ascontiguousarray(np.rot90(np.fliplr(one) if mirror else one, -quarters)) for one in shown]
    frames, scan = blank(
        write_video(tmp_path / "a.mp4", coded, codec=codec, prepare=prepare), [Mark(0, None, Rectangle(*NAME))]
    )
    for picture in [*(picture for _, picture in frames), *pictures_of(scan)]:
        assert not shows_secret(picture)
        assert (picture.max(axis=2) > 60).mean() > 0.8
    assert scan.usable.all()


def test_a_rectangle_follows_the_scans_crop_and_takes_its_flow_and_boxes(tmp_path):
    pictures = [np.pad(with_secret(one, 0, 0, 0.25, 0.25), [(40, 40), (80, 80), (0, 0)]) for one in drifting(50)]
    scan = scan_video(write_video(tmp_path / "a.mp4", pictures), tmp_path / "plain")
    assert scan.area.left == pytest.approx(0.25, abs=0.02)
    boxes = np.array([[0.25, 0.2, 0.35, 0.3], [0.6, 0.6, 0.7, 0.7]], np.float32)
    scan = replace(scan, detections=Detections(["hook"], np.ones(2), np.zeros(2, np.int64), boxes, np.ones(2)))
    scan = blank_scan(scan, tmp_path / "scan", [Mark(0, None, Rectangle(0.25, 0.2, 0.375, 0.35))])
    assert not any(map(shows_secret, pictures_of(scan)))
    assert pictures_of(scan)[:, 40:-5, 50:-5].max(axis=3).min() > 40
    assert np.abs(scan.flows([5])[0, :12, :16].astype(int) - 128).max() <= 3
    assert scan.flows([5])[0, 30:, 30:, 0].mean() > 150
    assert scan.detections.box.tolist() == boxes[1:].tolist()


def test_a_picture_that_stays_on_the_screen_into_a_mark_is_blanked_everywhere(tmp_path):
    times = [*np.arange(21) / 10, *(12 + np.arange(20) / 10)]
    pictures = [with_secret(one) if index == 20 else one for index, one in enumerate(drifting(41))]
    frames, scan = blank(write_video(tmp_path / "a.mkv", pictures, times=times, rate=10), [Mark(10, 10.5)])
    assert [time for time, _ in frames] == pytest.approx(times)
    assert not any(map(shows_secret, [*(picture for _, picture in frames), *pictures_of(scan)]))


def test_what_a_trimmed_file_keeps_from_before_its_start_is_left_out(tmp_path):
    pictures = [with_secret(one) if index < 10 else one for index, one in enumerate(drifting(60))]
    whole = write_video(tmp_path / "whole.mp4", pictures, options={"sc_threshold": "0"})
    with av.open(str(whole)) as source, av.open(str(tmp_path / "a.mp4"), "w") as output:
        stream = output.add_stream_from_template(source.streams.video[0])
        for packet in source.demux():
            if packet.size:
                cut = int(Fraction(12, 25) / packet.time_base)
                packet.pts, packet.dts, packet.stream = packet.pts - cut, packet.dts - cut, stream
                output.mux(packet)
    assert shows_secret(decoded((tmp_path / "a.mp4").read_bytes(), ignore_editlist="1")[0][1])
    path, _ = blanked_copy(tmp_path / "a.mp4", [], tmp_path, ignore_progress)
    assert [time for time, _ in decoded(path.read_bytes())] == pytest.approx(np.arange(48) / 25)
    assert not any(shows_secret(picture) for _, picture in decoded(path.read_bytes(), ignore_editlist="1"))


def test_a_mark_is_hidden_only_by_marks_that_cover_all_of_it():
    small, big = Rectangle(0.2, 0.2, 0.3, 0.3), Rectangle(0.1, 0.1, 0.3, 0.4)
    assert not not_hidden_by([Mark(1, 5, small)], [Mark(3, None, big), Mark(0, 3)])
    for others in ([Mark(0, 2), Mark(2.1, 9)], [Mark(0, 9, small)], [Mark(1.1, None)], []):
        assert not_hidden_by([Mark(1, 5, big)], others)
