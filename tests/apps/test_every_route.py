"""Walks every route of the API as people who should get nothing from it."""

import base64
import io

import pytest
from django.urls import reverse

from apps.analyses.models import ModelVersion
from apps.online.models import OnlineStream
from apps.tremor.models import CaseFit, GroupFit
from apps.video.models import Detector
from maneuvra.urls import api
from tests.apps.accounts.ways_in import BEFORE_SIGNING_IN
from tests.apps.theatre import add_camera, add_room, detections, picture, put_picture
from tests.samples import straight_line, video

PUBLIC = {"schema", "docs"}
SHARED_IN_ORGANIZATION = {"procedure", "modelversion", "detector", "rubric"}
OF_THE_ROOM = {"room", "camera", "room recording", "room job"}  # which not even the case's trainee reaches
OF_STAFF = {"serviceaccount", "webhook", "delivery", "draft", "groupfit"}
FULL_HD = {"image_width": 1920, "image_height": 1080}
TUS = {"Tus-Resumable": "1.0.0"}


def routes():
    """The name, the kind of row it is about, and the method of everything in the URL table."""
    for pattern in api:
        view = pattern.callback
        methods = getattr(view, "actions", None) or [
            name for name in view.cls.http_method_names if hasattr(view.cls, name)
        ]
        kind = pattern.name.split("-")[0] if "pk" in pattern.pattern.converters else None
        yield from ((pattern.name, kind, method.upper()) for method in list(methods) if pattern.name not in PUBLIC)


@pytest.fixture
def rows(admin, trainee, faculty, procedure, case, work):
    """The id of one row of each kind, all about one trainee. A new kind of route fails until it is here."""
    trainee.upload(case, straight_line())
    recording = trainee.upload(case, video(), "view.mp4")
    room = add_room(admin)
    camera = add_camera(admin, room)
    put_picture(admin, f"rooms/{room['id']}/plan/", picture())
    put_picture(admin, f"cameras/{camera['id']}/still/", picture())
    filmed = admin.upload(case, detections(), "people.json", camera=camera["id"], fps=5, **FULL_HD)
    work()
    track = procedure["tracks"][0]
    metadata = f"filename {base64.b64encode(b'a.csv').decode()},case {base64.b64encode(case['id'].encode()).decode()}"
    upload = trainee.post("uploads/", headers=TUS | {"Upload-Length": "9", "Upload-Metadata": metadata})
    version = ModelVersion.objects.create(
        track_id=track["id"], number=1, card={"labels": [], "inputs": [], "scores": None}, label_ids={}, simulated=False
    )
    fit = {"job_id": recording["job"], "order": 6}
    of_procedure = {"organization": admin.member.organization, "procedure_id": procedure["id"]}
    rubric = faculty.create("rubrics/", name="Ours", items=[{"name": "Knots"}])
    asked = trainee.create("review-requests/", case=case["id"], rubric=rubric["id"])
    webhook = admin.create("webhooks/", url="https://receiver.invalid/")
    return {
        "person": trainee.person,
        "member": trainee.member.pk,
        "serviceaccount": admin.in_browser().create("service-accounts/", username="recorder", role="faculty")["id"],
        "token": trainee.list("tokens/")[0]["id"],
        "procedure": procedure["id"],
        "case": case["id"],
        "upload": upload["Location"].split("/")[-2],
        "recording": recording["id"],
        "timeline": faculty.create("timelines/", case=case["id"], track=track["id"], segments=[])["id"],
        "draft": faculty.create("drafts/", case=case["id"], track=track["id"])["id"],
        "job": recording["job"],
        "modelversion": version.pk,
        "detector": Detector.objects.create(procedure_id=procedure["id"], number=1, card={}, simulated=False).pk,
        "onlinestream": OnlineStream.objects.create(member=trainee.member, model_version=version).pk,
        "rubric": rubric["id"],
        "reviewrequest": asked["id"],
        "assessment": asked["assessment"]["id"],
        "rating": faculty.create("ratings/", assessment=asked["assessment"]["id"], scores={"Knots": 3})["id"],
        "comment": faculty.create("comments/", case=case["id"], start=1, text="Gently")["id"],
        "room": room["id"],
        "camera": camera["id"],
        "room recording": filmed["id"],
        "room job": filmed["job"],
        "webhook": webhook["id"],
        "delivery": admin.create(f"webhooks/{webhook['id']}/test/")["id"],
        "casefit": CaseFit.objects.create(case_id=case["id"], person_id=trainee.person, **fit).pk,
        "groupfit": GroupFit.objects.create(**of_procedure, **fit).pk,
    }


def call(client, rows, name, kind, method):
    return client.generic(method, reverse(name, args=[rows[kind]] if kind else []), headers=TUS)


def test_a_stranger_is_asked_to_sign_in_everywhere(client, rows):
    for name, kind, method in routes():
        if (name != "session" or method == "GET") and name not in BEFORE_SIGNING_IN:
            assert call(client, rows, name, kind, method).status_code == 401, (name, method)


def test_the_owner_reaches_each_row_so_the_walk_is_not_empty(admin, trainee, rows):
    for kind, pk in rows.items():
        owner = admin if kind in OF_THE_ROOM | OF_STAFF else trainee
        assert owner.get(reverse(f"{kind.split()[-1]}-detail", args=[pk]), headers=TUS).status_code == 200, kind


@pytest.mark.parametrize(("role", "organization"), [("admin", "Elsewhere"), ("trainee", "Hospital")])
def test_outsiders_find_nothing_of_a_trainee(new_user, rows, role, organization):
    outsider = new_user("outsider", role, organization)
    shared = SHARED_IN_ORGANIZATION if organization == "Hospital" else set()
    for name, kind, method in routes():
        response = call(outsider, rows, name, kind, method)
        if kind in shared - {"procedure"} and name.endswith(("-report", "-reanalysis", "-export")):
            assert response.status_code == 403, (name, method)  # they name cases and people, or leave the site
        elif kind in shared:
            assert response.status_code == (200 if method in ("GET", "HEAD") else 403), (name, method)
        elif kind:
            assert response.status_code == 404, (name, method)
        else:
            assert response.status_code < 500, (name, method)
            body = response.getvalue()
            leaked = [kind for kind, pk in rows.items() if kind not in shared and str(pk).encode() in body]
            assert not leaked, (name, method)


@pytest.mark.parametrize(("role", "organization"), [("admin", "Elsewhere"), ("trainee", "Hospital")])
def test_outsiders_cannot_name_a_trainees_rows_in_a_request(new_user, rows, procedure, case, role, organization):
    outsider = new_user("outsider", role, organization)
    track = procedure["tracks"][0]["id"]
    login = {"username": "spy", "role": "admin", "password": outsider.password}
    refusals = [
        outsider.send(case, straight_line()),
        outsider.post("cases/", {"participants": [rows["person"]]}),
        outsider.post("members/", login | {"person": rows["person"]}),
        outsider.post("timelines/", {"case": rows["case"], "track": track, "segments": []}),
        outsider.post("comments/", {"case": rows["case"], "start": 1, "text": "Hello"}),
        outsider.post("review-requests/", {"case": rows["case"], "rubric": rows["rubric"]}),
        outsider.post("assessments/", {"case": rows["case"], "rubric": rows["rubric"]}),
        outsider.post("assessments/reveal/", {"assessments": [rows["assessment"]]}),
        outsider.post("ratings/", {"assessment": rows["assessment"], "scores": {"Knots": 1}}),
        outsider.post("drafts/", {"case": rows["case"], "track": track}),
        outsider.post("cameras/", {"room": rows["room"], "name": "Mine"}),
        outsider.send(outsider.create("cases/"), video(), "view.mp4", camera=rows["camera"]),
        outsider.post("cases/", {"room": rows["room"]}),
        outsider.post("models/train/", {"track": track}),
        outsider.post("models/import/", {"track": track, "file": io.BytesIO(b"PK")}, format="multipart"),
        outsider.post(
            "detectors/import/", {"procedure": procedure["id"], "file": io.BytesIO(b"PK")}, format="multipart"
        ),
        outsider.get("guide/", {"procedure": procedure["id"]}),
        outsider.post("detectors/", {"procedure": procedure["id"], "file": io.BytesIO(b"PK")}, format="multipart"),
    ]
    if organization == "Elsewhere":  # a track and its models are open to all of their own organization
        refusals.append(outsider.post("online-streams/", {"track": track}))
    for response in refusals:
        assert response.status_code == 403 or "that you may use" in response.json()["detail"]


def test_a_reference_case_can_be_seen_by_other_trainees_but_not_changed(new_user, faculty, rows):
    faculty.change(f"cases/{rows['case']}/", is_reference=True)
    peer = new_user("peer", "trainee")
    private = {"recording-original": 404, "recording-preview": 403}
    for name, kind, method in routes():
        if kind in ("case", "recording", "timeline", "job"):
            expected = private.get(name, 200) if method in ("GET", "HEAD") else 403
            expected = 404 if name.startswith("case-room") else expected
            assert call(peer, rows, name, kind, method).status_code == expected, (name, method)
    assert not any(peer.list(path) for path in ("ratings/", "assessments/", "review-requests/", "comments/"))


@pytest.mark.parametrize("role", ["trainee", "faculty"])
def test_the_room_is_closed_even_to_those_in_a_reference_case(request, admin, faculty, rows, role):
    user = request.getfixturevalue(role)
    faculty.change(f"cases/{rows['case']}/", is_reference=True, participants=[user.person])
    open_to_faculty = {"room-detail", "room-plan", "case-room-room", "case-room-tracks", "case-room-heat"}
    of_room = rows | {"recording": rows["room recording"], "job": rows["room job"]}
    hidden = OF_THE_ROOM - {"room"} if role == "faculty" else OF_THE_ROOM
    secrets = [str(rows[kind]) for kind in hidden - ({"camera"} if role == "faculty" else set())] + ["people.json"]
    for name, kind, method in routes():
        is_of_room = kind in ("room", "camera", "recording", "job") or name.startswith("case-room")
        if not is_of_room and method != "GET":
            continue
        path = reverse(name, args=[of_room[kind]] if kind else []) + "?start=0&end=5"
        response = user.generic(method, path, headers=TUS)
        if role == "faculty" and name in open_to_faculty:
            assert response.status_code == (200 if method in ("GET", "HEAD") else 403), (name, method)
        elif role == "faculty" and name in ("case-room-edits", "case-room-undo"):
            assert response.status_code == 400, (name, method)  # they may edit, and the body is empty
        elif is_of_room:
            assert response.status_code == 404, (name, method)
        assert not [secret for secret in secrets if secret.encode() in response.getvalue()], (name, method)
    assert admin.read(f"cases/{rows['case']}/room/boxes/", start=0, end=5)["cameras"][0]["box"]
