"""Finds the people in a camera's video, with an Ultralytics pose model."""

import ml.runtime.offline  # noqa: F401

# isort: split
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit
from ultralytics.nn.modules.head import Pose, Pose26

from ml.errors import BadInputError
from ml.progress import Progress, ignore_progress
from ml.room.appearance import colour_histograms
from ml.room.sightings import JOINTS, RATE, Sightings
from ml.tools.card import FORMAT_VERSION, DetectorCard
from ml.tools.detector import Detector, decode_boxes, head_cells, input_shape
from ml.tools.network import STRIDES, read_checkpoint, with_one_head
from ml.tools.pictures import Pixels
from ml.video.batches import measure_batches
from ml.video.frames import Frame, FrameReader, read_view
from ml.video.signal_loss import Look, judge_look

SIZE = 640  # the long side of the network's input, as Ultralytics trains it
LEAST_SCORE = 0.1  # low, since tracking keeps a weak box only beside strong ones
SAME_PERSON = 0.7  # overlap (IoU) above which two boxes are one person; people stand in front of each other


@dataclass(frozen=True)
class People:
    """Of one frame, the surest first."""

    box: NDArray[np.float32]  # (people, 4): left, top, right and bottom, as shares of the frame
    score: NDArray[np.float32]  # (people,)
    joints: NDArray[np.float32]  # (people, 17, 3): shares of the frame, and a confidence


class PoseModel:
    """Any thread may call it."""

    def __init__(self, network: Any, name: str) -> None:
        head = network.model[-1]
        if not isinstance(head, Pose) or head.nc != 1 or list(head.kpt_shape) != [JOINTS, 3]:
            raise BadInputError(f"{name} is not a pose model of people with COCO's 17 joints, as yolo11n-pose.pt is.")
        if head.stride.tolist() != list(STRIDES) or head.cv2 is None:
            raise BadInputError(f"{name} is a P6 model or a fused one. Use a plain one, such as yolo11n-pose.pt.")
        self._gain, self._shift = (1, 0.0) if isinstance(head, Pose26) else (2, -0.5)  # of a joint's output, in cells
        self._detector = Detector(DetectorCard(FORMAT_VERSION, ["Person"], name, SIZE), with_one_head(network))

    def detect(self, frames: Pixels, *, least_score: float = LEAST_SCORE) -> list[People]:
        """`frames`: (frames, height, width, 3), RGB, of any size."""
        shape = input_shape(frames.shape[2], frames.shape[1], SIZE)
        return [self._decode(output, shape, least_score) for output in self._detector.outputs(frames, shape)]

    def _decode(self, output: NDArray[np.float32], shape: tuple[int, int], least_score: float) -> People:
        rows, cell = decode_boxes(output[:5], shape, least_score, SAME_PERSON)
        centre, side = (values[cell, None] for values in head_cells(shape))
        joints = output[5:, cell].T.reshape(-1, JOINTS, 3)
        joints[..., :2] = centre + (self._gain * joints[..., :2] + self._shift) * side
        joints[..., 2] = expit(joints[..., 2])
        return People(rows[:, 1:5].astype(np.float32), rows[:, 5].astype(np.float32), joints)


def load_pose_model(path: Path) -> PoseModel:
    """From a `.pt` file on the command line or in the site's folder of weights, and never from an upload."""
    network = read_checkpoint(path)
    try:
        return PoseModel(network, path.name)
    except (AttributeError, TypeError) as error:
        raise BadInputError(f"{path} is not an Ultralytics pose model.") from error


def detect_people(
    video: Path, model: PoseModel, *, rate: float = RATE, progress: Progress = ignore_progress
) -> Sightings:
    """In `rate` frames a second, or in every frame of a slower video. Only a few pictures are held at once.

    Borders stay, since the calibration counts pixels from the frame's corner. A blank frame counts as not recorded,
    and not as an empty room.
    """
    view = read_view(video)
    size = view.width, view.height
    shape = input_shape(*size, SIZE)
    reader = FrameReader(video, rate, [view.stretched(*shape)], progress)
    batches = list(filter(None, measure_batches(reader, lambda _, frames: _measure(frames, model, shape))))
    if not batches:
        raise BadInputError("The video shows no picture: it is blank from start to end.")
    times, counts, box, score, joints, appearance = map(np.concatenate, zip(*batches, strict=True))
    box *= np.tile(size, 2)
    joints[..., :2] *= size
    progress(1.0)
    frame = np.repeat(np.arange(len(times)), counts)
    return Sightings(times, frame, box, score, joints, appearance, size, "yolo", score, reader.partial)


def _measure(frames: list[Frame], model: PoseModel, shape: tuple[int, int]) -> list[NDArray[Any]]:
    frames = [frame for frame in frames if judge_look(frame.pictures[0][::8, ::8]) != Look.BLANK]
    if not frames:
        return []
    pictures = np.stack([frame.pictures[0] for frame in frames])
    found = model.detect(pictures)
    colours = [
        colour_histograms(picture, people.joints * [*shape, 1]) for picture, people in zip(pictures, found, strict=True)
    ]
    return [
        np.array([frame.time for frame in frames]),
        np.array([len(people.score) for people in found]),
        np.concatenate([people.box for people in found]),
        np.concatenate([people.score for people in found]),
        np.concatenate([people.joints for people in found]),
        np.concatenate(colours),
    ]
