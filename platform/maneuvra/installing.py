"""Putting a folder made by `maneuvra train` to use in a site."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import msgspec
from django.db import transaction
from django.db.models import QuerySet

from apps.accounts.models import Organization
from apps.analyses.importing import imported_detector, imported_version, load_any_model
from apps.analyses.models import ModelVersion
from apps.analyses.versions import add_version
from apps.cases.models import Procedure, Track
from apps.core import files
from apps.core.scratch import workspace
from apps.video.detectors import add_detector, without_video_names
from apps.video.models import Detector
from ml.errors import BadInputError
from ml.segmentation.card import without_names
from ml.segmentation.folders import save_model
from ml.tools.detector import load_detector, save_detector

Named = TypeVar("Named", Organization, Procedure, Track)


def find_procedure(organization: str, procedure: str) -> Procedure:
    owner = _named(Organization.objects.all(), organization, "organization")
    return _named(owner.procedures.all(), procedure, f"procedure in {owner.name}")


def install_detector(folder: Path, procedure: Procedure) -> Detector:
    loaded = load_detector(folder)
    loaded.card = without_video_names(loaded.card)
    detector = imported_detector(procedure)
    detector.card = msgspec.to_builtins(loaded.card)
    _store(lambda path: save_detector(loaded, path), detector.folder, lambda: add_detector(detector, insist=True))
    return detector


def install_model(folder: Path, procedure: Procedure, track_name: str) -> ModelVersion:
    track = _named(procedure.tracks.all(), track_name, f"track in {procedure.name}")
    model = load_any_model(folder)
    model.card = without_names(model.card)
    version = imported_version(track, model.card, {label: label for label in model.card.labels})
    version.card = msgspec.to_builtins(model.card)
    _store(lambda path: save_model(model, path), version.folder, lambda: add_version(version, insist=True))
    return version


def _named(rows: QuerySet[Named], name: str, what: str) -> Named:
    if row := rows.filter(name__iexact=name.strip()).first():
        return row
    others = ", ".join(f'"{row.name}"' for row in rows) or "none"
    raise BadInputError(f'There is no {what} called "{name}". There are: {others}.')


def _store(write: Callable[[Path], None], folder: str, activate: Callable[[], None]) -> None:
    """What was loaded is written anew, so nothing else in the user's folder enters the site."""
    with workspace() as scratch, files.NewFiles() as new_files:
        write(scratch)
        new_files.save_folder(scratch, folder)
        with transaction.atomic():
            activate()
            new_files.confirm()
