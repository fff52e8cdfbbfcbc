"""Putting a case's recordings on its one clock."""

from collections.abc import Sequence

from apps.cases.events import announce_change, footage_moved, room_recordings_changed
from apps.cases.models import Case
from apps.recordings.models import DEFAULT_STREAMS, Kind, Recording

SAME_OCCASION_SECONDS = 24 * 3600  # wall clocks further apart than this do not agree on one operation
OVERLAP_SECONDS = 1.0


def place_recordings(case: Case, *, arrived: Recording | None = None, bulk: bool = False) -> None:
    """Sets every offset and the case's duration, and has the results made again. The case must be locked."""
    recordings = list(case.recordings.filter(camera=None).exclude(duration=None))
    offsets = find_offsets(recordings)
    for kind in Kind:
        moves = [
            (recording.offset, recording.end, offsets[recording] - recording.offset)
            for recording in _leading_stream(recordings, kind)
            if recording != arrived and offsets[recording] != recording.offset
        ]
        if moves:
            footage_moved.send(Case, case=case, kind=kind, moves=moves)
    for recording in recordings:
        recording.offset = offsets[recording]
    for recording in recordings:
        recording.overlaps = any(_hides(other, recording) for other in recordings)
    Recording.objects.bulk_update(recordings, ["offset", "overlaps"])
    case.duration = max((recording.end for recording in recordings), default=0)
    case.simulated = _is_simulated(case, recordings)
    case.save(update_fields=["duration", "simulated"])
    announce_change(case, bulk=bulk)


def place_room_recordings(case: Case, *, bulk: bool = False) -> None:
    """The same for its room's recordings. They leave its duration alone, on which an operator's metrics rest."""
    recordings = list(case.recordings.of_room().exclude(duration=None))
    for recording, offset in find_offsets(recordings).items():
        recording.offset = offset
    Recording.objects.bulk_update(recordings, ["offset"])
    start = min((recording.offset for recording in recordings), default=0)
    case.room_duration = max((recording.end - start for recording in recordings), default=None)
    case.save(update_fields=["room_duration"])
    room_recordings_changed.send(Case, case=case, bulk=bulk)


def find_offsets(recordings: Sequence[Recording]) -> dict[Recording, float]:
    """The user's offset, or else the file's wall clock, or else the end of the part before."""
    origin = min((recording.started_at for recording in recordings if recording.started_at is not None), default=0)
    offsets: dict[Recording, float] = {}
    stream_ends: dict[str, float] = {}
    for recording in sorted(recordings, key=lambda recording: recording.part):
        if recording.given_offset is not None:
            offset = recording.given_offset
        elif recording.started_at is not None and recording.started_at - origin < SAME_OCCASION_SECONDS:
            offset = recording.started_at - origin
        else:
            offset = stream_ends.get(recording.stream, 0)
        offsets[recording] = offset
        stream_ends[recording.stream] = offset + (recording.duration or 0)
    return offsets


def _leading_stream(recordings: Sequence[Recording], kind: Kind) -> list[Recording]:
    """The stream that people label: the one with its kind's usual name, or else the first to arrive."""
    of_kind = [other for other in recordings if other.kind == kind]
    of_kind.sort(key=lambda other: (other.stream.casefold() != DEFAULT_STREAMS[kind], other.created_at))
    return [recording for recording in of_kind if recording.stream == of_kind[0].stream]


def _hides(newer: Recording, older: Recording) -> bool:
    shared_time = min(newer.end, older.end) - max(newer.offset, older.offset)
    shared_sides = set(newer.sides) & set(older.sides)
    return newer.created_at > older.created_at and bool(shared_sides) and shared_time > OVERLAP_SECONDS


def _is_simulated(case: Case, recordings: Sequence[Recording]) -> bool:
    """A case is simulated while all its files are the demo's, so a real file never meets a demo model."""
    if not recordings or not case.organization.simulated:
        return case.simulated
    demo = Recording.objects.filter(case__organization=case.organization_id, case__simulated=True, uploaded_by=None)
    return all(demo.filter(sha256=recording.sha256).exists() for recording in recordings)
