from importlib import import_module

from django.apps import AppConfig


class VideoConfig(AppConfig):
    name = "apps.video"

    def ready(self) -> None:
        import_module("apps.video.receivers")
