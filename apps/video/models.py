from typing import ClassVar, Self

from django.db import models
from django.db.models import Q

from apps.accounts.models import Member, ScopedQuerySet
from apps.cases.models import Case, Procedure
from apps.core.rows import Row
from apps.recordings.models import Recording


class Version(Row):
    """Safetensors weights and their card, which names no case and nobody."""

    material: ClassVar[str]  # what it learns from

    number = models.PositiveIntegerField()
    card = models.JSONField()
    simulated = models.BooleanField()
    imported = models.BooleanField(default=False)
    is_active = models.BooleanField(default=False)
    held_back = models.TextField(blank=True, default="", help_text="Why it was not activated when it arrived.")

    class Meta:
        abstract = True

    @property
    def folder(self) -> str:
        raise NotImplementedError

    @property
    def name(self) -> str:
        raise NotImplementedError

    @property
    def learnt_from(self) -> int:
        raise NotImplementedError


class DetectorQuerySet(ScopedQuerySet["Detector"]):
    def visible_to(self, member: Member) -> Self:
        return self.filter(procedure__organization=member.organization_id)

    def changeable_by(self, member: Member) -> Self:
        return self.visible_to(member) if member.is_staff else self.none()

    def fit_for(self, case: Case) -> Self:
        """A detector runs only on its own procedure, and one that learnt from simulated frames never on a real case."""
        own = self.filter(procedure=case.procedure_id) if case.procedure_id else self.none()
        return own if case.simulated else own.filter(simulated=False)


class Detector(Version):
    """For finding one procedure's tools. Its card is an ml.tools.card.DetectorCard."""

    material = "pictures"

    procedure = models.ForeignKey(Procedure, models.RESTRICT, related_name="detectors")
    videos = models.JSONField(default=dict)  # whether each was held out, by a fingerprint of its name
    by_label = models.JSONField(default=dict)  # average precision on those held out
    comparison = models.JSONField(null=True)  # a VersionComparison, made while the pictures were there

    objects = DetectorQuerySet.as_manager()

    class Meta:
        ordering = ["-created_at"]
        constraints = [
            models.UniqueConstraint(fields=["procedure", "number"], name="detector_once"),
            models.UniqueConstraint(fields=["procedure"], condition=Q(is_active=True), name="one_active_detector"),
        ]

    @property
    def folder(self) -> str:
        return f"detectors/{self.pk}"

    @property
    def name(self) -> str:
        return f"Tool detector {self.number}"

    @property
    def learnt_from(self) -> int:
        return int(self.card["training_images"])


class Scan(models.Model):
    """The file that holds what one pass over a video found. It lies in the recording's folder, and goes with it."""

    recording = models.OneToOneField(Recording, models.CASCADE, related_name="scan")
    file = models.CharField(max_length=300)
    detector = models.ForeignKey(Detector, models.RESTRICT, null=True, related_name="+")
    aspect = models.FloatField()
    blanked = models.JSONField(default=list)  # the marks that it hides


class Summary(models.Model):
    """Key frames, activity, signal loss and tool use in one stream."""

    case = models.ForeignKey(Case, models.CASCADE, related_name="summaries")
    stream = models.CharField(max_length=100)
    basis = models.CharField(max_length=64)  # a fingerprint of what it was made from
    summary = models.BinaryField()  # an ml.video.summary.VideoSummary as JSON

    class Meta:
        constraints = [models.UniqueConstraint(fields=["case", "stream"], name="summary_once")]
