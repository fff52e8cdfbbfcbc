"""What a case's tracks are made from."""

from dataclasses import dataclass
from itertools import groupby
from typing import Any

from apps.cases.models import Case
from apps.core.fingerprints import fingerprint
from apps.recordings.models import Recording
from apps.rooms.models import Camera


@dataclass(frozen=True)
class Filmed:
    """One camera's recordings of a case."""

    camera: Camera
    parts: list[Recording]

    @property
    def calibration(self) -> Any:
        """The one from before the camera was moved, or else the camera's. None if it has none."""
        return next((part.calibration for part in self.parts if part.calibration), self.camera.calibration)


def filmed_in(case: Case) -> list[Filmed]:
    recordings = case.recordings.of_room().select_related("camera", "job")
    by_camera = groupby(recordings.order_by("camera__created_at", "camera", "part"), lambda one: one.camera)
    return [Filmed(camera, list(parts)) for camera, parts in by_camera if camera]


def tracking_basis(cameras: list[Filmed]) -> str | None:
    """None until every camera is calibrated and every recording read: figures from half a room would mislead."""
    if not cameras or not all(one.calibration and all(part.sightings for part in one.parts) for one in cameras):
        return None
    inputs = [
        (sorted(one.calibration.items()), [(part.sightings, part.offset) for part in one.parts]) for one in cameras
    ]
    return fingerprint(inputs)
