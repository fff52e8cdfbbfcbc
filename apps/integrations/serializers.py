from datetime import datetime
from typing import Any

from django.utils import timezone
from rest_framework import serializers

from apps.accounts.access import ScopedSerializer
from apps.integrations.addresses import check_url
from apps.integrations.models import Completion, Delivery, Event, Webhook
from apps.integrations.webhooks import change_webhook
from ml.errors import BadInputError

SUBSCRIBABLE = [event.value for event in Event if event != Event.TEST]


class ChangesQuerySerializer(serializers.Serializer[Any]):
    cursor = serializers.CharField(required=False, max_length=500, help_text="From the answer before.")
    since = serializers.DateTimeField(required=False, help_text="Where to start, for one who has no cursor.")
    limit = serializers.IntegerField(min_value=1, max_value=500, default=100)


class ChangedCaseSerializer(serializers.Serializer[Any]):
    case = serializers.UUIDField()
    external_id = serializers.CharField(allow_null=True, help_text="Null if it is gone.")
    gone = serializers.BooleanField(help_text="It was deleted, or you may no longer see it.")
    changed_at = serializers.DateTimeField()


class ChangesSerializer(serializers.Serializer[Any]):
    results = ChangedCaseSerializer(many=True)
    next = serializers.URLField(allow_null=True, help_text="Null when you have caught up.")
    cursor = serializers.CharField(help_text="Keep it, and send it the next time.")


class DeclarationSerializer(serializers.Serializer[Any]):
    recordings = serializers.IntegerField(
        required=False, min_value=1, max_value=10_000, help_text="How many it has in all, with those still to come."
    )


class CompletionSerializer(serializers.Serializer[Any]):
    state = serializers.ChoiceField(Completion.State.choices)
    round = serializers.IntegerField(help_text="Each has one event. A part that comes after it starts the next.")
    declared_at = serializers.DateTimeField(allow_null=True)
    ended_at = serializers.DateTimeField(allow_null=True)
    missing_recordings = serializers.IntegerField(help_text="Those that were promised and never came.")
    failed_jobs = serializers.ListField(child=serializers.UUIDField(), help_text="Also those that were cancelled.")


class WebhookSerializer(ScopedSerializer[Webhook]):
    events = serializers.ListField(
        child=serializers.ChoiceField(SUBSCRIBABLE), min_length=1, required=False, help_text="By default, all."
    )
    waiting = serializers.IntegerField(read_only=True, help_text="Deliveries that have yet to arrive.")

    class Meta:
        model = Webhook
        read_only_fields = ["paused_because", "problem", "succeeded_at", "old_secret_until"]
        fields = ["id", "name", "url", "events", "is_paused", "waiting", "created_at", *read_only_fields]

    def validate_url(self, url: str) -> str:
        try:
            check_url(url)
        except BadInputError as error:
            raise serializers.ValidationError(str(error)) from error
        return url

    def validate_events(self, events: list[str]) -> list[str]:
        return [event for event in SUBSCRIBABLE if event in events]

    def update(self, instance: Webhook, validated_data: dict[str, Any]) -> Webhook:
        change_webhook(instance, **validated_data)
        return instance


class WebhookWithSecretSerializer(WebhookSerializer):
    secret = serializers.CharField(read_only=True, help_text="Shown only this once.")

    class Meta(WebhookSerializer.Meta):
        fields = [*WebhookSerializer.Meta.fields, "secret"]


class RotationSerializer(serializers.Serializer[Any]):
    overlap = serializers.BooleanField(default=True, help_text="The old secret also signs for 24 hours.")


class DeliveryAttemptSerializer(serializers.Serializer[Any]):
    at = serializers.DateTimeField()
    status = serializers.IntegerField(allow_null=True, help_text="Of the receiver's answer, if there was one.")
    problem = serializers.CharField(help_text="Empty if it was delivered.")
    seconds = serializers.FloatField()


class DeliverySerializer(ScopedSerializer[Delivery]):
    attempts = DeliveryAttemptSerializer(many=True, read_only=True)
    next_try_at = serializers.SerializerMethodField()

    class Meta:
        model = Delivery
        fields = ["id", "webhook", "event", "case", "payload", "status", "attempts", "next_try_at", "created_at"]
        read_only_fields = fields

    def get_next_try_at(self, delivery: Delivery) -> datetime | None:
        return max(delivery.due_at, timezone.now()) if delivery.due_at else None
