"""A private PostgreSQL, Redis and S3 store on loopback, for tests and drills.

Each is a context manager whose `environment` holds the variables that point a site at it.
"""

import json
import os
import secrets
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

import boto3
import psycopg
import redis
from botocore.config import Config
from botocore.exceptions import BotoCoreError, ClientError

HOST = "127.0.0.1"


def free_ports(count):
    with ExitStack() as stack:
        return [stack.enter_context(socket.create_server((HOST, 0))).getsockname()[1] for _ in range(count)]


class Service:
    """A server in a folder of its own, which keeps its data and its port from one start to the next."""

    program = ""
    crash_signal = signal.SIGKILL
    not_ready = ()  # what `probe` raises until the server answers
    account = None

    def __init__(self):
        self.secret = secrets.token_hex(16)
        self.process = None

    @classmethod
    def find(cls):
        """The program's path, or None where it is not installed."""
        return shutil.which(cls.program)

    def __enter__(self):
        if not self.find():
            raise FileNotFoundError(f"{self.program} is not on PATH")
        self.folder = Path(tempfile.mkdtemp(prefix=f"maneuvra-{self.program}-"))
        try:
            self.prepare()
            return self.start()
        except BaseException:
            self.__exit__()
            raise

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self.folder, ignore_errors=True)

    def start(self):
        """Returns once the server answers."""
        with (self.folder / "log").open("ab") as log:
            self.process = subprocess.Popen(self.command(), stdout=log, stderr=log, **self.process_options())
        deadline = time.monotonic() + 120
        while True:
            try:
                self.probe()
                return self
            except self.not_ready:
                if self.process.poll() is not None or time.monotonic() > deadline:
                    raise RuntimeError((self.folder / "log").read_text()[-3000:]) from None
                time.sleep(0.05)

    def stop(self):
        """As a crash would, with no time to tidy up."""
        if self.process and self.process.poll() is None:
            self.process.send_signal(self.crash_signal)
            self.process.wait()

    def restart(self):
        self.stop()
        return self.start()

    def process_options(self):
        as_account = {"user": self.account, "group": self.account, "extra_groups": []} if self.account else {}
        return {"cwd": self.folder, "env": {"HOME": str(self.folder), "LANG": "C.UTF-8"}, **as_account}


class Postgres(Service):
    program = "postgres"
    crash_signal = signal.SIGQUIT  # which ends its children too
    not_ready = psycopg.OperationalError
    account = "postgres" if os.geteuid() == 0 else None  # it refuses to run as root

    @classmethod
    def find(cls):
        debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/postgres"), key=lambda path: float(path.parts[-3]))
        return super().find() or (str(debian[-1]) if debian else None)

    def prepare(self):
        (self.port,) = free_ports(1)
        (self.folder / "password").write_text(self.secret)
        for path in (self.folder, self.folder / "password") if self.account else ():
            shutil.chown(path, self.account, self.account)
        options = ["-D", "data", "-U", "maneuvra", "--pwfile=password", "--auth=scram-sha-256", "--no-sync"]
        initdb = Path(self.find()).resolve().with_name("initdb")
        subprocess.run([initdb, *options], check=True, capture_output=True, **self.process_options())
        self.url = self._url("postgres")
        self.environment = {"DATABASE_URL": self.url}

    def command(self):
        return [self.find(), "-D", "data", "-h", HOST, "-p", str(self.port), "-k", "", "-c", "fsync=off"]

    def probe(self):
        psycopg.connect(self.url, connect_timeout=5).close()

    def new_database(self):
        """The variables for another database, which is empty."""
        name = f"site_{secrets.token_hex(4)}"
        with psycopg.connect(self.url, autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return {"DATABASE_URL": self._url(name)}

    def _url(self, database):
        return f"postgres://maneuvra:{self.secret}@{HOST}:{self.port}/{database}"


class Redis(Service):
    """It keeps nothing on disk, so a restart loses every message."""

    program = "redis-server"
    not_ready = redis.ConnectionError

    def prepare(self):
        (self.port,) = free_ports(1)
        (self.folder / "redis.conf").write_text(f'bind {HOST}\nport {self.port}\nrequirepass {self.secret}\nsave ""\n')
        self.url = f"redis://:{self.secret}@{HOST}:{self.port}/0"
        self.environment = {"REDIS_URL": self.url}

    def command(self):
        return [self.find(), "redis.conf"]

    def probe(self):
        with redis.Redis.from_url(self.url) as client:
            client.ping()

    def flush(self):
        with redis.Redis.from_url(self.url) as client:
            client.flushall()


class SeaweedFS(Service):
    program = "weed"
    not_ready = (BotoCoreError, ClientError)
    bucket = "maneuvra"

    def prepare(self):
        parts = [f"{part}.port{kind}" for part in ("s3", "master", "volume", "filer") for kind in ("", ".grpc")]
        self.ports = dict(zip(parts, free_ports(len(parts)), strict=True))
        self.url = f"http://{HOST}:{self.ports['s3.port']}"
        self.access_key = secrets.token_hex(8)
        keys = [{"accessKey": self.access_key, "secretKey": self.secret}]
        identity = {"name": "maneuvra", "credentials": keys, "actions": ["Admin", "Read", "Write", "List"]}
        (self.folder / "s3.json").write_text(json.dumps({"identities": [identity]}))
        self.client = boto3.Session(self.access_key, self.secret, region_name="us-east-1").client(
            "s3", endpoint_url=self.url, config=Config(retries={"total_max_attempts": 1}, proxies={})
        )
        self.environment = self._environment(self.bucket)

    def command(self):
        options = self.ports | {
            "ip": HOST,
            "ip.bind": HOST,
            "dir": self.folder,
            "master.telemetry": "false",
            "master.peers": "none",  # so that it waits for no election
            "master.electionTimeout": "200ms",
            "master.heartbeatInterval": "50ms",
            "master.volumeSizeLimitMB": 1024,
            "volume.max": 500,
            "filer.localSocket": self.folder / "filer.sock",
            "s3": "true",
            "s3.config": "s3.json",
            "s3.localSocket": self.folder / "s3.sock",
            "s3.port.iceberg": 0,
        }
        return [self.find(), "server", *(f"-{name}={value}" for name, value in options.items())]

    def stop(self):
        super().stop()
        for port in self.ports.values():  # it has no option for where these go
            for path in Path("/tmp").glob(f"seaweedfs-*-grpc-{port}.sock"):
                path.unlink(missing_ok=True)

    def probe(self):
        """It lists buckets before it can store anything."""
        if not self.client.list_buckets()["Buckets"]:
            self.client.create_bucket(Bucket=self.bucket)
        self.client.put_object(Bucket=self.bucket, Key="probe", Body=b"ready")
        self.client.delete_object(Bucket=self.bucket, Key="probe")

    def new_bucket(self):
        """The variables for another bucket, which the site makes when it first stores a file."""
        return self._environment(f"site-{secrets.token_hex(4)}")

    def names(self, environment=None):
        """All that is stored in the first bucket, or in that of `new_bucket`."""
        bucket = (environment or self.environment)["MANEUVRA_S3_URL"].rpartition("/")[2]
        pages = self.client.get_paginator("list_objects_v2").paginate(Bucket=bucket)
        return sorted(entry["Key"] for page in pages for entry in page.get("Contents", []))

    def _environment(self, bucket):
        return {
            "MANEUVRA_S3_URL": f"{self.url}/{bucket}",
            "MANEUVRA_S3_ACCESS_KEY": self.access_key,
            "MANEUVRA_S3_SECRET_KEY": self.secret,
        }
