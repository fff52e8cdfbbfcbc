"""Asking the workers for models of tremor."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Any

from django.db import transaction

from apps.accounts.models import Member
from apps.cases.events import lock_case
from apps.cases.models import Case, Procedure
from apps.core.fingerprints import fingerprint
from apps.jobs.models import Queue
from apps.jobs.queueing import queue_job, rerun
from apps.tremor.inputs import Instrument, case_inputs
from apps.tremor.models import CaseFit, GroupFit, Reading, ReadingQuerySet
from apps.tremor.reporting import NO_SIGNAL, NO_SUCH_SOURCE, Question, choose_source, open_sources
from apps.tremor.results import TremorCandidate
from ml.errors import BadInputError

KEPT_FITS = 20  # of each case
SHORT_WORK_CASES = 30


@transaction.atomic
def request_fit(case: Case, member: Member, question: Question, *, order: int, second: Case | None) -> CaseFit:
    """The same question gets the same model, for as long as its recordings and operators stay as they are."""
    if second == case:
        raise BadInputError("A model cannot be scored on the case that it is fitted to. Choose another, or none.")
    locked = {one: lock_case(one) for one in sorted(filter(None, [case, second]), key=lambda one: one.pk)}
    inputs = case_inputs(locked[case])
    sources = open_sources(case, member, inputs, question.chosen)
    source = choose_source(sources, member, question, list(case.tremor_readings.defer("steadiness")))
    if source is None:
        raise BadInputError(NO_SUCH_SOURCE if inputs.streams else inputs.problem or NO_SIGNAL)
    second_basis = ""
    if second:
        second_inputs = case_inputs(locked[second])
        alike = [
            (one.person, Instrument(one.stream, one.side)) for one in open_sources(second, member, second_inputs, None)
        ]
        if (source.person, Instrument(source.stream, source.side)) not in alike:
            raise BadInputError(
                "The second case needs the same person and the same hand, on a stream of the same name."
            )
        second_basis = second_inputs.basis
    start, end = question.chosen or (None, None)
    asked: dict[str, Any] = {
        "person_id": source.person,
        "stream": source.stream,
        "side": source.side,
        "start": start,
        "end": end,
    }
    fit, is_new = CaseFit.objects.get_or_create(
        case=case, second=second, order=order, basis=inputs.basis, second_basis=second_basis, **asked
    )
    if is_new or fit.job is None:
        fit.job = queue_job("tremor_model", fit.pk, owner=case.organization, title="Model a case's tremor")
        fit.save(update_fields=["job"])
        CaseFit.objects.filter(pk__in=list(case.tremor_fits.values_list("pk", flat=True)[KEPT_FITS:])).delete()
    elif fit.result is None:
        rerun(fit.job)
    return fit


def usable_readings() -> ReadingQuerySet:
    """Without a person, a recording could not be left out with the rest of theirs."""
    return Reading.objects.measured().exclude(person=None).defer("steadiness")


def group_candidates(member: Member, *, procedure: Procedure, stream: str) -> list[TremorCandidate]:
    readings = usable_readings().visible_to(member).filter(case__procedure=procedure, stream=stream)
    fields = ("case", "case__title", "case__date", "case__exercise__condition", "person__name", "moving")
    rows = readings.order_by("-case__date", "-case__created_at", "case").values_list(*fields)
    candidates = []
    for (case, title, date, condition), grouped in groupby(rows, key=lambda row: row[:4]):
        names, moving = zip(*(row[4:] for row in grouped), strict=True)
        candidates.append(TremorCandidate(case, title, date, sorted(set(names)), condition or "", any(moving)))
    return candidates


def group_basis(readings: Iterable[Reading]) -> str:
    return fingerprint(sorted({one.basis for one in readings}))


@transaction.atomic
def request_group_fit(cases: Sequence[Case], *, name: str, order: int, stream: str | None) -> GroupFit:
    first = cases[0]
    if first.procedure_id is None or len({(one.procedure_id, one.simulated) for one in cases}) > 1:
        raise BadInputError("Choose cases of one procedure, and do not mix simulated cases with real ones.")
    measured = set(usable_readings().filter(case__in=cases).values_list("case", "stream"))
    streams = {stream} if stream else {one for _, one in measured}
    if len(streams) > 1:
        raise BadInputError(f"These cases have several streams. Name one: {', '.join(sorted(streams))}.")
    stream = min(streams, default="")
    if lacking := [one for one in cases if (one.pk, stream) not in measured]:
        title = lacking[0].title or lacking[0].pk
        raise BadInputError(f'The case "{title}" has no named operator whose tremor is measured on that stream.')
    fit = GroupFit(organization=first.organization, procedure_id=first.procedure_id, name=name, order=order)
    fit.stream = stream
    queue = Queue.SHORT if len(cases) <= SHORT_WORK_CASES else Queue.LONG
    title = f'Average the tremor model "{name}"'
    fit.job = queue_job("tremor_group", fit.pk, owner=first.organization, title=title, queue=queue)
    fit.save()
    fit.cases.set(cases)
    return fit
