"""Putting a model to use, and having the procedure's cases labelled by it."""

from collections.abc import Sequence

from django.db import transaction
from django.db.models import Count, Exists, Max, OuterRef, Q, QuerySet

from apps.analyses.held_out import compare_versions
from apps.analyses.models import HeldOutCase, ModelVersion
from apps.analyses.queueing import queue_recognition
from apps.annotations.models import Timeline
from apps.cases.models import Case, Track
from apps.jobs.models import Job, Queue, Status
from apps.video.detectors import Reanalysis
from apps.video.verdicts import reason_to_hold_back
from ml.errors import BadInputError


def add_version(
    version: ModelVersion, *, cases: Sequence[Case] = (), record: Sequence[HeldOutCase] = (), insist: bool = False
) -> None:
    """Saves it as the track's newest, and activates it unless that seems a step back. Needs a transaction.

    It learnt from `cases`. `record` may also hold the active version's.
    """
    earlier = _locked_versions(version)
    if not version.needed_labels <= {str(pk) for pk in version.track.labels.values_list("pk", flat=True)}:
        raise BadInputError("One of the model's labels was merged or removed meanwhile. Start it again.")
    version.number = (earlier.aggregate(last=Max("number"))["last"] or 0) + 1
    version.save()
    remaining = set(Case.objects.filter(procedure=version.track.procedure_id).values_list("pk", flat=True))
    version.cases.set(case for case in cases if case.pk in remaining)
    HeldOutCase.objects.bulk_create((row for row in record if row.case_id in remaining), ignore_conflicts=True)
    if not insist and (active := version.alternatives.filter(is_active=True).first()):
        version.held_back = reason_to_hold_back(version, active, compare_versions(version, active))
        version.save(update_fields=["held_back"])
    if not version.held_back:
        switch_version(version, on=True)


@transaction.atomic
def switch_version(version: ModelVersion, *, on: bool) -> None:
    """The cases are analysed again, with the models that are then active."""
    versions = _locked_versions(version)
    if on:
        version.alternatives.update(is_active=False)
        versions.filter(pk=version.pk).update(is_active=True, held_back="")
    else:
        versions.filter(pk=version.pk).update(is_active=False)
    versions.update(is_second_choice=False)
    active = list(versions.filter(is_active=True, is_online=False))
    if len(active) == 2:
        for one, other in (active, active[::-1]):
            versions.filter(pk=one.pk).update(is_second_choice=compare_versions(one, other).verdict == "worse")
    version.refresh_from_db()
    analyse_again(version)


@transaction.atomic
def analyse_again(version: ModelVersion) -> None:
    """A model is not run again on a case that it has seen as it is."""
    awaited = Job.objects.active().filter(kind="recognition").exclude(queue=Queue.BULK)
    queues = dict(awaited.filter(case__procedure=version.track.procedure_id).values_list("case", "queue"))
    for case in _cases(version).filter(Q(is_by_people=False)).order_by("pk"):
        queue_recognition(case, Queue(queues.get(case.pk, Queue.BULK)))  # today's upload keeps its place


def labelling_progress(version: ModelVersion) -> Reanalysis:
    jobs = Job.objects.filter(case=OuterRef("pk"), kind="recognition")
    cases = _cases(version).annotate(
        is_waiting=Exists(jobs.active()),
        is_stopped=Exists(jobs.filter(status__in=[Status.FAILED, Status.CANCELLED])),
        is_done=Exists(Timeline.objects.filter(case=OuterRef("pk"), is_current=True, model_version=version.pk)),
    )
    open_to_models = Q(is_by_people=False)
    settled = open_to_models & Q(is_waiting=False)
    return Reanalysis(
        **cases.aggregate(
            done=Count("pk", filter=settled & Q(is_done=True)),
            waiting=Count("pk", filter=open_to_models & Q(is_waiting=True)),
            stopped=Count("pk", filter=settled & Q(is_done=False, is_stopped=True)),
            passed_over=Count("pk", filter=settled & Q(is_done=False, is_stopped=False)),
            by_people=Count("pk", filter=~open_to_models),
        )
    )


def _cases(version: ModelVersion) -> QuerySet[Case]:
    by_people = Timeline.objects.by_people().filter(case=OuterRef("pk"), track=version.track_id, is_current=True)
    recorded = Case.objects.filter(procedure=version.track.procedure_id, duration__gt=0)
    if version.is_online:
        recorded = recorded.none()
    return recorded.annotate(is_by_people=Exists(by_people))


def _locked_versions(version: ModelVersion) -> QuerySet[ModelVersion]:
    return Track.objects.select_for_update(no_key=True).get(pk=version.track_id).model_versions.all()
