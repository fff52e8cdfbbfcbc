"""What a scan keeps of a video."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Sampling:
    """Pictures and flow are stretched to their sizes, whatever the video's shape."""

    rate: float  # samples a second
    width: int
    height: int
    flow: Literal["dis", "farneback"]  # DIS keeps both directions; Farneback, as in the paper, only the magnitude
    flow_width: int
    flow_height: int

    @property
    def flow_channels(self) -> int:
        return 2 if self.flow == "dis" else 1


DEFAULT = Sampling(rate=5, width=160, height=120, flow="dis", flow_width=64, flow_height=48)
PAPER = Sampling(rate=6, width=224, height=224, flow="farneback", flow_width=224, flow_height=224)
