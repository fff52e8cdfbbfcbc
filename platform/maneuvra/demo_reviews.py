"""The demo's simulated ratings, request and comments."""

import random

from django.db import transaction

from apps.accounts.models import Organization, Role
from apps.reviews.comments import add_comment
from apps.reviews.models import ReviewRequest
from apps.reviews.ratings import import_rating
from apps.reviews.requests import ask_for_review
from apps.reviews.rubrics import standard_version
from maneuvra.demo_cases import Practice


@transaction.atomic
def add_reviews(organization: Organization, practices: list[Practice]) -> None:
    """Scores scatter around the skill that each case was simulated with. The logins must exist."""
    version = standard_version(organization, "gears")
    for practice in practices:
        if practice.performer.is_expert:
            continue
        case = organization.cases.get(external_id=practice.name)
        draw = random.Random(practice.seed)
        middle = 1 + 4 * practice.performer.skills[practice.week]
        for rater in ("Simulated rater 1", "Simulated rater 2"):
            scores = {item["name"]: min(max(round(draw.gauss(middle, 0.5)), 1), 5) for item in version.items}
            import_rating(case, case.participants.get(), version, scores, source_name=rater, simulated=True)
    if not ReviewRequest.objects.filter(asked_by__organization=organization).exists():
        _add_conversation(organization, [one for one in practices if one.performer.login == Role.TRAINEE][-1])


def _add_conversation(organization: Organization, practice: Practice) -> None:
    case = organization.cases.get(external_id=practice.name)
    trainee, faculty = (organization.members.get(role=role) for role in (Role.TRAINEE, Role.FACULTY))
    longest = max(practice.trial.maneuvers, key=lambda one: one.end - one.start)
    text = "Simulated comment: this was your longest maneuver. Set the needle's angle before you start it."
    first = add_comment(faculty, case=case, text=text, start=longest.start, end=min(longest.end, case.duration))
    add_comment(trainee, case=case, text="Simulated reply: I will try that next week.", parent=first)
    rubric = standard_version(organization, "jigsaws").rubric
    message = "Simulated request: please look at my needle handling."
    ask_for_review(trainee, case=case, rubric=rubric, reviewers=[faculty], message=message)
