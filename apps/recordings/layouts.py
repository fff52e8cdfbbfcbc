"""What users say of tables that do not explain themselves."""

from dataclasses import asdict, replace

import msgspec
from django.core.files.base import ContentFile
from django.db import transaction

from apps.cases.events import lock_case
from apps.core import files
from apps.core.deletions import drop_unconfirmed
from apps.core.scratch import workspace
from apps.recordings.models import Kind, Recording, SavedLayout
from apps.recordings.recordings import queue_step
from ml.errors import BadInputError
from ml.kinematics.layout import Layout, Preview
from ml.kinematics.reading import preview_table

SMALL_TABLE_BYTES = 8 * 1024**2


def preview(recording: Recording) -> Preview:
    """The table's first rows, with the best suggestion there is for its columns."""
    table = _first_rows(recording)
    said = Layout(**recording.layout) if recording.layout else _saved(recording, table)
    return replace(table, suggested=said) if said else table


def reusable_layout(recording: Recording) -> Layout | None:
    """The layout saved for such tables, unless it is one arm's: the other arm's file would look the same."""
    layout = _saved(recording, _first_rows(recording))
    sides = {role.partition("_")[0] for role in layout.columns or []} & {"left", "right"} if layout else set()
    return None if len(sides) == 1 else layout


@transaction.atomic
def apply_layout(recording: Recording, layout: Layout) -> None:
    lock_case(recording.case)
    _check_is_table(recording)
    recording.layout = asdict(layout)
    recording.save(update_fields=["layout"])
    queue_step(recording, "signals")


def keep_preview(recording: Recording) -> None:
    """Spares requests a large table's download. It stays when the job fails, which is when it is needed."""
    if recording.size <= SMALL_TABLE_BYTES:
        return
    drop_unconfirmed(_preview_name(recording))
    if files.store.exists(_preview_name(recording)):
        return
    table = preview_table(files.local_path(recording.original))
    with files.NewFiles() as new_files:
        new_files.save(_preview_name(recording), ContentFile(msgspec.json.encode(table)))
        with transaction.atomic():
            lock_case(recording.case)
            recording.refresh_from_db(fields=["size"])  # raises if it was deleted meanwhile
            new_files.confirm()


def remember_layout(recording: Recording, signature: str) -> None:
    SavedLayout.objects.update_or_create(
        organization_id=recording.case.organization_id,
        signature=signature,
        defaults={"layout": recording.layout},
    )


def _first_rows(recording: Recording) -> Preview:
    _check_is_table(recording)
    if recording.size <= SMALL_TABLE_BYTES:
        with workspace():
            return preview_table(files.local_path(recording.original))
    try:
        with files.open_file(_preview_name(recording)) as file:
            return msgspec.json.decode(file.read(), type=Preview)
    except (FileNotFoundError, msgspec.DecodeError) as error:
        raise BadInputError("The file has not been read as a table yet. Its job says why.") from error


def _preview_name(recording: Recording) -> str:
    return f"{recording.folder}/preview.json"


def _check_is_table(recording: Recording) -> None:
    if recording.kind != Kind.KINEMATICS or not recording.original:
        raise BadInputError("Only a stored kinematics file has columns.")


def _saved(recording: Recording, table: Preview) -> Layout | None:
    saved = SavedLayout.objects.filter(organization=recording.case.organization_id, signature=table.signature).first()
    return Layout(**saved.layout) if saved else None
