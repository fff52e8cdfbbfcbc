"""A case as the API shows it. A page of them takes one query, and neither models nor serializer fields."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any
from uuid import UUID

import msgspec
from django.db import connection
from django.db.models import Func, OuterRef, QuerySet, Subquery, TextField
from django.db.models.expressions import RawSQL

from apps.accounts.models import Member
from apps.cases.models import (
    ACTIVE_JOBS,
    STOPPED_JOBS,
    Case,
    Participant,
    Procedure,
    Tag,
    all_recordings,
    jobs_shown_to,
)
from apps.core.planning import any_row
from apps.rooms.models import Room

STATUSES = ("empty", "processing", "ready", "attention")
COLUMNS = (
    *("id", "title", "date", "external_id", "procedure_id", "is_reference", "simulated", "duration"),
    *("room_id", "room_duration", "created_at"),
)


class _JsonArrayOf(Func):
    """An aggregate that Django takes for a plain function, and so groups by nothing."""

    function = "json_group_array"
    output_field = TextField()

    def as_postgresql(self, compiler: Any, connection: Any, **_: Any) -> Any:
        return self.as_sql(compiler, connection, template="json_agg(%(expressions)s)::text")


class _JsonObjectOf(Func):
    function = "json_group_object"
    output_field = TextField()

    def as_postgresql(self, compiler: Any, connection: Any, **_: Any) -> Any:
        return self.as_sql(compiler, connection, template="json_object_agg(%(expressions)s)::text")


def details_for(member: Member) -> dict[str, RawSQL]:
    """What `show_case` needs besides a case's columns, as annotations for an outermost query."""
    return _compiled_details(member.pk, member.role, member.organization_id, member.person_id)


@lru_cache(maxsize=1000)
def _compiled_details(pk: UUID, role: str, organization: UUID, person: UUID) -> dict[str, RawSQL]:
    """Django takes far longer to write this SQL than the database does to run it."""
    details = _details(Member(pk=pk, role=role, organization_id=organization, person_id=person))
    query = Case.objects.annotate(**details).query
    compiler = query.get_compiler(connection=connection)
    compiled = {}
    for name, detail in query.annotations.items():
        sql, parameters = compiler.compile(detail)
        compiled[name] = RawSQL(sql, parameters, detail.output_field)
    return compiled


def _details(member: Member) -> dict[str, Any]:
    case = OuterRef("pk")
    this, jobs = Case.objects.filter(pk=case), jobs_shown_to(member).filter(case=case)
    people = Participant.objects.filter(case=case).values(json=_JsonObjectOf("person", "person__name"))
    return {
        "procedure_name": Subquery(Procedure.objects.filter(pk=OuterRef("procedure")).order_by().values("name")),
        "room_name": Subquery(Room.objects.filter(pk=OuterRef("room")).order_by().values("name")),
        "people_json": Subquery(people),
        "tags_json": Subquery(Tag.objects.filter(case=case).order_by().values(json=_JsonArrayOf("name"))),
        "filename": Subquery(all_recordings().originals_for(member).filter(case=case).values("filename")[:1]),
        "has_active_jobs": any_row(jobs.filter(status__in=ACTIVE_JOBS)),
        "has_stopped_jobs": any_row(jobs.filter(status__in=STOPPED_JOBS)),
        "can_edit": any_row(this.changeable_by(member)),
        "can_delete": any_row(this.deletable_by(member)),
    }


@dataclass(frozen=True)
class Listing:
    """For the paginator. Details are looked up only for the page, and not for all that is skipped or sorted."""

    cases: QuerySet[Case]
    member: Member

    def __getitem__(self, page: slice) -> list[dict[str, Any]]:
        details, to_staff = details_for(self.member), self.member.is_staff
        cases = Case.objects.filter(pk__in=self.cases.values("pk")[page]).annotate(**details)
        return [show_case(row, to_staff=to_staff) for row in cases.values_list(*COLUMNS, *details, named=True)]


def show_case(case: Any, *, to_staff: bool) -> dict[str, Any]:
    """Of a model or a row, with its details. CaseSerializer describes the same in the schema."""
    people = msgspec.json.decode(case.people_json or "{}", type=dict[UUID, str])
    by_name = sorted(people.items(), key=lambda person: (person[1].casefold(), person[0]))
    return {
        "id": case.id,
        "title": case.title,
        "date": case.date,
        "tags": sorted(msgspec.json.decode(case.tags_json or "[]"), key=str.casefold),
        "external_id": case.external_id,
        "procedure": case.procedure_id,
        "procedure_name": case.procedure_name,
        "participants": [person for person, _ in by_name],
        "participant_names": [name for _, name in by_name],
        "is_reference": case.is_reference,
        "simulated": case.simulated,
        "duration": case.duration,
        "filename": case.filename,
        "status": _status(case, to_staff),
        "can_edit": case.can_edit,
        "can_delete": case.can_delete,
        "room": case.room_id if to_staff else None,
        "room_name": case.room_name if to_staff else None,
        "room_duration": case.room_duration if to_staff else None,
        "created_at": case.created_at,
    }


def _status(case: Any, to_staff: bool) -> str:
    if case.has_active_jobs:
        return "processing"
    if case.has_stopped_jobs:
        return "attention"
    return "ready" if case.duration or (case.room_duration and to_staff) else "empty"
