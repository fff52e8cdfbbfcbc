"""Sending deliveries. Each webhook has a thread of its own, so a slow one holds up no worker and no other webhook."""

import json
import logging
import random
import threading
import time
from datetime import datetime, timedelta
from http import HTTPStatus
from typing import Any
from uuid import UUID

import standardwebhooks
from django.conf import settings
from django.db import connection, transaction
from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from apps.integrations.models import AT_ONCE, Delivery, Event, Webhook
from apps.integrations.posting import Outcome, post
from apps.integrations.webhooks import signing_secrets

# The schedule that the specification suggests: ten tries in a little over three days.
WAITS = (5, 5 * 60, 30 * 60, *(hours * 3600 for hours in (2, 5, 10, 14, 20, 24)))
LOOK_UP_SECONDS = 60  # the most that a resolver is taken to need
KEPT_ATTEMPTS = 30
KEPT_FOR = timedelta(days=30)
NO_SECRET = "The site's secret key has changed, so this webhook cannot sign. Rotate its secret."

logger = logging.getLogger(__name__)

_senders: dict[UUID, threading.Thread] = {}  # only so as not to start two: the rows say who sends what


def start_senders() -> list[threading.Thread]:
    now, own = timezone.now(), Delivery.objects.filter(webhook=OuterRef("pk"))
    is_due = Q(Exists(own.filter(due_at__lte=now)), is_paused=False) | Q(Exists(own.filter(due_at=AT_ONCE)))
    for pk in [pk for pk, thread in _senders.items() if not thread.is_alive()]:
        del _senders[pk]
    for pk in set(Webhook.objects.filter(is_due).values_list("pk", flat=True)) - _senders.keys():
        _senders[pk] = threading.Thread(target=_send_due, args=[pk], daemon=True)
        _senders[pk].start()
    return list(_senders.values())


def _send_due(webhook_id: UUID) -> None:
    """Stops at a failure, so a receiver that is down gets one try a tick and not its whole backlog."""
    try:
        while (webhook := Webhook.objects.filter(pk=webhook_id).first()) and (delivery := _claim(webhook)):
            began = time.monotonic()
            outcome = _send(webhook, delivery)
            _record(webhook, delivery, outcome, time.monotonic() - began)
            if outcome.problem:
                return
    except Exception:
        logger.exception("Deliveries to webhook %s stopped, and will go on later.", webhook_id)
    finally:
        connection.close()


def _claim(webhook: Webhook) -> Delivery | None:
    """Of all who ask for a delivery, one gets it. If that one dies, it falls due again."""
    now = timezone.now()
    delivery = webhook.deliveries.filter(due_at__lte=AT_ONCE if webhook.is_paused else now).order_by("due_at").first()
    if delivery is None:
        return None
    unclaimed = Delivery.objects.filter(pk=delivery.pk, due_at=delivery.due_at)
    delivery.due_at = now + timedelta(seconds=settings.WEBHOOK_TIMEOUT + LOOK_UP_SECONDS)
    delivery.tries += 1
    return delivery if unclaimed.update(due_at=delivery.due_at, tries=delivery.tries) else None


def _send(webhook: Webhook, delivery: Delivery) -> Outcome:
    body, now = json.dumps(delivery.payload, separators=(",", ":"), sort_keys=True), timezone.now()
    signatures = [standardwebhooks.Webhook(key).sign(str(delivery.pk), now, body) for key in signing_secrets(webhook)]
    if not signatures:
        return Outcome(None, NO_SECRET)
    headers = {
        "Content-Type": "application/json",
        "User-Agent": "Maneuvra",
        "webhook-id": str(delivery.pk),
        "webhook-timestamp": str(int(now.timestamp())),
        "webhook-signature": " ".join(signatures),
    }
    return post(webhook.url, body.encode(), headers)


@transaction.atomic
def _record(webhook: Webhook, delivery: Delivery, outcome: Outcome, seconds: float) -> None:
    now = timezone.now()
    attempt = {"at": now.isoformat(), "status": outcome.status, "problem": outcome.problem, "seconds": seconds}
    due_at = _next_try(delivery, outcome, now)
    ended = Delivery.Status.FAILED if outcome.problem else Delivery.Status.DELIVERED
    same_address = Webhook.objects.filter(pk=webhook.pk, url=webhook.url)
    same_address.update(problem=outcome.problem, **_verdict(webhook, delivery, outcome, now))
    row = Delivery.objects.filter(pk=delivery.pk)
    row.update(attempts=[*delivery.attempts, attempt][-KEPT_ATTEMPTS:])
    still_ours = row.filter(due_at=delivery.due_at)  # unless an admin has asked for it again meanwhile
    still_ours.update(status=Delivery.Status.PENDING if due_at else ended, due_at=due_at)


def _next_try(delivery: Delivery, outcome: Outcome, now: datetime) -> datetime | None:
    if not outcome.problem or delivery.event == Event.TEST or delivery.tries > len(WAITS):
        return None
    wait = max(WAITS[delivery.tries - 1] * random.uniform(1, 1.1), min(outcome.retry_after, WAITS[-1]))
    return now + timedelta(seconds=wait)


def _verdict(webhook: Webhook, delivery: Delivery, outcome: Outcome, now: datetime) -> dict[str, Any]:
    """What a try says of the webhook as a whole."""
    if not outcome.problem:
        return {"succeeded_at": now}
    if outcome.status == HTTPStatus.GONE:
        return {"is_paused": True, "paused_because": "The receiver answered 410, which asks for no more."}
    if delivery.tries > len(WAITS) and (webhook.succeeded_at or webhook.created_at) <= delivery.created_at:
        return {"is_paused": True, "paused_because": "Nothing has arrived for three days."}
    return {}


def prune_log() -> None:
    for webhook in Webhook.objects.all():
        old = webhook.deliveries.filter(created_at__lt=timezone.now() - KEPT_FOR)
        old = old.filter(Q(due_at=None) | Q(webhook__is_paused=True, due_at__gt=AT_ONCE))
        if some := list(old.values_list("pk", flat=True)[:5000]):
            Delivery.objects.filter(pk__in=some).delete()
