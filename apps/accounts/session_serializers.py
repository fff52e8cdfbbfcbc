"""What is sent while signing in, and about one's own login."""

from typing import Any

from django.conf import settings
from django.contrib.auth.password_validation import validate_password
from rest_framework import serializers

from apps.accounts.access import ScopedSerializer
from apps.accounts.models import Link, Member
from apps.accounts.serializers import OrganizationSerializer, PersonSerializer, password_field
from apps.accounts.signing_in import Step


class SessionSerializer(ScopedSerializer[Member]):
    person = PersonSerializer()
    organization = OrganizationSerializer()
    uses_password = serializers.BooleanField()
    sends_mail = serializers.SerializerMethodField(help_text="Whether this site is set up to.")
    idle_seconds = serializers.SerializerMethodField(help_text="After this long without activity, a session ends.")

    class Meta:
        model = Member
        fields = ["id", "username", "role", "is_service", "email", "email_confirmed", "uses_password"]
        fields += ["person", "organization", "sends_mail", "idle_seconds"]

    def get_sends_mail(self, member: Member) -> bool:
        return bool(settings.SENDS_MAIL)

    def get_idle_seconds(self, member: Member) -> int:
        return int(settings.SESSION_COOKIE_AGE)


class NextStepSerializer(serializers.Serializer[Any]):
    step = serializers.ChoiceField(
        [step.value for step in Step], allow_null=True, help_text="Give a code, or set a second factor up."
    )


class WaysInSerializer(NextStepSerializer):
    passwords = serializers.BooleanField()
    provider = serializers.CharField(allow_null=True, help_text="The OpenID Connect provider's name.")
    sends_mail = serializers.BooleanField()
    refusal = serializers.CharField(allow_null=True, help_text="Why the last visit to the provider let nobody in.")


class SignInSerializer(serializers.Serializer[Any]):
    username = serializers.CharField(max_length=150)
    password = password_field()


class CodeSerializer(serializers.Serializer[Any]):
    code = serializers.CharField(max_length=40)


class ResetSerializer(serializers.Serializer[Any]):
    name = serializers.CharField(max_length=254, help_text="A user name or an email address.")


class LinkSerializer(serializers.Serializer[Any]):
    secret = serializers.CharField(max_length=200, write_only=True, help_text="What follows the link's #.")
    purpose = serializers.ChoiceField(Link.Purpose.choices, read_only=True)
    username = serializers.CharField(source="member.username", read_only=True)
    organization = serializers.CharField(source="member.organization.name", read_only=True)


class NewPasswordSerializer(serializers.Serializer[Any]):
    secret = serializers.CharField(max_length=200)
    password = password_field(validators=[validate_password])


class ProviderSerializer(serializers.Serializer[Any]):
    next = serializers.CharField(max_length=2000, default="/", write_only=True, help_text="The path to come back to.")
    secret = serializers.CharField(max_length=200, required=False, write_only=True, help_text="Of an invitation.")
    url = serializers.CharField(read_only=True)


class OwnPasswordSerializer(serializers.Serializer[Any]):
    current = password_field(default="", allow_blank=True, help_text="Your password, if you have one.")


class EmailSerializer(OwnPasswordSerializer):
    email = serializers.EmailField(max_length=254, allow_blank=True)


class PasswordChangeSerializer(serializers.Serializer[Any]):
    current = password_field()
    new = password_field(validators=[validate_password])


class SecondFactorSerializer(serializers.Serializer[Any]):
    is_on = serializers.BooleanField()
    is_required = serializers.BooleanField()
    recovery_codes_left = serializers.IntegerField()


class EnrolmentSerializer(serializers.Serializer[Any]):
    secret = serializers.CharField()
    picture = serializers.CharField(help_text="Its QR code, as a data: URL.")


class RecoveryCodesSerializer(serializers.Serializer[Any]):
    recovery_codes = serializers.ListField(child=serializers.CharField(), help_text="Shown this once.")
