import re

import pytest

from maneuvra import pages


@pytest.fixture(autouse=True)
def _page(tmp_path, monkeypatch):
    (tmp_path / "index.html").write_text('<meta nonce="STYLE-NONCE">')
    monkeypatch.setattr(pages, "FRONTEND", tmp_path)


def test_every_kind_of_answer_has_the_policy_and_stays_out_of_shared_caches(admin, client):
    answers = [admin.get(path) for path in ("/", "/healthz", "docs/", "cases/", "audit/export/", "nothing/")]
    answers += [client.get("/api/v1/cases/"), client.get("/", HTTP_HOST="unlisted.invalid")]
    for answer in answers:
        policy = dict(part.split(" ", 1) for part in answer["Content-Security-Policy"].split("; "))
        assert policy["default-src"] == policy["frame-ancestors"] == policy["base-uri"] == "'none'"
        sources = {re.sub("nonce-[^']+", "nonce", source) for part in policy.values() for source in part.split()}
        assert sources <= {"'none'", "'self'", "'nonce'", "data:"}
        assert policy["script-src"] == "'self'"
        assert answer["Cache-Control"].startswith("private, no-")
        assert (answer["X-Content-Type-Options"], answer["Cross-Origin-Resource-Policy"]) == ("nosniff", "same-origin")


@pytest.mark.parametrize("path", ["/cases/new", "/api/v1/docs/"])
def test_a_page_has_a_new_nonce_each_time(client, path):
    answers = [client.get(path) for _ in range(2)]
    nonces = [re.search('nonce="(.+?)"', answer.text).group(1) for answer in answers]
    assert nonces[0] != nonces[1]
    assert f"style-src 'self' 'nonce-{nonces[0]}'" in answers[0]["Content-Security-Policy"]
