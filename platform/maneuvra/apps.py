from importlib import import_module

from django.apps import AppConfig


class ManeuvraConfig(AppConfig):
    name = "maneuvra"

    def ready(self) -> None:
        import_module("maneuvra.celery")  # every process that may queue a job needs the broker's address
        import_module("maneuvra.link_mail")
