"""Opening a data folder, so that the apps can be imported and used."""

from pathlib import Path

import django
from django.conf import settings
from django.core.management import call_command
from django.db import OperationalError, connection
from django.db.migrations.executor import MigrationExecutor

from maneuvra.audited import record_command
from maneuvra.folders import setup_lock, use_data_folder
from ml.errors import BadInputError


def open_site(data: Path) -> None:
    """Makes the folder if it is new, and brings its database up to date."""
    try:
        use_data_folder(data)
    except OSError as error:
        raise BadInputError(f"{data} cannot be the data folder: {error.strerror}.") from error
    update_database()
    record_command()


def update_database() -> None:
    django.setup()
    with setup_lock(settings.DATA_FOLDER):
        try:
            executor = MigrationExecutor(connection)
        except OperationalError as error:
            raise BadInputError(f"The database cannot be opened: {error}") from error
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            call_command("migrate", verbosity=0, skip_checks=True)
