"""Making and changing rubrics."""

from collections.abc import Sequence

from django.db import transaction

from apps.accounts.models import Organization
from apps.reviews.models import Rubric, RubricVersion
from apps.reviews.scoring import Item
from apps.reviews.standards import STANDARDS
from ml.errors import BadInputError

MAX_POINTS = 11  # of a scale, such as 0 to 10


@transaction.atomic
def save_rubric(
    rubric: Rubric, *, items: Sequence[Item] | None = None, credit: str | None = None, **changes: object
) -> Rubric:
    """Other items or another credit make a new version. What is not given stays as it is."""
    if not rubric._state.adding:
        rubric = Rubric.objects.select_for_update().get(pk=rubric.pk)
    for field, value in changes.items():
        setattr(rubric, field, value)
    if rubric.organization.rubrics.filter(name__iexact=rubric.name).exclude(pk=rubric.pk).exists():
        raise BadInputError(f'There is already a rubric named "{rubric.name}".')
    rubric.save()
    last = rubric.versions.first() or RubricVersion(number=0, items=[])
    items, credit = last.items if items is None else items, last.credit if credit is None else credit
    _check(items)
    if (items, credit) != (last.items, last.credit):
        rubric.versions.create(number=last.number + 1, items=items, credit=credit)
    return rubric


def _check(items: Sequence[Item]) -> None:
    if not items:
        raise BadInputError("A rubric needs at least one item.")
    names = [item["name"].casefold() for item in items]
    for item in items:
        name, scale = item["name"], range(item["low"], item["high"] + 1)
        scores = [anchor["score"] for anchor in item["anchors"]]
        if names.count(name.casefold()) > 1:
            raise BadInputError(f'Two items are named "{name}".')
        if not 2 <= len(scale) <= MAX_POINTS:
            raise BadInputError(f'The scale of "{name}" must rise, and have 2 to {MAX_POINTS} points.')
        if len(set(scores).intersection(scale)) < len(scores):
            raise BadInputError(f'Each anchor of "{name}" needs a score of its own, from {scale[0]} to {scale[-1]}.')


def standard_version(organization: Organization, key: str) -> RubricVersion:
    """A published rubric as it first was, whatever the organization has made of it since."""
    standard = STANDARDS[key]
    rubric = organization.rubrics.filter(standard=key).first() or save_rubric(
        Rubric(organization=organization, name=standard.name, standard=key),
        items=standard.items,
        credit=standard.credit,
    )
    return rubric.versions.get(number=1)


def add_standard_rubrics(organization: Organization) -> None:
    for key in STANDARDS:
        standard_version(organization, key)
