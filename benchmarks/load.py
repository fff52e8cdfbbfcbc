"""100,000 cases and 20 clients, with the web server, the database and the clients all on two cores."""

import asyncio
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from random import Random
from typing import Any

import numpy as np

from benchmarks.figures import Figure
from maneuvra.processes import HOST, listen, web_server_on
from ml.errors import BadInputError
from tests.services import Postgres

CLIENTS = 20
REQUESTS = 20  # of each client, for each page
PAUSE_SECONDS = 1  # on average, between an answer and that client's next request, in the paced run
TARGET_MS = 100

Page = dict[str, Any]


def figures() -> Iterator[Figure]:
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, sorted(cores)[:2])
    try:
        yield from _site("SQLite", {}, [])
        if not Postgres.find():
            raise BadInputError("The rest of this benchmark needs PostgreSQL installed.")
        with Postgres() as database:
            yield from _site("PostgreSQL", database.environment, [database.process.pid])
    finally:
        os.sched_setaffinity(0, cores)


def _site(name: str, variables: dict[str, str], servers: list[int]) -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as folder:
        own = ("MANEUVRA_", "DJANGO_", "DATABASE_URL", "REDIS_URL")
        env = {key: value for key, value in os.environ.items() if not key.startswith(own)} | variables
        env |= {"MANEUVRA_DATA": folder, "MANEUVRA_HOSTS": "localhost", "MANEUVRA_SECRET_KEY": os.urandom(32).hex()}
        env |= {"MANEUVRA_RATE_LIMIT": "1000000"}  # the clients share three logins
        filling = subprocess.run([sys.executable, "-m", "benchmarks.load_pages"], env=env, capture_output=True)
        assert filling.returncode == 0, filling.stderr.decode()
        with _web_server(env) as (port, pid):
            yield from _measure(f"100,000 cases on {name}", json.loads(filling.stdout), port, [pid, *servers])


@contextmanager
def _web_server(env: dict[str, str]) -> Iterator[tuple[int, int]]:
    """That of `serve`, with no workers beside it."""
    with ExitStack() as stack:
        listener = stack.enter_context(listen(0))
        log = stack.enter_context(Path(env["MANEUVRA_DATA"], "server.log").open("ab"))
        program = web_server_on(listener)
        server = stack.enter_context(subprocess.Popen(program.command, env=env, stderr=log, pass_fds=program.sockets))
        stack.callback(server.terminate)
        yield listener.getsockname()[1], server.pid


def _measure(site: str, pages: list[Page], port: int, servers: list[int]) -> Iterator[Figure]:
    asyncio.run(_clients(port, pages, 10))  # until each thread has its connection
    for page in pages:
        name, before = f"{site}: {page['name']}", _cpu_seconds(servers)
        waits = asyncio.run(_clients(port, [page], REQUESTS))
        yield Figure(f"{name}, queries", page["queries"], "")
        yield Figure(f"{name}, CPU for each", 1000 * (_cpu_seconds(servers) - before) / len(waits), "ms")
        yield _slowest(f"{name}, no pause", waits)
    yield _slowest(f"{site}: all mixed, no pause", asyncio.run(_clients(port, pages, 2 * REQUESTS)))
    paced = asyncio.run(_clients(port, pages, REQUESTS, PAUSE_SECONDS))
    yield _slowest(f"{site}: all mixed, {PAUSE_SECONDS} s pauses", paced)


def _slowest(name: str, waits: list[float]) -> Figure:
    return Figure(f"{name}, p95", 1000 * float(np.percentile(waits, 95)), "ms", TARGET_MS, True)


async def _clients(port: int, pages: list[Page], requests: int, pause: float = 0) -> list[float]:
    async def client(random: Random) -> list[float]:
        waits = []
        for page in random.choices(pages, k=requests):
            await asyncio.sleep(random.uniform(0, 2 * pause))
            waits.append(await _get(port, random.choice(page["paths"]), page["token"]))
        return waits

    return [
        wait for waits in await asyncio.gather(*(client(Random(seed)) for seed in range(CLIENTS))) for wait in waits
    ]


async def _get(port: int, path: str, token: str) -> float:
    """On a new connection, as the proxy asks, and with no parsing that would take the server's CPU."""
    began = time.perf_counter()
    reader, writer = await asyncio.open_connection(HOST, port)
    headers = f"Host: localhost\r\nAuthorization: Bearer {token}\r\nConnection: close"
    writer.write(f"GET {path} HTTP/1.1\r\n{headers}\r\n\r\n".encode())
    answer = await asyncio.wait_for(reader.read(), 120)
    wait = time.perf_counter() - began
    writer.close()
    assert answer.startswith(b"HTTP/1.1 200"), answer[:1000]
    return wait


def _cpu_seconds(pids: list[int]) -> float:
    """Of these processes and their children."""
    ticks = 0
    for pid in pids:
        for one in [pid, *Path(f"/proc/{pid}/task/{pid}/children").read_text().split()]:
            with suppress(OSError):  # it has just ended
                ticks += sum(map(int, Path(f"/proc/{one}/stat").read_text().rpartition(")")[2].split()[11:15]))
    return ticks / os.sysconf("SC_CLK_TCK")
