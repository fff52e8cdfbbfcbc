"""Fills an open site with 100,000 simulated cases: a few hundred through the models, and copies of those by SQL."""

from datetime import timedelta
from random import Random
from typing import Any

from django.db import connection, transaction
from django.db.models import Model
from django.utils import timezone

from apps.accounts.members import add_member, organization_named
from apps.accounts.models import Member, Organization, Person, Role
from apps.annotations.models import Segment, Timeline
from apps.cases import search_index
from apps.cases.models import Case, Participant, Procedure, Tag
from apps.cases.procedures import LabelPlan, TrackPlan, save_procedure
from apps.core.planning import refresh_statistics
from apps.integrations import triggers
from apps.jobs.models import Job
from apps.recordings.models import Recording
from ml.simulation.suturing import MANEUVERS

ORIGINALS = 500
COPIES = 200  # with the originals, and a week apart
TRAINEES = 200
SEGMENTS = 12
PROCEDURES = ("suturing", "knot tying", "peg transfer", "cholecystectomy", "hernia repair", "prostatectomy")
TAGS = ("skills lab", "theatre", "robotic", "laparoscopic", "exam", "first year", "second year", "boot camp")
TABLES: tuple[type[Model], ...] = (Case, Participant, Tag, Job, Recording, Timeline, Segment)


def fill() -> dict[str, Member]:
    organization = organization_named("Simulated hospital")
    members = {
        role.value: add_member(organization=organization, username=role, role=role, password="not for a real site")
        for role in Role
    }
    _make_originals(organization, members)
    search_index.remove()
    triggers.remove()  # which feed other systems, and take no part in reading
    with connection.constraint_checks_disabled(), transaction.atomic(), connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute("SET LOCAL session_replication_role = replica")  # nothing checks each key
        else:
            cursor.execute("PRAGMA cache_size = -300000")
        for model in TABLES:
            cursor.execute(_copying(model))
    Job.objects.filter(case__in=Case.objects.all()[:5], kind="metrics").update(status="queued", finished_at=None)
    search_index.install()
    refresh_statistics()
    if connection.vendor == "postgresql":
        connection.cursor().execute("VACUUM ANALYZE")  # as it would by itself within minutes
    connection.close()
    return members


def _make_originals(organization: Organization, members: dict[str, Member]) -> None:
    random, rows = Random(0), []
    plan = TrackPlan("maneuver", "maneuver", [LabelPlan(name) for name in MANEUVERS])
    procedures = [
        save_procedure(Procedure(organization=organization), name=f"Simulated {name}", tracks=[plan])
        for name in PROCEDURES
    ]
    tracks = {procedure: procedure.tracks.prefetch_related("labels").get() for procedure in procedures}
    others = (Person(organization=organization, name=f"Simulated trainee {n:03}") for n in range(1, TRAINEES))
    trainees = [members["trainee"].person, *Person.objects.bulk_create(others)]
    for number in range(ORIGINALS):
        procedure, person = random.choice(procedures), trainees[number % TRAINEES]
        maker = members["trainee"] if person == trainees[0] else members[random.choice(["admin", "faculty"])]
        case = Case(organization=organization, procedure=procedure, created_by=maker, simulated=True, duration=600)
        case.title, case.external_id = f"Attempt {random.randrange(1, 9)}, bench {number}", f"OR-{number:03}"
        case.is_reference = number == ORIGINALS - 1
        team = [person, members["faculty"].person][: random.randint(1, 2)]
        rows += [case, *(Participant(case=case, person=one) for one in team)]
        rows += [Tag(case=case, name=name) for name in random.sample(TAGS, random.randint(0, 2))]
        rows += _work_on(case, maker, has_video=number % 2 == 0, has_failed=number % 100 == 50)
        timeline = Timeline(case=case, track=tracks[procedure], source="model", anchor="kinematics", is_current=True)
        labels = random.choices(list(tracks[procedure].labels.all()), k=SEGMENTS)
        rows += [timeline]
        rows += [
            Segment(timeline=timeline, start=50 * index, end=50 * index + 48, label=label, confidence=random.random())
            for index, label in enumerate(labels)
        ]
    for model in TABLES:
        model._default_manager.bulk_create(row for row in rows if isinstance(row, model))


def _work_on(case: Case, maker: Member, *, has_video: bool, has_failed: bool) -> list[Any]:
    def job(kind: str, subject: Model, status: str = "succeeded") -> Job:
        ended = {"status": status, "queue": "cpu", "progress": 1, "finished_at": timezone.now()}
        return Job(organization=case.organization, case=case, kind=kind, subject=subject.pk, title=kind, **ended)

    rows: list[Any] = [job("recognition", case), job("metrics", case, "failed" if has_failed else "succeeded")]
    files = [("kinematics", "instruments", "signals", "csv"), ("video", "endoscope", "playback", "mp4")]
    for kind, stream, step, suffix in files[: 1 + has_video]:
        recording = Recording(case=case, kind=kind, stream=stream, part=1, size=10**8, duration=600, uploaded_by=maker)
        recording.filename, recording.sha256 = f"{stream}_{case.external_id[3:]}.{suffix}", case.pk.hex * 2
        recording.original, recording.derived = f"{recording.folder}/original", f"{recording.folder}/derived"
        recording.job = job(step, recording)
        rows += [recording.job, recording]
    return rows


def _copying(model: type[Model]) -> str:
    """A copy's ids begin with its number, and its texts end with it."""
    is_postgres = connection.vendor == "postgresql"
    copies = ", ".join(f"('{n:08x}', '{timezone.localdate() - timedelta(weeks=n)}', '{n}')" for n in range(1, COPIES))
    columns = {}
    for field in model._meta.fields:
        column = f'original."{field.column}"'
        if field.get_internal_type() == "BigAutoField":
            continue
        if field.name in ("id", "subject") or field.related_model in TABLES:
            column = f"prefix || substr(CAST({column} AS text), 9)"
            column = f"CAST({column} AS uuid)" if is_postgres else column
        elif field.name == "date":
            column = "CAST(day AS date)" if is_postgres else "day"
        elif field.name == "filename":
            column = f"day || '_' || {column}"
        elif model is Case and field.name in ("title", "external_id"):
            column = f"{column} || '-' || number"
        columns[f'"{field.column}"'] = column
    table = model._meta.db_table
    return (
        f"WITH copies (prefix, day, number) AS (VALUES {copies}) INSERT INTO {table} ({', '.join(columns)}) "
        f"SELECT {', '.join(columns.values())} FROM copies CROSS JOIN {table} original"
    )
