"""A case as JSON, CSV and FHIR."""

import csv
import io
import re

import pytest
from fhir.resources.R4B.bundle import Bundle

from apps.annotations.models import Timeline
from apps.cases.models import Case
from tests.samples import straight_line

FORMULA = "=HYPERLINK(1)"
PHASES = [{"start": 0, "end": 5.5, "label": "Dissection"}, {"start": 6, "end": 12, "label": FORMULA}]


@pytest.fixture
def peer(new_user):
    return new_user("peer", "trainee")


@pytest.fixture
def operation(admin, faculty, trainee, peer, work):
    """Two trainees share it, one of them is rated, and a model's phases await approval."""
    tracks = [{"name": "Phase", "kind": "phase", "labels": [{"name": one["label"]} for one in PHASES]}]
    procedure = admin.create("procedures/", name="Cholecystectomy", tracks=tracks)
    room = admin.create("rooms/", name="Theatre 9", width=6, length=6)
    fields = {"date": "2026-03-04", "external_id": "@7", "title": "A private title", "room": room["id"]}
    case = admin.create("cases/", procedure=procedure["id"], participants=[trainee.person, peer.person], **fields)
    admin.upload(case, straight_line(12), "private-name.csv")
    work()
    ranges = [{"person": trainee.person, "start": 0, "end": 6}, {"person": peer.person, "start": 6, "end": 12}]
    assert admin.put(f"cases/{case['id']}/operators/", {"ranges": ranges}).status_code == 200
    admin.create("timelines/", case=case["id"], track=procedure["tracks"][0]["id"], segments=PHASES)
    work()
    Timeline.objects.update(source="model")
    rubric = faculty.create("rubrics/", name="Ours", items=[{"name": "Knots"}])
    assessment = faculty.create("assessments/", case=case["id"], rubric=rubric["id"], person=trainee.person)
    faculty.create("ratings/", assessment=assessment["id"], scores={"Knots": 2}, note="Clumsy")
    return f"cases/{case['id']}/"


def rows_of(user, operation, kind):
    text = user.get(f"{operation}export/csv/").content.decode("utf-8-sig")
    return [row for row in csv.DictReader(io.StringIO(text)) if row["kind"] == kind]


def resources(user, operation, **query):
    response = user.get(f"{operation}export/fhir/", query)
    assert response["Content-Type"] == "application/fhir+json"
    assert not re.search(rb':(null|\[\]|\{\}|"")', response.content)
    return [entry.resource for entry in Bundle.model_validate_json(response.content).entry]


def test_model_output_is_preliminary_in_each_form_until_it_is_approved(faculty, operation):
    for status in ("preliminary", "final"):
        export = faculty.read(f"{operation}export/json/")
        [timeline] = export["timelines"]
        assert timeline["segments"] == [one | {"confidence": None} for one in PHASES]
        assert timeline["status"] == export["feedback_status"] == status
        segments, metrics = (rows_of(faculty, operation, kind) for kind in ("segment", "metric"))
        assert {row["status"] for row in segments + metrics} == {status}
        assert [one.status for one in resources(faculty, operation) if getattr(one, "component", None)] == [status] * 2
        faculty.create(f"timelines/{timeline['id']}/approve/")

    assert [(row["label"], row["external_id"]) for row in segments] == [("Dissection", "'@7"), (f"'{FORMULA}", "'@7")]
    paths = [float(row["value"]) for row in metrics if row["name"] == "path_length_m" and not row["label"]]
    assert paths == pytest.approx([0.06, 0.06], abs=0.001)


def test_the_patients_record_has_the_phases_and_neither_scores_nor_inventions(faculty, operation):
    procedure, duration, *phases = resources(faculty, operation)
    assert (procedure.code.text, procedure.code.coding) == ("Cholecystectomy", None)
    assert (procedure.subject.reference, procedure.subject.extension[0].valueCode) == (None, "unknown")
    assert duration.valueQuantity.value == 12
    found = [(one.valueCodeableConcept.text, *(part.valueQuantity.value for part in one.component)) for one in phases]
    assert found == [("Dissection", 0, 5.5), (FORMULA, 6, 12)]
    assert {one.partOf[0].reference for one in phases} == {f"urn:uuid:{procedure.id}"}

    text = faculty.get(f"{operation}export/fhir/").content.decode()
    assert text == faculty.get(f"{operation}export/fhir/").content.decode()
    assert re.findall(r'"\d{4}-\d\d-\d\d[^"]*"', text) == ['"2026-03-04"']
    assert not re.search("Knots|Clumsy|path_length|rms|advice|private|Theatre", text)

    assert {one.subject.reference for one in resources(faculty, operation, patient="p-1")} == {"Patient/p-1"}
    assert faculty.get(f"{operation}export/fhir/", {"patient": "../x"}).status_code == 400
    Case.objects.update(simulated=True)
    assert {one.meta.security[0].code for one in resources(faculty, operation)} == {"HTEST"}
    assert faculty.get(f"{operation}export/fhir/", {"patient": "p-1"}).status_code == 400


def test_an_export_holds_what_the_screens_show_its_reader_and_no_more(admin, faculty, trainee, peer, operation):
    for user, is_rated, measured in [(admin, 0, 2), (faculty, 1, 2), (trainee, 1, 1), (peer, 0, 1)]:
        export = user.read(f"{operation}export/json/")
        case = export["case"]["id"]
        assert export["case"] == user.read(operation)
        assert export["feedback"] == user.read(f"{operation}feedback/")
        for name in ("recordings", "ratings", "comments"):
            assert export[name] == user.list(f"{name}/", case=case)
        assert len(rows_of(user, operation, "rating")) == len(export["ratings"]) == is_rated
        assert len({row["person"] for row in rows_of(user, operation, "metric")}) == measured
        assert {one["person"] for one in export["tremor"]} <= {
            one["person"]["id"] for one in export["feedback"]["people"]
        }
        text = b"".join(user.get(f"{operation}export/{form}/").content for form in ("json", "csv", "fhir"))
        assert (b"private-name" in text) == (user is admin)
        assert (b"Theatre 9" in text) == (user in (admin, faculty))


def test_a_case_with_nothing_in_it_is_exported_too(admin):
    address = f"cases/{admin.create('cases/')['id']}/"
    assert [one.status for one in resources(admin, address)] == ["unknown"]
    assert len(rows_of(admin, address, "case")) == 1
    assert admin.read(f"{address}export/json/")["timelines"] == []
