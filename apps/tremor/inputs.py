"""A case's 40 Hz signals on its clock, and whose time is whose."""

from collections import defaultdict
from dataclasses import dataclass
from functools import lru_cache
from uuid import UUID

from apps.annotations.operators import operator_ranges
from apps.cases.models import Case
from apps.core.files import open_file
from apps.core.fingerprints import fingerprint
from apps.tremor.models import Resampled
from ml.errors import UnsuitableRecordingError
from ml.kinematics.joining import join_motions
from ml.kinematics.motion import Motion, Side
from ml.kinematics.spans import Spans
from ml.kinematics.storage import load_motion
from ml.tremor.preparation import Prepared, prepare

Range = tuple[float, float]
Parts = tuple[tuple[str, float], ...]  # stored files and their offsets, oldest first


@dataclass(frozen=True)
class Instrument:
    stream: str
    side: Side

    @property
    def key(self) -> str:
        return f"{self.side} {self.stream}"


@dataclass(frozen=True)
class Inputs:
    """All that a case's tremor rests on."""

    streams: dict[str, Parts]
    instruments: list[Instrument]
    times: dict[UUID | None, list[Range]]  # by person; nobody has all of it where no one is named
    names: dict[UUID | None, str]
    problem: str | None  # of a recording that gave no signal

    @property
    def basis(self) -> str:
        return fingerprint(self.streams, list(self.times.items()))

    def people_in(self, chosen: Range | None) -> list[UUID | None]:
        if chosen is None:
            return list(self.times)
        return [person for person in self.times if len(self._spans(person, chosen).start)] or [None]

    def prepare(self, person: UUID | None, instrument: Instrument, chosen: Range | None = None) -> Prepared:
        """The ends of a chosen range are not trimmed."""
        parts = self.streams.get(instrument.stream)
        hand = _load(parts).hands.get(instrument.side) if parts else None
        if hand is None:
            raise UnsuitableRecordingError(f'This instrument has no signal for tremor in "{instrument.stream}".')
        if person not in self.people_in(chosen):
            raise UnsuitableRecordingError("This time is another person's.")
        return prepare(hand, self._spans(person, chosen), trim=chosen is None)

    def _spans(self, person: UUID | None, chosen: Range | None) -> Spans:
        if chosen is None:
            return Spans.of(self.times[person])
        return Spans.of(self.times.get(person, [chosen])).merged() & Spans.of([chosen])


def case_inputs(case: Case) -> Inputs:
    rows = Resampled.objects.filter(recording__case=case).order_by("recording__created_at")
    fields = ("file", "problem", "recording__stream", "recording__offset", "recording__sides")
    streams: dict[str, Parts] = {}
    instruments = []
    problem = None
    for file, refusal, stream, offset, sides in rows.values_list(*fields):
        problem = problem or refusal or None
        if file:
            streams[stream] = (*streams.get(stream, ()), (file, offset))
            instruments += [Instrument(stream, side) for side in sides]
    times: dict[UUID | None, list[Range]] = defaultdict(list)
    names: dict[UUID | None, str] = {}
    for one in operator_ranges(case) if streams else []:
        times[one.person_id].append((float(one.start), float(one.end)))
        names[one.person_id] = one.person.name
    nobodys: dict[UUID | None, list[Range]] = {None: [(0.0, float(case.duration))]}
    return Inputs(streams, list(dict.fromkeys(instruments)), dict(times) or nobodys, names, problem)


@lru_cache(maxsize=2)  # for one range after another in a long case; a stored name never gets other contents
def _load(parts: Parts) -> Motion:
    return join_motions([(_load_part(name), offset) for name, offset in parts])


def _load_part(name: str) -> Motion:
    with open_file(name) as file:
        return load_motion(file)
