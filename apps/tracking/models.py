from django.db import models

from apps.accounts.models import Member
from apps.cases.models import Case
from apps.core.rows import Row


class Tracking(models.Model):
    """The tracks in a case's room, as the tracker gave them. Its files lie in the case's folder."""

    case = models.OneToOneField(Case, models.CASCADE, related_name="tracking")
    basis = models.CharField(max_length=64)  # a fingerprint of what it was made from
    tracks = models.CharField(max_length=300)
    evidence = models.CharField(max_length=300)
    cameras = models.JSONField()  # the id and the picture size of each camera in the evidence


class TrackEdit(Row):
    """A merge, a split or a name. It outlives the tracks that it was made on."""

    case = models.ForeignKey(Case, models.CASCADE, related_name="track_edits")
    number = models.PositiveIntegerField()
    author = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="+")
    made_on = models.CharField(max_length=300)  # that tracking's `tracks`
    description = models.TextField()  # in the names of that time
    anchored = models.BinaryField()  # an ml.room.edits.anchors.AnchoredEdit as JSON

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["case", "number"], name="track_edit_once")]
