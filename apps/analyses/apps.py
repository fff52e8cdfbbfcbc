from importlib import import_module

from django.apps import AppConfig


class AnalysesConfig(AppConfig):
    name = "apps.analyses"

    def ready(self) -> None:
        import_module("apps.analyses.receivers")
