"""The processes of a site that shares PostgreSQL, Redis and an S3 store. `serve` is all of them on one machine."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from maneuvra import processes as programs
from maneuvra.folders import DEFAULT_DATA, use_working_folder
from maneuvra.required import require_shared_site
from ml.errors import BadInputError

Folder = Annotated[Path, typer.Option(envvar="MANEUVRA_DATA", metavar="DIR", help="This process's own folder.")]
Processes = Annotated[int, typer.Option(min=1)]

WEB_STOP_SECONDS = 8  # Docker waits for 10


def _prepare(data: Path) -> None:
    require_shared_site()
    try:
        use_working_folder(data)
    except OSError as error:
        raise BadInputError(f"{data} cannot be this process's folder: {error.strerror}.") from error


def migrate(data: Folder = DEFAULT_DATA) -> None:
    """Bring a hospital's database up to date, before its other processes start."""
    _prepare(data)
    from maneuvra.site import update_database

    update_database()


def web(
    bind: Annotated[str, typer.Option(metavar="HOST:PORT", help="Where the proxy finds it.")] = "127.0.0.1:8000",
    processes: Processes = 2,
    data: Folder = DEFAULT_DATA,
) -> None:
    """Run one of a hospital's web servers."""
    _prepare(data)
    programs.web_server(bind, processes, stop_seconds=WEB_STOP_SECONDS).take_over()


def worker(
    queues: Annotated[str, typer.Argument(help="Any of cpu, gpu and bulk, with commas between.")],
    processes: Processes = 1,
    data: Folder = DEFAULT_DATA,
) -> None:
    """Run one of a hospital's workers."""
    names = [name.strip() for name in queues.split(",")]
    if not set(names) <= set(programs.QUEUES):
        raise BadInputError(f"The queues are {', '.join(programs.QUEUES)}.")
    _prepare(data)
    programs.worker(",".join(names), processes).take_over()


def scheduler(data: Folder = DEFAULT_DATA) -> None:
    """Run a hospital's periodic work, such as sending lost jobs again."""
    _prepare(data)
    import django

    django.setup()
    from maneuvra.scheduling import repeat, send_tick, stop_on_signals

    stop_on_signals()
    with suppress(KeyboardInterrupt):
        repeat(send_tick)
