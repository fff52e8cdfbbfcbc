from importlib import import_module

from django.apps import AppConfig
from django.db.models.signals import post_migrate


class CasesConfig(AppConfig):
    name = "apps.cases"

    def ready(self) -> None:
        import_module("apps.core.planning")
        post_migrate.connect(import_module("apps.cases.search_index").install, sender=self)
