"""What holds for the whole API."""

import io
import subprocess
import sys
from pathlib import Path

import pytest
import yaml
from django.core.management import call_command

from tests.samples import straight_line


def test_errors_are_rfc_9457_problems(trainee):
    for response, status in [(trainee.get("nothing/"), 404), (trainee.post("cases/", {"date": "soon"}), 400)]:
        assert response["Content-Type"] == "application/problem+json"
        assert response.json()["status"] == response.status_code == status
    assert response.json()["detail"].startswith("date: ")
    assert list(response.json()["errors"]) == ["date"]


@pytest.mark.parametrize(
    "body", ["{", "[]", "null", '{"procedure": 1.5}', '{"participants": [[]]}', '{"tags": [null]}']
)
def test_malformed_bodies_are_refused(trainee, body):
    assert trainee.post("cases/", body, content_type="application/json").status_code == 400


def test_following_next_gives_each_row_once(trainee):
    made = {trainee.create("cases/")["id"] for _ in range(5)}
    seen, page = [], {"next": "/api/v1/cases/?limit=2"}
    while page["next"]:
        page = trainee.get(page["next"].removeprefix("http://testserver")).json()
        seen += [case["id"] for case in page["results"]]
    assert sorted(seen) == sorted(made)


@pytest.mark.parametrize("path", ["cases/", "recordings/", "jobs/"])
def test_a_longer_list_takes_no_more_queries(trainee, procedure, path, django_assert_max_num_queries):
    for _ in range(6):
        trainee.upload(trainee.create("cases/", procedure=procedure["id"], tags=["a"]), straight_line(1))
    with django_assert_max_num_queries(4):
        assert len(trainee.list(path)) == 6


def test_the_committed_schema_is_the_served_one(client):
    call_command("spectacular", validate=True, fail_on_warn=True, stdout=io.StringIO())
    committed = yaml.safe_load(Path("frontend/openapi.yaml").read_text())
    assert yaml.safe_load(client.get("/api/v1/schema/").content) == committed, "see docs/development.md"


def test_the_browsable_docs_load_nothing_from_other_hosts(client):
    page = client.get("/api/v1/docs/").content.decode()
    assert "/static/drf_spectacular_sidecar/" in page
    assert "://" not in page


def test_the_migrations_match_the_models():
    output = io.StringIO()
    call_command("makemigrations", dry_run=True, stdout=output)
    assert output.getvalue().strip() == "No changes detected"


def test_the_web_process_does_not_import_torch():
    code = "import sys, maneuvra.wsgi; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "apps.analyses.views" in modules
    assert "torch" not in modules
