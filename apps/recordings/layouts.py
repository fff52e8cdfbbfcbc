"""What users say of tables that do not explain themselves."""

from dataclasses import asdict, replace

from django.db import transaction

from apps.cases.events import lock_case
from apps.core.files import local_path
from apps.recordings.models import Kind, Recording, SavedLayout
from apps.recordings.recordings import queue_step
from ml.errors import BadInputError
from ml.kinematics.layout import Layout, Preview
from ml.kinematics.reading import preview_table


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


def remember_layout(recording: Recording, signature: str) -> None:
    SavedLayout.objects.update_or_create(
        organization_id=recording.case.organization_id,
        signature=signature,
        defaults={"layout": recording.layout},
    )


def _first_rows(recording: Recording) -> Preview:
    _check_is_table(recording)
    return preview_table(local_path(recording.original))


def _check_is_table(recording: Recording) -> None:
    if recording.kind != Kind.KINEMATICS or not recording.original:
        raise BadInputError("Only a stored kinematics file has columns.")


def _saved(recording: Recording, table: Preview) -> Layout | None:
    saved = SavedLayout.objects.filter(organization=recording.case.organization_id, signature=table.signature).first()
    return Layout(**saved.layout) if saved else None
