"""The web application. It is WSGI because Django's ASGI handler would spool whole uploads."""

from importlib import import_module

from django.conf import settings
from django.core.wsgi import get_wsgi_application

application = get_wsgi_application()
import_module(settings.ROOT_URLCONF)  # now, rather than during the first request
