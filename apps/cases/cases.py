"""Making and changing cases."""

from collections.abc import Sequence
from typing import Any

from django.db import IntegrityError, transaction

from apps.accounts.models import Person
from apps.cases.events import announce_change, lock_case
from apps.cases.models import Case, Tag, all_recordings
from apps.core.files import delete_on_commit
from ml.errors import BadInputError

MAX_TAGS = 50


class ExternalIdTakenError(BadInputError):
    def __init__(self, external_id: str) -> None:
        super().__init__(f'Another case has the external id "{external_id}".')
        self.external_id = external_id


@transaction.atomic
def save_case(
    case: Case,
    *,
    participants: Sequence[Person] | None = None,
    tags: Sequence[str] | None = None,
    bulk: bool = False,
    **changes: Any,
) -> Case:
    """Saves a new or existing case. What is not given stays as it is."""
    is_new = case._state.adding
    case = case if is_new else lock_case(case)
    before = None if is_new else _basis(case)
    for field, value in changes.items():
        setattr(case, field, value)
    _check(case)
    try:
        with transaction.atomic():
            case.save()
    except IntegrityError:
        _check(case)  # which now sees a case that took the external id at the same moment
        raise
    if participants is not None:
        case.participants.set(participants)
    if tags is not None:
        if len(set(tags)) > MAX_TAGS:
            raise BadInputError(f"A case may have up to {MAX_TAGS} tags.")
        case.tags.all().delete()
        Tag.objects.bulk_create(Tag(case=case, name=name) for name in dict.fromkeys(tags))
    if not is_new and _basis(case) != before:
        announce_change(case, bulk=bulk)
    return case


def _basis(case: Case) -> object:
    """What a case's results depend on."""
    return case.procedure_id, set(case.participants.values_list("pk", flat=True))


def _check(case: Case) -> None:
    others = Case.objects.filter(organization=case.organization_id).exclude(pk=case.pk)
    if case.external_id and others.filter(external_id=case.external_id).exists():
        raise ExternalIdTakenError(case.external_id)
    cameras = all_recordings().of_room().filter(case=case.pk)
    if cameras.exclude(camera__room=case.room_id).exists():
        raise BadInputError("This case has recordings of its room. An admin must delete them before the room changes.")
    if case.is_reference and _shows_uncleared_footage(case):
        raise BadInputError("This case's video may show a patient. Clear the footage before making it a reference.")


@transaction.atomic
def delete_case(case: Case) -> None:
    delete_on_commit(case.folder)
    lock_case(case).delete()


def drop_reference_if_uncleared(case: Case) -> None:
    if case.is_reference and _shows_uncleared_footage(case):
        Case.objects.filter(pk=case.pk).update(is_reference=False)


def _shows_uncleared_footage(case: Case) -> bool:
    uncleared = Case.objects.filter(pk=case.pk, recordings__kind="video", recordings__cleared_at=None)
    return case.may_show_patient and uncleared.exists()
