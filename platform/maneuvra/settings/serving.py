"""How the site is reached, and what it logs."""

from maneuvra.folders import FRONTEND
from maneuvra.settings.environment import env

SECRET_KEY = env.str("MANEUVRA_SECRET_KEY", "")  # Django refuses to sign anything with an empty key
ALLOWED_HOSTS = env.list("MANEUVRA_HOSTS", default=["127.0.0.1", "localhost"])

STATIC_URL = "/static/"
STATICFILES_DIRS = [FRONTEND] if FRONTEND.is_dir() else []
WHITENOISE_USE_FINDERS = True
WHITENOISE_IMMUTABLE_FILE_TEST = r"^/static/assets/"  # Vite puts a hash in these names

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
}
