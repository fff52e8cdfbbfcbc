"""Making a label file the timeline of a case's track."""

import tempfile
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from django.conf import settings
from django.core.files.uploadedfile import UploadedFile
from django.db import transaction

from apps.accounts.models import Member
from apps.annotations.models import Source, Timeline
from apps.annotations.spans import watched_kind
from apps.annotations.timelines import MAX_SEGMENTS, add_timeline, authorship
from apps.cases.events import lock_case
from apps.cases.models import Case, Track
from apps.cases.procedures import extend_track
from apps.core.problems import TooLarge
from apps.jobs.models import ACTIVE
from apps.recordings.models import Kind
from ml.errors import BadInputError
from ml.segmentation.labels import FRAME_LIMITS, LabelFile, fit_labels, read_label_file
from ml.segmentation.segments import Segment

_LABELS_SHOWN = 8


def read_upload(upload: UploadedFile) -> LabelFile:
    if (upload.size or 0) > FRAME_LIMITS.megabytes * 1_000_000:
        raise TooLarge(f"A label file may have up to {FRAME_LIMITS.megabytes} MB.")
    with tempfile.NamedTemporaryFile(dir=settings.SCRATCH_FOLDER) as copy:
        copy.writelines(upload.chunks())
        copy.flush()
        return read_label_file(Path(copy.name))


@transaction.atomic
def import_labels(
    case: Case, track: Track, file: LabelFile, *, member: Member | None, approved: bool, add_labels: bool = False
) -> Timeline:
    """The file's name is not kept: everyone who sees the case sees a timeline's source, and it may name a patient."""
    case = lock_case(case)
    if track.procedure_id != case.procedure_id:
        raise BadInputError("This track belongs to another procedure than the case's.")
    if case.recordings.filter(duration=None, job__status__in=ACTIVE).exists():
        raise BadInputError("A recording of this case is still being read. Import the labels when it is ready.")
    if not case.duration:
        raise BadInputError("This case has no recording to put the labels on. Add that first.")
    anchor = watched_kind(case)
    segments = fit_labels(file, case.duration, choose_timeline(file, track), is_video=anchor == Kind.VIDEO)
    if len(segments) > MAX_SEGMENTS:
        raise BadInputError(f"The file has {len(segments):,} segments, and the limit is {MAX_SEGMENTS:,}.")
    names = track.label_names()
    if unknown := unknown_labels(segments, names):
        if not add_labels:
            raise BadInputError(
                f'The track "{track.name}" has no label {_listed(unknown)}. It has {_listed(names)}. '
                "Choose another track or rename them in the file; an admin can also add them to the track."
            )
        extend_track(track.procedure, track.name, unknown)
    spellings = _spellings(track.label_names())
    segments = [
        replace(one, label=spellings.get(one.label.casefold()) or spellings[_key(one.label)]) for one in segments
    ]
    made = authorship(member, Source.IMPORT, approved=approved)
    return add_timeline(case, track, segments, bulk=member is None, anchor=anchor, **made)


def choose_timeline(file: LabelFile, track: Track) -> str:
    """Of a file's phases and steps: those whose labels the track has, or else those that it is named for."""
    known = _spellings(track.label_names())
    for fitting in (
        list(file.timelines),
        [name for name, segments in file.timelines.items() if any(_key(one.label) in known for one in segments)],
        [name for name in file.timelines if name in track.name.casefold()],
        [name for name in file.timelines if name == track.kind],
    ):
        if len(fitting) == 1:
            return fitting[0]
    raise BadInputError(
        f'The file has phases and steps, and nothing shows which of them the track "{track.name}" is for. '
        'Choose a track named "phase" or "step".'
    )


def unknown_labels(segments: Iterable[Segment], names: Iterable[str]) -> list[str]:
    """The labels that match none of the names, each once, in the order in which they come."""
    known = _spellings(names)
    unknown: dict[str, str] = {}
    for segment in segments:
        if _key(segment.label) not in known:
            unknown.setdefault(_key(segment.label), segment.label)
    return list(unknown.values())


def _key(label: str) -> str:
    """`ClippingCutting`, `clipping_cutting` and `Clipping cutting` are one label."""
    return label.casefold().replace("_", "").replace(" ", "")


def _spellings(names: Iterable[str]) -> dict[str, str]:
    """Each name by its key and, where two share one, by its own letters."""
    names = list(names)
    return {_key(name): name for name in reversed(names)} | {name.casefold(): name for name in names}


def _listed(labels: Sequence[str]) -> str:
    more = f" and {len(labels) - _LABELS_SHOWN} more" if len(labels) > _LABELS_SHOWN else ""
    return (", ".join(f'"{label}"' for label in labels[:_LABELS_SHOWN]) or "none yet") + more
