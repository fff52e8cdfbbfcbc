from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from apps.accounts.access import ChangeableField, ScopedSerializer, VisibleField
from apps.accounts.models import Member, Person
from apps.cases.models import Case
from apps.core.fields import SecondsField
from apps.core.results import described
from apps.reviews import scoring
from apps.reviews.models import Assessment, Comment, Draft, Invitation, Rating, ReviewRequest, Rubric
from apps.reviews.requests import answer_of, status_of
from apps.reviews.rubric_serializers import RubricVersionSerializer

STATUSES = ["waiting", "rated", "declined"]
MAX_REVIEWERS = 20


def scores_field() -> serializers.DictField:
    help_text = 'By item name. Null is "not observed".'
    return serializers.DictField(child=serializers.IntegerField(allow_null=True), help_text=help_text)


class DiscussedCaseField(VisibleField):
    def scope(self, rows: Any, member: Member) -> Any:
        return rows.discussed_by(member)


class ReviewerField(VisibleField):
    def scope(self, rows: Any, member: Member) -> Any:
        return rows.reviewers_for(member)


class RatingDraftSerializer(ScopedSerializer[Draft]):
    scores = scores_field()

    class Meta:
        model = Draft
        fields = ["scores", "note"]


class RatingSerializer(ScopedSerializer[Rating]):
    assessment = ChangeableField(queryset=Assessment.objects.all())
    scores = scores_field()
    person_name = serializers.CharField(source="person.name", read_only=True)
    rubric = serializers.CharField(source="assessment.version.rubric.name", read_only=True)
    version = serializers.IntegerField(source="assessment.version.number", read_only=True)

    class Meta:
        model = Rating
        read_only_fields = ["case", "person", "rater", "source_name", "simulated", "total", "maximum", "share"]
        fields = ["id", "assessment", "person_name", "rubric", "version", "scores", "note", "created_at"]
        fields += read_only_fields
        validators: list[Any] = []


class NewAssessmentSerializer(serializers.Serializer[Any]):
    case = DiscussedCaseField(queryset=Case.objects.all())
    rubric = VisibleField(queryset=Rubric.objects.all())
    person = VisibleField(queryset=Person.objects.all(), required=False, help_text="Without it, the lone participant.")
    start = SecondsField(required=False, allow_null=True, help_text="Without a range, all of the person's time.")
    end = SecondsField(required=False, allow_null=True)


class AssessmentSubjectSerializer(ScopedSerializer[Assessment]):
    case_title = serializers.CharField(source="case.title")
    case_date = serializers.DateField(source="case.date")
    person_name = serializers.CharField(source="person.name")
    rubric_name = serializers.CharField(source="version.rubric.name")
    start = serializers.FloatField(allow_null=True)
    end = serializers.FloatField(allow_null=True)

    class Meta:
        model = Assessment
        fields = ["id", "case", "case_title", "case_date", "person", "person_name", "rubric_name", "start", "end"]


class AssessmentSerializer(AssessmentSubjectSerializer):
    version = RubricVersionSerializer()
    ratings = RatingSerializer(many=True, source="visible_ratings")
    hidden = serializers.IntegerField(help_text="How many ratings you see only after your own.")
    can_rate = serializers.BooleanField()
    draft = serializers.SerializerMethodField(help_text="Your own.")
    agreement = serializers.SerializerMethodField()

    class Meta(AssessmentSubjectSerializer.Meta):
        fields = [
            *AssessmentSubjectSerializer.Meta.fields,
            *["version", "ratings", "hidden", "can_rate", "draft", "agreement"],
        ]

    @extend_schema_field(RatingDraftSerializer(allow_null=True))
    def get_draft(self, assessment: Any) -> Any:
        return next((RatingDraftSerializer(draft).data for draft in assessment.own_drafts), None)

    @extend_schema_field(described(scoring.RaterAgreement, allow_null=True))
    def get_agreement(self, assessment: Any) -> Any:
        found = scoring.agreement(assessment.version.items, [one.scores for one in assessment.visible_ratings])
        return found and vars(found)


class RevealSerializer(serializers.Serializer[Any]):
    assessments = ChangeableField(queryset=Assessment.objects.all(), many=True, required=False)
    everything = serializers.BooleanField(default=False, help_text="All but those in your inbox or your drafts.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if bool(attrs.get("assessments")) == attrs["everything"]:
            raise serializers.ValidationError("Give either assessments or everything.")
        return attrs


class CountSerializer(serializers.Serializer[Any]):
    count = serializers.IntegerField()


class ReviewerSerializer(ScopedSerializer[Member]):
    name = serializers.CharField(source="person.name")

    class Meta:
        model = Member
        fields = ["id", "person", "name"]


class NewReviewRequestSerializer(NewAssessmentSerializer):
    reviewers = serializers.ListField(
        child=ReviewerField(queryset=Member.objects.get_queryset()),
        max_length=MAX_REVIEWERS,
        required=False,
        help_text="Ids from `reviewers/`. Without any, all faculty are asked.",
    )
    message = serializers.CharField(max_length=2000, required=False, allow_blank=True)


class InvitationSerializer(ScopedSerializer[Invitation]):
    name = serializers.CharField(source="reviewer.person.name")
    status = serializers.SerializerMethodField()

    class Meta:
        model = Invitation
        fields = ["reviewer", "name", "status"]

    @extend_schema_field(serializers.ChoiceField(STATUSES))
    def get_status(self, invitation: Invitation) -> str:
        return answer_of(invitation)


class ReviewRequestSerializer(ScopedSerializer[ReviewRequest]):
    assessment = AssessmentSubjectSerializer()
    asked_by_name = serializers.CharField(source="asked_by.person.name")
    invitations = InvitationSerializer(many=True)
    status = serializers.SerializerMethodField()
    waits_for_you = serializers.BooleanField()
    can_withdraw = serializers.BooleanField()

    class Meta:
        model = ReviewRequest
        fields = [
            *["id", "assessment", "asked_by", "asked_by_name", "message", "for_anyone", "invitations"],
            *["status", "waits_for_you", "can_withdraw", "created_at"],
        ]

    @extend_schema_field(serializers.ChoiceField(STATUSES))
    def get_status(self, request: ReviewRequest) -> str:
        return status_of(request)


class CommentSerializer(ScopedSerializer[Comment]):
    case = DiscussedCaseField(queryset=Case.objects.all())
    parent = VisibleField(queryset=Comment.objects.all(), required=False, allow_null=True)  # type: ignore[assignment]
    start = SecondsField(required=False, allow_null=True)
    end = SecondsField(required=False, allow_null=True, help_text="Without it, a moment.")
    author_name = serializers.CharField(source="author.person.name", read_only=True, allow_null=True)

    class Meta:
        model = Comment
        fields = ["id", "case", "parent", "start", "end", "text", "author", "author_name", "created_at", "edited_at"]
        read_only_fields = ["author", "edited_at"]


class CommentTextSerializer(ScopedSerializer[Comment]):
    class Meta:
        model = Comment
        fields = ["text"]
