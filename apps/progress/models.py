from django.db import models

from apps.feedback.models import Measurement


class Means(models.Model):
    """A measurement's means for each label. It is small whatever the case's length, and goes with its measurement."""

    measurement = models.OneToOneField(Measurement, models.CASCADE, primary_key=True, related_name="means")
    instruments = models.PositiveSmallIntegerField()
    by_label = models.BinaryField()  # apps.progress.means.ByLabel as JSON
