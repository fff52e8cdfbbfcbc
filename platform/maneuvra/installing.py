"""Putting a folder made by `maneuvra train` to use in a site."""

import tempfile
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

import msgspec
from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet

from apps.accounts.models import Organization
from apps.analyses.models import ModelVersion
from apps.analyses.versions import activate_version
from apps.cases.models import Procedure, Track
from apps.core import files
from apps.recordings.models import Kind
from apps.video.detectors import activate_detector, without_video_names
from apps.video.models import Detector
from ml.errors import BadInputError
from ml.phases.model import PhaseModel
from ml.segmentation.card import Card
from ml.segmentation.folders import load_weights, save_model
from ml.segmentation.model import Model
from ml.tools.detector import load_detector, save_detector

Named = TypeVar("Named", Organization, Procedure, Track)


def find_procedure(organization: str, procedure: str) -> Procedure:
    owner = _named(Organization.objects.all(), organization, "organization")
    return _named(owner.procedures.all(), procedure, f"procedure in {owner.name}")


def install_detector(folder: Path, procedure: Procedure) -> Detector:
    loaded = load_detector(folder)
    loaded.card = without_video_names(loaded.card)
    simulated = procedure.organization.simulated
    detector = Detector(procedure=procedure, card=msgspec.to_builtins(loaded.card), simulated=simulated)
    _store(lambda path: save_detector(loaded, path), detector.folder, lambda: activate_detector(detector))
    return detector


def install_model(folder: Path, procedure: Procedure, track_name: str) -> ModelVersion:
    track = _named(procedure.tracks.all(), track_name, f"track in {procedure.name}")
    model = load_weights(folder, _build)
    model.card = _without_names(model.card)
    version = ModelVersion(
        track=track,
        source=Kind.VIDEO if model.card.video else Kind.KINEMATICS,
        card=msgspec.to_builtins(model.card),
        label_ids=_label_ids(model.card, track),
        simulated=procedure.organization.simulated,
    )
    _store(lambda path: save_model(model, path), version.folder, lambda: activate_version(version))
    return version


def _build(card: Card) -> PhaseModel | Model:
    return PhaseModel(card) if card.video else Model(card)


def _named(rows: QuerySet[Named], name: str, what: str) -> Named:
    if row := rows.filter(name__iexact=name.strip()).first():
        return row
    others = ", ".join(f'"{row.name}"' for row in rows) or "none"
    raise BadInputError(f'There is no {what} called "{name}". There are: {others}.')


def _label_ids(card: Card, track: Track) -> dict[str, str]:
    labels = {label.name.casefold(): str(label.pk) for label in track.labels.all()}
    if missing := [f'"{name}"' for name in card.labels if name.casefold() not in labels]:
        raise BadInputError(f'The track "{track.name}" lacks the model\'s labels {", ".join(missing)}. Add them first.')
    return {name: labels[name.casefold()] for name in card.labels}


def _without_names(card: Card) -> Card:
    """Every member sees a card, and a manifest names files, which may name patients, and performers."""
    scores = card.scores
    if scores:
        accuracies = enumerate(scores.accuracy_by_performer.values(), 1)
        scores = replace(scores, accuracy_by_performer={f"Performer {number}": one for number, one in accuracies})
    return replace(
        card, training_cases=[f"Case {number + 1}" for number in range(len(card.training_cases))], scores=scores
    )


def _store(write: Callable[[Path], None], folder: str, activate: Callable[[], None]) -> None:
    """What was loaded is written anew, so nothing else in the user's folder enters the site."""
    try:
        with tempfile.TemporaryDirectory(dir=settings.SCRATCH_FOLDER) as scratch:
            write(Path(scratch))
            files.store_folder(Path(scratch), folder)
        with transaction.atomic():
            activate()
    except Exception:
        files.delete(folder)
        raise
