from importlib import import_module

from django.apps import AppConfig
from django.db.models.signals import post_migrate

from apps.audit.guard import guard_entries


class AuditConfig(AppConfig):
    name = "apps.audit"

    def ready(self) -> None:
        post_migrate.connect(guard_entries, sender=self)
        import_module("apps.audit.receivers")
