"""Which queues have a worker."""

import logging
import os
import threading
import time
import uuid
from collections.abc import Collection
from datetime import timedelta

from django.conf import settings
from django.db import connection
from django.utils import timezone

from apps.jobs.models import Job, Status
from apps.monitoring.models import STARTING, Heartbeat

START_TIME = timedelta(minutes=3)  # importing torch from a cold disk, on a busy machine
FORGOTTEN_AFTER = timedelta(minutes=15)
BEATS_PER_LEASE = 6

logger = logging.getLogger(__name__)


def expect_worker(queues: Collection[str]) -> None:
    """Gives a worker time to start. One that dies at each start gets that time once, not again and again."""
    now = timezone.now()
    Heartbeat.objects.filter(until__lt=now - FORGOTTEN_AFTER).delete()
    expected = [Heartbeat(process=STARTING, duty=queue, until=now + START_TIME) for queue in queues]
    Heartbeat.objects.bulk_create(expected, ignore_conflicts=True)


class Pulse:
    """This process's heartbeat."""

    def __init__(self, duties: Collection[str]) -> None:
        self._process = uuid.uuid4().hex
        self._duties = duties
        self._due = 0.0

    def beat_if_due(self) -> None:
        if time.monotonic() < self._due:
            return
        self._due = time.monotonic() + settings.JOB_LEASE_SECONDS / BEATS_PER_LEASE
        until = timezone.now() + timedelta(seconds=settings.JOB_LEASE_SECONDS)
        beats = [Heartbeat(process=self._process, duty=duty, until=until) for duty in self._duties]
        Heartbeat.objects.bulk_create(
            beats, update_conflicts=True, unique_fields=["process", "duty"], update_fields=["until"]
        )
        Heartbeat.objects.filter(process=STARTING, duty__in=self._duties).delete()
        (settings.DATA_FOLDER / "heartbeat").touch()  # for a container's health check

    def keep_beating(self) -> None:
        """In a thread of the worker's first process, which runs no job and so is never busy."""
        # A child that is forked in the middle of a beat would inherit SQLite's locks, and never get them.
        beating = threading.Lock()
        os.register_at_fork(before=beating.acquire, after_in_parent=beating.release, after_in_child=beating.release)

        def beat_forever() -> None:
            while True:
                with beating:
                    try:
                        self.beat_if_due()
                    except Exception:
                        logger.exception("The worker's heartbeat could not be recorded.")
                    connection.close()
                time.sleep(max(self._due - time.monotonic(), 0))

        threading.Thread(target=beat_forever, daemon=True).start()


def served_queues() -> set[str]:
    now = timezone.now()
    leased = Job.objects.filter(status=Status.RUNNING, due_at__gt=now).order_by().values_list("queue", flat=True)
    return {*Heartbeat.objects.filter(until__gt=now).values_list("duty", flat=True), *leased}
