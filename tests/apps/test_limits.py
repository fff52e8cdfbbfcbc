"""The limits that hold for every route, and the page that lists all limits."""

import io
import pkgutil
import re
from pathlib import Path

import pytest

from apps.core import rates
from apps.core.limits import FOR_LARGE_FILES
from maneuvra.urls import api

UNITS = {"": 1, "million": 10**6, "MB": 10**6, "GB": 10**9, "MiB": 1024**2, "GiB": 1024**3}
ROWS = re.findall(r"^\|.*\| ([\d,]+) ?(\w*)[^|]*\| `([\w.]+)` \|$", Path("docs/limits.md").read_text(), re.MULTILINE)


class Unread(io.RawIOBase):
    def readinto(self, buffer):
        pytest.fail("the body was read")


def test_each_stated_limit_is_the_one_in_the_code():
    assert len(ROWS) == Path("docs/limits.md").read_text().count("` |\n") > 30
    for number, unit, name in ROWS:
        is_in_megabytes = name.lower().endswith("megabytes")
        stated = int(number.replace(",", "")) * UNITS.get(unit, 1) // (10**6 if is_in_megabytes else 1)
        assert pkgutil.resolve_name(re.sub(r"^settings\.", "django.conf:settings.", name)) == stated, name


@pytest.mark.parametrize(
    ("path", "media_type", "length", "said"),
    [
        ("cases/", "application/json", 16 * 2**20 + 1, "A request with no file may have up to 16 MiB."),
        ("session/", "multipart/form-data; boundary=x", 100 * 2**20 + 1, "This form may have up to 100 MiB."),
        ("recordings/", "multipart/form-data; boundary=x", 100 * 2**30 + 1, "A file may have up to 100 GiB."),
    ],
)
def test_a_body_that_is_too_large_is_refused_before_it_is_read(admin, client, path, media_type, length, said):
    client.force_login(admin.member)
    stated = {"CONTENT_TYPE": media_type, "CONTENT_LENGTH": str(length), "wsgi.input": Unread()}
    response = client.generic("POST", f"/api/v1/{path}", **stated)
    assert (response.status_code, response.json()["detail"]) == (413, said)
    assert {pattern.name for pattern in api} >= FOR_LARGE_FILES


def test_too_many_requests_get_a_429_that_says_how_long_to_wait(admin, trainee, client, settings, monkeypatch):
    settings.RATE_LIMIT, now = 12, [1000.0]
    monkeypatch.setattr(rates, "monotonic", lambda: now[0])
    assert [trainee.get(path).status_code for path in ("cases/", "audit/") * 6] == [200, 403] * 6
    refusal = trainee.post("cases/")
    assert (refusal.status_code, refusal["Retry-After"]) == (429, "5")
    assert refusal.json()["detail"].startswith("More than 12 requests a minute")
    assert admin.list("cases/") == []
    now[0] += 5
    assert [trainee.get("cases/").status_code for _ in range(2)] == [200, 429]
    strangers = [client.get("/api/v1/cases/", REMOTE_ADDR=f"192.0.2.{last}") for last in (1, 1, 1, 1, 2)]
    assert [response.status_code for response in strangers] == [401, 401, 401, 429, 401]
    assert strangers[3]["Retry-After"] == "20"
