"""The database and the files."""

from datetime import timedelta
from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured

from maneuvra.folders import weights_folder
from maneuvra.settings.environment import DATA_FOLDER, env

if "DATABASE_URL" in env:
    DATABASES = {"default": env.db()}
    # A server that vanishes without a word is given up within half a minute. The address's own options come first.
    _timeouts = {"connect_timeout": 5, "keepalives_idle": 15, "keepalives_interval": 5, "tcp_user_timeout": 30_000}
    DATABASES["default"]["OPTIONS"] = _timeouts | DATABASES["default"].get("OPTIONS", {})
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
# Connecting costs more than most requests do, so each thread keeps its connection, and tries it before use.
DATABASES["default"] |= {"CONN_MAX_AGE": 600, "CONN_HEALTH_CHECKS": True}


def _store() -> dict[str, object]:
    if not (url := env.str("MANEUVRA_S3_URL", "")):
        return {"BACKEND": "apps.core.stores.FolderStore"}
    address = urlsplit(url)
    bucket, _, prefix = address.path.strip("/").partition("/")
    if address.scheme not in ("http", "https") or not address.hostname or address.username or not bucket:
        raise ImproperlyConfigured("MANEUVRA_S3_URL must name a store and a bucket, as https://HOST/BUCKET.")
    keys = {name: env.str(f"MANEUVRA_S3_{name.upper()}", "") for name in ("access_key", "secret_key")}
    if not all(keys.values()):  # or boto3 would look for others, on the network too
        raise ImproperlyConfigured("MANEUVRA_S3_URL needs MANEUVRA_S3_ACCESS_KEY and MANEUVRA_S3_SECRET_KEY.")
    options = {
        "endpoint_url": f"{address.scheme}://{address.netloc}",
        "bucket_name": bucket,
        "location": prefix,
        "region_name": env.str("MANEUVRA_S3_REGION", "") or "us-east-1",
    }
    return {"BACKEND": "apps.core.buckets.BucketStore", "OPTIONS": options | keys}


STORAGES = {
    "default": _store(),
    "staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"},
}
MEDIA_ROOT = DATA_FOLDER / "files"
FILE_UPLOAD_HANDLERS = [
    "django.core.files.uploadhandler.MemoryFileUploadHandler",
    "apps.core.spooling.NamelessFileHandler",
]
WEIGHTS_DIR = weights_folder()
UPLOAD_EXPIRY = timedelta(days=7)  # after its last chunk
MAX_UPLOAD_BYTES = 100 * 1024**3
