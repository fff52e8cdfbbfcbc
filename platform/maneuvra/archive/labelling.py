"""Giving an archive's cases the label files that its table names."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from apps.annotations.label_imports import choose_timeline, import_labels, unknown_labels
from apps.cases.models import Case, Procedure, Track
from apps.cases.procedures import extend_track
from maneuvra.archive.planning import Entry
from ml.errors import BadInputError
from ml.segmentation.labels import LabelFile, fit_labels, read_label_file
from ml.segmentation.segments import Segment


@dataclass(frozen=True)
class _Wanted:
    path: Path
    case: Case
    segments: list[Segment]


def import_label_files(cases: Sequence[tuple[Entry, Case]], *, add_labels: bool) -> tuple[int, dict[Path, str]]:
    """How many timelines were added, and what is wrong with the other files. Call it once the videos are placed.

    A track that is new or has no labels gets those of all its files. Any other gets more only with `add_labels`.
    """
    problems: dict[Path, str] = {}
    by_track: dict[tuple[Procedure, str], list[_Wanted]] = defaultdict(list)
    for entry, stale in cases:
        for path, name in dict.fromkeys((row.labels, row.track) for row in entry.rows if row.labels):
            try:
                case = Case.objects.get(pk=stale.pk)
                for track, segments in _timelines(entry, case, path, name):
                    if not case.timelines.by_people().filter(track=track.pk).exists():  # a person's is never displaced
                        by_track[track.procedure, track.name].append(_Wanted(path, case, segments))
            except (BadInputError, Case.DoesNotExist) as error:
                problems[path] = str(error)
    added = 0
    for (procedure, name), wanted in by_track.items():
        try:
            track = _defined_track(procedure, name, wanted, add_labels=add_labels)
        except BadInputError as error:
            problems |= {one.path: str(error) for one in wanted}
            continue
        for one in wanted:
            try:
                _add(one, track)
                added += 1
            except BadInputError as error:
                problems[one.path] = str(error)
    return added, problems


def _timelines(entry: Entry, case: Case, path: Path, name: str) -> Iterator[tuple[Track, list[Segment]]]:
    """The file's timelines, each with its track, which may be unsaved."""
    if case.procedure is None:
        raise BadInputError("Its case has no procedure, and so no tracks. Give it one, and run this command again.")
    if case.recordings.exclude(duration=None).count() < len(entry.parts):
        raise BadInputError("A video of its case is missing, so the labels would lie on the wrong footage.")
    file = read_label_file(path)
    if name:
        track = _track_named(case.procedure, name)
        yield track, fit_labels(file, case.duration, choose_timeline(file, track))
        return
    for timeline, segments in file.timelines.items():
        yield _suitable_track(case.procedure, timeline, segments), fit_labels(file, case.duration, timeline)


def _track_named(procedure: Procedure, name: str) -> Track:
    tracks = (track for track in procedure.tracks.all() if track.name.casefold() == name.casefold())
    return next(tracks, Track(procedure=procedure, name=name))


def _suitable_track(procedure: Procedure, timeline: str, segments: list[Segment]) -> Track:
    """The one that has most of the labels, or else the one of the timeline's name or kind."""
    tracks = list(procedure.tracks.all())
    unknown = {track: len(unknown_labels(segments, track.label_names())) for track in tracks}
    best = min(tracks, key=unknown.__getitem__, default=None)
    if best and (unknown[best] < len(unknown_labels(segments, [])) or (len(tracks) == 1 and not timeline)):
        return best
    name = timeline or Track.Kind.PHASE.value
    alike = (track for track in tracks if name in track.name.casefold() or name == track.kind)
    return next(alike, Track(procedure=procedure, name=name))


def _defined_track(procedure: Procedure, name: str, wanted: list[_Wanted], *, add_labels: bool) -> Track:
    names = _track_named(procedure, name).label_names()
    unknown = unknown_labels((segment for one in wanted for segment in one.segments), names)
    if unknown and (add_labels or not names):
        extend_track(procedure, name, unknown)
    return _track_named(procedure, name)


def _add(wanted: _Wanted, track: Track) -> None:
    if wanted.case.timelines.by_people().filter(track=track).exists():
        raise BadInputError(f'Another label file is already its case\'s "{track.name}" timeline.')
    try:
        import_labels(wanted.case, track, LabelFile({"": wanted.segments}), member=None, approved=True)
    except BadInputError as error:
        hint = " Here, --add-labels does that." if unknown_labels(wanted.segments, track.label_names()) else ""
        raise BadInputError(f"{error}{hint}") from error
