"""The web server and the workers: their commands, and on one machine starting, restarting and stopping them."""

import os
import shutil
import signal
import socket
import subprocess
import sys
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NoReturn, Self

from ml.errors import BadInputError

HOST = "127.0.0.1"
STOP_SECONDS = 3
LOG_BYTES = 50 * 1024**2
QUEUES = ("cpu", "gpu", "bulk")


def listen(port: int) -> socket.socket:
    """The socket outlives each web server, so requests wait through a restart instead of failing."""
    try:
        return socket.create_server((HOST, port), backlog=1024)
    except OSError as error:
        raise BadInputError(f"Port {port} is taken or not allowed. Choose another with --port.") from error


@dataclass(frozen=True)
class Program:
    name: str
    arguments: tuple[str, ...]
    sockets: tuple[int, ...] = ()

    @property
    def command(self) -> list[str]:
        # -P: a file in the user's current folder must not be taken for one of our modules.
        return [sys.executable, "-P", "-m", *self.arguments]

    def take_over(self) -> NoReturn:
        """Becomes the program, so that it gets this process's signals."""
        os.execv(sys.executable, self.command)


def web_server(bind: str, processes: int, *, stop_seconds: int, sockets: tuple[int, ...] = ()) -> Program:
    options = f"--preload --workers {processes} --threads 16 --no-control-socket --log-level warning"
    options += f" --graceful-timeout {stop_seconds} --forwarded-allow-ips="  # our middleware knows the proxies
    return Program("web server", ("gunicorn", "maneuvra.wsgi", "--bind", bind, *options.split()), sockets)


def web_server_on(listener: socket.socket) -> Program:
    # Ctrl-C reaches its workers twice, which can hang one. It must kill them before we give up on it.
    return web_server(f"fd://{listener.fileno()}", 2, stop_seconds=STOP_SECONDS // 3, sockets=(listener.fileno(),))


def worker(queues: str, processes: int) -> Program:
    options = f"--queues {queues} --concurrency {processes} --without-gossip --without-mingle --without-heartbeat"
    return Program(
        f"worker for {queues}", ("celery", "--quiet", "--app", "maneuvra.celery", "worker", *options.split())
    )


# Bulk work shares the worker of long work, which takes from its two queues in turn.
WORKERS = (worker("cpu", 2), worker("gpu,bulk", 1))


class Supervisor:
    def __init__(self, log: Path) -> None:
        self._log = log
        self._running: dict[Program, subprocess.Popen[bytes]] = {}

    def start(self, program: Program) -> None:
        """Does nothing if it is running."""
        if program in self._running and self._running[program].poll() is None:
            return
        with self._log.open("ab") as log:
            self._running[program] = subprocess.Popen(
                program.command, stdin=subprocess.DEVNULL, stdout=log, stderr=log, pass_fds=program.sockets
            )

    def stopped(self) -> list[Program]:
        return [program for program, process in self._running.items() if process.poll() is not None]

    def restart_stopped(self) -> None:
        for program in self.stopped():
            print(f"The {program.name} stopped, and is being started again. See {self._log}.", file=sys.stderr)
            self.start(program)

    def trim_log(self) -> None:
        """Keeps one older log beside it. The programs hold it open, so it is copied and emptied."""
        with suppress(OSError):  # it was deleted, or the disk is full
            if self._log.stat().st_size > LOG_BYTES:
                shutil.copy(self._log, f"{self._log}.1")
                os.truncate(self._log, 0)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        """A job that is cut short loses nothing: its lease ends, and it runs again after the next start."""
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        for process in self._running.values():
            process.send_signal(signal.SIGQUIT)  # "stop now" to both gunicorn and Celery
        deadline = time.monotonic() + STOP_SECONDS
        for process in self._running.values():
            try:
                process.wait(max(deadline - time.monotonic(), 0))
            except subprocess.TimeoutExpired:
                process.kill()
