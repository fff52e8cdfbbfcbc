from importlib import import_module

from django.apps import AppConfig


class TrackingConfig(AppConfig):
    name = "apps.tracking"

    def ready(self) -> None:
        import_module("apps.tracking.receivers")
