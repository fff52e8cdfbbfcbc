"""The demo's operating room: simulated detections from four cameras, taken through the real pipeline."""

import tempfile
from dataclasses import asdict
from datetime import timedelta
from itertools import pairwise
from pathlib import Path

from django.db import transaction
from django.utils import timezone

from apps.accounts.models import Organization
from apps.annotations.timelines import add_timeline
from apps.cases.cases import save_case
from apps.cases.models import Case, Procedure, Track
from apps.cases.procedures import LabelPlan, TrackPlan, save_procedure
from apps.recordings.models import Kind
from apps.recordings.recordings import Arrival, add_recording
from apps.rooms.calibrating import calibrate
from apps.rooms.models import Room
from maneuvra.demo_cases import SIMULATOR
from ml.segmentation.segments import Segment
from ml.simulation.room import IMAGE_SIZE, simulate_room
from ml.simulation.room_files import write_alphapose

NAME = "simulated-room"
PROCEDURE = "Simulated theatre case"
SEED, PEOPLE, SECONDS, RATE = 4, 6, 420, 5
OFFSETS = (0.0, 0.0, 1.4, 3.0)  # the cameras were not started together
PHASES = {"Preparation": 0.0, "Operation": 0.25, "Closure": 0.8}  # where each starts, as a share of the time


@transaction.atomic  # so that an interrupted start leaves no half of it
def add_room(organization: Organization, seconds: float = SECONDS) -> None:
    """Queues the work on it, and does not wait."""
    if organization.cases.filter(external_id=NAME).exists():
        return
    simulated = simulate_room(SEED, people=PEOPLE, seconds=seconds, rate=RATE, offsets=OFFSETS)
    width, length = simulated.size
    zones = [asdict(zone) for zone in simulated.zones]
    room = Room.objects.create(
        organization=organization, name="Simulated theatre", width=width, length=length, zones=zones
    )
    case = _add_case(organization, seconds)
    with tempfile.TemporaryDirectory() as scratch:
        for view in simulated.views:
            camera = room.cameras.create(name=view.name)
            calibrate(camera, projection=view.calibration.projection, image_size=IMAGE_SIZE)
            path = Path(scratch, f"Simulated detections of {view.name}.json")
            write_alphapose(view.sightings, path)
            with path.open("rb") as file:
                add_recording(case, Arrival(path.name, offset=view.offset, camera=camera, fps=RATE), file)


def _add_case(organization: Organization, seconds: float) -> Case:
    procedure = save_procedure(
        Procedure(organization=organization, name=PROCEDURE, involves_patient=False),
        tracks=[TrackPlan("phase", Track.Kind.PHASE, [LabelPlan(name) for name in PHASES])],
    )
    case = save_case(
        Case(organization=organization, procedure=procedure, simulated=True),
        title="Staff in a simulated theatre",
        external_id=NAME,
        date=timezone.localdate() - timedelta(days=1),
        tags=["operating room"],
    )
    spans = pairwise(share * seconds for share in [*PHASES.values(), 1])
    phases = [Segment(*span, name) for span, name in zip(spans, PHASES, strict=True)]
    add_timeline(case, procedure.tracks.get(), phases, anchor=Kind.VIDEO, approved_at=timezone.now(), **SIMULATOR)
    return case
