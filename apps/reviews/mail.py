"""Telling faculty of a request by email. A job sends it, so that a mail server that is down delays no request."""

from smtplib import SMTPRecipientsRefused

from django.conf import settings
from django.core.mail import get_connection, send_mail

from apps.accounts.models import Member, Role
from apps.jobs.queueing import queue_job
from apps.jobs.running import Run, Save
from apps.reviews.models import ReviewRequest
from ml.errors import BadInputError

SUBJECT = "You are asked for a review"


def queue_mail(request: ReviewRequest) -> None:
    if settings.SENDS_MAIL and _still_to_tell(request):
        organization = request.asked_by.organization
        queue_job("mail", request.pk, owner=organization, title="Emailing a request for review", admins_only=True)


def _still_to_tell(request: ReviewRequest) -> list[Member]:
    members = Member.objects.filter(organization=request.asked_by.organization_id, is_active=True).exclude(email="")
    if request.for_anyone:
        members = members.filter(role=Role.FACULTY)
    else:
        members = members.filter(pk__in=request.invitations.values("reviewer"))
    untold = members.exclude(pk__in=request.mailed.all())
    return [member for member in untold if ReviewRequest.objects.waiting_for(member).filter(pk=request.pk).exists()]


def mail_request(run: Run) -> Save:
    """Mail cannot be taken back, so each is noted as it goes, and another run tells only the rest."""
    if request := ReviewRequest.objects.filter(pk=run.job.subject).first():
        try:
            refused = _send(request)
        except OSError as error:
            raise BadInputError(f"The mail server failed: {error}. The request is in the inbox even so.") from error
        if refused:
            raise BadInputError(f"The mail server refused {', '.join(refused)}. The request is in the inbox even so.")
    return lambda: None


def _send(request: ReviewRequest) -> list[str]:
    """Mail leaves the site, so it names no person and no case."""
    link = f"{settings.SITE_URL}/cases/{request.assessment.case_id}/review?assessment={request.assessment_id}"
    refused = []
    with get_connection() as connection:
        for member in _still_to_tell(request):
            try:
                send_mail(SUBJECT, f"{link}\n", None, [member.email], connection=connection)
            except SMTPRecipientsRefused:
                refused.append(member.email)
            else:
                request.mailed.add(member)
    return refused
