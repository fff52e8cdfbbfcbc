"""Which rows are part of a case, and who can see them change. A new table of results needs a line here."""

from dataclasses import dataclass
from enum import StrEnum

from django.db.models import Model

from apps.accounts.models import Person
from apps.analyses.models import Prediction
from apps.annotations.models import OperatorRange, Segment, Timeline
from apps.cases.models import Case, Label, Participant, Procedure, Tag, Track
from apps.feedback.models import Measurement
from apps.integrations.models import Completion
from apps.jobs.models import Job
from apps.recordings.models import Recording
from apps.reviews.models import Assessment, Comment, Onlooker, Rating
from apps.rooms.models import Room
from apps.tracking.models import TrackEdit, Tracking
from apps.tremor.models import Exercise, Reading
from apps.video.models import Summary


class Scope(StrEnum):
    """Each includes those before it."""

    ADMINS = "admins"
    STAFF = "staff"
    OWN = "own"  # its participants and its maker
    ALL = "all"  # every trainee, if it is a reference


@dataclass(frozen=True)
class Watch:
    """The texts are SQL, in which ROW is the row that changed."""

    model: type[Model]
    scope: str = f"'{Scope.ALL}'"
    case: str = "ROW.case_id"
    source: str = "WHERE true"
    fields: tuple[str, ...] = ()  # those whose update counts; by default, all
    operations: tuple[str, ...] = ("INSERT", "UPDATE", "DELETE")


def _through(
    model: type[Model], other: type[Model], link: str, *fields: str, scope: Scope = Scope.ALL, merges: bool = False
) -> Watch:
    """For a row that belongs to the cases of the `other` rows, called t, that meet the `link`."""
    case = "t.id" if other is Case else "t.case_id"
    source = f"FROM {other._meta.db_table} t WHERE {link}"
    return Watch(model, f"'{scope}'", case, source, fields, ("UPDATE", "DELETE") if merges else ("UPDATE",))


def _for_admins_if(condition: str) -> str:
    return f"CASE WHEN {condition} THEN '{Scope.ADMINS}' ELSE '{Scope.ALL}' END"


_STAFF = f"'{Scope.STAFF}'"
_OF_THE_ROOM = ("room", "room_duration")
_OF_THE_CASE = tuple(field.name for field in Case._meta.fields if field.name not in _OF_THE_ROOM)
_RATED = "CAST(ROW.person_id AS text)"

WATCHES = [
    Watch(Case, case="ROW.id", fields=_OF_THE_CASE),
    Watch(Case, _STAFF, "ROW.id", fields=_OF_THE_ROOM, operations=("UPDATE",)),
    *(Watch(model) for model in (Participant, Tag, Timeline, OperatorRange, Completion)),
    *(Watch(model) for model in (Measurement, Summary, Prediction, Reading, Exercise)),
    Watch(Recording, _for_admins_if("ROW.camera_id IS NOT NULL")),
    Watch(Job, _for_admins_if("ROW.admins_only"), source="WHERE ROW.case_id IS NOT NULL", fields=("status",)),
    Watch(Comment, f"'{Scope.OWN}'"),
    *(Watch(model, scope) for model in (Assessment, Rating) for scope in (_STAFF, _RATED)),
    Watch(Onlooker, _STAFF, "t.case_id", f"FROM {Assessment._meta.db_table} t WHERE t.id = ROW.assessment_id"),
    Watch(Tracking, _STAFF),
    Watch(TrackEdit, _STAFF),
    _through(Segment, Timeline, "t.id = ROW.timeline_id"),  # they come and go with their timeline or their footage
    _through(Label, Timeline, "t.track_id = ROW.track_id", "name", merges=True),
    _through(Track, Timeline, "t.track_id = ROW.id", "name", "kind"),
    _through(Procedure, Case, "t.procedure_id = ROW.id", "name", "involves_patient"),
    _through(Person, Participant, "t.person_id = ROW.id", "name", "dominant_hand"),
    _through(Room, Case, "t.room_id = ROW.id", "name", "zones", scope=Scope.STAFF),
]
