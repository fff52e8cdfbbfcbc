"""Django's and Celery's settings. docs/running.md lists the environment variables."""
# ruff: noqa: F403

from maneuvra.settings.access import *
from maneuvra.settings.api import *
from maneuvra.settings.environment import *
from maneuvra.settings.integrations import *
from maneuvra.settings.job_kinds import *
from maneuvra.settings.jobs import *
from maneuvra.settings.mail import *
from maneuvra.settings.privacy import *
from maneuvra.settings.project import *
from maneuvra.settings.serving import *
from maneuvra.settings.storage import *
