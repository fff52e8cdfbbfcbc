"""Adding and changing webhooks, and writing down what they are to hear."""

import base64
import secrets
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import timedelta
from typing import Any
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from apps.accounts.models import Organization
from apps.integrations.models import AT_ONCE, Delivery, Event, Webhook
from apps.integrations.sealing import seal, unseal
from ml.errors import BadInputError

MAX_WEBHOOKS = 20
OVERLAP = timedelta(hours=24)


@dataclass(frozen=True)
class News:
    organization: UUID
    event: Event
    case: UUID | None
    details: dict[str, Any] = field(default_factory=dict)


def add_webhook(organization: Organization, **fields: Any) -> tuple[Webhook, str]:
    """Returns the secret too, for the only time."""
    if Webhook.objects.filter(organization=organization).count() >= MAX_WEBHOOKS:
        raise BadInputError(f"An organization may have up to {MAX_WEBHOOKS} webhooks.")
    webhook = Webhook(organization=organization, **fields)
    secret = _give_secret(webhook)
    webhook.save()
    return webhook, secret


def change_webhook(webhook: Webhook, **changes: Any) -> None:
    if changes.get("is_paused", webhook.is_paused) != webhook.is_paused:
        changes["paused_because"] = ""
    if changes.get("url", webhook.url) != webhook.url:
        changes["problem"] = ""
    Webhook.objects.filter(pk=webhook.pk).update(**changes)


@transaction.atomic
def delete_webhook(webhook: Webhook) -> None:
    Webhook.objects.select_for_update().filter(pk=webhook.pk).exists()  # waits for deliveries that are being written
    webhook.delete()


@transaction.atomic
def rotate_secret(webhook: Webhook, *, overlap: bool) -> str:
    """With `overlap` the old secret also signs for a while, so the receiver can change over at leisure."""
    webhook = Webhook.objects.select_for_update().get(pk=webhook.pk)
    webhook.sealed_old_secret = webhook.sealed_secret if overlap else ""
    webhook.old_secret_until = timezone.now() + OVERLAP if overlap else None
    secret = _give_secret(webhook)
    webhook.save()
    return secret


def _give_secret(webhook: Webhook) -> str:
    secret = secrets.token_bytes(32)
    webhook.sealed_secret = seal(secret, f"webhook {webhook.pk}")
    return "whsec_" + base64.b64encode(secret).decode()


def signing_secrets(webhook: Webhook) -> list[bytes]:
    overlaps = webhook.old_secret_until and webhook.old_secret_until > timezone.now()
    sealed = [webhook.sealed_secret, *([webhook.sealed_old_secret] if overlaps else [])]
    return [secret for each in sealed if (secret := unseal(each, f"webhook {webhook.pk}"))]


def announce(news: Sequence[News]) -> None:
    """Inside the transaction that makes it true. An update that has not left yet stands for later ones too."""
    webhooks = Webhook.objects.filter(organization__in={each.organization for each in news})
    if not (listening := list(webhooks.select_for_update(no_key=True))):
        return
    unsent = Delivery.objects.filter(case__in=[each.case for each in news], event=Event.UPDATED, tries=0)
    waiting = set(unsent.values_list("webhook", "event", "case"))
    Delivery.objects.bulk_create(
        _delivery(webhook, each)
        for each in news
        for webhook in listening
        if webhook.organization_id == each.organization
        and each.event in webhook.events
        and (webhook.pk, each.event, each.case) not in waiting
    )


def _delivery(webhook: Webhook, news: News) -> Delivery:
    now = timezone.now()
    data = ({"case": str(news.case)} if news.case else {}) | news.details
    payload = {"type": news.event, "timestamp": now.isoformat(), "data": data}
    return Delivery(webhook=webhook, event=news.event, case=news.case, payload=payload, due_at=now)


def send_test(webhook: Webhook) -> Delivery:
    delivery = _delivery(webhook, News(webhook.organization_id, Event.TEST, None, {"webhook": str(webhook.pk)}))
    delivery.due_at = AT_ONCE
    delivery.save()
    return delivery


def redeliver(delivery: Delivery) -> None:
    """With the same id and body, and a full set of retries."""
    Delivery.objects.filter(pk=delivery.pk).update(status=Delivery.Status.PENDING, due_at=AT_ONCE, tries=0)
