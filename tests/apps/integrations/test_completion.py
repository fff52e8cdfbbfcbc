"""One event when all of a complete case's results are there."""

import time
from datetime import timedelta

import pytest
from django.utils import timezone

from apps.integrations.completion import finish_ripe
from apps.integrations.models import Completion, Delivery
from apps.jobs.models import Job
from apps.jobs.running import run_job
from tests.apps.test_tus import send, start
from tests.apps.theatre import add_camera, add_room
from tests.samples import straight_line

TABLE = straight_line()


@pytest.fixture
def path(case):
    return f"cases/{case['id']}/completion/"


@pytest.fixture
def finished(webhook, receiver, tick):
    def heard():
        tick()
        return [event["data"] for event in receiver.events if event["type"] == "case.finished"]

    return heard


def test_the_event_waits_for_every_part_and_every_follow_on_job(trainee, case, path, work, finished):
    assert trainee.post(path).status_code == 400  # it has nothing yet
    trainee.upload(case, TABLE, part=1)
    work()
    assert (finished(), trainee.read(path)["state"]) == ([], "open")
    url = start(trainee, len(TABLE), case=case["id"], filename="b.csv", part="2")["Location"]
    assert trainee.create(path)["state"] == "waiting"
    send(trainee, url, 0, TABLE[:100])
    assert finished() == []
    send(trainee, url, 100, TABLE[100:])
    kinds = set()
    while job := Job.objects.active().first():
        assert finished() == []
        run_job(job.pk)
        kinds.add(job.kind)
    assert {"store", "signals", "recognition", "metrics"} <= kinds
    said = {"case": case["id"], "outcome": "succeeded", "round": 1, "failed_jobs": [], "missing_recordings": 0}
    assert finished() == [said]

    assert trainee.create(path)["state"] == trainee.create(path, recordings=2)["state"] == "succeeded"
    trainee.create(f"jobs/{Job.objects.get(kind='metrics').pk}/rerun/")
    work()
    assert finished() == [said]

    late = trainee.upload(case, b"no table", part=3)
    assert (finished(), trainee.read(path)["state"]) == ([said], "waiting")
    work()
    assert finished() == [said, said | {"outcome": "failed", "round": 2, "failed_jobs": [late["job"]]}]
    assert trainee.read(path)["failed_jobs"] == [late["job"]]


def test_promised_parts_are_waited_for_but_not_for_ever(trainee, case, path, work, finished):
    trainee.create(path, recordings=2)
    trainee.upload(case, TABLE, part=1)
    work()
    assert finished() == []
    Completion.objects.update(parts_due_at=timezone.now() - timedelta(seconds=1))
    assert [(said["outcome"], said["missing_recordings"]) for said in finished()] == [("failed", 1)]
    trainee.upload(case, TABLE, part=2)
    work()
    assert [(said["outcome"], said["round"]) for said in finished()] == [("failed", 1), ("succeeded", 2)]


def test_late_parts_that_overlap_share_one_round_even_if_others_were_deleted(trainee, case, path, work, finished):
    sent = [trainee.upload(case, TABLE, part=part) for part in (1, 2, 3)]
    trainee.create(path)
    work()
    assert len(finished()) == 1
    for recording in sent:
        trainee.delete(f"recordings/{recording['id']}/")
    for url in [start(trainee, len(TABLE), case=case["id"], filename="a.csv", part=part)["Location"] for part in "12"]:
        assert len(finished()) == 1
        send(trainee, url, 0, TABLE)
        work()
    assert [(said["outcome"], said["round"]) for said in finished()] == [("succeeded", 1), ("succeeded", 2)]


def test_a_stray_upload_holds_nothing_up_and_a_declaration_can_be_taken_back(trainee, case, path, work, finished):
    start(trainee, len(TABLE), case=case["id"], filename="given up.csv")
    trainee.upload(case, TABLE)
    trainee.create(path, recordings=1)
    assert trainee.delete(path).status_code == 204
    work()
    assert finished() == []
    trainee.create(path, recordings=1)
    assert [(said["outcome"], said["round"]) for said in finished()] == [("succeeded", 1)]


def test_the_rooms_jobs_are_waited_for_and_only_admins_hear_of_their_failure(
    admin, trainee, case, path, work, finished
):
    trainee.upload(case, TABLE)
    work()
    filmed = admin.upload(case, b"no video", "room.mp4", camera=add_camera(admin, add_room(admin))["id"])
    trainee.create(path)
    assert finished() == []
    work()
    assert finished()[0]["failed_jobs"] == admin.read(path)["failed_jobs"] == [filmed["job"]]
    assert (trainee.read(path)["state"], trainee.read(path)["failed_jobs"]) == ("succeeded", [])


def test_workers_and_schedulers_at_once_make_exactly_one_event(trainee, case, path, webhook, work, together):
    for part in (1, 2, 3):
        trainee.upload(case, TABLE, part=part)
    trainee.create(path)

    def look_until_it_ends():
        while Completion.objects.filter(state="waiting").exists():
            finish_ripe()
            time.sleep(0.005)

    together(work, work, *[look_until_it_ends] * 3)
    event = Delivery.objects.get(event="case.finished")
    assert event.payload["data"]["outcome"] == "succeeded"
    assert max(Job.objects.values_list("finished_at", flat=True)) < event.created_at
