"""From labelled cases to an online model, and from a stream's chunks to its labels."""

import io
import json
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import msgspec
import numpy as np
import pytest
from django.db import connection
from django.utils import timezone

from apps.analyses.models import ModelVersion
from apps.core.files import local_path
from apps.core.scratch import workspace
from apps.jobs.events import tick
from apps.online import streams
from apps.online.models import OnlineStream
from ml.kinematics.reading import read_motion
from ml.kinematics.recognition import load_model, recognize
from tests.apps.taught import add_labelled_case, shorten_training
from tests.chunks import assert_same_timeline, chunks_of, timeline_of


def test_a_site_trains_an_online_model_beside_its_offline_one_and_streams_to_it(
    admin, trainee, procedure, case, tmp_path, work, monkeypatch, django_assert_max_num_queries
):
    shorten_training(monkeypatch)
    track = procedure["tracks"][0]["id"]
    _, path = add_labelled_case(admin, procedure, tmp_path)
    trainee.upload(case, path.read_bytes())
    work()
    assert "no active online model" in trainee.post("online-streams/", {"track": track}).json()["detail"]
    assert admin.post("models/train/", {"track": track, "online": True, "source": "video"}).status_code == 400
    for online in (False, True):
        admin.create("models/train/", track=track, online=online)
        work()
    trained, offline = admin.list("models/", is_active=True)
    assert (trained["is_online"], trained["card"]["online"], offline["is_online"]) == (True, True, False)

    archive = io.BytesIO(admin.get(f"models/{trained['id']}/export/").getvalue())
    admin.post("models/import/", {"track": track, "file": archive}, format="multipart")
    work()
    imported, still = admin.list("models/", is_active=True)
    assert (imported["imported"], imported["is_online"], still) == (True, True, offline)
    assert trainee.list("timelines/", case=case["id"], is_current=True)[0]["model_version"] == offline["id"]

    stream = trainee.create("online-streams/", track=track)
    address = f"online-streams/{stream['id']}/"
    table = np.loadtxt(path, delimiter=",", skiprows=1)
    chunks = list(chunks_of(table, range(0, len(table), 200)))
    answers = [trainee.create(f"{address}chunks/", **chunk) for chunk in chunks[:2]]

    again = trainee.create(f"{address}chunks/", **chunks[1])
    assert again == answers[1] == trainee.read(address)["answer"]
    for chunk in (chunks[0], chunks[3], chunks[2] | {"number": 1}):
        refusal = trainee.post(f"{address}chunks/", chunk)
        assert (refusal.status_code, "waits for chunk 2" in refusal.json()["detail"]) == (409, True)
    left = chunks[2]["left"]
    for change, cause in [
        ({"left": None}, "needs left position"),
        ({"left": left | {"grip": [1]}}, "but 1 of left grip"),
        ({"left": left | {"position": [[1, 2]] * 200}}, "3 numbers"),
        ({"left": left | {"grip": [1e300] * 200}}, "too large"),
        ({"time": chunks[0]["time"]}, "goes back"),
        ({"time": [float("nan")] * 200}, "not a chunk"),
        ({"time": []}, "from 1 to"),
    ]:
        refusal = trainee.post(f"{address}chunks/", json.dumps(chunks[2] | change), content_type="application/json")
        assert (refusal.status_code, cause in refusal.json()["detail"]) == (400, True), refusal.json()

    def race(row):
        try:
            return streams.add_chunk(row, msgspec.convert(chunks[2], streams.Chunk))
        finally:
            connection.close()

    with ThreadPoolExecutor(2) as pool:
        first, second = pool.map(race, [OnlineStream.objects.get() for _ in range(2)])
    assert first == second
    answers.append(first)
    streams._load.cache_clear()  # as in another process
    for chunk in chunks[3:]:
        with django_assert_max_num_queries(8):
            answers.append(trainee.create(f"{address}chunks/", **chunk))
    with workspace():
        whole = recognize(load_model(local_path(f"models/{imported['id']}")), read_motion(path))
    assert len(whole) > 3
    assert_same_timeline(timeline_of(answers), msgspec.to_builtins(whole))
    assert answers[-1]["time"] == pytest.approx(table[-1, 0])

    assert admin.get(address).status_code == 404
    ModelVersion.objects.update(simulated=True)
    assert "simulated" in trainee.post("online-streams/", {"track": track}).json()["detail"]
    kept = trainee.create("online-streams/", track=track, simulated=True)
    OnlineStream.objects.filter(pk=stream["id"]).update(expires_at=timezone.now() - timedelta(seconds=1))
    assert trainee.post(f"{address}chunks/", chunks[-1]).status_code == 404
    tick.send(None)
    assert str(OnlineStream.objects.get().pk) == kept["id"]
