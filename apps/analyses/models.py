from typing import Any, Self

from django.db import models
from django.db.models import Q

from apps.accounts.models import Member, ScopedQuerySet
from apps.cases.models import Case, Track
from apps.recordings.models import Kind
from apps.video.models import Version


def model_noun(source: str, *, online: bool) -> str:
    if online:
        return "online model"
    return "video model" if source == Kind.VIDEO else "model"


class ModelVersionQuerySet(ScopedQuerySet["ModelVersion"]):
    def visible_to(self, member: Member) -> Self:
        return self.filter(track__procedure__organization=member.organization_id)

    def changeable_by(self, member: Member) -> Self:
        return self.visible_to(member) if member.is_staff else self.none()

    def labelling(self) -> Self:
        """Those that label cases. An online model is for streams alone."""
        return self.filter(is_active=True, is_online=False)

    def fit_for(self, case: Case) -> Self:
        """A model runs only on its own procedure, and one that learnt from simulated cases never on a real one."""
        active = self.labelling().filter(track__procedure=case.procedure_id)
        return active if case.simulated else active.filter(simulated=False)


class ModelVersion(Version):
    """For labelling one track. Its card is an ml.segmentation.card.Card."""

    material = "cases"

    track = models.ForeignKey(Track, models.RESTRICT, related_name="model_versions")
    source = models.CharField(max_length=20, choices=Kind, default=Kind.KINEMATICS, help_text="What it must be given.")
    is_online = models.BooleanField(default=False, help_text="It answers streams, and labels no case.")
    label_ids = models.JSONField()  # by the card's names, so that a label may be renamed or merged
    cases: "models.ManyToManyField[Case, Any]" = models.ManyToManyField(Case, related_name="+")  # that it learnt from
    is_second_choice = models.BooleanField(
        default=False, help_text="It scores clearly worse than the track's other active model, which is asked first."
    )

    objects = ModelVersionQuerySet.as_manager()

    class Meta:
        ordering = ["-created_at"]
        constraints = [
            models.UniqueConstraint(fields=["track", "number"], name="version_once"),
            models.UniqueConstraint(
                fields=["track", "source", "is_online"], condition=Q(is_active=True), name="one_active_version"
            ),
        ]

    @property
    def folder(self) -> str:
        return f"models/{self.pk}"

    @property
    def name(self) -> str:
        return f"{self.track.name} {model_noun(self.source, online=self.is_online)} {self.number}"

    @property
    def alternatives(self) -> "models.QuerySet[ModelVersion]":
        """The track's versions of which only one is active, with this one."""
        return self.track.model_versions.filter(source=self.source, is_online=self.is_online)

    @property
    def takes_kinematics(self) -> bool:
        return self.source == Kind.KINEMATICS or bool(self.card["video"]["kinematics"])

    @property
    def learnt_from(self) -> int:
        return len(self.card["training_cases"])

    @property
    def needed_labels(self) -> set[str]:
        """The ids of those that it can give."""
        return {self.label_ids[name] for name in self.card["labels"]}

    def names_now(self) -> dict[str, str]:
        """From the card's names to those that the labels have now."""
        names = {str(label.pk): label.name for label in self.track.labels.all()}
        return {old: names[label] for old, label in self.label_ids.items() if label in names}


class HeldOutCase(models.Model):
    """A version's answer on a labelled case that it had not learnt from. For staff alone, and it goes with the case."""

    model_version = models.ForeignKey(ModelVersion, models.CASCADE, related_name="held_out")
    case = models.ForeignKey(Case, models.CASCADE, related_name="+")
    duration = models.FloatField()
    truth = models.JSONField()  # each segment's start, end and label id
    truth_basis = models.CharField(max_length=64)  # a fingerprint of that
    predicted = models.JSONField()
    accuracy = models.FloatField()
    edit_score = models.FloatField()
    by_trial = models.BooleanField()  # the answer is that of the training's trial run, and not of the version itself
    refusal = models.TextField(blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["model_version", "case"], name="held_out_once")]


class Prediction(models.Model):
    """What a model made of a case. It is kept, so that a change which the model cannot see does not run it again."""

    case = models.ForeignKey(Case, models.CASCADE, related_name="predictions")
    model_version = models.ForeignKey(ModelVersion, models.CASCADE, related_name="+")
    basis = models.CharField(max_length=64)  # a fingerprint of what it was given
    segments = models.JSONField(default=list)  # under the card's names
    refusal = models.TextField(blank=True)  # why it would not label the case
