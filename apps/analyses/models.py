from typing import Self

from django.db import models
from django.db.models import Q

from apps.accounts.models import Member, ScopedQuerySet
from apps.cases.models import Case, Track
from apps.core.rows import Row
from apps.recordings.models import Kind


class ModelVersionQuerySet(ScopedQuerySet["ModelVersion"]):
    def visible_to(self, member: Member) -> Self:
        return self.filter(track__procedure__organization=member.organization_id)

    def fit_for(self, case: Case) -> Self:
        """A model runs only on its own procedure, and one that learnt from simulated cases never on a real one."""
        active = self.filter(track__procedure=case.procedure_id, is_active=True)
        return active if case.simulated else active.filter(simulated=False)


class ModelVersion(Row):
    """Safetensors weights and their card, for one track."""

    track = models.ForeignKey(Track, models.RESTRICT, related_name="model_versions")
    source = models.CharField(max_length=20, choices=Kind, default=Kind.KINEMATICS, help_text="What it must be given.")
    number = models.PositiveIntegerField()
    card = models.JSONField()  # an ml.segmentation.card.Card
    label_ids = models.JSONField()  # by the card's names, so that a label may be renamed
    simulated = models.BooleanField()
    is_active = models.BooleanField(default=False)

    objects = ModelVersionQuerySet.as_manager()

    class Meta:
        ordering = ["-created_at"]
        constraints = [
            models.UniqueConstraint(fields=["track", "number"], name="version_once"),
            models.UniqueConstraint(fields=["track", "source"], condition=Q(is_active=True), name="one_active_version"),
        ]

    @property
    def folder(self) -> str:
        return f"models/{self.pk}"

    @property
    def name(self) -> str:
        return f"{self.track.name} {'video model' if self.source == Kind.VIDEO else 'model'} {self.number}"

    @property
    def takes_kinematics(self) -> bool:
        return self.source == Kind.KINEMATICS or bool(self.card["video"]["kinematics"])


class Prediction(models.Model):
    """What a model made of a case. It is kept, so that a change which the model cannot see does not run it again."""

    case = models.ForeignKey(Case, models.CASCADE, related_name="predictions")
    model_version = models.ForeignKey(ModelVersion, models.CASCADE, related_name="+")
    basis = models.CharField(max_length=64)  # a fingerprint of what it was given
    segments = models.JSONField(default=list)  # under the card's names
    refusal = models.TextField(blank=True)  # why it would not label the case
