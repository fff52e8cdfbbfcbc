"""A person's steadiness over time."""

from typing import Any
from uuid import UUID

from apps.accounts.models import Member
from apps.tremor.models import Reading
from apps.tremor.results import SteadinessSession

_FIELDS = ("case", "case__title", "case__date", "case__procedure", "stream", "side", "case__exercise__condition")


def steadiness_over_time(
    member: Member, person_id: UUID, procedure_id: UUID | None = None, **only: Any
) -> list[SteadinessSession]:
    """Oldest first, in one query. Sessions are alike where procedure, stream, side and `moving` all agree."""
    readings = Reading.objects.visible_to(member).measured().filter(person=person_id, **only)
    if procedure_id:
        readings = readings.filter(case__procedure=procedure_id)
    rows = readings.order_by("case__date", "case__created_at", "id").values_list(*_FIELDS, "moving", "rms", "band_rms")
    return [
        SteadinessSession(case, title, date, procedure, stream, side, condition or "", *figures)
        for case, title, date, procedure, stream, side, condition, *figures in rows
    ]
