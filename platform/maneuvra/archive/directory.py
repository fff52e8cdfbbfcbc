"""The people and procedures that a table names."""

from collections import defaultdict
from collections.abc import Sequence

from apps.accounts.models import Organization, Person
from apps.cases.models import Procedure
from maneuvra.archive.planning import Entry
from maneuvra.archive.sheet import fold
from ml.errors import BadInputError


class Directory:
    """A name is matched whole, never by likeness: a participant may watch footage that nobody has cleared."""

    def __init__(self, organization: Organization) -> None:
        self.organization = organization
        self._procedures = {fold(procedure.name): procedure for procedure in organization.procedures.all()}
        self.people: dict[str, set[Person]] = defaultdict(set)
        for person in organization.people.exclude(member__is_service=True):
            self.people[fold(person.name)].add(person)
        for member in organization.members.filter(is_service=False).select_related("person"):
            self.people[fold(member.username)].add(member.person)

    def new_people(self, entries: Sequence[Entry]) -> list[str]:
        names = {fold(name): name for entry in reversed(entries) for name in entry.participants}
        if shared := next((name for key, name in names.items() if len(self.people.get(key, ())) > 1), None):
            raise BadInputError(f'Several people are called "{shared}". Rename one, or give a user name.')
        return sorted(name for key, name in names.items() if key not in self.people)

    def new_procedures(self, entries: Sequence[Entry]) -> list[str]:
        names = {fold(entry.procedure): entry.procedure for entry in reversed(entries) if entry.procedure}
        return sorted(name for key, name in names.items() if key not in self._procedures)

    def add_new(self, entries: Sequence[Entry]) -> None:
        """A new procedure involves a patient until an admin says otherwise."""
        for name in self.new_people(entries):
            self.people[fold(name)].add(self.organization.people.create(name=name))
        for name in self.new_procedures(entries):
            self._procedures[fold(name)] = self.organization.procedures.create(name=name, involves_patient=True)

    def participants(self, entry: Entry) -> set[Person]:
        return {person for name in entry.participants for person in self.people[fold(name)]}

    def procedure(self, entry: Entry) -> Procedure | None:
        return self._procedures.get(fold(entry.procedure))
