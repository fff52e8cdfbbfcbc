"""What one request leaves in the log."""

import logging
from collections.abc import Collection, Hashable, Mapping
from http import HTTPStatus
from typing import Any
from uuid import UUID

from django.db import Error as DatabaseError
from django.db.models import Model
from django.http import HttpRequest, HttpResponseBase
from django.urls import ResolverMatch
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request

from apps.audit.actors import origin, sender
from apps.audit.models import Action, Entry, Outcome
from apps.audit.subjects import Cases, case_model, ids_among, own_rows, path_to
from apps.audit.writing import backlog, recent, write

# One piece of work that is sent in many requests. Like a read, it is recorded once in a while.
PIECEMEAL = {
    ("upload-detail", "PATCH"),
    ("draft-edits", "POST"),
    ("assessment-draft", "PUT"),
    ("onlinestream-chunks", "POST"),
}
REFUSALS = {HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN, HTTPStatus.NOT_FOUND, HTTPStatus.TOO_MANY_REQUESTS}

logger = logging.getLogger(__name__)


class Trail:
    def __init__(self, request: HttpRequest, match: ResolverMatch) -> None:
        self.request, self.name = request, match.url_name or ""
        view = getattr(match.func, "cls", None)
        self.model: type[Model] | None = getattr(getattr(view, "queryset", None), "model", None)
        self.is_list = getattr(match.func, "actions", {}).get("get") == "list"
        self.subject = next((value for value in match.kwargs.values() if isinstance(value, UUID)), None)
        self.parsed: Request | None = None
        self.begun: Entry | None = None
        self.is_repeat = False

    def begin(self) -> None:
        """A change is recorded before it is made. If that fails, it is not made."""
        self.is_repeat = self._is_piecemeal() and self._key(sender(self.request), "piece") in recent
        if self.is_repeat or not (who := sender(self.request)):
            return
        cases = self._own({self.subject} if self.subject else set(), who)  # now, since it may be about to go
        entry = self._entry(who, self._change(), Outcome.BEGUN)
        entry.subject, entry.case = next(iter(cases.items()), (None, None))
        [self.begun] = write([entry])

    def end(self, response: HttpResponseBase) -> None:
        status, who = response.status_code, sender(self.request)
        outcome = Outcome.DONE if status < 400 else Outcome.REFUSED if status in REFUSALS else Outcome.FAILED
        if self.begun:
            self._conclude(self.begun, who, response, outcome)
        elif not (self.is_repeat and outcome == Outcome.DONE):
            self._note(who, response, outcome)

    def _conclude(self, begun: Entry, who: dict[str, Any], response: HttpResponseBase, outcome: Outcome) -> None:
        if self._is_piecemeal() and outcome == Outcome.DONE:
            recent.add(self._key(who, "piece"))
        body = getattr(self.parsed, "_full_data", None)  # if the view has not parsed it, nor may we
        said = body if isinstance(body, Mapping) and outcome != Outcome.REFUSED else {}
        entry = self._entry(origin(self.request) | who, self._change(), outcome, response)
        entry.organization, entry.member, entry.username = begun.organization, begun.member, begun.username
        entry.subject, entry.case, entry.token, entry.concludes = begun.subject, begun.case, begun.token, begun.pk
        if self.model and self.request.method in ("PUT", "PATCH") and outcome == Outcome.DONE:
            entry.detail = ", ".join(field.name for field in self.model._meta.get_fields() if field.name in said)
        if "Idempotent-Replayed" in response:
            entry.detail = "a repeat, which changed nothing"
        entries = [entry]
        try:
            cases = {entry.case} | set(self._cases(ids_among(said.values()), begun.organization))
            if response.status_code in (HTTPStatus.CREATED, HTTPStatus.ACCEPTED) and not self.subject:
                made = self._own(_made(response), {"organization": begun.organization})
                entry.subject = next(iter(made), None)
                cases |= set(made.values())
            entries = _for_each(entry, cases)
            write(entries)
        except DatabaseError:  # the change is made, so its answer stands
            logger.exception("The audit log cannot be written.")
            backlog.keep(entries)

    def _note(self, who: dict[str, Any], response: HttpResponseBase, outcome: Outcome) -> None:
        """Records a read, or a change that was refused at the door. A file leaves only once that is written."""
        is_read, status = self.request.method in SAFE_METHODS, response.status_code
        action = self._read(response) if is_read else self._change()
        named = ids_among(values for _, values in self.request.GET.lists())
        key = self._key(who, action, status, named)
        if status in (HTTPStatus.UNAUTHORIZED, HTTPStatus.TOO_MANY_REQUESTS) or not who:
            key, named = (*_person(self.request, who), status, status < 400 and self.name), frozenset()
        is_whole_file = action == Action.DOWNLOADED and status == HTTPStatus.OK
        if key in recent and not is_whole_file:
            return
        entry = self._entry(who, action, outcome, response)
        entries, keys = self._about(entry, named) if who else [entry], [key]
        is_look = action in (Action.LISTED, Action.VIEWED)
        if outcome == Outcome.DONE and is_look and entries[0].case and self.model is not Entry:
            # A case's page asks for a dozen things, which are one look at the case.
            entries = [entry for entry in entries if (*_person(self.request, who), entry.case) not in recent]
            for entry in entries:
                entry.action, entry.kind, entry.subject = Action.VIEWED, "case", entry.case
                keys.append((*_person(self.request, who), entry.case))
        if outcome == Outcome.DONE and not is_look:
            write(entries)
        else:
            backlog.add(entries)
        for key in keys:
            recent.add(key)

    def _about(self, entry: Entry, named: Collection[UUID]) -> list[Entry]:
        cases: set[UUID | None] = set(self._cases(named, entry.organization))
        if self.subject and self.model:
            to_case = path_to(self.model, case_model())
            if entry.outcome == Outcome.DONE and to_case in ("pk", None):  # the view has found it, so ask nothing
                found: Cases = {self.subject: self.subject if to_case else None}
            else:
                found = own_rows(self.model, {self.subject}, entry.organization)
            entry.subject = next(iter(found), None)
            cases |= set(found.values())
        return _for_each(entry, cases)

    def _cases(self, ids: Collection[UUID], organization: UUID) -> list[UUID | None]:
        """Of ids in a query or a body, which may be of cases or of this route's rows."""
        cases = own_rows(case_model(), ids, organization)
        if self.model and path_to(self.model, case_model()) not in ("pk", None):
            cases |= own_rows(self.model, set(ids) - set(cases), organization)
        return list(cases.values())

    def _own(self, ids: Collection[UUID], who: dict[str, Any]) -> Cases:
        return own_rows(self.model, ids, who["organization"]) if self.model else {}

    def _entry(
        self, who: dict[str, Any], action: Action, outcome: Outcome, response: HttpResponseBase | None = None
    ) -> Entry:
        kind = str(self.model._meta.verbose_name) if self.model else ""
        status = response.status_code if response is not None else None
        return Entry(**origin(self.request) | who, action=action, outcome=outcome, kind=kind, status=status)

    def _key(self, who: dict[str, Any], *more: Hashable) -> tuple[Hashable, ...]:
        return (*_person(self.request, who), self.name, self.request.method, self.subject, *more)

    def _is_piecemeal(self) -> bool:
        return (self.name, self.request.method) in PIECEMEAL

    def _change(self) -> Action:
        if self.request.method == "DELETE" and (self.name.endswith("-detail") or not self.subject):
            return Action.DELETED
        return Action.CREATED if self.request.method == "POST" and self.name.endswith("-list") else Action.CHANGED

    def _read(self, response: HttpResponseBase) -> Action:
        media_type = response.get("Content-Type", "application/json")
        if self.request.method == "GET":
            is_attachment = "attachment" in response.get("Content-Disposition", "")
            if is_attachment or "export" in self.name or self.name.endswith("-original"):
                return Action.DOWNLOADED
            if self.name.endswith(("-playback", "-picture")) or media_type.startswith(("video/", "image/")):
                return Action.WATCHED
            if response.status_code < 300 and not media_type.startswith("application/json"):
                return Action.DOWNLOADED
        return Action.LISTED if self.is_list else Action.VIEWED


def _person(request: HttpRequest, who: dict[str, Any]) -> tuple[Hashable, ...]:
    return who.get("member"), who.get("token"), request.META["REMOTE_ADDR"]


def _made(response: HttpResponseBase) -> frozenset[UUID]:
    data = getattr(response, "data", None)
    return ids_among([data.get("id")] if isinstance(data, Mapping) else response.get("Location", "").split("/"))


def _for_each(entry: Entry, cases: set[UUID | None]) -> list[Entry]:
    """One entry for each case, so that any of them finds it."""
    fields = {field.name: getattr(entry, field.name) for field in Entry._meta.concrete_fields}
    return [Entry(**fields | {"case": case}) for case in cases - {None} or {None}]
