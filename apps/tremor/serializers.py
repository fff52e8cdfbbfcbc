from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from apps.accounts.access import ScopedSerializer, VisibleField, member_of
from apps.cases.models import Case, Procedure
from apps.core.fields import NumberField, SecondsField
from apps.core.results import described
from apps.jobs.models import Status
from apps.tremor.fits import group_basis
from apps.tremor.models import CONDITION_LENGTH, SIDES, TASKS, CaseFit, GroupFit
from apps.tremor.reporting import Question
from apps.tremor.results import GeneralisedTremor
from ml.tremor.results import DEFAULT_ORDER, MAX_ORDER, Modelling

MAX_GROUP_CASES = 200
MAX_SYNTHETIC_SECONDS = 3600


class OrderField(serializers.IntegerField):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**{"min_value": 1, "max_value": MAX_ORDER, "default": DEFAULT_ORDER, **kwargs})


class InstrumentSerializer(serializers.Serializer[Any]):
    stream = serializers.CharField(required=False, max_length=100)
    side = serializers.ChoiceField(SIDES, required=False)


class SourceSerializer(InstrumentSerializer):
    person = serializers.UUIDField(required=False)
    start = SecondsField(required=False, help_text="With `end`, a range to measure in place of the whole case.")
    end = SecondsField(required=False)

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        start, end = attrs.pop("start", None), attrs.pop("end", None)
        if (start is None) != (end is None) or (start is not None and end <= start):
            raise serializers.ValidationError("A range needs a start, and an end after it.")
        asked = {name: attrs.pop(name, None) for name in ("person", "stream", "side", "task")}
        if asked["task"] and start is None:
            raise serializers.ValidationError("Here a task goes with a range. Use PATCH to correct the whole case's.")
        return attrs | {"question": Question(chosen=None if start is None else (start, end), **asked)}


class SteadinessQuerySerializer(SourceSerializer):
    task = serializers.ChoiceField(TASKS, required=False, help_text="Of the range. Without it, the motion decides.")


class ExerciseSerializer(InstrumentSerializer):
    condition = serializers.CharField(required=False, allow_blank=True, max_length=CONDITION_LENGTH)
    task = serializers.ChoiceField(
        TASKS,
        required=False,
        allow_null=True,
        help_text="Of the instruments that `stream` and `side` match. With null, their motion decides.",
    )


class TremorFitQuestionSerializer(SourceSerializer):
    case = VisibleField(queryset=Case.objects.all())
    second = VisibleField(
        queryset=Case.objects.all(),
        default=None,
        allow_null=True,
        help_text="A case of the same person to score on. Without one, the second half is used.",
    )
    order = OrderField()


class TremorGroupQuestionSerializer(serializers.Serializer[Any]):
    name = serializers.CharField(max_length=100)
    cases = serializers.ListField(child=serializers.UUIDField(), min_length=2, max_length=MAX_GROUP_CASES)
    stream = serializers.CharField(default=None, max_length=100, help_text="Needed where the cases have several.")
    order = OrderField()

    def validate_cases(self, ids: list[Any]) -> list[Case]:
        cases = list(Case.objects.visible_to(member_of(self.context["request"])).filter(pk__in=ids))
        if missing := set(ids) - {case.pk for case in cases}:
            raise serializers.ValidationError(f'There is none with the id "{min(missing)}" that you may use.')
        return cases


class TremorCandidateQuerySerializer(serializers.Serializer[Any]):
    procedure = VisibleField(queryset=Procedure.objects.all())
    stream = serializers.CharField(max_length=100)


class SynthesisSerializer(serializers.Serializer[Any]):
    seconds = NumberField(min_value=1, max_value=MAX_SYNTHETIC_SECONDS, default=60)
    seed = serializers.IntegerField(min_value=0, max_value=2**32 - 1, default=0)


@extend_schema_field(described(Modelling))
class ModellingField(serializers.JSONField):
    pass


@extend_schema_field(described(GeneralisedTremor))
class GeneralisedField(serializers.JSONField):
    pass


class JobStateSerializer(serializers.Serializer[Any]):
    """The job's state comes with the model, since a trainee sees only jobs that belong to a case."""

    status = serializers.ChoiceField(Status.choices, source="job.status", read_only=True)
    progress = serializers.FloatField(source="job.progress", read_only=True)
    error = serializers.CharField(source="job.error", read_only=True)


class TremorFitSerializer(JobStateSerializer, ScopedSerializer[CaseFit]):
    """The four predictors of one instrument's tremor. It is deleted when its recordings or operators change."""

    result = ModellingField(read_only=True, allow_null=True)

    class Meta:
        model = CaseFit
        fields = [
            *("id", "case", "person", "stream", "side", "start", "end", "second", "order"),
            *("status", "progress", "error", "result"),
        ]
        read_only_fields = fields


class TremorGroupSerializer(JobStateSerializer, ScopedSerializer[GroupFit]):
    """The average of the models of a group of cases."""

    result = GeneralisedField(read_only=True, allow_null=True)
    out_of_date = serializers.SerializerMethodField(help_text="Its cases have changed. Rerun its job to follow them.")

    class Meta:
        model = GroupFit
        fields = [
            *("id", "name", "procedure", "stream", "order", "cases", "created_at", "job"),
            *("status", "progress", "error", "out_of_date", "result"),
        ]
        read_only_fields = fields

    def get_out_of_date(self, fit: GroupFit) -> bool:
        readings = [one for case in fit.cases.all() for one in case.tremor_readings.all() if one.stream == fit.stream]
        return fit.result is not None and group_basis(readings) != fit.basis
