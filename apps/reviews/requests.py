"""Asking for a review, and saying no."""

from collections.abc import Sequence
from typing import Any

from django.db import transaction

from apps.accounts.models import Member, Person
from apps.cases.models import Case
from apps.reviews.assessments import assessment_of
from apps.reviews.mail import queue_mail
from apps.reviews.models import Assessment, Invitation, ReviewRequest
from apps.reviews.ratings import check_may_rate
from ml.errors import BadInputError


@transaction.atomic
def ask_for_review(
    member: Member,
    *,
    case: Case,
    person: Person | None = None,
    reviewers: Sequence[Member] = (),
    message: str = "",
    **what: Any,
) -> ReviewRequest:
    """With no reviewers it goes to all faculty, and shows them no footage that they could not watch before."""
    assessment = assessment_of(case=case, person=person if member.is_staff else member.person, **what)
    reviewers = list(dict.fromkeys(reviewers))
    for reviewer in reviewers:
        if reviewer == member:
            raise BadInputError("You cannot invite yourself.")
        check_may_rate(assessment, reviewer)
    _check_not_asked(assessment, reviewers)
    request = assessment.requests.create(
        asked_by=member,
        message=message,
        for_anyone=not reviewers,
        opens_footage=member.is_admin or case.participants.filter(pk=member.person_id).exists(),
    )
    Invitation.objects.bulk_create(Invitation(request=request, reviewer=reviewer) for reviewer in reviewers)
    queue_mail(request)
    return request


def _check_not_asked(assessment: Assessment, reviewers: Sequence[Member]) -> None:
    asked = Invitation.objects.filter(request__assessment=assessment, reviewer__in=reviewers, declined=False)
    if invitation := asked.first():
        raise BadInputError(f"{invitation.reviewer.person.name} has already been asked for this review.")
    if not reviewers and any(one.for_anyone and status_of(one) == "waiting" for one in assessment.requests.all()):
        raise BadInputError("All faculty have already been asked for this review.")


def decline(request: ReviewRequest, member: Member) -> None:
    if not request.invitations.filter(reviewer=member).update(declined=True):
        raise BadInputError("Only a reviewer who was asked by name can decline.")


def answer_of(invitation: Invitation) -> str:
    assessment, reviewer = invitation.request.assessment, invitation.reviewer
    if any(rating.rater_id == reviewer.pk for rating in assessment.ratings.all()):
        return "rated"
    has_looked = any(onlooker.member_id == reviewer.pk for onlooker in assessment.onlookers.all())
    return "declined" if invitation.declined or has_looked or not reviewer.may_review else "waiting"


def status_of(request: ReviewRequest) -> str:
    if request.for_anyone:
        is_answered = any(rating.created_at >= request.created_at for rating in request.assessment.ratings.all())
        return "rated" if is_answered else "waiting"
    answers = {answer_of(invitation) for invitation in request.invitations.all()}
    return next((status for status in ("waiting", "rated") if status in answers), "declined")
