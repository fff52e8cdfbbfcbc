"""A member's changes to cases, one at a time or many at once."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from typing import Any
from uuid import UUID

from django.db import transaction
from rest_framework.exceptions import PermissionDenied

from apps.accounts.models import Member
from apps.cases.cases import save_case
from apps.cases.models import Case, all_recordings
from ml.errors import BadInputError

MAX_CASES = 1000  # in one request, during which other writers wait


@contextmanager
def keeping_footage_hidden(member: Member, case_ids: Collection[UUID]) -> Iterator[None]:
    """Undoes a change that shows the member more: joining a case, or saying that it has no patient."""
    watchable = all_recordings().open_to(member).filter(case__in=case_ids)
    with transaction.atomic():
        before = list(watchable.values_list("pk", flat=True))
        yield
        if set(watchable.values_list("pk", flat=True)).difference(before):
            raise PermissionDenied(
                "This would show you footage that has not been cleared. Ask its uploader or an admin."
            )


@transaction.atomic
def edit_cases(member: Member, case_ids: Collection[UUID], *, add_tags: Sequence[str] = (), **changes: Any) -> int:
    """Changes all the cases or none, and returns how many. Their new analyses wait behind today's uploads."""
    visible = Case.objects.visible_to(member).filter(pk__in=case_ids)
    if missing := len(case_ids) - visible.count():
        raise BadInputError(f"{missing} of these cases are gone, or are none that you may use. Nothing was changed.")
    if locked := visible.exclude(pk__in=Case.objects.changeable_by(member)).first():
        raise PermissionDenied(f"You may see {_name(locked)}, but not change it. Nothing was changed.")
    with keeping_footage_hidden(member, case_ids):
        for case in visible.order_by("pk").prefetch_related("tags"):  # one order of locking, so no deadlock
            tags = changes.get("tags", [tag.name for tag in case.tags.all()])
            try:
                save_case(case, bulk=True, **(changes | {"tags": [*tags, *add_tags]} if add_tags else changes))
            except BadInputError as error:
                raise BadInputError(f"Nothing was changed, because of {_name(case)}: {error}") from error
    if visible.count() < len(case_ids):
        raise PermissionDenied("After this change you would no longer see them. Ask faculty to make it.")
    return len(case_ids)


def _name(case: Case) -> str:
    name = case.title or case.external_id
    return f'"{name}"' if name else f"the case of {case.date}"
