from django.db import models

SCHEDULER = "scheduler"
STARTING = "starting"


class Heartbeat(models.Model):
    """A process's promise to do one duty, which lapses unless it is renewed."""

    process = models.CharField(max_length=32, help_text=f'An id, or "{STARTING}" for a worker that has none yet.')
    duty = models.CharField(max_length=10, help_text=f'A queue, or "{SCHEDULER}".')
    until = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["process", "duty"], name="heartbeat_once")]


class Tally(models.Model):
    """The runs of one kind of job that ended in one way and took about as long, on all workers together."""

    kind = models.CharField(max_length=30)
    outcome = models.CharField(max_length=12)
    bucket = models.PositiveSmallIntegerField(help_text="An index into the histogram's bounds.")
    runs = models.BigIntegerField(default=0)
    seconds = models.FloatField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["kind", "outcome", "bucket"], name="tally_once")]
