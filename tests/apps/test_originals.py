"""Walks every route for a name that was planted in files' names and tags."""

import io
import zipfile
from itertools import product

import av
import numpy as np
from django.urls import reverse
from pydicom import uid

from tests.apps.test_every_route import routes, rows  # noqa: F401
from tests.samples import straight_line
from tests.videos import SECRET, drifting, wrap_in_dicom, write_video


def with_sound_and_tags(path):
    def prepare(stream):
        stream.metadata["title"] = stream.container.metadata["title"] = SECRET
        sound = stream.container.add_stream("aac", rate=8000, layout="mono")
        frame = av.AudioFrame.from_ndarray(np.zeros((1, 8000), np.float32), format="fltp", layout="mono")
        frame.sample_rate, frame.pts = 8000, 0
        stream.container.mux(sound.encode(frame))

    return write_video(path, drifting(10), prepare=prepare).read_bytes()


def all_of(response):
    """Its headers and its body, unpacked."""
    body = response.getvalue()
    if body.startswith(b"PK"):
        with zipfile.ZipFile(io.BytesIO(body)) as archive:
            body += b"".join(map(archive.read, archive.namelist()))
    return (response.serialize_headers() + body).lower()


def test_no_route_tells_others_a_files_name_or_tags(rows, admin, trainee, faculty, new_user, case, work, tmp_path):  # noqa: F811
    bare = write_video(tmp_path / "a.h264", drifting(10)).read_bytes()
    planted = {
        "mp4": with_sound_and_tags(tmp_path / "a.mp4"),
        "dcm": wrap_in_dicom(tmp_path / "a.dcm", [bare], uid.MPEG4HP41, CineRate=25).read_bytes(),
        "mov": f"{SECRET} is no video".encode(),
        "csv": straight_line(),
        "txt": b"a,b\n1,2\n",
    }
    assert all(SECRET.encode() in planted[suffix] for suffix in ("mp4", "dcm"))
    case_path = f"cases/{case['id']}/"
    trainee.delete(f"recordings/{rows['recording']}/")
    uploaded = [trainee.upload(case, content, f"{SECRET}.{suffix}") for suffix, content in planted.items()]
    for other in trainee.list("recordings/", case=case["id"]):
        if SECRET not in other["filename"]:  # a case is listed under its first file's name
            trainee.delete(f"recordings/{other['id']}/")
    work()
    faculty.change(case_path, title="", is_reference=True)
    ids = {kind: [pk] for kind, pk in rows.items()}
    ids |= {"recording": [one["id"] for one in uploaded], "job": [job["id"] for job in admin.list("jobs/")]}
    query = {"case": case["id"], "procedure": rows["procedure"], "start": 0, "end": 1, "time": 0}

    def leaks(user):
        reads = sorted({(name, kind) for name, kind, method in routes() if method == "GET"}, key=str)
        paths = {(name, reverse(name, args=[pk] if kind else [])) for name, kind in reads for pk in ids.get(kind, [0])}
        replies = ((name, all_of(user.get(path, asked))) for (name, path), asked in product(paths, ({}, query)))
        return {name for name, reply in replies if SECRET.lower().encode() in reply}

    assert leaks(trainee) >= {"case-list", "recording-list", "recording-original"}
    assert trainee.list("cases/", search=SECRET)
    for user in (faculty, new_user("peer", "trainee")):
        assert leaks(user) == set()
        assert not user.list("cases/", search=SECRET)
    for video in uploaded[:2]:
        with av.open(io.BytesIO(faculty.get(f"recordings/{video['id']}/playback/").getvalue())) as played:
            assert [stream.type for stream in played.streams] == ["video"]
