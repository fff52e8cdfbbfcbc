"""What a video shows without a phase model. Times are seconds on the case clock. The web process may import this."""

from dataclasses import dataclass
from typing import Literal

Basis = Literal["tools", "kinematics", "image motion", "image change", "uniform"]
ToolSide = Literal["left", "right"]


@dataclass(frozen=True)
class Span:
    start: float
    end: float


@dataclass(frozen=True)
class Activity:
    """Image motion in image widths a second. Value i covers the `step` seconds from i * step."""

    step: float
    values: list[float | None]  # None without a picture


@dataclass(frozen=True)
class ToolUse:
    """One kind of tool in one hand."""

    label: str
    side: ToolSide | None  # None for what no hand steers, such as a specimen bag
    spans: list[Span]
    seconds_in_view: float
    travel_widths: float  # includes the camera's own motion, so it is shown and never advised on
    heat: list[list[float]]  # seconds that its centre spent in each cell of the shown frame, in rows from the top


@dataclass(frozen=True)
class VideoSummary:
    duration: float
    key_frames: list[float]
    key_frame_basis: Basis
    key_moments: list[Span]  # where the key frames lie densest
    activity: Activity
    signal_loss: list[Span]
    tools: list[ToolUse] | None  # None without a detector


@dataclass(frozen=True)
class Box:
    """Its edges are shares of the shown frame."""

    label: str
    side: ToolSide | None
    left: float
    top: float
    right: float
    bottom: float
    score: float


@dataclass(frozen=True)
class BoxFrame:
    time: float
    boxes: list[Box]
