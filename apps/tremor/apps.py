from importlib import import_module

from django.apps import AppConfig


class TremorConfig(AppConfig):
    name = "apps.tremor"

    def ready(self) -> None:
        import_module("apps.tremor.receivers")
