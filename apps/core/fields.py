"""Serializer fields that several apps use."""

import math
from typing import Any

from rest_framework import serializers

MAX_SECONDS = 7 * 24 * 3600


class NumberField(serializers.FloatField):
    """Refuses NaN, which passes every limit."""

    def to_internal_value(self, data: Any) -> float:
        number = super().to_internal_value(data)
        if math.isnan(number):
            self.fail("invalid")
        return number


class SecondsField(NumberField):
    """A time on a case's clock."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**{"min_value": 0, "max_value": MAX_SECONDS, **kwargs})


class RoomSecondsField(SecondsField):
    """A room's cameras may start before the case's clock does."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**{"min_value": -MAX_SECONDS, **kwargs})


class MinutesField(SecondsField):
    """A time budget for training."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**{"min_value": 0.01, "max_value": 600, "help_text": "A time budget.", **kwargs})
