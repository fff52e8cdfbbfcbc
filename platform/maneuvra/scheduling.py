"""A site's periodic work."""

import logging

from django.db import connection

from apps.jobs.events import tick
from apps.jobs.queueing import sweep
from apps.tracking.queueing import resume_detection

TICK_SECONDS = 1

logger = logging.getLogger(__name__)


def send_tick() -> None:
    try:
        sweep()
        resume_detection()  # for weights that were put in their folder by hand
    except Exception:
        logger.exception("The sweep for lost jobs failed.")
    tick.send_robust(sender=None)
    if connection.errors_occurred:
        connection.close()
