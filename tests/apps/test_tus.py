"""The protocol's corners. tests/site/test_uploads.py uses real clients."""

import base64
import hashlib
import io

import pytest

from apps.core import files
from apps.jobs.models import Job
from apps.recordings.models import Recording, Upload
from apps.recordings.uploads import append_chunk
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


def test_a_file_sent_in_one_request_needs_no_joining(trainee, case):
    content = bytes(range(256)) * 20_000
    send(trainee, start(trainee, len(content), case=case["id"], filename="a.mp4")["Location"], 0, content)
    assert trainee.list("recordings/")[0]["sha256"] == hashlib.sha256(content).hexdigest()
    assert Job.objects.get().kind == "playback"


def test_such_a_request_that_breaks_off_is_the_first_chunk(trainee, url, work):
    append_chunk(Upload.objects.get(), io.BytesIO(TABLE[:500]), offset=0, length=len(TABLE))
    send(trainee, url, 500, TABLE[500:])
    work(kind="store")
    recording = Recording.objects.get()
    assert (recording.sha256, files.names(recording.folder)) == (
        hashlib.sha256(TABLE).hexdigest(),
        [recording.original],
    )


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
