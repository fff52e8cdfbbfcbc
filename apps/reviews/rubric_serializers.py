from typing import Any

from rest_framework import serializers

from apps.accounts.access import ScopedSerializer
from apps.reviews.models import Rubric, RubricVersion
from apps.reviews.rubrics import MAX_POINTS, save_rubric

MAX_ITEMS = 50


class AnchorSerializer(serializers.Serializer[Any]):
    score = serializers.IntegerField()
    text = serializers.CharField(max_length=300)


class RubricItemSerializer(serializers.Serializer[Any]):
    name = serializers.CharField(max_length=200)
    low = serializers.IntegerField(min_value=0, max_value=100, default=1)
    high = serializers.IntegerField(min_value=1, max_value=100, default=5)
    anchors = serializers.ListField(child=AnchorSerializer(), max_length=MAX_POINTS, default=list)


class RubricVersionSerializer(ScopedSerializer[RubricVersion]):
    name = serializers.CharField(source="rubric.name")
    items = RubricItemSerializer(many=True)

    class Meta:
        model = RubricVersion
        fields = ["rubric", "name", "number", "credit", "items", "created_at"]


class RubricSerializer(ScopedSerializer[Rubric]):
    version = serializers.IntegerField(source="latest.number", read_only=True)
    credit = serializers.CharField(source="latest.credit", max_length=300, required=False, allow_blank=True)
    items = serializers.ListField(source="latest.items", child=RubricItemSerializer(), max_length=MAX_ITEMS)

    class Meta:
        model = Rubric
        fields = ["id", "name", "standard", "retired", "version", "credit", "items"]
        read_only_fields = ["standard"]

    def validate_items(self, items: list[Any]) -> Any:
        """A PATCH may leave out the list, but gives each item whole."""
        whole = RubricItemSerializer(data=items, many=True)
        whole.is_valid(raise_exception=True)
        return whole.validated_data

    def create(self, validated_data: dict[str, Any]) -> Rubric:
        return self.update(Rubric(organization=self.member.organization), validated_data)

    def update(self, instance: Rubric, validated_data: dict[str, Any]) -> Rubric:
        version = validated_data.pop("latest", {})
        return save_rubric(instance, **version, **validated_data)
