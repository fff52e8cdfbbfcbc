from typing import Any

from rest_framework import serializers

from apps.annotations.serializers import OperatorRangeSerializer
from apps.cases.serializers import CaseSerializer
from apps.core.results import described
from apps.exports.gathering import ExportedTimeline, ExportedTool, ExportedTremor
from apps.feedback.advising import Feedback
from apps.recordings.serializers import RecordingSerializer
from apps.reviews.serializers import CommentSerializer, RatingSerializer
from ml.room.figures.summing import RoomFigures


class CaseExportSerializer(serializers.Serializer[Any]):
    case = CaseSerializer()
    recordings = RecordingSerializer(many=True)
    timelines = described(ExportedTimeline, many=True)
    operators = OperatorRangeSerializer(many=True)
    feedback = described(Feedback)
    feedback_status = serializers.ChoiceField(["preliminary", "final"], help_text="Final once all timelines are.")
    tools = described(ExportedTool, many=True)
    tremor = described(ExportedTremor, many=True)
    ratings = RatingSerializer(many=True)
    comments = CommentSerializer(many=True)
    room = described(RoomFigures, allow_null=True)


class FhirQuerySerializer(serializers.Serializer[Any]):
    patient = serializers.RegexField(
        r"^[A-Za-z0-9.-]{1,64}$",
        required=False,
        help_text="The id of the Patient on your FHIR server. It is not stored.",
        error_messages={"invalid": "Give the Patient's id alone: up to 64 letters, digits, hyphens and dots."},
    )
