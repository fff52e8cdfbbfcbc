"""How far a procedure is on the way from nothing to timelines with feedback."""

from dataclasses import dataclass
from uuid import UUID

from django.db.models import Exists, OuterRef, Prefetch, QuerySet

from apps.accounts.models import Member
from apps.analyses.models import ModelVersion
from apps.analyses.queueing import training_timelines
from apps.annotations.models import Timeline
from apps.cases.models import Case, Participant, Procedure, Track
from apps.feedback.tracks import advised_tracks
from apps.jobs.models import Job
from apps.recordings.models import Kind, Recording
from ml.kinematics.comparison import MIN_CASES

FEWEST_LABELLED = 3  # for a first model; it is then quicker to correct its timelines than to label from nothing
MOST_LISTED = 20
MOST_RESULTS = 3


@dataclass(frozen=True)
class GuideCase:
    id: UUID
    title: str
    filename: str | None  # of its first recording, if the member may know it
    people: list[str]
    uncleared: list[UUID]  # videos that must be cleared before it can be a reference


@dataclass(frozen=True)
class Guide:
    """It follows the track that feedback does."""

    procedure: UUID
    procedure_name: str
    track: UUID | None  # None until there is one with labels
    cases: int  # with a recording
    busy: int  # cases that the workers have yet to finish with
    labelled: int  # approved timelines that a model of `source` would learn from
    labelled_wanted: int
    to_label: UUID | None
    source: Kind
    model: UUID | None  # an active one
    unnamed: list[GuideCase]  # nobody is named in them
    references: int  # with a timeline and a named performer
    references_wanted: int
    possible_references: list[GuideCase]  # those with approved timelines first
    results: list[GuideCase]  # the newest that a model has labelled
    results_lacking_references: int  # of those, how many have too few references by other people


def leading_procedure(member: Member) -> Procedure | None:
    """One with a model, or else with cases, the newest first."""
    procedures = Procedure.objects.visible_to(member).annotate(
        has_model=Exists(ModelVersion.objects.labelling().filter(track__procedure=OuterRef("pk"))),
        has_references=Exists(Case.objects.filter(procedure=OuterRef("pk"), is_reference=True)),
        has_cases=Exists(Case.objects.filter(procedure=OuterRef("pk"))),
    )
    return procedures.order_by("-has_model", "-has_references", "-has_cases", "-created_at").first()


def describe_procedure(procedure: Procedure, member: Member) -> Guide:
    track = _track(procedure)
    cases = procedure.cases.filter(duration__gt=0).order_by("created_at")
    current = Timeline.objects.filter(case=OuterRef("pk"), track=track, is_current=True)
    is_approved = Exists(current.filter(approved_at__isnull=False))
    is_named = Exists(Participant.objects.filter(case=OuterRef("pk")))
    labelled = {kind: training_timelines(track, kind).count() if track else 0 for kind in (Kind.KINEMATICS, Kind.VIDEO)}
    source = max(labelled, key=lambda kind: labelled[kind])
    references = cases.filter(Exists(current), is_named, is_reference=True)
    possible = cases.filter(Exists(current), is_reference=False).order_by(is_approved.desc(), "created_at")
    results = list(cases.filter(Exists(current.automatic())).order_by("-created_at")[:MOST_RESULTS])
    work = Job.objects.active().filter(case__procedure=procedure, admins_only=False)
    return Guide(
        procedure=procedure.pk,
        procedure_name=procedure.name,
        track=track.pk if track else None,
        cases=cases.count(),
        busy=work.values("case").distinct().count(),
        labelled=labelled[source],
        labelled_wanted=FEWEST_LABELLED,
        to_label=cases.filter(~is_approved).values_list("pk", flat=True).first(),
        source=source,
        model=ModelVersion.objects.labelling().filter(track=track).values_list("pk", flat=True).first(),
        unnamed=_listed(cases.filter(~is_named), member),
        references=references.count(),
        references_wanted=MIN_CASES,
        possible_references=_listed(possible, member),
        results=_listed(cases.filter(pk__in=[case.pk for case in results]), member),
        results_lacking_references=sum(
            references.exclude(participants__in=case.participants.all()).count() < MIN_CASES for case in results
        ),
    )


def _track(procedure: Procedure) -> Track | None:
    track, _ = advised_tracks(Case(procedure=procedure))
    return track if track and track.labels.exists() else None


def _listed(cases: QuerySet[Case], member: Member) -> list[GuideCase]:
    own = Recording.objects.filter(camera=None).order_by("created_at")
    listed = list(cases.prefetch_related("participants", Prefetch("recordings", own))[:MOST_LISTED])
    names = dict(own.originals_for(member).filter(case__in=listed).reverse().values_list("case", "filename"))
    return [
        GuideCase(
            id=case.pk,
            title=case.title or case.external_id or f"Case of {case.date}",
            filename=names.get(case.pk),
            people=[person.name for person in case.participants.all()],
            uncleared=[recording.pk for recording in case.recordings.all() if recording.needs_clearing],
        )
        for case in listed
    ]
