"""A new organization gets the published rubrics, and what is pinned to footage stays on it."""

from collections.abc import Sequence
from typing import Any

from django.db.models.signals import post_save
from django.dispatch import receiver

from apps.accounts.models import Organization
from apps.annotations.spans import Move
from apps.cases.events import footage_moved
from apps.cases.models import Case
from apps.reviews.models import Assessment, Comment
from apps.reviews.places import move_with_footage
from apps.reviews.rubrics import add_standard_rubrics


@receiver(post_save, sender=Organization)
def furnish(instance: Organization, created: bool, **_: Any) -> None:
    if created:
        add_standard_rubrics(instance)


@receiver(footage_moved)
def follow_footage(case: Case, kind: str, moves: Sequence[Move], **_: Any) -> None:
    for model in (Assessment, Comment):
        rows: list[Any] = list(model.objects.filter(case=case, anchor=kind).exclude(start=None))
        for row in rows:
            move_with_footage(row, moves)
        model.objects.bulk_update(rows, ["start", "end"])
