"""A room's cameras, as tracking takes them."""

from dataclasses import dataclass

from ml.room.calibration import Calibration
from ml.room.sightings import Sightings


@dataclass(frozen=True, eq=False)
class View:
    name: str
    sightings: Sightings
    calibration: Calibration  # for pictures of the sightings' size
    offset: float = 0.0  # seconds; room time = recording time + offset
