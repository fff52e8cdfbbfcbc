"""Exporting a model or a detector, and taking one in. The web process checks all but the weights."""

import tempfile
from collections.abc import Mapping
from typing import IO

from django.conf import settings

from apps.analyses.models import ModelVersion
from apps.cases.models import Label, Procedure, Track
from apps.core import files
from apps.core.scratch import workspace
from apps.jobs.models import Job
from apps.video.models import Version
from apps.video.uploaded import queue_with_zip
from ml.errors import BadInputError
from ml.segmentation.archives import Contents, Note, inspect_archive, write_archive


def export_version(version: Version) -> IO[bytes]:
    """A stored card names no case and nobody."""
    names = version.names_now() if isinstance(version, ModelVersion) else {}
    note = Note(simulated=version.simulated, names={name: names.get(name, name) for name in version.card["labels"]})
    file = tempfile.TemporaryFile(dir=settings.SCRATCH_FOLDER)  # noqa: SIM115 (the response closes it)
    with workspace():
        write_archive(files.local_path(version.folder), note, file)
    file.seek(0)
    return file


def request_model_import(track: Track, file: IO[bytes], *, add_labels: bool) -> Job:
    procedure = track.procedure
    contents = _inspect(file, procedure)
    if contents.is_detector:
        raise BadInputError("This archive holds a tool detector. Import it under Tools.")
    longest = Label._meta.get_field("name").max_length or 0
    if not all(name.strip() and name.isprintable() and len(name) <= longest for name in contents.names.values()):
        raise BadInputError(f"A label of this model is not a name of 1 to {longest} characters.")
    if not add_labels:
        match_labels(contents.names, track)
    title = f"Import a {track.name} model of {procedure.name}"
    owner = procedure.organization
    return queue_with_zip("model_import", track.pk, file, owner=owner, title=title, add_labels=add_labels)


def request_detector_import(procedure: Procedure, file: IO[bytes]) -> Job:
    if not _inspect(file, procedure).is_detector:
        raise BadInputError("This archive holds a model of timelines, and no tool detector. Import it under its track.")
    title = f"Import a tool detector of {procedure.name}"
    return queue_with_zip("detector_import", procedure.pk, file, owner=procedure.organization, title=title)


def missing_labels(names: Mapping[str, str], track: Track) -> list[str]:
    known = {_plain(name) for name in track.label_names()}
    return [
        name.strip() for plain, name in {_plain(name): name for name in names.values()}.items() if plain not in known
    ]


def match_labels(names: Mapping[str, str], track: Track) -> dict[str, str]:
    """From what each of a card's labels is called, to its id in the track."""
    if missing := missing_labels(names, track):
        listed = ", ".join(f'"{name}"' for name in missing)
        raise BadInputError(
            f'The track "{track.name}" lacks the model\'s labels {listed}. '
            "An admin can add them, or give those names to the track's own."
        )
    ids = {_plain(label.name): str(label.pk) for label in track.labels.all()}
    return {label: ids[_plain(name)] for label, name in names.items()}


def _plain(name: str) -> str:
    return " ".join(name.casefold().split())


def _inspect(file: IO[bytes], procedure: Procedure) -> Contents:
    contents = inspect_archive(file)
    if contents.simulated and not procedure.organization.simulated:
        raise BadInputError("This model learnt from simulated cases, so it must not label real ones.")
    return contents
