"""Which rows and cases a request is about, found from the models' own relations so that no route has to say."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from functools import cache
from itertools import islice
from typing import Any
from uuid import UUID

from django.apps import apps
from django.db.models import Model, QuerySet

from apps.accounts.models import Organization

MOST_IDS = 2000

Cases = dict[UUID, UUID | None]  # a row's case, by the row's id


def case_model() -> type[Model]:
    return apps.get_model("cases.Case")  # its app is above this one


def ids_among(values: Iterable[Any]) -> frozenset[UUID]:
    """The values that are ids, and those in lists among them."""

    def parsed() -> Iterator[UUID]:
        for value in values:
            for text in value[:MOST_IDS] if isinstance(value, list) else [value]:
                if isinstance(text, UUID):
                    yield text
                elif isinstance(text, str):
                    with suppress(ValueError):
                        yield UUID(text)

    return frozenset(islice(parsed(), MOST_IDS))


def own_rows(model: type[Model], ids: Collection[UUID], organization: UUID) -> Cases:
    """Those of the ids that are the organization's rows. Nothing of another's may get into its log."""
    to_organization, to_case = path_to(model, Organization), path_to(model, case_model())
    if not ids or to_organization is None:
        return {}
    rows: QuerySet[Any] = QuerySet(model).filter(pk__in=ids, **{to_organization: organization}).order_by()
    return dict(rows.values_list("pk", to_case)) if to_case else dict.fromkeys(rows.values_list("pk", flat=True))


@cache
def path_to(model: type[Model], target: type[Model]) -> str | None:
    """The shortest look-up from a model to what its rows belong to."""
    reached: list[tuple[Any, list[str]]] = [(model, [])]
    for found, names in reached:
        if found is target:
            return "__".join(names) or "pk"
        for field in found._meta.concrete_fields:
            belongs = field.is_relation and (not field.null or field.related_model is target)
            if belongs and field.related_model not in dict(reached):
                reached.append((field.related_model, [*names, field.name]))
    return None
