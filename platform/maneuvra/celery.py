"""The Celery app: `celery -A maneuvra.celery worker -Q cpu`."""

import os
from typing import Any

from celery import Celery, signals
from django.conf import settings
from django.utils.module_loading import import_string

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "maneuvra.settings")
os.environ.setdefault("CELERY_SKIP_CHECKS", "1")

app = Celery("maneuvra", include=["apps.jobs.tasks"])
app.config_from_object("django.conf:settings", namespace="CELERY")
app.set_default()  # for every thread of the web server


@signals.worker_init.connect
def import_job_code(**_: Any) -> None:
    """Imports torch once, before the pool forks, so that no upload waits for it. CUDA is not touched."""
    for kind, path in settings.JOB_KINDS.items():
        if kind not in settings.LATE_JOB_KINDS:
            import_string(path)
