import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.samples import straight_line

CHOLEC80 = "Frame\tPhase\n0\tPreparation\n25\tClippingCutting\n50\tClippingCutting\n75\tClippingCutting\n"
TRACKS = [
    {"name": "phase", "kind": "phase", "labels": [{"name": "Preparation"}, {"name": "Clipping cutting"}]},
    {"name": "Steps"},
    {"name": "notes"},
]


@pytest.fixture
def procedure(admin):
    return admin.create("procedures/", name="Cholecystectomy", tracks=TRACKS)


@pytest.fixture
def send(trainee, case, procedure, work):
    trainee.upload(case, straight_line(5))
    work()

    def send_labels(user, text, track=0, **fields):
        file = SimpleUploadedFile("Jane Roe.txt", text.encode())
        data = {"case": case["id"], "track": procedure["tracks"][track]["id"], "file": file, **fields}
        return user.post("timelines/import/", data, format="multipart")

    return send_labels


def spans(response):
    assert response.status_code == 201, response.content
    return [(one["start"], one["end"], one["label"]) for one in response.json()["segments"]]


def test_a_file_becomes_the_current_draft_in_the_tracks_spelling_without_its_name(send, faculty, trainee):
    assert send(trainee, CHOLEC80).status_code == 403
    assert spans(send(faculty, CHOLEC80)) == [(0, 1, "Preparation"), (1, 4, "Clipping cutting")]
    (timeline,) = trainee.list("timelines/", is_current=True)
    assert (timeline["source"], timeline["approved"]) == ("import", False)
    assert "Roe" not in json.dumps(timeline)
    assert send(faculty, CHOLEC80, approved=True).json()["approved"]


def test_unknown_labels_are_all_named_and_only_an_admin_adds_them(send, faculty, admin, procedure):
    text = "start,end,label\n0,1,preparation\n1,2,Packaging\n2,3,Retraction\n"
    assert 'no label "Packaging", "Retraction"' in send(faculty, text).json()["detail"]
    assert send(faculty, text, add_labels=True).status_code == 403
    assert len(spans(send(admin, text, add_labels=True))) == 3
    labels = admin.read(f"procedures/{procedure['id']}/")["tracks"][0]["labels"]
    assert labels[:2] == procedure["tracks"][0]["labels"]
    assert [label["name"] for label in labels[2:]] == ["Packaging", "Retraction"]


def test_a_track_gets_the_phases_or_the_steps(send, admin):
    lists = {"phases": "preparation", "steps": "s2_trocar_placement"}
    text = json.dumps({name: [{"start": 0, "end": 3000, "label_name": label}] for name, label in lists.items()})
    assert spans(send(admin, text)) == [(0, 3, "Preparation")]
    assert spans(send(admin, text, track=1, add_labels=True)) == [(0, 3, "s2_trocar_placement")]
    assert "phases and steps" in send(admin, text, track=2, add_labels=True).json()["detail"]


def test_labels_that_do_not_fit_change_nothing(send, admin, case, procedure):
    too_long = "start,end,label\n0,4000,New\n"
    assert "the recording lasts 5.0 s" in send(admin, too_long, add_labels=True).json()["detail"]
    empty = admin.create("cases/", procedure=procedure["id"])
    assert "no recording" in send(admin, CHOLEC80, case=empty["id"]).json()["detail"]
    admin.upload(case, straight_line(2))
    assert "still being read" in send(admin, CHOLEC80).json()["detail"]
    assert admin.list("timelines/") == []
    assert admin.read(f"procedures/{procedure['id']}/") == procedure


def test_an_outsider_cannot_name_the_case(send, new_user):
    assert "that you may use" in send(new_user("outsider", "admin", "Elsewhere"), CHOLEC80).json()["detail"]
