"""`maneuvra backup` and `maneuvra restore`. Neither migrates the database first, as other commands do."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from maneuvra.audited import record_command
from maneuvra.cli.administration import Data
from maneuvra.folders import DEFAULT_DATA, use_data_folder
from ml.errors import BadInputError

if TYPE_CHECKING:
    from maneuvra.backup.contents import Backup

Folder = Annotated[Path, typer.Argument(metavar="DIR", help="The backup's folder.")]


def backup(
    folder: Folder,
    verify: Annotated[bool, typer.Option("--verify", help="Read the earlier copies too, and mend any.")] = False,
    data: Data = DEFAULT_DATA,
) -> None:
    """Back up the database and the files, while the site runs. Repeated, it copies only what is new."""
    os.umask(0o077)
    with _site(data, "The backup stopped, and any earlier one in its folder still stands."):
        from maneuvra.backup.making import make_backup

        record_command()
        made = make_backup(folder, verify=verify)
    print(f"Backed up {_describe(made.backup)} to {folder}. Files copied this time: {made.copied:,}.")
    if made.faulty:
        raise BadInputError(
            "The site's store has lost or changed the originals of these recordings. The backup has any copies that "
            "it made earlier.\n" + "\n".join(made.faulty)
        )


def restore(
    folder: Folder,
    check: Annotated[bool, typer.Option("--check", help="Only check the backup, and restore nothing.")] = False,
    data: Data = DEFAULT_DATA,
) -> None:
    """Restore a backup into a site that has no data."""
    with _site(data, "The restore stopped. Run it again."):
        from maneuvra.backup.restoring import check_backup, restore_backup

        found = (check_backup if check else restore_backup)(folder)
        if not check:
            record_command()
    print(f"{'Checked' if check else 'Restored'} {_describe(found)}, as of {found.about.made_at:%Y-%m-%d %H:%M} UTC.")


@contextmanager
def _site(data: Path, outcome: str) -> Iterator[None]:
    import sqlite3

    import django
    from django.db import Error as DatabaseError

    from apps.core.stores import StorageUnavailableError

    try:
        use_data_folder(data)
        django.setup()
        yield
    except (OSError, DatabaseError, StorageUnavailableError, sqlite3.OperationalError) as error:
        raise BadInputError(f"{outcome} {error}") from error


def _describe(backup: "Backup") -> str:
    from rich.filesize import decimal

    rows = sum(table.rows for table in backup.about.tables.values())
    return f"{rows:,} rows and {backup.about.files:,} files ({decimal(backup.about.bytes)})"
