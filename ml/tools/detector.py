"""A detector of tools, and its folder: safetensors weights and a JSON card."""

import copy
import threading
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

import cv2
import msgspec
import numpy as np
import torch
from numpy.typing import ArrayLike, NDArray
from torch import Tensor, nn

from ml.errors import BadInputError
from ml.runtime.compiling import Network, compile_network
from ml.segmentation.folders import CARD, check_folder, read_weights, write_folder
from ml.tools.card import ARCHITECTURES, FORMAT_VERSION, DetectorCard
from ml.tools.detections import Detections
from ml.tools.labelled import MOST_LABELS
from ml.tools.network import STRIDES, build_network
from ml.tools.pictures import Pixels

LEAST_SCORE = 0.2  # low, since tracking keeps a weak box only beside strong ones
SAME_TOOL = 0.5  # overlap (IoU) above which two boxes with one label are one tool
MOST_BOXES = 50  # in a frame
LARGEST_SIZE = 2048


class Detector:
    """Any thread may call it."""

    def __init__(self, card: DetectorCard, network: nn.Module) -> None:
        self.card = card
        self.network = network.cpu().eval()
        self._compiled: Network | None = None
        self._compiling = threading.Lock()

    @property
    def size(self) -> int:
        return self.card.size

    def detect(self, frames: Pixels, times: ArrayLike, *, least_score: float = LEAST_SCORE) -> Detections:
        """`frames`: (frames, height, width, 3), RGB, of any size. Boxes are shares of them, each frame's best first."""
        found = [np.empty((0, 7))]
        if len(frames):
            shape = input_shape(frames.shape[2], frames.shape[1], self.size)
            for time, output in zip(np.asarray(times), self.outputs(frames, shape), strict=True):
                rows, _ = decode_boxes(output, shape, least_score)
                found.append(np.column_stack([np.full(len(rows), time), rows]))
        table = np.concatenate(found)
        box, score = table[:, 2:6].astype(np.float32), table[:, 6].astype(np.float32)
        return Detections(self.card.labels, table[:, 0], table[:, 1].astype(np.int64), box, score)

    def outputs(self, frames: Pixels, shape: tuple[int, int]) -> NDArray[np.float32]:
        """What `_Outputs` gives for the frames, once they are stretched to `shape`."""
        method = cv2.INTER_AREA if frames.shape[2] > 1.5 * shape[0] else cv2.INTER_LINEAR
        inputs = torch.from_numpy(np.stack([cv2.resize(frame, shape, interpolation=method) for frame in frames]))
        # One frame at a time stays in a CPU's cache, and has one shape whatever the batch.
        batches = torch.split(inputs, len(inputs) if torch.cuda.is_available() else 1)
        with self._compiling:
            if self._compiled is None:
                self._compiled = compile_network(_Outputs(self.network), batches[0])
        return np.concatenate([self._compiled(batch).numpy() for batch in batches])


class _Outputs(nn.Module):
    """From bytes to (frames, 4 + labels, cells): each cell's distances to its box's edges, in cells, and its logits.

    Half precision would blur whole coordinates, so they are added up outside. A pose network's joints come last.
    """

    def __init__(self, network: Any) -> None:
        super().__init__()
        self.network = copy.deepcopy(network).fuse(verbose=False)

    def forward(self, frames: Tensor) -> Tensor:
        _, raw = self.network(frames.permute(0, 3, 1, 2).float() / 255)
        joints = [raw["kpts"]] if "kpts" in raw else []
        return torch.cat([self.network.model[-1].dfl(raw["boxes"]), raw["scores"], *joints], dim=1)


def input_shape(width: int, height: int, size: int) -> tuple[int, int]:
    """Frames are stretched a little rather than padded, which would cost time."""
    cells = size / max(width, height) / STRIDES[-1]
    return STRIDES[-1] * max(1, int(width * cells + 0.5)), STRIDES[-1] * max(1, int(height * cells + 0.5))


@lru_cache
def head_cells(shape: tuple[int, int]) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """The centres and the sides of the head's cells: (cells, 2) shares of the frame."""
    centres, sides = [], []
    for stride in STRIDES:
        across, down = (np.arange(0.5, side // stride) * stride / side for side in shape)
        centres.append(np.stack(np.meshgrid(across, down), axis=-1).reshape(-1, 2))
        sides.append(np.full_like(centres[-1], stride) / shape)
    return np.concatenate(centres), np.concatenate(sides)


def decode_boxes(
    output: NDArray[np.float32], shape: tuple[int, int], least_score: float, overlap: float = SAME_TOOL
) -> tuple[NDArray[np.float64], NDArray[np.intp]]:
    """(boxes, 6): label, left, top, right, bottom and score; and the cell that found each."""
    label, cell = np.nonzero(output[4:] > np.log(least_score / (1 - least_score)))
    score = 1 / (1 + np.exp(-output[4 + label, cell]))
    centre, side = (values[cell] for values in head_cells(shape))
    near = (centre - output[:2, cell].T * side).clip(0, 1)
    far = (centre + output[2:4, cell].T * side).clip(0, 1)
    kept = cv2.dnn.NMSBoxesBatched(np.hstack([near, far - near]).tolist(), score.tolist(), label.tolist(), 0, overlap)
    best = list(kept[:MOST_BOXES])
    return np.column_stack([label, near, far, score])[best], cell[best]


def untrained_detector(architecture: str = "yolov8n", size: int = 640, labels: Sequence[str] = ("Tool",)) -> Detector:
    """As costly to run as a trained one, though it finds nothing."""
    card = DetectorCard(FORMAT_VERSION, list(labels), architecture, size)
    return Detector(card, build_network(architecture, len(labels)))


def save_detector(detector: Detector, folder: Path) -> None:
    write_folder(folder, detector.card, _learnt(detector.network))


def load_detector(folder: Path) -> Detector:
    check_folder(folder, "a detector's folder")
    card = _read_card(folder / CARD)
    network = build_network(card.architecture, len(card.labels))
    network.load_state_dict(read_weights(folder, like=_learnt(network)), strict=False)
    return Detector(card, network)


def _learnt(network: nn.Module) -> dict[str, Tensor]:
    """All but the counters of batch normalisation."""
    return {name: tensor for name, tensor in network.state_dict().items() if tensor.is_floating_point()}


def _read_card(path: Path) -> DetectorCard:
    try:
        card = msgspec.json.decode(path.read_text(encoding="utf-8-sig"), type=DetectorCard)
    except (OSError, UnicodeDecodeError, msgspec.DecodeError) as error:
        raise BadInputError(f"{path} is not the card of a tool detector: {error}.") from error
    if card.format_version != FORMAT_VERSION:
        raise BadInputError(f"{path} is of another version of Maneuvra. Train the detector again.")
    is_sized = STRIDES[-1] <= card.size <= LARGEST_SIZE and 1 <= len(card.labels) <= MOST_LABELS
    if card.architecture not in ARCHITECTURES or not is_sized:
        raise BadInputError(f"{path} is not the card of a tool detector: it describes no usable network.")
    return card
