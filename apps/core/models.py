from django.db import models


class Deletion(models.Model):
    """A stored file or folder that is to go. It is a row so that it survives a crash and a store that is down."""

    class State(models.TextChoices):
        RESERVED = "reserved"  # being written: it goes unless a transaction confirms it
        KEPT = "kept"  # confirmed, which a backup that is under way needs to know
        DOOMED = "doomed"

    name = models.CharField(max_length=300)
    state = models.CharField(max_length=10, choices=State)
    due_at = models.DateTimeField()
    written_until = models.DateTimeField(null=True)  # of a reserved file: when its writer has surely stopped

    class Meta:
        indexes = [models.Index(fields=["state", "due_at"], name="deletion_turn")]


class DeletionPause(models.Model):
    """While one lasts, nothing leaves the store."""

    until = models.DateTimeField()
