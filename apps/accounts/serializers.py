from typing import Any

from django.contrib.auth.password_validation import validate_password
from rest_framework import serializers

from apps.accounts.access import ScopedSerializer, VisibleField
from apps.accounts.members import add_member, change_member
from apps.accounts.models import Link, Member, Organization, Person, Token
from apps.accounts.signing_in import require_passwords
from apps.accounts.tokens import DEFAULT_DAYS, MAX_DAYS


def password_field(**kwargs: Any) -> serializers.CharField:
    return serializers.CharField(write_only=True, trim_whitespace=False, max_length=500, **kwargs)


class OrganizationSerializer(ScopedSerializer[Organization]):
    class Meta:
        model = Organization
        fields = ["id", "name", "simulated"]


class PersonSerializer(ScopedSerializer[Person]):
    class Meta:
        model = Person
        fields = ["id", "name", "dominant_hand"]


class MemberSerializer(ScopedSerializer[Member]):
    password = password_field(validators=[validate_password], required=False, help_text="Without it, invite them.")
    has_joined = serializers.BooleanField(read_only=True, help_text="They have a password, or have used the provider.")
    has_second_factor = serializers.BooleanField(read_only=True)
    link_expires_at = serializers.DateTimeField(
        read_only=True, allow_null=True, help_text="Of their latest unused invitation or reset."
    )
    person = VisibleField(queryset=Person.objects.all(), required=False, help_text="Without it, a new person.")

    class Meta:
        model = Member
        fields = ["id", "username", "role", "person", "is_active", "email", "password", "last_login"]
        fields += ["email_confirmed", "has_joined", "has_second_factor", "link_expires_at"]
        read_only_fields = ["last_login", "email_confirmed"]

    def validate_password(self, password: str) -> str:
        require_passwords()
        if self.instance == self.member:
            raise serializers.ValidationError("Change your own password under Account.")
        return password

    def validate_email(self, email: str) -> str:
        if self.instance == self.member and email != self.member.email:
            raise serializers.ValidationError("Change your own address under Account.")
        return email

    def validate_person(self, person: Person) -> Person:
        if Member.objects.filter(person=person).first() not in (None, self.instance):
            raise serializers.ValidationError("This person already has a login.")
        return person

    def create(self, validated_data: dict[str, Any]) -> Member:
        validated_data.pop("is_active", None)
        return add_member(organization=self.member.organization, **validated_data)

    def update(self, instance: Member, validated_data: dict[str, Any]) -> Member:
        return change_member(instance, **validated_data)


class ServiceAccountSerializer(ScopedSerializer[Member]):
    class Meta:
        model = Member
        fields = ["id", "username", "role", "is_active", "created_at"]

    def create(self, validated_data: dict[str, Any]) -> Member:
        validated_data.pop("is_active", None)
        return add_member(organization=self.member.organization, is_service=True, **validated_data)

    def update(self, instance: Member, validated_data: dict[str, Any]) -> Member:
        return change_member(instance, **validated_data)


class NewLinkSerializer(serializers.Serializer[Any]):
    by_mail = serializers.BooleanField(default=True, help_text="If the site sends mail and the address is confirmed.")
    purpose = serializers.ChoiceField(Link.Purpose.choices, read_only=True)
    url = serializers.CharField(read_only=True, allow_null=True, help_text="Shown this once; null if it is emailed.")
    expires_at = serializers.DateTimeField(read_only=True)


class TokenSerializer(serializers.ModelSerializer[Token]):
    member = VisibleField(
        queryset=Member.objects.get_queryset(), required=False, help_text="A service account. Without it, you."
    )
    days = serializers.IntegerField(min_value=1, max_value=MAX_DAYS, default=DEFAULT_DAYS, write_only=True)

    class Meta:
        model = Token
        fields = ["id", "name", "member", "read_only", "days", "created_at", "expires_at", "last_used_at"]
        read_only_fields = ["expires_at", "last_used_at"]


class NewTokenSerializer(TokenSerializer):
    secret = serializers.CharField(read_only=True, help_text="Shown this once.")

    class Meta(TokenSerializer.Meta):
        fields = [*TokenSerializer.Meta.fields, "secret"]
