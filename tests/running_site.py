"""A real site for tests and benchmarks: `maneuvra serve` with its web server, workers and database."""

import json
import os
import re
import signal
import subprocess
import sys
import time
import uuid
from base64 import b64encode
from contextlib import ExitStack
from itertools import cycle
from pathlib import Path
from urllib.parse import urljoin, urlsplit

import psycopg
import requests


def wait_until(condition, seconds=120, pause=0.03):
    """The condition's first true value. The limit only ends a hang; it is no measure of speed."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(pause)
    return value


class Api(requests.Session):
    """A client with a token, whose paths are relative to /api/v1/."""

    def __init__(self, site, token):
        super().__init__()
        self.site, self.token = site, token
        self.trust_env = False
        self.verify = str(site.certificate) if site.certificate else True
        self.headers["Authorization"] = f"Bearer {token}"

    def request(self, method, url, *args, **kwargs):
        return super().request(method, urljoin(f"{self.site.url}/api/v1/", url), *args, **kwargs)

    def json(self, path, method="GET", **kwargs):
        response = self.request(method, path, **kwargs)
        assert response.ok, response.text
        return response.json()

    def list(self, path, **params):
        return self.json(path, params={"limit": 500, **params})["results"]

    def create(self, path, **fields):
        return self.json(path, "POST", json=fields)

    def upload(self, case, path, **fields):
        with Path(path).open("rb") as file:
            return self.json("recordings/", "POST", data={"case": case["id"], **fields}, files={"file": file})

    def send_whole(self, case, path, protocol):
        """Sends a file in one request, without holding it in memory. Returns the recording's id."""
        if protocol == "multipart":
            form = ["-F", f"case={case['id']}", "-F", f"file=@{path}"]
            return json.loads(self.curl("recordings/", *form))["id"]
        tus = {"Tus-Resumable": "1.0.0"}
        said = {"case": case["id"], "filename": path.name}
        metadata = ",".join(f"{key} {b64encode(value.encode()).decode()}" for key, value in said.items())
        started = self.post(
            "uploads/", headers=tus | {"Upload-Length": str(path.stat().st_size), "Upload-Metadata": metadata}
        )
        headers = tus | {"Upload-Offset": "0", "Content-Type": "application/offset+octet-stream"}
        options = [word for name, value in headers.items() for word in ("-H", f"{name}: {value}")]
        self.curl(
            started.headers["Location"],
            "-X",
            "PATCH",
            "-T",
            path,
            "--request-target",
            started.headers["Location"],
            *options,
        )
        return started.headers["Location"].split("/")[-2]

    def curl(self, path, *options):
        command = ["curl", "-sS", "--fail-with-body", "--noproxy", "*", "-H", f"Authorization: Bearer {self.token}"]
        command += ["--cacert", self.verify] if self.site.certificate else []
        return subprocess.check_output([*command, *options, urljoin(f"{self.site.url}/api/v1/", path)])

    def settled(self, case):
        """The case, once it has no job left to do."""
        return wait_until(lambda: (now := self.json(f"cases/{case['id']}/"))["status"] != "processing" and now)


class Site:
    certificate = None  # of the authority that signed its proxy's

    def __init__(self, folder, *, command=(sys.executable, "-m", "maneuvra"), **variables):
        self.data = Path(folder, "data")
        self.output = Path(folder, "serve.out")
        self.command = command
        self.env = {name: value for name, value in os.environ.items() if not name.startswith(("MANEUVRA_", "DJANGO_"))}
        store = {name: value for name, value in os.environ.items() if name.startswith("MANEUVRA_S3_")}
        if store:  # under a prefix of its own
            store["MANEUVRA_S3_URL"] += f"/{uuid.uuid4().hex}"
        self.env |= {"MANEUVRA_DATA": str(self.data), "MANEUVRA_DEBUG_LOG": "1", **store, **variables}
        self.passwords = {}
        self.process = self.url = None
        self._cleanup = ExitStack()

    def __enter__(self):
        if "DATABASE_URL" in self.env:
            self._use_own_database()
        if "REDIS_URL" in self.env:  # a site that is running beside this one must not take its messages
            self.env["REDIS_URL"] = urlsplit(self.env["REDIS_URL"])._replace(path=f"/{next(_redis_numbers)}").geturl()
        return self

    def __exit__(self, *error):
        self.stop()
        self._cleanup.close()

    def _use_own_database(self):
        name = f"site_{uuid.uuid4().hex}"
        server = self._cleanup.enter_context(psycopg.connect(self.env["DATABASE_URL"], autocommit=True))
        server.execute(f"CREATE DATABASE {name}")
        self._cleanup.callback(server.execute, f"DROP DATABASE {name} WITH (FORCE)")
        self.env["DATABASE_URL"] = urlsplit(self.env["DATABASE_URL"])._replace(path=f"/{name}").geturl()

    def run(self, *words, check=True):
        """Runs a `maneuvra` command on this site."""
        command = [*self.command, *map(str, words)]
        done = subprocess.run(command, env=self.env, cwd=self.data.parent, capture_output=True, text=True)
        assert not check or done.returncode == 0, done.stderr
        return done

    def start(self, *options):
        port = urlsplit(self.url).port if self.url else 0
        with self.output.open("w") as output:
            command = [*self.command, "serve", "--port", str(port), *options]
            self.process = subprocess.Popen(
                command, env=self.env, cwd=self.data.parent, stdout=output, stderr=output, start_new_session=True
            )
        wait_until(lambda: self.process.poll() is not None or "Ctrl-C" in self.output.read_text(), seconds=500)
        said = self.output.read_text()
        assert self.process.poll() is None, said
        self.url = re.search(r"http://127\.0\.0\.1:\d+", said).group()
        self.passwords |= dict(re.findall(r"(\S+) +password +(\S+)", said))
        return self

    def await_video_demo(self):
        """It is built after the site has opened."""
        wait_until(lambda: "The video demo is" in self.output.read_text(), seconds=1200, pause=0.2)
        assert "The video demo is ready" in self.output.read_text(), self.output.read_text()
        return self

    def stop(self):
        """As Ctrl-C in a terminal does."""
        if self.process and self.process.poll() is None:
            os.killpg(self.process.pid, signal.SIGINT)
            self.process.wait()

    def add_user(self, name, role, org="My organization"):
        self.passwords[name] = self.run("user", "add", name, "--org", org, "--role", role).stdout.split()[-1]

    def api(self, user):
        return Api(self, self.run("token", user).stdout.strip())

    def processes(self):
        """The command line of each living process that `serve` has started, by process id."""
        listed = subprocess.run(["ps", "-eww", "-o", "pid=,pgid=,stat=,args="], capture_output=True, text=True).stdout
        rows = (line.split(None, 3) for line in listed.splitlines())
        return {
            int(pid): args for pid, group, state, args in rows if int(group) == self.process.pid and "Z" not in state
        }

    def peak_memory(self, program):
        """Bytes, summed over the program's processes."""
        statuses = [
            Path(f"/proc/{pid}/status").read_text() for pid, args in self.processes().items() if program in args
        ]
        return sum(1024 * int(re.search(r"VmHWM:\s+(\d+)", status).group(1)) for status in statuses)


# Processes of pytest-xdist that share a Redis take different ones of its databases.
_share = int(os.environ.get("PYTEST_XDIST_WORKER", "gw0").removeprefix("gw"))
_redis_numbers = cycle(range(1 + _share, 16, int(os.environ.get("PYTEST_XDIST_WORKER_COUNT", "1"))))
