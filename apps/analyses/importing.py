"""The jobs that take in an archive's model or detector. What was loaded is written anew, so nothing else enters."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import msgspec

from apps.analyses.archives import match_labels, missing_labels
from apps.analyses.lessons import read_lesson
from apps.analyses.models import ModelVersion
from apps.analyses.training import examine, examine_rival, keep_model
from apps.analyses.versions import add_version
from apps.cases.models import Procedure, Track
from apps.cases.procedures import extend_track
from apps.core import files
from apps.jobs.running import Run, Save
from apps.recordings.models import Kind
from apps.video.detectors import add_detector
from apps.video.models import Detector
from apps.video.training import keep_detector
from apps.video.uploaded import zip_of
from ml.errors import BadInputError
from ml.phases.model import PhaseModel
from ml.progress import between
from ml.segmentation.archives import Contents, inspect_archive, unpack_archive
from ml.segmentation.card import Card
from ml.segmentation.folders import load_weights
from ml.segmentation.model import Model
from ml.tools.detector import load_detector

MOST_EXAMINED = 10  # of the site's own labelled cases

Loaded = TypeVar("Loaded")


def load_any_model(folder: Path) -> PhaseModel | Model:
    return load_weights(folder, lambda card: PhaseModel(card) if card.video else Model(card))


def imported_version(track: Track, card: Card, names: dict[str, str]) -> ModelVersion:
    return ModelVersion(
        track=track,
        source=Kind.VIDEO if card.video else Kind.KINEMATICS,
        is_online=card.online and not card.video,
        label_ids=match_labels(names, track),
        simulated=track.procedure.organization.simulated,
        imported=True,
    )


def imported_detector(procedure: Procedure) -> Detector:
    return Detector(procedure=procedure, simulated=procedure.organization.simulated, imported=True)


def import_model(run: Run) -> Save:
    """Its scores from elsewhere say little of this site's recordings, so it is tried on some that are labelled."""
    track = Track.objects.get(pk=run.job.subject)
    contents, model = _load(run, load_any_model)
    if run.job.options["add_labels"] and (missing := missing_labels(contents.names, track)):
        extend_track(track.procedure, track.name, missing)
    version = imported_version(track, model.card, contents.names)
    keep_model(run, version, model)
    lesson = read_lesson(track.pk, Kind(version.source), online=version.is_online)
    # It may have come from this very site, and must not be scored on what it has learnt.
    own = ModelVersion.objects.filter(track__procedure__organization=track.procedure.organization_id, imported=False)
    twin = next((one for one in own.only("card") if msgspec.convert(one.card, Card) == model.card), None)
    learnt = list(twin.cases.all()) if twin else []
    cases = lesson.fairest_first([case for case in lesson.cases if case not in learnt])[:MOST_EXAMINED]
    record = examine(run, lesson, version, cases, between(run.progress, 0.1, 0.6))
    record += examine_rival(run, lesson, cases, between(run.progress, 0.6, 1))
    return _then(run, lambda: add_version(version, cases=learnt, record=record))


def import_detector(run: Run) -> Save:
    detector = imported_detector(Procedure.objects.get(pk=run.job.subject))
    keep_detector(run, detector, _load(run, load_detector)[1])
    return _then(run, lambda: add_detector(detector))


def _load(run: Run, load: Callable[[Path], Loaded]) -> tuple[Contents, Loaded]:
    folder = run.scratch / "archive"
    with zip_of(run, "Archives") as path:
        unpack_archive(path, folder)
        try:
            return inspect_archive(path), load(folder)
        except BadInputError as error:
            raise BadInputError(str(error).replace(f"{folder}{os.sep}", "The archive's ")) from error


def _then(run: Run, add: Save) -> Save:
    def save() -> None:
        files.delete_on_commit(run.job.options["archive"])
        add()

    return save
