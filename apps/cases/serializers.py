from typing import Any

import msgspec
from rest_framework import serializers

from apps.accounts.access import ScopedSerializer, VisibleField
from apps.accounts.models import Member, Person, ScopedQuerySet
from apps.cases.cases import MAX_TAGS, save_case
from apps.cases.editing import MAX_CASES, keeping_footage_hidden
from apps.cases.listing import STATUSES, show_case
from apps.cases.models import Case, Label, Procedure, Track
from apps.cases.procedures import MAX_LABELS, LabelPlan, TrackPlan, revision_of, save_procedure
from ml.segmentation.label_names import is_text, tidy_name


class NameField(serializers.CharField):
    """Spelt as a label file's reader would, so that names which look the same are the same."""

    def to_internal_value(self, data: Any) -> str:
        name = tidy_name(super().to_internal_value(data))
        if not is_text(name):
            raise serializers.ValidationError("This has a character that is not text.")
        return name


class LabelSerializer(ScopedSerializer[Label]):
    id = serializers.UUIDField(required=False)
    name = NameField(max_length=100)
    absorbs = serializers.ListField(
        child=serializers.UUIDField(),
        write_only=True,
        required=False,
        max_length=MAX_LABELS,
        help_text="Labels of this track to merge into this one. Leave them out of the list.",
    )

    class Meta:
        model = Label
        fields = ["id", "name", "description", "colour", "key", "absorbs"]
        extra_kwargs = {"colour": {"required": False}}


class TrackSerializer(ScopedSerializer[Track]):
    id = serializers.UUIDField(required=False)
    name = NameField(max_length=100)
    labels = serializers.ListSerializer[Label](child=LabelSerializer(), required=False, max_length=MAX_LABELS)

    class Meta:
        model = Track
        fields = ["id", "name", "kind", "labels"]


class RevisionField(serializers.CharField):
    def get_attribute(self, instance: Procedure) -> str:
        return revision_of(instance)


class ProcedureSerializer(ScopedSerializer[Procedure]):
    tracks = serializers.ListSerializer[Track](child=TrackSerializer(), required=False, max_length=20)
    # With a default, so that a form which leaves it out does not say "no patient".
    involves_patient = serializers.BooleanField(default=True)
    revision = RevisionField(
        required=False,
        help_text="Send back the one that you read, and a change made since is a 409. Removing anything needs it.",
    )

    class Meta:
        model = Procedure
        fields = ["id", "name", "involves_patient", "tracks", "revision"]

    def validate_tracks(self, tracks: Any) -> list[TrackPlan]:
        """The list replaces the old one, so it is checked in full even in a PATCH."""
        whole = TrackSerializer(data=self.initial_data.get("tracks", []), many=True)
        whole.is_valid(raise_exception=True)
        return [
            TrackPlan(**{**track, "labels": [LabelPlan(**label) for label in track.get("labels", [])]})
            for track in whole.validated_data
        ]

    def create(self, validated_data: dict[str, Any]) -> Procedure:
        return save_procedure(Procedure(organization=self.member.organization), **validated_data)

    def update(self, instance: Procedure, validated_data: dict[str, Any]) -> Procedure:
        return save_procedure(instance, **validated_data)


class TemplateLabelSerializer(serializers.Serializer[LabelPlan]):
    name = serializers.CharField()
    description = serializers.CharField()


class TemplateTrackSerializer(serializers.Serializer[TrackPlan]):
    name = serializers.CharField()
    kind = serializers.ChoiceField(Track.Kind.choices)
    labels = TemplateLabelSerializer(many=True)


class ProcedureTemplateSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    summary = serializers.CharField()
    involves_patient = serializers.BooleanField()
    tracks = TemplateTrackSerializer(many=True)


class ProcedureOptionsSerializer(serializers.Serializer[Any]):
    templates = ProcedureTemplateSerializer(many=True, help_text="Each can be posted to procedures/ as it is.")
    colours = serializers.ListField(child=serializers.CharField(), help_text="The defaults, in order.")
    keys = serializers.ListField(child=serializers.CharField(), help_text="Those that a label may have, in order.")


class ParticipantField(VisibleField):
    """Anyone the member may see, and those who already take part."""

    def scope(self, rows: ScopedQuerySet[Any], member: Member) -> ScopedQuerySet[Any]:
        case = self.root.instance
        visible = rows.visible_to(member)
        return visible | rows.filter(pk__in=case.participants.values("pk")) if case else visible


class TagsField(serializers.ListField):
    child = serializers.CharField(max_length=60)


class CaseSerializer(ScopedSerializer[Case]):
    participants = ParticipantField(
        queryset=Person.objects.all(),
        many=True,
        required=False,
        help_text="A trainee's new case defaults to them.",
    )
    tags = TagsField(required=False, max_length=MAX_TAGS)
    procedure_name = serializers.CharField(read_only=True, allow_null=True)
    room_name = serializers.CharField(read_only=True, allow_null=True)
    participant_names = serializers.ListField(child=serializers.CharField(), read_only=True)
    filename = serializers.CharField(
        read_only=True, allow_null=True, help_text="Of its first recording, for the uploader and admins."
    )
    status = serializers.ChoiceField(STATUSES, read_only=True)
    can_edit = serializers.BooleanField(read_only=True)
    can_delete = serializers.BooleanField(read_only=True)

    class Meta:
        model = Case
        fields = [
            *("id", "title", "date", "tags", "external_id", "procedure", "procedure_name", "participants"),
            *(
                "participant_names",
                "is_reference",
                "simulated",
                "duration",
                "filename",
                "status",
                "can_edit",
                "can_delete",
            ),
            *("room", "room_name", "room_duration", "created_at"),
        ]
        read_only_fields = ["simulated", "duration", "room_duration"]

    def to_representation(self, instance: Case) -> dict[str, Any]:
        shown: dict[str, Any] = msgspec.to_builtins(show_case(instance, to_staff=self.member.is_staff))
        return shown

    def validate_is_reference(self, wanted: bool) -> bool:
        if wanted and not self.member.is_staff:
            raise serializers.ValidationError("Only faculty and admins choose reference cases.")
        return wanted

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if not self.member.is_staff:
            attrs.pop("room", None)  # they are shown null, and sending that back must not clear it
        return attrs

    def create(self, validated_data: dict[str, Any]) -> Case:
        if not (self.member.is_staff or self.member.is_service or validated_data.get("participants")):
            validated_data["participants"] = [self.member.person]
        return save_case(Case(organization=self.member.organization, created_by=self.member), **validated_data)

    def update(self, instance: Case, validated_data: dict[str, Any]) -> Case:
        with keeping_footage_hidden(self.member, [instance.pk]):
            return save_case(instance, **validated_data)


class CaseEditSerializer(serializers.Serializer[Any]):
    """What is left out stays as each case has it."""

    cases = serializers.ListField(child=serializers.UUIDField(), min_length=1, max_length=MAX_CASES)
    procedure = VisibleField(queryset=Procedure.objects.all(), required=False, allow_null=True)
    participants = serializers.ListField(child=VisibleField(queryset=Person.objects.all()), required=False)
    date = serializers.DateField(required=False)
    tags = TagsField(required=False, max_length=MAX_TAGS, help_text="In place of each case's tags.")
    add_tags = TagsField(required=False, max_length=MAX_TAGS, help_text="Beside each case's tags.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        others = sorted(set(self.initial_data) - set(self.fields))
        if others or len(attrs) == 1:
            raise serializers.ValidationError("Give any of procedure, participants, date, tags and add_tags, no more.")
        return attrs


class CasesEditedSerializer(serializers.Serializer[Any]):
    edited = serializers.IntegerField()
