"""docker/, as far as it can be checked with no Docker engine."""

import json
import os
import shutil
import subprocess

import pytest

from tests.cluster import DOCKER, compose_config, copy_docker_folder

pytestmark = pytest.mark.skipif(not shutil.which("docker-compose"), reason="needs docker-compose on PATH")


def new_env(docker, url="https://maneuvra.example.org"):
    return subprocess.run([docker / "new-env", url], capture_output=True, text=True)


def variables_of(docker):
    return dict(line.split("=", 1) for line in (docker / ".env").read_text().splitlines())


@pytest.fixture
def docker(tmp_path):
    docker = copy_docker_folder(tmp_path)
    assert new_env(docker).returncode == 0
    return docker


def test_each_site_gets_secrets_of_its_own_once(docker, tmp_path):
    first, other = variables_of(docker), copy_docker_folder(tmp_path / "other")
    assert (docker / ".env").stat().st_mode & 0o077 == 0
    assert "there already" in new_env(docker).stderr
    assert variables_of(docker) == first
    assert new_env(other, "maneuvra.example.org").returncode == 2
    new_env(other)
    assert {name for name, value in variables_of(other).items() if first[name] == value} == {
        *("MANEUVRA_URL", "HTTPS_PORT", "TLS")
    }


def test_no_secret_has_a_default(docker):
    variables = variables_of(docker)
    for lacking in variables.keys() - {"HTTPS_PORT", "TLS", "MANEUVRA_METRICS_TOKEN"}:
        (docker / ".env").write_text("".join(f"{name}={variables[name]}\n" for name in variables.keys() - {lacking}))
        assert f"required variable {lacking} is missing" in compose_config(docker).stderr


def test_only_the_proxy_is_published_and_everything_is_watched(docker):
    config = json.loads(compose_config(docker).stdout)
    services = config["services"]
    assert [name for name, service in services.items() if "ports" in service] == ["proxy"]
    assert [name for name, service in services.items() if "healthcheck" not in service] == ["migrate", "store-disk"]
    assert config["networks"]["back"]["internal"]
    assert all(list(services[name]["networks"]) == ["back"] for name in ("postgres", "redis", "store"))
    assert "-master.telemetry=false" in services["store"]["command"]
    assert services["proxy"]["environment"]["TLS"] == "internal"
    own = [service for service in services.values() if service["command"][0] == "maneuvra"]
    assert {(service["image"], "volumes" in service) for service in own} == {("maneuvra", False)}


def test_the_store_starts_only_on_a_folder_whose_writes_are_flushed(docker):
    services = json.loads(compose_config(docker).stdout)["services"]
    store, disk = services["store"], services["store-disk"]
    assert store["depends_on"]["store-disk"]["condition"] == "service_completed_successfully"
    assert (disk["volumes"], disk["command"]) == (store["volumes"], ["chattr", "-R", "+S", "/data"])


def test_a_gpu_is_needed_only_when_asked_for(docker):
    assert "nvidia" not in compose_config(docker).stdout
    worker = json.loads(compose_config(docker, "compose.gpu.yaml").stdout)["services"]["worker-gpu"]
    assert worker["deploy"]["resources"]["reservations"]["devices"][0]["capabilities"] == ["gpu"]


@pytest.mark.skipif(not shutil.which("caddy"), reason="needs caddy on PATH")
@pytest.mark.parametrize(
    ("tls", "issuers"),
    [("internal", {"internal"}), ("site.crt site.key", {"internal"}), ("it@example.org", {"internal", "acme"})],
)
def test_the_proxy_knows_a_public_authority_only_when_given_an_email_address(tmp_path, tls, issuers):
    env = {"PATH": os.environ["PATH"], "HOME": tmp_path, "MANEUVRA_URL": "https://maneuvra.example.org", "TLS": tls}
    config = json.loads(subprocess.check_output(["caddy", "adapt", "--config", DOCKER / "Caddyfile"], env=env))
    policies = config["apps"]["tls"]["automation"]["policies"]
    assert {issuer["module"] for policy in policies for issuer in policy["issuers"]} == issuers
    assert config["apps"]["tls"]["disable_ocsp_stapling"]
    assert config["admin"]["disabled"]
    assert config["apps"]["pki"]["certificate_authorities"]["local"]["install_trust"] is False
