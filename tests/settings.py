"""The real settings on a throwaway data folder. DATABASE_URL, REDIS_URL and MANEUVRA_S3_URL are honoured."""

import atexit
import shutil
import tempfile
from pathlib import Path

from maneuvra.folders import use_data_folder

_data = Path(tempfile.mkdtemp(prefix="maneuvra-tests-"))
atexit.register(shutil.rmtree, _data, ignore_errors=True)
use_data_folder(_data)

from maneuvra.settings import *  # noqa: E402, F403
from maneuvra.settings import DATABASES, STORAGES  # noqa: E402

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]  # the real one is slow on purpose
AUDIT_DELAY = None  # a timer would write during another test; reading the log writes what has gathered
if "sqlite" in DATABASES["default"]["ENGINE"]:
    DATABASES["default"]["TEST"] = {"NAME": _data / "test.sqlite3"}  # in a file, so that threads share it
if bucket := STORAGES["default"].get("OPTIONS"):
    bucket["location"] = _data.name  # each process of tests has a store of its own
