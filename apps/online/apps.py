from importlib import import_module

from django.apps import AppConfig


class OnlineConfig(AppConfig):
    name = "apps.online"

    def ready(self) -> None:
        import_module("apps.online.receivers")
