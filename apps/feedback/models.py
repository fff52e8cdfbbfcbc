from django.db import models

from apps.accounts.models import Person
from apps.cases.models import Case


class Measurement(models.Model):
    """The metrics of one person's time in a case or, with no person, of all of it."""

    case = models.ForeignKey(Case, models.CASCADE, related_name="measurements")
    person = models.ForeignKey(Person, models.CASCADE, null=True, related_name="+")
    performance = models.BinaryField()  # an ml.kinematics.performance.Performance as JSON, decoded in one step
    phases = models.BinaryField()  # another, with the total time of each phase

    class Meta:
        ordering = ["id"]
