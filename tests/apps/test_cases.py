import pytest

from apps.core import files
from tests.samples import straight_line


def test_a_trainees_new_case_is_theirs(trainee, case):
    assert case["participants"] == [trainee.person]
    assert (case["status"], case["can_edit"], case["procedure_name"]) == ("empty", True, "Suturing")


def test_procedure_and_participants_can_come_later(admin, trainee, procedure):
    case = admin.create("cases/", external_id="A-1")
    assert trainee.list("cases/") == []
    admin.change(f"cases/{case['id']}/", procedure=procedure["id"], participants=[trainee.person, admin.person])
    assert [one["external_id"] for one in trainee.list("cases/")] == ["A-1"]
    # The trainee's form sends back a colleague whom they could not have chosen.
    edited = trainee.change(f"cases/{case['id']}/", title="Mine", participants=[trainee.person, admin.person])
    assert edited["participant_names"] == ["admin", "trainee"]
    assert trainee.delete(f"cases/{case['id']}/").status_code == 403


def test_an_external_id_is_unique_within_its_organization(admin, new_user):
    admin.create("cases/", external_id="A-1")
    assert "A-1" in admin.post("cases/", {"external_id": "A-1"}).json()["detail"]
    assert new_user("other", "admin", "Elsewhere").post("cases/", {"external_id": "A-1"}).status_code == 201


def test_only_faculty_choose_references(trainee, faculty, case):
    assert trainee.patch(f"cases/{case['id']}/", {"is_reference": True}).status_code == 400
    assert faculty.change(f"cases/{case['id']}/", is_reference=True)["is_reference"]
    assert not trainee.read(f"cases/{case['id']}/")["can_edit"]


@pytest.mark.parametrize(
    ("query", "titles"),
    [
        ({"search": "SUTUR trainee"}, ["100% done"]),
        ({"search": "%"}, ["100% done"]),
        ({"search": "night"}, ["Archive"]),
        ({"search": "übung(1"}, ["Archive"]),
        ({"tag": "night"}, ["Archive"]),
        ({"date_to": "2020-12-31"}, ["Archive"]),
        ({"date_from": "2021-01-01"}, ["100% done"]),
        ({"is_reference": "true"}, ["Archive"]),
        ({}, ["100% done", "Archive"]),
    ],
)
def test_search_and_filters(admin, trainee, procedure, query, titles):
    admin.create("cases/", title="Archive", date="2020-05-01", tags=["night", "Übung(1)", "night"], is_reference=True)
    trainee.create("cases/", title="100% done", procedure=procedure["id"])
    assert [case["title"] for case in admin.list("cases/", **query)] == titles


def test_deleting_a_case_deletes_its_files_and_results(trainee, admin, case, work):
    trainee.upload(case, straight_line())
    work()
    assert files.names(f"cases/{case['id']}")
    assert trainee.delete(f"cases/{case['id']}/").status_code == 204
    assert not files.names(f"cases/{case['id']}")
    assert admin.list("jobs/") == admin.list("recordings/") == []


def test_a_procedure_involves_a_patient_unless_it_says_not(admin):
    assert admin.post("procedures/", {"name": "Bypass"}, format="multipart").json()["involves_patient"]


def test_labels_get_distinct_colours(procedure):
    colours = [label["colour"] for track in procedure["tracks"] for label in track["labels"]]
    assert len(set(colours)) == len(colours) > 5


def test_a_renamed_label_keeps_its_segments_and_a_used_one_cannot_go(admin, procedure, case):
    path, tracks = f"procedures/{procedure['id']}/", procedure["tracks"]
    label = tracks[0]["labels"][0]
    segments = [{"start": 0, "end": 1, "label": label["name"]}]
    admin.create("timelines/", case=case["id"], track=tracks[0]["id"], segments=segments)
    label["name"] = "Throw"
    admin.change(path, tracks=tracks)
    assert admin.list("timelines/")[0]["segments"][0]["label"] == "Throw"
    tracks[0]["labels"].remove(label)
    assert '"Throw" is used' in admin.patch(path, {"tracks": tracks}).json()["detail"]
    assert admin.delete(path).status_code == 409


@pytest.mark.parametrize(
    "tracks", [[{"name": "a"}, {"name": "A"}], [{}], [{"name": "a", "labels": [{"colour": "red"}]}]]
)
def test_bad_tracks_change_nothing(admin, procedure, tracks):
    path = f"procedures/{procedure['id']}/"
    assert admin.patch(path, {"name": "New", "tracks": tracks}).status_code == 400
    assert admin.read(path) == procedure
