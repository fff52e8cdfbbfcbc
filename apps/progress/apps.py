from importlib import import_module

from django.apps import AppConfig


class ProgressConfig(AppConfig):
    name = "apps.progress"

    def ready(self) -> None:
        import_module("apps.progress.receivers")
