"""The web server and the workers of one machine: starting them, restarting them and stopping them."""

import logging
import signal
import socket
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from ml.errors import BadInputError

HOST = "127.0.0.1"
STOP_SECONDS = 3

logger = logging.getLogger(__name__)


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


def web_server(listener: socket.socket) -> Program:
    options = f"--bind fd://{listener.fileno()} --preload --workers 2 --threads 16 --no-control-socket"
    # Ctrl-C reaches its workers twice, which can hang one. It must kill them before we give up on it.
    options += f" --graceful-timeout {STOP_SECONDS // 3} --log-level warning"
    return Program("web server", ("gunicorn", "maneuvra.wsgi", *options.split()), (listener.fileno(),))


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
            # -P: a file in the user's current folder must not be taken for one of our modules.
            command = [sys.executable, "-P", "-m", *program.arguments]
            self._running[program] = subprocess.Popen(
                command, stdin=subprocess.DEVNULL, stdout=log, stderr=log, pass_fds=program.sockets
            )

    def stopped(self) -> list[Program]:
        return [program for program, process in self._running.items() if process.poll() is not None]

    def restart_stopped(self) -> None:
        for program in self.stopped():
            logger.warning("The %s stopped, and is being started again. See %s.", program.name, self._log)
            self.start(program)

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
