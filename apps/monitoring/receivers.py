"""Following a Celery worker's life."""

import logging
from contextlib import ExitStack
from typing import Any

from celery import current_app, signals
from django.db import Error, connection

from apps.monitoring.heartbeats import Pulse, expect_worker
from apps.monitoring.tallies import tallied

logger = logging.getLogger(__name__)

_run = ExitStack()  # a worker's process runs one job at a time


@signals.celeryd_init.connect
def announce_start(options: dict[str, Any], **_: Any) -> None:
    try:
        expect_worker(options["queues"] or [])
    except Error:
        logger.exception("The worker's start could not be recorded.")
    connection.close()


@signals.worker_ready.connect
def start_heartbeat(**_: Any) -> None:
    Pulse(list(current_app.amqp.queues.consume_from)).keep_beating()


@signals.task_prerun.connect
def begin_run(args: list[str], **_: Any) -> None:
    _run.enter_context(tallied(args[0]))


@signals.task_postrun.connect
def end_run(**_: Any) -> None:
    _run.close()
