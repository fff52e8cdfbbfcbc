"""Who sees a case, as `Case.objects.visible_to` has it, in groups that each get one entry in the feed."""

from collections.abc import Collection, Set
from dataclasses import dataclass
from enum import StrEnum
from uuid import UUID

from apps.accounts.models import Member
from apps.cases.models import Case, Participant
from apps.integrations.watches import Scope


class Audience(StrEnum):
    """Beside these, each person with a part in a case is an audience."""

    ADMINS = "admins"
    FACULTY = "faculty"
    TRAINEES = "trainees"


@dataclass(frozen=True)
class Viewers:
    organization: UUID
    audiences: set[str]

    def noticing(self, scopes: Set[str]) -> set[str]:
        """Those who can see a change within any of these scopes."""
        if Scope.ALL in scopes:
            return self.audiences
        if Scope.OWN in scopes:
            return self.audiences - {Audience.TRAINEES}
        staff = {Audience.ADMINS, Audience.FACULTY} if Scope.STAFF in scopes else set()
        return self.audiences & (staff | {scope.replace("-", "") for scope in scopes})


def audiences_of(member: Member) -> list[str]:
    if member.is_staff:
        return [Audience.ADMINS if member.is_admin else Audience.FACULTY]
    return [Audience.TRAINEES, member.person_id.hex]


def viewers_of(case_ids: Collection[UUID]) -> dict[UUID, Viewers]:
    """Of those cases that exist."""
    viewers = {}
    cases = Case.objects.filter(pk__in=case_ids).order_by()
    for pk, organization, is_reference, maker in cases.values_list(
        "pk", "organization", "is_reference", "created_by__person"
    ):
        viewers[pk] = Viewers(organization, {Audience.ADMINS, Audience.FACULTY})
        if is_reference:
            viewers[pk].audiences.add(Audience.TRAINEES)
        if maker:
            viewers[pk].audiences.add(maker.hex)
    for pk, person in Participant.objects.filter(case__in=list(viewers)).values_list("case", "person"):
        viewers[pk].audiences.add(person.hex)
    return viewers
