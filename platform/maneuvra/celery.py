"""The Celery app: `celery -A maneuvra.celery worker -Q cpu`."""

import logging
import os
import sys
from typing import Any

from celery import Celery, signals
from django.conf import settings
from django.utils.module_loading import import_string

from apps.core.scratch import clear_abandoned
from maneuvra import logs
from maneuvra.required import require_identity
from ml.errors import BadInputError

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "maneuvra.settings")
os.environ.setdefault("CELERY_SKIP_CHECKS", "1")

app = Celery("maneuvra", include=["apps.jobs.tasks"])
app.config_from_object("django.conf:settings", namespace="CELERY")
app.set_default()  # for every thread of the web server


@signals.celeryd_init.connect
def check_settings(**_: Any) -> None:
    try:
        require_identity()
    except BadInputError as error:
        sys.exit(str(error))  # Celery would log any other exception, and go on


@signals.setup_logging.connect
def keep_our_log(**_: Any) -> None:
    """Celery sets up no log of its own if this signal has a receiver. What libraries print may quote a file."""
    logging.captureWarnings(True)
    app.log.redirect_stdouts_to_logger(logging.getLogger("printed"), loglevel=logging.INFO)


@signals.before_task_publish.connect
def log_sending(body: Any, **_: Any) -> None:
    """Leads from a request's id to its jobs'."""
    if logs.request_id.get():
        logging.getLogger("maneuvra.requests").info("A job was queued.", extra={"queued_job_id": body[0][0]})


@signals.worker_process_init.connect
def clear_scratch(**_: Any) -> None:
    """Of jobs that were killed, so that an idle worker keeps no copies of their recordings."""
    clear_abandoned()


@signals.task_prerun.connect
def note_job(args: list[str], **_: Any) -> None:
    logs.job_id.set(args[0])


@signals.worker_init.connect
def import_job_code(**_: Any) -> None:
    """Imports torch once, before the pool forks, so that no upload waits for it. CUDA is not touched."""
    for kind, path in settings.JOB_KINDS.items():
        if kind not in settings.LATE_JOB_KINDS:
            import_string(path)
