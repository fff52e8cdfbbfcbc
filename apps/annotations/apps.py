from importlib import import_module

from django.apps import AppConfig


class AnnotationsConfig(AppConfig):
    name = "apps.annotations"

    def ready(self) -> None:
        import_module("apps.annotations.receivers")
        import_module("apps.annotations.label_merging")
