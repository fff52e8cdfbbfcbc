"""Narrowing the lists. No filter looks at a score."""

from typing import Any

from django.db.models import Q
from django_filters import rest_framework as filters

from apps.cases.filters import OfCaseFilter
from apps.reviews.models import Draft, Rating, own_request


class RatingFilter(OfCaseFilter):
    person = filters.UUIDFilter()


class AssessmentFilter(RatingFilter):
    state = filters.ChoiceFilter(
        choices=[(state, state) for state in ("draft", "hidden", "rated")],
        method="in_state",
        help_text="With a draft of yours; with ratings hidden from you; with a rating by you or of you.",
    )

    def in_state(self, assessments: Any, _: str, state: str) -> Any:
        member = self.request.user
        if state == "hidden":
            return assessments.filter(hidden__gt=0)
        if state == "draft":
            return assessments.filter(pk__in=Draft.objects.filter(rater=member).values("assessment"))
        own = Rating.objects.filter(Q(rater=member) | Q(person=member.person_id))
        return assessments.filter(pk__in=own.values("assessment"))


class ReviewRequestFilter(filters.FilterSet):  # type: ignore[misc]
    case = filters.UUIDFilter("assessment__case")
    waits_for_you = filters.BooleanFilter(help_text="Your inbox.")
    yours = filters.BooleanFilter(method="own", help_text="Asked by you or for you.")

    def own(self, requests: Any, _: str, wanted: bool) -> Any:
        own = own_request(self.request.user)
        return requests.filter(own if wanted else ~own)
