"""A hospital's site as plain processes, with the commands and settings of docker/compose.yaml.

Only addresses and folders differ: every server is on loopback, and each process has a folder of its own.
"""

import json
import os
import shutil
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import psycopg
import requests

from tests.running_site import Site, wait_until
from tests.services import HOST, Postgres, Redis, SeaweedFS, free_ports

DOCKER = Path(__file__).parents[1] / "docker"
INHERITED = ("PATH", "LANG", "OMP_WAIT_POLICY", "PYTHONPATH")


def missing_programs():
    servers = [server.program for server in (Postgres, Redis, SeaweedFS) if not server.find()]
    return servers + [name for name in ("caddy", "docker-compose") if not shutil.which(name)]


def copy_docker_folder(folder):
    return shutil.copytree(DOCKER, Path(folder, "docker"), ignore=shutil.ignore_patterns(".env", "certificates"))


def compose_config(docker, *files):
    """It needs no Docker engine."""
    options = [word for name in ("compose.yaml", *files) for word in ("--file", name)]
    command = ["docker-compose", *options, "config", "--format", "json"]
    return subprocess.run(command, cwd=docker, env={"PATH": os.environ["PATH"]}, capture_output=True, text=True)


class Process:
    """One container's command."""

    def __init__(self, data, command, environment):
        self.data, self.command = data, command
        self.log = data.with_suffix(".log")
        inherited = {name: os.environ[name] for name in INHERITED if name in os.environ}
        self.env = inherited | {"HOME": str(data), "MANEUVRA_DATA": str(data)} | environment
        self.process = None

    def start(self):
        self.data.mkdir(exist_ok=True)
        command = [sys.executable, "-m", *self.command] if self.command[0] == "maneuvra" else self.command
        with self.log.open("ab") as log:
            self.process = subprocess.Popen(
                command, env=self.env, cwd=self.data, stdout=log, stderr=log, start_new_session=True
            )
        return self

    def kill(self):
        """With all its children, as when a container is killed."""
        if self.process:
            with suppress(ProcessLookupError):
                os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()
            self.process = None

    def wait_for(self, condition):
        wait_until(lambda: self.process.poll() is not None or condition(), seconds=300, pause=0.1)
        assert self.process.poll() is None, self.log.read_text()


class Proxy(Process):
    """Caddy, with docker/Caddyfile, which keeps its admin port shut and its root certificate out of the system."""

    def __init__(self, data, command, environment):
        command = [word.replace("/etc/caddy", str(DOCKER)) for word in command]
        super().__init__(data, command, environment | {"BIND": HOST, "HTTP_PORT": str(*free_ports(1))})
        self.certificate = data / ".local/share/caddy/pki/authorities/local/root.crt"

    def await_site(self):
        self.wait_for(lambda: answers(f"{self.env['MANEUVRA_URL']}/healthz", verify=str(self.certificate)))


def answers(url, **options):
    with requests.Session() as session, suppress(OSError):
        session.trust_env = False
        return session.get(url, timeout=30, **options).ok
    return False


class ComposedPostgres(Postgres):
    def __init__(self, service):
        super().__init__()
        self.service, self.secret = service, service["environment"]["POSTGRES_PASSWORD"]

    def __enter__(self):
        super().__enter__()
        with psycopg.connect(self.url, autocommit=True) as connection:  # as the image does
            connection.execute(f"CREATE DATABASE {self.service['environment']['POSTGRES_USER']}")
        return self

    def command(self):
        return super().command() + self.service["command"][1:]


class ComposedRedis(Redis):
    def __init__(self, service):
        super().__init__()
        self.service, self.secret = service, service["environment"]["REDISCLI_AUTH"]

    def command(self):
        return [*self.service["command"], "--bind", HOST, "--port", str(self.port)]


class ComposedStore(SeaweedFS):
    def __init__(self, service):
        super().__init__()
        self.service, self.secret = service, service["environment"]["AWS_SECRET_ACCESS_KEY"]

    def prepare(self):
        super().prepare()
        self.service["environment"]["AWS_ACCESS_KEY_ID"] = self.access_key

    def command(self):
        """Of an option that is given twice, the last counts."""
        program, _, *local = (word for word in super().command() if not word.startswith("-s3.config"))
        return [program, *self.service["command"], *local, f"-s3.ip.bind={HOST}"]

    def process_options(self):
        options = super().process_options()
        return options | {"env": options["env"] | self.service["environment"]}


class Cluster(Site):
    """Each of `webs`, `workers`, `scheduler`, `proxy`, `postgres`, `redis` and `store` can be ended and started."""

    def __init__(self, folder, **variables):
        super().__init__(folder)
        self.folder, self.variables = Path(folder), variables
        port, *self.web_ports = free_ports(3)
        self.url = f"https://localhost:{port}"
        docker = copy_docker_folder(folder)
        subprocess.run([docker / "new-env", self.url], check=True, capture_output=True)
        config = compose_config(docker)
        assert config.returncode == 0, config.stderr
        self.services = json.loads(config.stdout)["services"]

    def __enter__(self):
        try:
            self._start_servers()
            self._start_processes()
        except BaseException:
            self._cleanup.close()
            raise
        return self

    def _start_servers(self):
        self.postgres = self._cleanup.enter_context(ComposedPostgres(self.services["postgres"]))
        self.redis = self._cleanup.enter_context(ComposedRedis(self.services["redis"]))
        access_key = self.services["store"]["environment"]["AWS_ACCESS_KEY_ID"]
        self.store = self._cleanup.enter_context(ComposedStore(self.services["store"]))
        self._local = {
            "postgres:5432": f"{HOST}:{self.postgres.port}",
            "redis:6379": f"{HOST}:{self.redis.port}",
            "http://store:8333": self.store.url,
            access_key: self.store.access_key,
            self.services["proxy"]["networks"]["front"]["ipv4_address"]: HOST,
            **{f"web-{number}:8000": f"{HOST}:{port}" for number, port in enumerate(self.web_ports, 1)},
        }

    def _start_processes(self):
        migration = self._process("migrate").start()
        assert migration.process.wait() == 0, migration.log.read_text()
        self.data, self.env = migration.data, migration.env  # for `run`
        self.webs = [self._process(f"web-{number}") for number in (1, 2)]
        for web, port in zip(self.webs, self.web_ports, strict=True):
            web.command = [word.replace("0.0.0.0:8000", f"{HOST}:{port}") for word in web.command]
            web.url = f"http://{HOST}:{port}"
        self.workers = [self._process("worker-cpu"), self._process("worker-gpu")]
        self.scheduler, self.proxy = self._process("scheduler"), self._process("proxy", Proxy)
        self.certificate = self.proxy.certificate
        for process in (*self.webs, *self.workers, self.scheduler, self.proxy):
            process.start()
        for web in self.webs:
            web.wait_for(lambda web=web: answers(f"{web.url}/readyz"))
        self.proxy.await_site()

    def _process(self, name, kind=Process):
        service = self.services[name]
        environment = {variable: self._localize(value) for variable, value in service["environment"].items()}
        process = kind(self.folder / name, service["command"], environment | self.variables)
        self._cleanup.callback(process.kill)
        return process

    def _localize(self, value):
        for composed, local in self._local.items():
            value = value.replace(composed, local)
        return value
