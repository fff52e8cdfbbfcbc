"""Fills an open site with a large simulated cohort, and times its pages in CPU seconds."""

import time
import timeit
from collections.abc import Callable, Iterator
from datetime import timedelta
from functools import partial
from random import Random

import msgspec
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from apps.accounts.members import add_member, organization_named
from apps.accounts.models import Member, Person, Role
from apps.cases.models import Case, Participant, Procedure
from apps.cases.procedures import LabelPlan, TrackPlan, save_procedure
from apps.feedback.advising import case_feedback
from apps.feedback.measuring import measure_phases
from apps.feedback.models import Measurement
from apps.progress.means import means_of
from apps.progress.models import Means
from benchmarks.figures import Figure
from ml.kinematics.metrics import measure_performance
from ml.simulation.suturing import MANEUVERS, simulate_trial

TRAINEES = 200
CASES = 20
EXPERTS = 12
SKILLS = 20  # one trial is simulated for each, and the cases share them
SAMPLED_CASES = 40


def figures() -> Iterator[Figure]:
    faculty, trainee = fill()
    client = Client(headers={"host": "localhost"})
    client.force_login(faculty)
    name = f"{TRAINEES} trainees of {CASES} cases"
    case = trainee.cases.earliest("date")
    pages = {
        "the cohort": ("cohort/", 1),
        "its CSV": ("cohort/export/", None),
        "a trainee's progress, with peers": (f"people/{trainee.pk}/progress/", 1),
        "a case's report": (f"cases/{case.pk}/report/", None),
    }
    for page, (path, target) in pages.items():
        get = partial(client.get, f"/api/v1/{path}")
        with CaptureQueriesContext(connection) as queries:
            assert get().status_code == 200
        yield Figure(f"{name}: {page}, queries", len(queries), "")
        yield Figure(f"{name}: {page}, CPU", _cpu_seconds(get), "s", target, True)
    sample = list(Case.objects.filter(is_reference=False)[:SAMPLED_CASES])
    each = _cpu_seconds(lambda: [case_feedback(one, faculty) for one in sample]) / len(sample)
    yield Figure(f"{name}: each case's feedback instead, CPU, scaled from {len(sample)}", each * TRAINEES * CASES, "s")


def _cpu_seconds(work: Callable[[], object]) -> float:
    return sorted(timeit.repeat(work, "gc.enable()", time.process_time, repeat=3, number=1))[1]


def fill() -> tuple[Member, Person]:
    organization = organization_named("Simulated school")
    faculty = add_member(
        organization=organization, username="faculty", role=Role.FACULTY, password="not for a real site"
    )
    track = TrackPlan("maneuver", "maneuver", [LabelPlan(name) for name in MANEUVERS])
    procedure = save_procedure(Procedure(organization=organization), name="Simulated suturing", tracks=[track])
    random = Random(0)
    skills = [[SKILLS - 1 - index % 3] for index in range(EXPERTS)]
    for _ in range(TRAINEES):
        gain = random.uniform(0, 0.8)
        skills.append([min(round(gain * week + random.uniform(0, 4)), SKILLS - 1) for week in range(CASES)])
    people = Person.objects.bulk_create(
        Person(organization=organization, name=f"Simulated performer {index + 1:03}", dominant_hand="right")
        for index in range(len(skills))
    )
    trials = [_measured(procedure, skill) for skill in range(SKILLS)]
    cases, participants, measurements, means = [], [], [], []
    for person, levels in zip(people, skills, strict=True):
        last = timezone.localdate() - timedelta(days=random.randrange(35))
        for weeks_ago, skill in enumerate(reversed(levels)):
            stored = trials[skill]
            case = Case(organization=organization, procedure=procedure, simulated=True, is_reference=len(levels) == 1)
            case.date, case.duration = last - timedelta(weeks=weeks_ago), stored.measurement.case.duration
            cases.append(case)
            participants.append(Participant(case=case, person=person))
            blobs = {"performance": stored.measurement.performance, "phases": stored.measurement.phases}
            measurements.append(Measurement(case=case, person=person, **blobs))
            means.append(Means(measurement=measurements[-1], instruments=stored.instruments, by_label=stored.by_label))
    Case.objects.bulk_create(cases)
    Participant.objects.bulk_create(participants)
    Measurement.objects.bulk_create(measurements)
    Means.objects.bulk_create(means)
    return faculty, people[-1]


def _measured(procedure: Procedure, skill: int) -> Means:
    trial = simulate_trial(skill, skill / SKILLS)
    performance = measure_performance(trial.motion, maneuvers=trial.maneuvers, gestures=trial.gestures)
    seconds = performance.whole.duration_s
    measurement = Measurement(case=Case(duration=seconds), performance=msgspec.json.encode(performance))
    measurement.phases = msgspec.json.encode(measure_phases(trial.maneuvers, [(0, seconds)]))
    return means_of(procedure.pk, [measurement])[0]
