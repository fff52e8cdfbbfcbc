"""Renders a simulated trial as a video that matches its motion."""

from collections.abc import Iterator
from pathlib import Path

import av
import cv2
import numpy as np

from ml.kinematics.motion import Floats, Hand
from ml.simulation.camera import (
    HEIGHT,
    WIDTH,
    Image,
    draw_bench,
    draw_notice,
    fill,
    project,
    stroke,
    to_subpixels,
)
from ml.simulation.trial import NEEDLE_RADIUS, NEEDLE_REST, RATE, Stage, Trial, loose_tail

FRAME_RATE = 15
SAMPLES_PER_FRAME = RATE // FRAME_RATE
THREAD = (128, 44, 52)


def render_video(trial: Trial, path: Path) -> None:
    """Writes an H.264 MP4 that browsers play, on the same clock as the trial's motion."""
    with av.open(str(path), "w", format="mp4", options={"movflags": "faststart"}) as container:
        stream = container.add_stream("libx264", rate=FRAME_RATE, options={"preset": "ultrafast", "crf": "25"})
        stream.width = WIDTH
        stream.height = HEIGHT
        stream.pix_fmt = "yuv420p"
        stream.codec_context.gop_size = 2 * FRAME_RATE
        stream.codec_context.thread_count = 1  # frames this small gain nothing from more
        for image in draw_frames(trial):
            planes = np.asarray(cv2.cvtColor(image, cv2.COLOR_BGR2YUV_I420), np.uint8)
            container.mux(stream.encode(av.VideoFrame.from_numpy_buffer(planes, format="yuv420p")))
        container.mux(stream.encode())


def make_instruments(trial: Trial) -> list["Instrument"]:
    return [Instrument(trial.motion.hands["left"], -1), Instrument(trial.motion.hands["right"], 1)]


def draw_frames(trial: Trial, every: int = SAMPLES_PER_FRAME) -> Iterator[Image]:
    """A frame for `every` so many samples. Their geometry is worked out first, so that each one only draws."""
    bench = draw_bench(trial.scene.stitch_y.tolist())
    suture = _Suture(trial)
    instruments = make_instruments(trial)
    for sample in range(0, len(trial.scene.stage), every):
        image = bench.copy()
        suture.draw(image, sample)
        for instrument in instruments:
            instrument.draw(image, sample)
        draw_notice(image)
        yield image


def _unit(vectors: Floats) -> Floats:
    unit: Floats = vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)
    return unit


def _turned(vectors: Floats, angle: Floats | float) -> Floats:
    x, y = vectors.T
    return np.column_stack([x * np.cos(angle) - y * np.sin(angle), x * np.sin(angle) + y * np.cos(angle)])


def _bar(start: Floats, end: Floats, start_width: float, end_width: float) -> Floats:
    """The outline of a tapering bar in each frame: (samples, 4, 2) pixels."""
    across = _turned(_unit(end - start), np.pi / 2) / 2
    near = across * start_width
    far = across * end_width
    return np.stack([start - near, start + near, end + far, end - far], axis=1)


class Instrument:
    """A shaft from a port beyond the picture's lower corner, a wrist, and two jaws that meet at the tip."""

    def __init__(self, hand: Hand, side: int) -> None:
        assert hand.orientation is not None
        assert hand.grip is not None
        tip = project(hand.position)
        port = np.broadcast_to((WIDTH / 2 + side * 0.72 * WIDTH, 1.12 * HEIGHT), tip.shape)
        along_shaft = _unit(tip - port)
        along_jaws = _turned(along_shaft, side * -0.3 + 0.5 * hand.orientation[:, 2])
        hinge = tip - 30 * along_jaws
        wrist = hinge - 18 * _unit(along_jaws + along_shaft)
        collar = wrist - 20 * along_shaft
        shine = np.array([0, -4])
        jaws = [hinge + 32 * _turned(along_jaws, sign * (0.03 + hand.grip / 2)) for sign in (-1, 1)]
        parts = [
            (_bar(hinge, jaws[0], 10, 3), (128, 124, 120)),
            (_bar(hinge, jaws[1], 10, 3), (214, 210, 204)),
            (_bar(wrist - 4 * along_shaft, hinge + 4 * along_jaws, 17, 13), (164, 160, 154)),
            (_bar(collar, wrist, 20, 19), (196, 192, 186)),
            (_bar(port, collar, 36, 21), (44, 40, 38)),
            (_bar(port + 2 * shine, collar + shine, 7, 3), (104, 98, 94)),
        ]
        self._parts = [(to_subpixels(outline), colour) for outline, colour in parts]
        head = np.concatenate([outline for outline, _ in parts[:4]], axis=1)
        self.box: Floats = np.hstack([head.min(axis=1), head.max(axis=1)])  # around the wrist and the jaws, in pixels
        self._pin = to_subpixels(np.stack([hinge, hinge], axis=1))

    def draw(self, image: Image, sample: int) -> None:
        for outline, colour in self._parts:
            fill(image, outline[sample], colour)
        stroke(image, self._pin[sample], (70, 66, 64), 4)


def _curve(start: Floats, end: Floats, sag: Floats) -> Floats:
    """A thread between two points that hangs by `sag` pixels: (samples, points, 2)."""
    along = np.linspace(0, 1, 12)[:, None]
    hanging = 4 * along * (1 - along) * (0.3, 1) * sag[:, None, None]
    curve: Floats = start[:, None] * (1 - along) + end[:, None] * along + hanging
    return curve


class _Suture:
    """The needle, the thread that trails from it, and the stitches placed so far."""

    def __init__(self, trial: Trial) -> None:
        scene = self._scene = trial.scene
        mirror = np.array([-1 if scene.left_handed else 1, 1, 1])
        left, right = (trial.motion.hands[side].position * mirror for side in ("left", "right"))
        dominant, other = (left, right) if scene.left_handed else (right, left)
        stage = scene.stage[:, None]

        angle = scene.needle_turn[:, None] - np.linspace(0, np.pi, 16)
        arc = NEEDLE_RADIUS * np.stack([np.cos(angle), 0 * angle, np.sin(angle)], axis=-1)
        centre = np.where(stage == Stage.NEEDLE_IN_DOMINANT, dominant - arc[:, 0], other - arc[:, -1])
        centre = np.where(stage == Stage.NEEDLE_ON_PAD, NEEDLE_REST - arc[:, 0], centre)
        needle = centre[:, None] + arc
        self._above_tissue = needle[..., 2] > -0.0005
        self._needle = to_subpixels(project(needle * mirror))

        holes = [[x, y, 0] for y in scene.stitch_y for x in (NEEDLE_RADIUS, -NEEDLE_RADIUS)]
        tail = np.array(loose_tail(scene.stitch_y[-1]))
        hole_pixels = project(np.array(holes) * mirror)
        self._holes = to_subpixels(hole_pixels)
        anchors = np.vstack([project(tail * mirror), hole_pixels[1::2]])[scene.stitches]
        blunt_end = project(needle[:, 0] * mirror)
        slack = np.clip(190 - np.linalg.norm(blunt_end - anchors, axis=1), 0, None) / 4
        self._thread = to_subpixels(_curve(anchors, blunt_end, slack))

        tail_end = project(np.where(stage == Stage.TAIL_IN_DOMINANT, dominant, tail) * mirror)
        tail_start = np.broadcast_to(hole_pixels[-2], tail_end.shape)
        self._tail = to_subpixels(_curve(tail_start, tail_end, np.full(len(tail_end), 5.0)))

    def draw(self, image: Image, sample: int) -> None:
        stitches = self._scene.stitches[sample]
        if stitches:
            stroke(image, self._holes[: 2 * stitches], THREAD, 2)
        if stitches == len(self._scene.stitch_y):
            stroke(image, self._tail[sample], THREAD, 2)
        if self._scene.stage[sample] == Stage.KNOT_TIED:
            stroke(image, self._holes[[-2, -2]], THREAD, 11)
        stroke(image, self._thread[sample], THREAD, 2)

        visible = self._above_tissue[sample]
        for piece in np.split(np.arange(len(visible)), np.flatnonzero(np.diff(visible)) + 1):
            if visible[piece[0]]:
                stroke(image, self._needle[sample, piece], (84, 80, 84), 4)
                stroke(image, self._needle[sample, piece], (246, 244, 240), 2)
