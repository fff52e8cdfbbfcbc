"""The triggers follow the migrations, and the periodic work follows the tick."""

import time
from functools import cache, lru_cache
from typing import Any

from django.apps import apps
from django.db.models.signals import post_migrate, post_save, pre_migrate
from django.dispatch import receiver

from apps.integrations import answers, completion, delivering, publishing, triggers
from apps.jobs.events import tick
from apps.recordings.models import Recording

PUBLISH_SECONDS = 0.3

_this_app = apps.get_app_config("integrations")


@receiver(pre_migrate, sender=_this_app)
def stand_aside(plan: Any = None, **_: Any) -> None:
    if plan:
        triggers.remove()


@receiver(post_migrate, sender=_this_app)
def watch(plan: Any = None, **_: Any) -> None:
    if plan is not None:  # a flush sends the signal too
        triggers.install()


@receiver(post_save, sender=Recording)
def note_late_part(instance: Recording, created: bool, **_: Any) -> None:
    if created:
        completion.note_part(instance)


@receiver(tick)
def finish_cases(**_: Any) -> None:
    completion.finish_ripe()


@receiver(tick)
def publish_changes(**_: Any) -> None:
    _ensure_triggers()
    publishing.publish(PUBLISH_SECONDS)


@receiver(tick)
def deliver(**_: Any) -> None:
    delivering.start_senders()


@receiver(tick)
def tidy(**_: Any) -> None:
    _tidy_once(int(time.time() // 60))


@cache
def _ensure_triggers() -> None:
    """In case a migration or a restore was killed before it could put them back."""
    triggers.install()


@lru_cache(maxsize=1)
def _tidy_once(minute: int) -> None:
    answers.forget_old()
    delivering.prune_log()
