"""Which cases are set beside each other, and who counts as a trainee."""

from dataclasses import dataclass
from uuid import UUID

from django.db.models import Max, Q, QuerySet

from apps.accounts.models import Person, Role
from apps.cases.models import Case, Participant, Procedure


@dataclass(frozen=True)
class Course:
    """A procedure's cases. Simulated and real ones are never compared, so each kind is a course of its own."""

    procedure: UUID
    name: str
    simulated: bool

    def cases(self) -> QuerySet[Case]:
        return Case.objects.filter(procedure=self.procedure, simulated=self.simulated)


def courses_in(cases: QuerySet[Case]) -> list[Course]:
    """The one that was last practised comes first."""
    rows = cases.filter(procedure__isnull=False).values_list("procedure", "procedure__name", "simulated")
    latest = rows.annotate(latest=Max("date")).order_by("-latest", "procedure__name", "simulated")
    return [Course(procedure, name, simulated) for procedure, name, simulated, _ in latest]


def choose_course(courses: list[Course], procedure: Procedure | None, simulated: bool | None) -> Course | None:
    """A procedure that is asked for and has no cases gives an empty course."""
    fitting = (
        one
        for one in courses
        if (procedure is None or one.procedure == procedure.pk) and simulated in (None, one.simulated)
    )
    return next(fitting, Course(procedure.pk, procedure.name, bool(simulated)) if procedure else None)


def trainees_in(course: Course, organization: UUID) -> QuerySet[Person]:
    """Everyone with a trainee's active login, and those with no login who have a case here that is no reference."""
    practising = Participant.objects.filter(case__in=course.cases().filter(is_reference=False)).values("person")
    signed_up = Q(member__role=Role.TRAINEE, member__is_active=True, member__is_service=False)
    return Person.objects.filter(signed_up | Q(member=None, pk__in=practising), organization=organization)
