"""The database and the files."""

from maneuvra.folders import weights_folder
from maneuvra.settings.environment import DATA_FOLDER, SCRATCH_FOLDER, env

if "DATABASE_URL" in env:
    DATABASES = {"default": env.db()}
else:
    DATABASES = {
        "default": {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": DATA_FOLDER / "maneuvra.sqlite3",
            # A deferred transaction that later writes fails at once when another has written; this one waits.
            "OPTIONS": {
                "transaction_mode": "IMMEDIATE",
                "timeout": 60,
                "init_command": "PRAGMA journal_mode=WAL",
            },
        }
    }

STORAGES = {
    "default": {"BACKEND": "apps.core.files.DurableStorage"},
    "staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"},
}
MEDIA_ROOT = DATA_FOLDER / "files"
FILE_UPLOAD_TEMP_DIR = SCRATCH_FOLDER
WEIGHTS_DIR = weights_folder()
MAX_UPLOAD_BYTES = 100 * 1024**3
