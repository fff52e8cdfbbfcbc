"""A file system in memory that only a drill's own processes see, so that filling it harms nothing else."""

import errno
import os
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

MEGABYTES = 96


@dataclass(frozen=True)
class SmallDisk:
    inside: Path  # as a command sees it that begins with `entering`
    outside: Path
    entering: list[str]

    @contextmanager
    def full(self) -> Iterator[None]:
        try:
            self.top_up()
            yield
        finally:
            (self.outside / "filler").unlink()

    def top_up(self) -> None:
        with (self.outside / "filler").open("ab", buffering=0) as filler:
            try:
                for _ in range(MEGABYTES + 1):
                    filler.write(bytes(1024**2))
            except OSError as error:
                if error.errno != errno.ENOSPC:
                    raise


@contextmanager
def small_disk(folder: Path) -> Iterator[SmallDisk | None]:
    """None where this user may have no mount namespace. It goes when the last process in that has ended."""
    folder.mkdir()
    as_user = ["--user"] if os.geteuid() else []
    script = f'mount -t tmpfs -o size={MEGABYTES}m drill "$0" && echo mounted && exec cat'
    command = ["unshare", "--mount", *(["--map-root-user"] if as_user else []), "sh", "-c", script, str(folder)]
    holder = None
    with suppress(FileNotFoundError):
        holder = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
    if holder is None:
        yield None
        return
    with holder:
        entering = ["nsenter", f"--target={holder.pid}", "--mount", "--preserve-credentials", *as_user]
        is_mounted = holder.stdout and holder.stdout.readline()
        yield SmallDisk(folder, Path(f"/proc/{holder.pid}/root{folder}"), entering) if is_mounted else None
