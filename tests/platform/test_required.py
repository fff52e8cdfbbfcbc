import os
import subprocess
import sys

import pytest

from maneuvra.required import public_address, require_shared_site
from ml.errors import BadInputError

COMPLETE = {
    "MANEUVRA_SECRET_KEY": "0123456789" * 5,
    "MANEUVRA_URL": "https://maneuvra.example.org",
    "DATABASE_URL": "postgres://unused",
    "REDIS_URL": "redis://unused",
    "MANEUVRA_S3_URL": "http://unused/bucket",
}


@pytest.mark.parametrize(
    ("name", "value"),
    [*((name, "") for name in COMPLETE), ("MANEUVRA_SECRET_KEY", "secret"), ("MANEUVRA_URL", "http://example.org")],
)
def test_a_hospitals_process_names_the_variable_that_it_lacks(monkeypatch, name, value):
    for variable, right in COMPLETE.items():
        monkeypatch.setenv(variable, right)
    require_shared_site()
    monkeypatch.setenv(name, value)
    with pytest.raises(BadInputError, match=f"Set {name}"):
        require_shared_site()


@pytest.mark.parametrize(
    ("command", "given", "lacking"),
    [
        ("maneuvra web", "MANEUVRA_URL", "MANEUVRA_SECRET_KEY"),
        ("maneuvra worker cpu", "MANEUVRA_SECRET_KEY", "MANEUVRA_URL"),
        ("maneuvra scheduler", "MANEUVRA_URL", "MANEUVRA_SECRET_KEY"),
        ("maneuvra migrate", "MANEUVRA_SECRET_KEY", "MANEUVRA_URL"),
        ("maneuvra.wsgi", "MANEUVRA_SECRET_KEY", "MANEUVRA_URL"),
        ("celery --app maneuvra.celery worker", "MANEUVRA_URL", "MANEUVRA_SECRET_KEY"),
    ],
)
def test_a_missing_key_or_host_name_stops_the_start(tmp_path, command, given, lacking):
    env = {"PYTHONPATH": os.environ.get("PYTHONPATH", ""), "MANEUVRA_DATA": str(tmp_path), given: COMPLETE[given]}
    done = subprocess.run([sys.executable, "-m", *command.split()], env=env, capture_output=True, text=True, timeout=90)
    assert done.returncode != 0
    assert f"Set {lacking}" in done.stderr


@pytest.mark.parametrize(
    ("typed", "origin"),
    [
        ("https://Maneuvra.Example.org ", "https://maneuvra.example.org"),
        ("https://example.org:443", "https://example.org"),
        ("https://example.org:8443", "https://example.org:8443"),
        ("example.org", None),
        ("https://example.org/", None),
        ("https://example.org/maneuvra", None),
    ],
)
def test_the_address_becomes_an_origin_or_is_refused(monkeypatch, typed, origin):
    monkeypatch.setenv("MANEUVRA_URL", typed)
    if origin:
        assert public_address().geturl() == origin
    else:
        with pytest.raises(BadInputError, match="no path"):
            public_address()
