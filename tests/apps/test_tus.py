"""The protocol's corners. tests/site/test_uploads.py uses real clients."""

import base64

import pytest

from apps.core import files
from tests.samples import straight_line

TUS = {"Tus-Resumable": "1.0.0"}
TABLE = straight_line()


def start(user, length, **metadata):
    encoded = ",".join(f"{key} {base64.b64encode(value.encode()).decode()}" for key, value in metadata.items())
    return user.post("uploads/", headers=TUS | {"Upload-Length": str(length), "Upload-Metadata": encoded})


def send(user, url, offset, data, content_type="application/offset+octet-stream"):
    return user.patch(url, data, content_type=content_type, headers=TUS | {"Upload-Offset": str(offset)})


@pytest.fixture
def url(trainee, case):
    return start(trainee, len(TABLE), case=case["id"], filename="moçion.csv", part="3")["Location"]


def test_chunks_join_into_the_recording_with_the_same_id(trainee, case, url, work):
    assert send(trainee, url, 0, TABLE[:1000])["Upload-Offset"] == "1000"
    assert trainee.list("recordings/") == []
    assert send(trainee, url, 1000, TABLE[1000:]).status_code == 204
    assert trainee.read(f"cases/{case['id']}/")["status"] == "processing"
    work()
    recording = trainee.read(url.replace("uploads", "recordings"))
    assert (recording["filename"], recording["part"], recording["status"]) == ("moçion.csv", 3, "ready")
    assert b"".join(trainee.get(recording["original_url"]).streaming_content) == TABLE
    assert files.names(f"cases/{case['id']}/{recording['id']}/chunks") == []
    # A client that missed the last answer learns that it is done.
    assert trainee.head(url, headers=TUS)["Upload-Offset"] == str(len(TABLE))
    assert trainee.delete(url, headers=TUS).status_code == 409


def test_wrong_chunks_change_nothing(trainee, url):
    send(trainee, url, 0, TABLE[:10])
    assert send(trainee, url, 0, TABLE[:10]).status_code == 409
    assert send(trainee, url, 10, TABLE).status_code == 413
    assert send(trainee, url, 10, TABLE[10:], "text/csv").status_code == 415
    assert send(trainee, url, "-1", TABLE[10:]).status_code == 400
    assert trainee.head(url).status_code == 412
    assert trainee.head(url, headers=TUS)["Upload-Offset"] == "10"


def test_an_upload_can_be_abandoned(trainee, url):
    assert trainee.post(url, headers=TUS | {"X-HTTP-Method-Override": "DELETE"}).status_code == 204
    assert trainee.head(url, headers=TUS).status_code == 404


def test_the_server_states_its_limit_and_refuses_beyond_it_at_once(trainee, case):
    limit = int(trainee.options("uploads/")["Tus-Max-Size"])
    assert start(trainee, limit + 1, case=case["id"], filename="a.mp4").status_code == 413
    assert start(trainee, 0, case=case["id"], filename="a.mp4").json()["detail"] == "The file is empty."
    assert list(start(trainee, 5, filename="a.mp4").json()["errors"]) == ["case"]
