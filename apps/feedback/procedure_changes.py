"""Keeping stored results in step with a procedure that is edited, however many cases it has."""

from dataclasses import replace
from typing import Any

import msgspec
from django.db import transaction
from django.dispatch import receiver

from apps.cases.events import announce_change, labels_renamed, procedure_changed
from apps.cases.models import Case, Procedure, Track
from apps.feedback.models import Measurement
from apps.feedback.tracks import advised_tracks, phase_track
from apps.jobs.models import Job, Queue, Status
from apps.jobs.queueing import queue_job
from apps.jobs.running import Run, Save
from ml.kinematics.performance import Metrics, Occurrence, Performance


@receiver(procedure_changed)
def analyse_cases_again(procedure: Procedure, **_: Any) -> None:
    """A worker asks for each case's analysis, since thousands of them would hold up the request."""
    if procedure.cases.exists():
        title = f"Update the cases of {procedure.name}"
        queue_job("procedure", procedure.pk, owner=procedure.organization, title=title, queue=Queue.BULK)


def update_cases(run: Run) -> Save:
    """References come first, since all feedback rests on them."""
    cases = list(Case.objects.filter(procedure=run.job.subject).order_by("-is_reference", "-date").values_list("pk"))
    for index, (pk,) in enumerate(cases):
        run.progress(index / len(cases))
        with transaction.atomic():
            for case in Case.objects.select_for_update(no_key=True).filter(pk=pk):
                announce_change(case, bulk=True)
    return lambda: None


@receiver(labels_renamed)
def rename_in_metrics(track: Track, names: dict[str, str], **_: Any) -> None:
    """At once, so that no case is ever compared with another under different names."""
    _restart_measuring(track)
    any_case = Case(procedure_id=track.procedure_id)
    stored = Measurement.objects.filter(case__procedure=track.procedure_id)
    for field, source in (("performance", advised_tracks(any_case)[0]), ("phases", phase_track(any_case))):
        if source != track:
            continue
        changed = []
        for pk, text in stored.values_list("pk", field).iterator():
            before = msgspec.json.decode(text, type=Performance)
            if any(one.label in names for one in before.occurrences):
                renamed = [replace(one, label=names.get(one.label, one.label)) for one in before.occurrences]
                after = replace(before, occurrences=_totalled(renamed) if field == "phases" else renamed)
                changed.append(Measurement(pk=pk, **{field: msgspec.json.encode(after)}))
        Measurement.objects.bulk_update(changed, [field], batch_size=300)


def _restart_measuring(track: Track) -> None:
    """A job that is under way has read the old names."""
    jobs = Job.objects.filter(kind="metrics", case__procedure=track.procedure_id)
    jobs.filter(status=Status.QUEUED).update(progress=0)  # which locks them, so that none starts before the commit
    for job in jobs.filter(status=Status.RUNNING):
        assert job.case
        queue_job(job.kind, job.subject, owner=job.case, title=job.title, queue=job.queue)


def _totalled(phases: list[Occurrence]) -> list[Occurrence]:
    """Each phase has one total, so two that were merged add up."""
    totals: dict[str, Occurrence] = {}
    for one in phases:
        if first := totals.get(one.label):
            metrics = Metrics(first.metrics.duration_s + one.metrics.duration_s, {}, None, None)
            both = replace(first, end=max(first.end, one.end), complete=first.complete and one.complete)
            totals[one.label] = replace(both, metrics=metrics)
        else:
            totals[one.label] = one
    return list(totals.values())
