"""The web application. It is WSGI because Django's ASGI handler would spool whole uploads."""

import gc
import logging
import os
from importlib import import_module

from django.conf import settings
from django.core.wsgi import get_wsgi_application

from maneuvra.required import require_identity

require_identity()
os.environ.setdefault("DJANGO_SETTINGS_MODULE", "maneuvra.settings")
logging.captureWarnings(True)
application = get_wsgi_application()
import_module(settings.ROOT_URLCONF)  # now, rather than during the first request
gc.freeze()  # or a full collection, which stops every thread, would walk all that was imported
