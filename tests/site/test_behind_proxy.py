"""`maneuvra serve` behind the TLS proxy, with MANEUVRA_URL as its only setting."""

import json
import shutil
from urllib.parse import urlsplit

import pytest
import requests

from tests.cluster import Proxy
from tests.running_site import Site
from tests.samples import straight_line
from tests.services import free_ports

pytestmark = pytest.mark.skipif(not shutil.which("caddy"), reason="needs caddy on PATH")


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder, url = tmp_path_factory.mktemp("proxied"), "https://localhost:{}".format(*free_ports(1))
    with Site(folder, MANEUVRA_URL=url, MANEUVRA_DEBUG_LOG="0") as site:
        site.own_url = site.start().url
        variables = {"MANEUVRA_URL": url, "UPSTREAMS": urlsplit(site.own_url).netloc}
        proxy = Proxy(folder / "proxy", ["caddy", "run", "--config", "/etc/caddy/Caddyfile"], variables)
        try:
            proxy.start().await_site()
            site.url, site.certificate = url, proxy.certificate
            yield site
        finally:
            proxy.kill()


@pytest.fixture(scope="module")
def api(site):
    return site.api("owner")


def test_signing_in_sets_secure_cookies_and_other_origins_are_refused(site):
    with requests.Session() as browser:
        browser.trust_env, browser.verify = False, str(site.certificate)

        def post(path, origin=site.url, **fields):
            headers = {"Origin": origin, "X-CSRFToken": browser.cookies["csrftoken"]}
            return browser.post(f"{site.url}/api/v1/{path}", json=fields, headers=headers)

        assert "max-age=31536000" in browser.get(f"{site.url}/api/v1/session/").headers["Strict-Transport-Security"]
        assert post("session/", username="owner", password=site.passwords["owner"]).ok
        assert {cookie.name: cookie.secure for cookie in browser.cookies} == {
            "csrftoken": True,
            "maneuvra_known": True,
            "maneuvra_session": True,
        }
        assert post("cases/").status_code == 201
        assert post("cases/", origin="https://elsewhere.example").status_code == 403
        assert post("cases/", origin=site.url.replace("https", "http")).status_code == 403


def test_uploads_and_links_stay_behind_the_proxy(site, api, tmp_path):
    table = tmp_path / "line.csv"
    table.write_bytes(straight_line())
    for protocol in ("tus", "multipart"):
        case = api.create("cases/")
        recording = api.send_whole(case, table, protocol)
        assert api.settled(case)["status"] == "ready"
        assert api.get(api.json(f"recordings/{recording}/")["original_url"]).content == table.read_bytes()
    following = api.json("cases/?limit=1")["next"]
    assert following.startswith(f"{site.url}/api/v1/cases/?")
    assert len(api.json(following)["results"]) == 1


def test_the_clients_address_and_scheme_are_taken_from_the_proxy_alone(site, api):
    def ask_from_another_address(url):
        claims = ["-H", "X-Forwarded-For: 192.0.2.7", "-H", "X-Forwarded-Proto: https"]
        written = ["-o", "/dev/null", "-w", "%{http_code} %header{x-request-id} %{redirect_url}"]
        status, request, *redirect = api.curl(url, "-4", "--interface", "127.0.0.2", *claims, *written).decode().split()
        lines = (site.data / "server.log").read_text().splitlines()
        return int(status), next(json.loads(line)["client"] for line in lines if request in line), *redirect

    assert ask_from_another_address("cases/") == (200, "127.0.0.2")
    directly = ask_from_another_address(f"{site.own_url}/api/v1/cases/")
    assert directly == (301, "127.0.0.2", f"{site.url}/api/v1/cases/")
