"""Drafting, submitting and withdrawing a rating, and giving up one's own to see the others."""

from collections.abc import Collection
from dataclasses import asdict
from typing import Any

from django.db import transaction
from django.db.models import Q

from apps.accounts.models import Member, Person
from apps.annotations.spans import watched_kind
from apps.cases.events import lock_case
from apps.cases.models import Case
from apps.reviews.assessments import own_ranges
from apps.reviews.models import Assessment, Draft, Invitation, Onlooker, Rating, ReviewRequest, RubricVersion
from apps.reviews.scoring import Scores, add_up, check_scores
from ml.errors import BadInputError


def check_may_rate(assessment: Assessment, member: Member) -> None:
    name = member.person.name
    if assessment.person_id == member.person_id:
        raise BadInputError("Nobody rates their own work.")
    if assessment.ratings.filter(rater=member).exists():
        raise BadInputError(f"{name} has already rated this.")
    if assessment.onlookers.filter(member=member).exists():
        raise BadInputError(f"{name} has seen the others' scores for this, and so cannot rate it.")


@transaction.atomic
def save_draft(assessment: Assessment, rater: Member, *, scores: Scores, note: str = "") -> None:
    _lock(rater)
    check_may_rate(assessment, rater)
    check_scores(assessment.version.items, scores)
    assessment.drafts.update_or_create(rater=rater, defaults={"scores": scores, "note": note})


@transaction.atomic
def submit_rating(rater: Member, *, assessment: Assessment, scores: Scores, note: str = "") -> Rating:
    _lock(rater)
    check_may_rate(assessment, rater)
    own_ranges(assessment.case, assessment.person, assessment.start, assessment.end)
    assessment.drafts.filter(rater=rater).delete()
    return _add(assessment, scores, rater=rater, source_name=rater.person.name, note=note)


@transaction.atomic
def import_rating(
    case: Case, person: Person, version: RubricVersion, scores: Scores, *, source_name: str, **facts: Any
) -> Rating:
    """A rating of all the person's time, by someone with no login. Adds nothing if that source gave one before."""
    assessment, _ = lock_case(case).assessments.get_or_create(
        person=person, version=version, start=None, defaults={"anchor": watched_kind(case)}
    )
    earlier = assessment.ratings.filter(rater=None, source_name=source_name).first()
    return earlier or _add(assessment, scores, source_name=source_name, **facts)


def _add(assessment: Assessment, scores: Scores, **facts: Any) -> Rating:
    total = asdict(add_up(assessment.version.items, scores))
    return assessment.ratings.create(case=assessment.case, person=assessment.person, scores=scores, **total, **facts)


@transaction.atomic
def withdraw_rating(rating: Rating, rater: Member) -> None:
    """Its rater may rate again, unless it has shown them a colleague's scores."""
    _lock(rater)
    if rating.assessment.ratings.exclude(rater=None).exclude(rater=rater).exists():
        rating.assessment.onlookers.get_or_create(member=rater)
    rating.delete()


@transaction.atomic
def reveal(member: Member, chosen: Collection[Assessment] | None = None) -> int:
    """Shows hidden scores, and ends the right to add to them. By default, all that the member is not busy with."""
    _lock(member)
    hidden = Assessment.objects.filter(pk__in=Rating.objects.hidden_from(member).values("assessment"))
    if chosen is None:
        waiting = ReviewRequest.objects.waiting_for(member).values("assessment")
        hidden = hidden.exclude(Q(pk__in=waiting) | Q(pk__in=Draft.objects.filter(rater=member).values("assessment")))
    else:
        hidden = hidden.filter(pk__in=[one.pk for one in chosen])
        Draft.objects.filter(rater=member, assessment__in=hidden).delete()
        Invitation.objects.filter(reviewer=member, request__assessment__in=hidden).update(declined=True)
    ids = hidden.values_list("pk", flat=True)
    return len(Onlooker.objects.bulk_create(Onlooker(assessment_id=pk, member=member) for pk in ids))


def _lock(member: Member) -> None:
    """So that nobody looks in one request while they rate in another."""
    Member.objects.select_for_update(no_key=True).get(pk=member.pk)
