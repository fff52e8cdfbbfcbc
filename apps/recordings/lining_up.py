"""Moving a recording against a case's other recordings."""

from collections.abc import Sequence

from django.db import transaction
from django.db.models import F

from apps.cases.events import footage_moved, lock_case
from apps.cases.models import Case
from apps.core.fields import MAX_SECONDS
from apps.recordings.models import Kind, Recording
from apps.recordings.placing import OVERLAP_SECONDS, find_offsets, place_recordings, place_room_recordings
from ml.errors import BadInputError

DECIMALS = 6  # of an offset


@transaction.atomic
def line_up(recording: Recording, offset: float) -> None:
    """Makes it start at `offset`, with its stream's later parts. Below 0, all else starts that much later instead."""
    case = lock_case(recording.case)
    placed = list(case.recordings.filter(camera=None).exclude(duration=None).order_by("part"))
    if recording not in placed:
        raise BadInputError("Only a video or kinematics that has been read is lined up. A camera is given its offset.")
    stream = [one for one in placed if one.stream == recording.stream]
    earlier, moved = stream[: stream.index(recording)], stream[stream.index(recording) :]
    shift = offset - moved[0].offset
    if earlier and shift < 0 and offset < earlier[-1].end - OVERLAP_SECONDS:
        raise BadInputError(f"It would then start before the end of {earlier[-1].name}. Line that part up first.")

    delay = max(0.0, -shift - min(one.offset for one in moved))
    if delay:
        _delay_everything(case, placed, delay)
    for one in placed:
        wanted = round(one.offset + (shift if one in moved else 0), DECIMALS)
        if round(find_offsets(placed)[one], DECIMALS) != wanted:  # a part that follows the one before goes on following
            one.given_offset = wanted
    Recording.objects.bulk_update(placed, ["offset", "given_offset"])
    place_recordings(case)


def _delay_everything(case: Case, placed: Sequence[Recording], seconds: float) -> None:
    """Starts the case's clock earlier, and leaves all that is on it in step."""
    for kind in Kind:
        footage_moved.send(Case, case=case, kind=kind, moves=[(0, 2 * MAX_SECONDS, seconds)])
    for recording in placed:
        recording.offset += seconds
    if case.recordings.of_room().exclude(duration=None).update(given_offset=F("offset") + seconds):
        place_room_recordings(case)
