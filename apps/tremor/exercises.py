"""A case's condition, and corrections of whether its instruments were holding or moving."""

from django.db import transaction

from apps.accounts.models import Member
from apps.cases.events import lock_case
from apps.cases.models import Case
from apps.tremor.inputs import case_inputs
from apps.tremor.measuring import exercise_of, request_readings
from apps.tremor.models import Exercise
from ml.errors import BadInputError

USUAL_CONDITIONS = ["braced", "unbraced", "eyes closed"]  # the tremor paper's three scenarios
MOST_SUGGESTED = 30


def condition_key(condition: str) -> str:
    """The same for "Eyes-closed" and "eyes closed"."""
    return " ".join(condition.replace("-", " ").replace("_", " ").casefold().split())


def known_conditions(case: Case, member: Member) -> list[str]:
    cases = Case.objects.visible_to(member).filter(procedure=case.procedure_id)
    used = Exercise.objects.filter(case__in=cases).exclude(condition="").values_list("condition", flat=True)
    spellings: dict[str, str] = {}
    for condition in (*USUAL_CONDITIONS, *used.order_by("condition").distinct()[:MOST_SUGGESTED]):
        spellings.setdefault(condition_key(condition), condition)
    return list(spellings.values())


@transaction.atomic
def set_condition(case: Case, condition: str) -> None:
    key = condition_key(condition)
    exercise = exercise_of(lock_case(case))
    exercise.condition = key if key in ("", *USUAL_CONDITIONS) else " ".join(condition.split())
    exercise.save()


@transaction.atomic
def set_task(case: Case, task: str | None, *, stream: str | None = None, side: str | None = None) -> None:
    """For the instruments that match. With no `task`, their motion decides again."""
    case = lock_case(case)
    inputs, exercise = case_inputs(case), exercise_of(case)
    keys = [one.key for one in inputs.instruments if stream in (None, one.stream) and side in (None, one.side)]
    if not keys:
        raise BadInputError("This case has no such instrument with a signal for tremor.")
    tasks = exercise.tasks | dict.fromkeys(keys, task)
    exercise.tasks = {key: value for key, value in tasks.items() if value}
    exercise.save()
    request_readings(case, inputs)
