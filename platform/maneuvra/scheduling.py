"""A site's periodic work."""

import logging
import signal
import time
from collections.abc import Callable
from typing import NoReturn

from django.db import connection

from apps.core.planning import refresh_statistics
from apps.jobs.events import tick
from apps.jobs.queueing import sweep
from apps.monitoring.heartbeats import Pulse
from apps.monitoring.models import SCHEDULER
from apps.tracking.queueing import resume_detection

TICK_SECONDS = 1

logger = logging.getLogger(__name__)

_pulse = Pulse([SCHEDULER])


def send_tick() -> None:
    # The last is for weights that were put in their folder by hand.
    for chore in (_pulse.beat_if_due, sweep, refresh_statistics, resume_detection):
        try:
            chore()
        except Exception:
            logger.exception("Periodic work failed.")
    tick.send_robust(sender=None)
    if connection.errors_occurred:
        connection.close()


def repeat(work: Callable[[], None]) -> NoReturn:
    while True:
        work()
        time.sleep(TICK_SECONDS)


def stop_on_signals() -> None:
    """Each then raises KeyboardInterrupt."""
    for name in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(name, signal.default_int_handler)
