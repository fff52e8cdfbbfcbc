"""What belongs in a patient's record, as a FHIR R4 bundle: what was done and when, and nothing of how well.

The site knows no patient, no time of day and no code for a label. So those are marked as absent, given as seconds from
the start of the recording, and given as text.
"""

from collections.abc import Iterator, Sequence
from typing import Any
from uuid import uuid5

from apps.cases.models import Case
from apps.exports.gathering import ExportedTimeline, ExportedTool
from ml.errors import BadInputError

MEDIA_TYPE = "application/fhir+json"
ABSENT = "http://hl7.org/fhir/StructureDefinition/data-absent-reason"
TEST_DATA = {"system": "http://terminology.hl7.org/CodeSystem/v3-ActReason", "code": "HTEST"}
CATEGORY = {"system": "http://terminology.hl7.org/CodeSystem/observation-category", "code": "procedure"}
UCUM = "http://unitsofmeasure.org"
METHODS = {
    "model": "Recognized by a model",
    "person": "Labelled by a person",
    "import": "Imported from a label file",
    "derived": "Derived from another track",
}

Resource = dict[str, Any]


def fhir_bundle(
    case: Case, phases: Sequence[ExportedTimeline], tools: Sequence[ExportedTool], patient: str | None = None
) -> Resource:
    has_patient = case.may_show_patient and not case.simulated
    if patient and not has_patient:
        raise BadInputError("This case is simulated, or its procedure involves no patient, so it can name none.")
    absent = {"extension": [{"url": ABSENT, "valueCode": "unknown" if has_patient else "not-applicable"}]}
    subject = {"reference": f"Patient/{patient}"} if patient else absent
    marks = {"meta": {"security": [TEST_DATA]}} if case.simulated else {}
    shared = {"category": [{"coding": [CATEGORY]}], "partOf": [{"reference": case.pk.urn}], "subject": subject}
    resources = {case.pk: _procedure(case) | {"subject": subject}}
    for key, observation in _observations(case, phases, tools):
        resources[uuid5(case.pk, key)] = {"resourceType": "Observation", **observation, **shared}
    entries = [{"fullUrl": pk.urn, "resource": {**one, "id": str(pk), **marks}} for pk, one in resources.items()]
    return {"resourceType": "Bundle", **marks, "type": "collection", "entry": entries}


def _procedure(case: Case) -> Resource:
    identifiers: list[Resource] = [{"system": "urn:ietf:rfc:3986", "value": case.pk.urn}]
    if case.external_id:
        identifiers.append({"type": {"text": "External id"}, "value": case.external_id})
    procedure = {
        "resourceType": "Procedure",
        "identifier": identifiers,
        "status": "unknown",  # a recording does not say whether the operation was completed
        "code": case.procedure and {"text": case.procedure.name},
        "performedDateTime": case.date.isoformat(),
        "performer": [{"actor": {"display": person.name}} for person in case.participants.all()],
    }
    return {name: value for name, value in procedure.items() if value}  # FHIR allows no empty element


def _observations(
    case: Case, phases: Sequence[ExportedTimeline], tools: Sequence[ExportedTool]
) -> Iterator[tuple[str, Resource]]:
    """Each with a key that lasts, so that exporting again gives the same ids."""
    if case.duration:
        yield "duration", {"status": "final", **_seconds("Duration of the recording", case.duration)}
    for timeline in phases:
        for index, segment in enumerate(timeline.segments):
            phase = {
                "status": timeline.status,
                "code": {"text": timeline.track_name},
                "valueCodeableConcept": {"text": segment.label},
                "method": {"text": METHODS[timeline.source]},
                "component": [
                    _seconds("Start, from the start of the recording", segment.start),
                    _seconds("End, from the start of the recording", segment.end),
                ],
            }
            yield f"{timeline.id} {index}", phase
    for tool in tools:
        name = f"Time in view: {tool.label}" + (f" ({tool.side})" if tool.side else "")
        use = {"status": tool.status, "method": {"text": METHODS["model"]}, **_seconds(name, tool.seconds_in_view)}
        yield f"{tool.stream} {name}", use


def _seconds(name: str, value: float) -> Resource:
    quantity = {"value": round(value, 3), "unit": "s", "system": UCUM, "code": "s"}
    return {"code": {"text": name}, "valueQuantity": quantity}
