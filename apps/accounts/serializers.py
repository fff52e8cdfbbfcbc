from typing import Any

from django.conf import settings
from django.contrib.auth.password_validation import validate_password
from rest_framework import serializers

from apps.accounts.access import ScopedSerializer, VisibleField
from apps.accounts.members import add_member, change_member
from apps.accounts.models import Member, Organization, Person, Token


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
    password = password_field(validators=[validate_password])
    person = VisibleField(queryset=Person.objects.all(), required=False, help_text="Without it, a new person.")

    class Meta:
        model = Member
        fields = ["id", "username", "role", "person", "is_active", "email", "password"]

    def validate_person(self, person: Person) -> Person:
        if Member.objects.filter(person=person).first() not in (None, self.instance):
            raise serializers.ValidationError("This person already has a login.")
        return person

    def create(self, validated_data: dict[str, Any]) -> Member:
        validated_data.pop("is_active", None)
        return add_member(organization=self.member.organization, **validated_data)

    def update(self, instance: Member, validated_data: dict[str, Any]) -> Member:
        return change_member(instance, **validated_data)


class SessionSerializer(ScopedSerializer[Member]):
    person = PersonSerializer()
    organization = OrganizationSerializer()
    sends_mail = serializers.SerializerMethodField(help_text="Whether this site is set up to.")

    class Meta:
        model = Member
        fields = ["id", "username", "role", "email", "person", "organization", "sends_mail"]

    def get_sends_mail(self, member: Member) -> bool:
        return bool(settings.SENDS_MAIL)


class EmailSerializer(serializers.Serializer[Any]):
    email = serializers.EmailField(max_length=254, allow_blank=True)


class SignInSerializer(serializers.Serializer[Any]):
    username = serializers.CharField(max_length=150)
    password = password_field()


class PasswordChangeSerializer(serializers.Serializer[Any]):
    current = password_field()
    new = password_field(validators=[validate_password])


class TokenSerializer(ScopedSerializer[Token]):
    class Meta:
        model = Token
        fields = ["id", "name", "created_at"]


class NewTokenSerializer(TokenSerializer):
    secret = serializers.CharField(read_only=True, help_text="Shown this once.")

    class Meta(TokenSerializer.Meta):
        fields = [*TokenSerializer.Meta.fields, "secret"]
