"""The reference that a person's case is compared with."""

from collections.abc import Collection
from typing import Literal, cast

import msgspec

from apps.accounts.models import Person
from apps.cases.models import Case, CaseQuerySet
from apps.feedback.models import Measurement
from ml.kinematics.comparison import Attempt
from ml.kinematics.performance import Performance

MAX_REFERENCES = 200

OWN = "Reference cases that the same person took part in do not count, which leaves out {}."
UNNAMED = "Reference cases count once they have a recording and say who operated, which leaves out {}."


def reference_measurements(case: Case, person: Person) -> list[Measurement]:
    """The newest, and none from a case in which the person had a part."""
    measurements = Measurement.objects.filter(case__in=_marked(case).exclude(participants=person), person__isnull=False)
    return list(measurements.select_related("person", "case").order_by("-case__date", "id")[:MAX_REFERENCES])


def why_left_out(case: Case, *, used: Collection[str], person: Person) -> list[str]:
    """A sentence for each reason that a case marked as reference is not among those `used`."""
    unused = _marked(case).exclude(pk__in=used)
    own = unused.filter(participants=person).count()
    counts = {OWN: own, UNNAMED: unused.count() - own if len(used) < MAX_REFERENCES else 0}
    return [reason.format(count) for reason, count in counts.items() if count]


def attempt_of(measurement: Measurement, performance: bytes | memoryview) -> Attempt:
    """`performance` is the measurement's own, or its `phases`."""
    hand = measurement.person.dominant_hand if measurement.person else ""
    return Attempt(
        performance=msgspec.json.decode(performance, type=Performance),
        dominant_hand=cast(Literal["left", "right"] | None, hand or None),
        performer=str(measurement.person_id),
        case=str(measurement.case_id),
    )


def _marked(case: Case) -> CaseQuerySet:
    return Case.objects.filter(procedure=case.procedure_id, is_reference=True, simulated=case.simulated)
