"""Deliveries, to receivers on this machine."""

import threading
from datetime import timedelta
from functools import partial

import pytest
from django.db import transaction
from django.utils import timezone
from standardwebhooks import Webhook as Verifier
from standardwebhooks import WebhookVerificationError

from apps.cases.models import Case
from apps.integrations import delivering
from apps.integrations.models import Delivery, Webhook
from apps.integrations.publishing import publish
from apps.jobs.events import tick as tick_signal
from tests.apps.integrations.receiver import Receiver, answering
from tests.running_site import wait_until


def fall_due():
    Delivery.objects.exclude(due_at=None).update(due_at=timezone.now())


def test_the_library_verifies_events_that_carry_only_ids(admin, new_user, webhook, receiver, tick):
    new_user("outsider", "admin", "Elsewhere").create("cases/")
    case = admin.create("cases/", title="Private", external_id="Private")
    tick()
    with transaction.atomic():
        Case.objects.update(title="Undone")
        transaction.set_rollback(True)
    tick()
    for title in "abc":  # one event stands for those that have not left
        admin.change(f"cases/{case['id']}/", title=title)
        publish()
    tick()
    admin.delete(f"cases/{case['id']}/")
    tick()
    events = [Verifier(webhook["secret"]).verify(*request) for request in receiver.requests]
    assert [event["type"] for event in events] == ["case.created", "case.updated", "case.deleted"]
    assert all(
        set(event) == {"type", "timestamp", "data"} and event["data"] == {"case": case["id"]} for event in events
    )
    log = admin.list("deliveries/", webhook=webhook["id"])[::-1]
    assert [row["id"] for row in log] == [headers["webhook-id"] for _, headers in receiver.requests]
    assert {(row["status"], row["attempts"][0]["status"]) for row in log} == {("delivered", 204)}
    assert webhook["secret"][6:] not in str(Webhook.objects.values().get()) + str(admin.list("webhooks/"))


def test_failures_are_retried_with_back_off_and_can_be_sent_again(admin, webhook, receiver, tick):
    receiver.answer = answering(500)
    admin.create("cases/")
    for seconds in (5, 300, 1800, 7200, 18_000, 36_000, 50_400, 72_000, 86_400):  # the specification's example
        before = timezone.now()
        tick()
        wait = timedelta(seconds=seconds)
        assert before + wait <= Delivery.objects.get().due_at <= timezone.now() + wait * 1.1
        fall_due()
    tick()
    (delivery,) = admin.list("deliveries/", status="failed")
    assert (len(delivery["attempts"]), delivery["next_try_at"]) == (10, None)
    assert "three days" in admin.list("webhooks/")[0]["paused_because"]
    receiver.answer = answering(200)
    admin.create(f"deliveries/{delivery['id']}/redeliver/")
    tick()
    assert admin.read(f"deliveries/{delivery['id']}/")["status"] == "delivered"
    assert len({(body, headers["webhook-id"]) for body, headers in receiver.requests}) == 1


def test_a_receiver_can_ask_for_a_wait_or_a_stop_and_a_pause_loses_nothing(admin, webhook, receiver, tick):
    path = f"webhooks/{webhook['id']}/"
    admin.change(path, events=["case.created"])
    receiver.answer = answering(429, Retry_After="600")
    case = admin.create("cases/")
    tick()
    assert Delivery.objects.get().due_at > timezone.now() + timedelta(seconds=500)
    receiver.answer = answering(410)
    fall_due()
    tick()
    receiver.answer = answering(204)
    admin.create("cases/")
    admin.delete(f"cases/{case['id']}/")
    fall_due()
    admin.create(f"{path}test/")
    tick()
    assert [event["type"] for event in receiver.events[2:]] == ["webhook.test"]
    assert (admin.read(path)["is_paused"], admin.read(path)["waiting"]) == (True, 2)
    assert admin.change(path, is_paused=False)["paused_because"] == ""
    tick()
    assert [event["type"] for event in receiver.events[3:]] == ["case.created"] * 2
    Delivery.objects.filter(event="case.created").update(created_at=timezone.now() - timedelta(days=31))
    delivering.prune_log()
    assert [row["event"] for row in admin.list("deliveries/")] == ["webhook.test"]


def test_an_old_secret_signs_for_a_day_or_not_at_all(admin, webhook, receiver, tick, settings):
    path = f"webhooks/{webhook['id']}/"

    def verifies(secret):
        admin.create(f"{path}test/")
        tick()
        try:
            return bool(Verifier(secret).verify(*receiver.requests.pop()))
        except WebhookVerificationError:
            return False

    first, second = webhook["secret"], admin.create(f"{path}rotate/")["secret"]
    assert (verifies(first), verifies(second)) == (True, True)
    Webhook.objects.update(old_secret_until=timezone.now())
    assert (verifies(first), verifies(second)) == (False, True)
    third = admin.create(f"{path}rotate/", overlap=False)["secret"]
    assert (verifies(second), verifies(third)) == (False, True)
    settings.SECRET_KEY = "another site's"
    admin.create(f"{path}test/")
    tick()
    assert receiver.requests == []
    assert "Rotate its secret" in admin.read(path)["problem"]


def test_a_slow_receiver_holds_up_neither_the_tick_nor_another_webhook(admin, webhook, receiver):
    released = threading.Event()
    receiver.answer = lambda handler: released.wait(60) and answering(204)(handler)
    with Receiver() as quick:
        admin.create("webhooks/", url=quick.url)
        admin.create("cases/")
        tick_signal.send(None)
        wait_until(lambda: receiver.requests and Delivery.objects.filter(status="delivered").exists())
        assert Delivery.objects.get(webhook=webhook["id"]).attempts == []
        released.set()
        for sender in delivering.start_senders():
            sender.join()
    assert len(receiver.requests) == len(quick.requests) == 1


def test_senders_at_once_send_each_event_once_and_take_over_from_a_dead_one(admin, webhook, receiver, together, tick):
    for _ in range(8):
        admin.create("cases/")
    publish()
    abandoned = delivering._claim(Webhook.objects.get())
    together(*[partial(delivering._send_due, webhook["id"])] * 3)
    assert len(receiver.requests) == len({event["data"]["case"] for event in receiver.events}) == 7
    fall_due()
    tick()
    assert [headers["webhook-id"] for _, headers in receiver.requests[7:]] == [str(abandoned.pk)]


@pytest.mark.parametrize("role", ["faculty", "trainee"])
def test_webhooks_are_for_admins(request, admin, webhook, role):
    user = request.getfixturevalue(role)
    admin.create(f"webhooks/{webhook['id']}/test/")
    assert user.post("webhooks/", {"url": webhook["url"]}).status_code == 403
    assert user.list("webhooks/") == user.list("deliveries/") == []
