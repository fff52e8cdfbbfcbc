"""The demo's steadiness exercise: simulated holds by its experts and its trainee, in three conditions."""

import tempfile
from datetime import timedelta
from pathlib import Path

from django.db import transaction
from django.utils import timezone

from apps.accounts.models import Organization, Role
from apps.cases.cases import save_case
from apps.cases.models import Case, Procedure
from apps.cases.procedures import save_procedure
from apps.tremor.exercises import set_condition
from maneuvra.demo_cases import PERFORMERS, Performer, add_file, person_of
from ml.simulation.steadiness import write_hold

PROCEDURE = "Simulated steadiness exercise"
BRACED_AMPLITUDES = {"expert": 9e-6, "trainee": 21e-6}  # metres; the trainee's is that of their first session
CONDITIONS = {"braced": 1.0, "unbraced": 1.5, "eyes closed": 1.25}  # times the braced amplitude
WEEKLY_GAIN = 0.85
# Weeks ago. The last is before this week's suturing, which stays at the top of the trainee's list.
TRAINEE_SESSIONS = [(3, "braced"), (2, "braced"), (1, "unbraced"), (1, "eyes closed"), (1, "braced")]


def add_steadiness(organization: Organization) -> None:
    """Adds what is missing, and waits for no job."""
    procedure = organization.procedures.filter(name=PROCEDURE).first()
    procedure = procedure or save_procedure(
        Procedure(organization=organization, name=PROCEDURE, involves_patient=False), tracks=[]
    )
    holds = [(one, 4, condition) for one in PERFORMERS if one.is_expert for condition in ("braced", "unbraced")]
    holds += [(one, *session) for one in PERFORMERS if one.login == Role.TRAINEE for session in TRAINEE_SESSIONS]
    for seed, (performer, weeks_ago, condition) in enumerate(holds):
        if not procedure.cases.filter(external_id=_name(seed)).exists():
            _add_hold(procedure, performer, weeks_ago, condition, seed)


def _name(seed: int) -> str:
    return f"simulated-hold-{seed}"


@transaction.atomic
def _add_hold(procedure: Procedure, performer: Performer, weeks_ago: int, condition: str, seed: int) -> None:
    if performer.is_expert:
        braced = BRACED_AMPLITUDES["expert"] * (1 + 0.15 * PERFORMERS.index(performer))
    else:
        braced = BRACED_AMPLITUDES["trainee"] * WEEKLY_GAIN ** (TRAINEE_SESSIONS[0][0] - weeks_ago)
    case = save_case(
        Case(organization=procedure.organization, procedure=procedure, simulated=True),
        title=f"Holding still, {condition}",
        external_id=_name(seed),
        date=timezone.localdate() - timedelta(weeks=weeks_ago),
        is_reference=performer.is_expert,
        participants=[person_of(procedure.organization, performer)],
        tags=["steadiness"],
    )
    set_condition(case, condition)
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch, f"{_name(seed)}.csv")
        write_hold(path, seed=seed, amplitude=braced * CONDITIONS[condition], rate=120)
        add_file(case, path)
