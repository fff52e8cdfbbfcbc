"""Restoring a backup into a site that has no data. Its rows commit only once all of its files are stored."""

from contextlib import suppress
from pathlib import Path

from django.core.files.base import ContentFile
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import DataError, IntegrityError, connection, transaction

from apps.accounts.models import Member, Organization
from apps.audit.models import Entry
from apps.core import files
from apps.integrations import feed
from maneuvra.backup.contents import Backup, Listed, damaged, open_backup, read_blocks
from maneuvra.backup.copying import Meter, several_at_once
from maneuvra.backup.schema import Schema, applied_migrations
from maneuvra.backup.tables import empty_table, load_table
from maneuvra.terminal import show_progress
from ml.errors import BadInputError

UNFINISHED = "unfinished-restore"  # while the store has this file, all in it is a restore's


def check_backup(folder: Path) -> Backup:
    backup = open_backup(folder)
    _schema_of(backup)
    _verify(backup)
    return backup


def restore_backup(folder: Path) -> Backup:
    backup = open_backup(folder)
    schema = _schema_of(backup)
    Schema(applied_migrations(), "This database")
    _check_no_data()
    _verify(backup)
    _check_no_data()  # again, since that may have taken hours
    with feed.restoring():
        schema.apply()
        with transaction.atomic():
            _check_no_data()
            _load_rows(backup, schema)
            _store_files(backup)
        call_command("migrate", verbosity=0, skip_checks=True)
    return backup


def _verify(backup: Backup) -> None:
    with show_progress("Checking the backup") as progress:
        backup.verify(progress)


def _schema_of(backup: Backup) -> Schema:
    schema = Schema(backup.about.migrations, f"This backup, made by {backup.about.release},")
    models = schema.models()
    for name, table in backup.about.tables.items():
        fields = models[name]._meta.local_concrete_fields if name in models else []
        if set(table.columns) != {field.column for field in fields if not field.generated}:
            raise BadInputError(f"The table {name} does not fit this release. Restore with {backup.about.release}.")
    return schema


def _check_no_data() -> None:
    tables = connection.introspection.table_names()
    if any(model._meta.db_table in tables and model.objects.exists() for model in (Organization, Member, Entry)):
        raise BadInputError(
            "This site has data or an audit log, which a restore never overwrites. Use a new data folder or database."
        )
    if not files.store.exists(UNFINISHED) and any(_is_sites(entry.name) for entry in files.store.walk("")):
        raise BadInputError(
            "This site's store has files, which a restore never overwrites. Use a new folder or bucket."
        )


def _is_sites(name: str) -> bool:
    """A site with no data may have pretrained weights."""
    return not name.startswith("weights/")


def _load_rows(backup: Backup, schema: Schema) -> None:
    models = schema.models()
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":  # the files may take hours
            cursor.execute("SET LOCAL idle_in_transaction_session_timeout = 0; SET LOCAL statement_timeout = 0")
        for model in models.values():
            empty_table(model)  # of what migrations and idle processes have put there
        for name, table in backup.about.tables.items():
            try:
                load_table(models[name], table, backup.database / f"{name}.gz")
            except (DataError, IntegrityError) as error:
                raise BadInputError(
                    f"This database refuses a row of {name}, so nothing is restored: {error}"
                ) from error
        connection.check_constraints()
        for statement in connection.ops.sequence_reset_sql(no_style(), list(models.values())):
            cursor.execute(statement)


def _store_files(backup: Backup) -> None:
    if not files.store.exists(UNFINISHED):
        files.store.save(UNFINISHED, ContentFile(b"A restore has begun here. Run it again."))
    _empty_store()
    try:
        with show_progress("Restoring the files") as progress:
            meter = Meter(backup.about.bytes, progress)
            for _ in several_at_once(lambda listed: _store(backup, listed, meter), backup.stored_files(), meter):
                pass
    except BaseException:
        with suppress(files.StorageUnavailableError):  # the next restore empties it
            _empty_store()
            files.store.remove(UNFINISHED)
        raise
    files.store.remove(UNFINISHED)


def _store(backup: Backup, listed: Listed, meter: Meter) -> None:
    if not _is_sites(listed.name):
        files.store.remove(listed.name)
    content = files.Stream(meter.count(read_blocks(backup.folder / listed.path)))
    files.store.save(listed.name, content)
    if content.sha256.hexdigest() != listed.sha256:
        raise damaged(backup.folder, [listed.path])


def _empty_store() -> None:
    folders = {entry.name.partition("/")[0] for entry in files.store.walk("") if _is_sites(entry.name)}
    for folder in folders - {UNFINISHED}:
        files.store.remove(folder)
