"""A folder and a real S3 store behave alike, and a request takes from a bucket only what it needs."""

import subprocess
import sys

import numpy as np
import pytest
from django.core.files.base import ContentFile

from apps.core import files
from apps.core.buckets import PART_BYTES, BucketStore
from apps.core.pretrained import has_weights, weights_path
from apps.core.scratch import clear_abandoned, workspace
from apps.recordings.models import Recording, Upload
from apps.recordings.uploads import append_chunk
from apps.video.models import Scan
from tests.apps.test_tus import start
from tests.services import SeaweedFS

NOISE = np.random.default_rng(0).bytes(PART_BYTES + 1000)


@pytest.fixture(scope="module")
def server():
    if not SeaweedFS.find():
        pytest.skip("needs SeaweedFS's weed on PATH")
    with SeaweedFS() as running:
        yield running


@pytest.fixture
def bucket(server, settings, tmp_path):
    keys = {"access_key": server.access_key, "secret_key": server.secret, "region_name": "us-east-1"}
    options = {"endpoint_url": server.url, "bucket_name": server.bucket, "location": tmp_path.name, **keys}
    settings.STORAGES = settings.STORAGES | {
        "default": {"BACKEND": "apps.core.buckets.BucketStore", "OPTIONS": options}
    }
    return server


@pytest.fixture
def folder(settings, tmp_path):
    settings.STORAGES = settings.STORAGES | {"default": {"BACKEND": "apps.core.stores.FolderStore"}}
    settings.MEDIA_ROOT = tmp_path


@pytest.mark.parametrize("kind", ["folder", "bucket"])
def test_what_is_stored_is_read_listed_and_removed(request, kind):
    request.getfixturevalue(kind)
    stored = {"a/b/large": NOISE, "a/b/empty": b"", "a/bc": b"beside"}
    for name, content in stored.items():
        files.store.save(name, files.Stream([content[:7], b"", content[7:]]))
    assert {entry.name: entry.size for entry in files.store.walk("a")} == {n: len(c) for n, c in stored.items()}
    with files.open_file("a/b/large") as file:
        for place, length in np.random.default_rng(1).integers(0, [len(NOISE), 200_000], (10, 2)).tolist():
            file.seek(place)
            assert file.read(length) == NOISE[place : place + length]
        assert (file.seek(-5, 2), file.read(), file.read(9)) == (len(NOISE) - 5, NOISE[-5:], b"")
    with workspace():
        assert {path.name: path.read_bytes() for path in files.local_path("a/b").iterdir()} == {
            "large": NOISE,
            "empty": b"",
        }
        assert not files.local_path("a/missing").exists()
    files.delete_on_commit("a/b")
    assert files.names("") == ["a/bc"]
    with pytest.raises(FileNotFoundError):
        list(files.store.blocks("a/b/large"))


def test_requests_fetch_a_small_part_of_large_files(bucket, trainee, case, footage, work, monkeypatch, settings):
    recording = trainee.upload(case, footage, "a.mp4")
    work()
    assert not list(settings.SCRATCH_FOLDER.glob("work-*"))
    files.store.save(Recording.objects.get().derived, ContentFile(NOISE))
    scan = Scan.objects.get().file
    asked, get = [], BucketStore._get
    monkeypatch.setattr(BucketStore, "_get", lambda *what: asked.append(what[1:]) or get(*what))
    playback = trainee.read(f"recordings/{recording['id']}/")["playback_url"]
    assert trainee.get(playback, headers={"Range": "bytes=9000000-9000099"}).getvalue() == NOISE[9_000_000:9_000_100]
    assert [(start, stop) for _, start, stop in asked] == [(9_000_000, 9_000_100)]
    asked.clear()
    assert trainee.get(f"cases/{case['id']}/video/picture/", {"time": 2}).content.startswith(b"\xff\xd8")
    assert [(name, stop - start) for name, start, stop in asked[-1:]] == [(scan, 64 * 1024)]
    with pytest.raises(RuntimeError, match="only in a workspace"):
        files.local_path(scan)


def test_the_parts_that_a_killed_writer_sent_go_with_their_folder(bucket, tmp_path):
    where = {"Bucket": bucket.bucket, "Key": f"{tmp_path.name}/cases/1/original"}
    begun = bucket.client.create_multipart_upload(**where)["UploadId"]
    bucket.client.upload_part(**where, UploadId=begun, PartNumber=1, Body=b"footage")
    assert bucket.client.list_multipart_uploads(Bucket=bucket.bucket)["Uploads"]
    files.delete_on_commit("cases/1")
    assert not bucket.client.list_multipart_uploads(Bucket=bucket.bucket).get("Uploads")


def test_weights_put_on_one_machine_reach_another(bucket, settings, tmp_path):
    settings.WEIGHTS_DIR = tmp_path
    (tmp_path / "yolo11n-pose.pt").write_bytes(b"PK\x03\x04 pose")
    assert (has_weights("pose"), has_weights("tools")) == (True, False)
    settings.WEIGHTS_DIR = tmp_path / "another machine"
    with workspace():
        assert (weights_path("pose").read_bytes(), weights_path("tools")) == (b"PK\x03\x04 pose", None)


def test_a_killed_workers_scratch_goes_and_a_living_ones_stays(settings):
    code = (
        "import os, pathlib, sys; from django.conf import settings; from apps.core.scratch import workspace\n"
        "settings.configure(SCRATCH_FOLDER=pathlib.Path(sys.argv[1]))\n"
        "with workspace() as folder: print(folder, flush=True); os._exit(9)"
    )
    with workspace() as living:
        subprocess.run([sys.executable, "-c", code, settings.SCRATCH_FOLDER], capture_output=True)
        assert len(list(settings.SCRATCH_FOLDER.glob("work-*"))) == 2
        clear_abandoned()
        assert list(settings.SCRATCH_FOLDER.glob("work-*")) == [living.parent]


def test_a_store_that_is_down_says_so_and_nothing_is_acknowledged(bucket, trainee, case):
    """The last test, since the store stays down."""
    start(trainee, 100, case=case["id"], filename="a.mp4")
    files.check_store()
    bucket.stop()
    for use in (
        files.check_store,
        lambda: files.open_file("a").read(1),
        lambda: append_chunk(Upload.objects.get(), ContentFile(bytes(100)), offset=0, length=100),
    ):
        with pytest.raises(files.StorageUnavailableError):
            use()
    assert (Upload.objects.get().received, Recording.objects.count()) == (0, 0)
