"""Backing up a site while it runs.

Most files are copied first. Then deletions pause, the database is read as it is at one moment, and the files that it
had by then are copied. So every file that a row names is there, and no other.
"""

import shutil
import tempfile
import threading
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from datetime import timedelta
from importlib.metadata import version
from pathlib import Path
from uuid import UUID

from django.conf import settings
from django.db import Error as DatabaseError
from django.db import connection
from django.utils import timezone
from filelock import FileLock, Timeout

from apps.core.models import Deletion, DeletionPause
from maneuvra.backup.contents import FORMAT, LIST, About, Backup, finish_backup, open_backup
from maneuvra.backup.mirror import CATALOGUE, Mirror
from maneuvra.backup.schema import Schema, applied_migrations
from maneuvra.backup.tables import dump_table, snapshot
from maneuvra.terminal import show_progress
from ml.errors import BadInputError

PAUSE = timedelta(minutes=2)  # all that a killed backup holds deletions up for
LEFT_OUT = {"core_deletion", "core_deletionpause", "django_session"}
_LOCK = "backup.lock"


@dataclass(frozen=True)
class Made:
    backup: Backup
    copied: int  # files that the folder lacked
    faulty: list[str]  # the ids of recordings whose original is lost or changed in the site's store


def make_backup(folder: Path, *, verify: bool = False) -> Made:
    migrations = applied_migrations()
    if not migrations:
        raise BadInputError(f"There is no site in {settings.DATA_FOLDER}, or in the database that DATABASE_URL names.")
    schema = Schema(migrations, "This site")
    with _claimed(folder), closing(Mirror(folder)) as mirror:
        _check_same_site(folder, schema)
        if verify:
            with show_progress("Checking the earlier copies") as progress:
                mirror.forget_damaged(progress)
        else:
            mirror.forget_damaged(None)
        mirror.list_store()
        mirror.leave_out(Deletion.objects.exclude(state=Deletion.State.KEPT).values_list("name", flat=True))
        with show_progress("Copying the files") as progress:
            mirror.copy_wanted(progress)
        database = Path(tempfile.mkdtemp(prefix="database-", dir=folder))
        try:
            made = _finish(database, schema, mirror)
        except BadInputError:  # after other faults it may be the backup's, so the next run removes it
            shutil.rmtree(database)
            raise
        for earlier in set(folder.glob("database-*")) - {database}:
            shutil.rmtree(earlier)
        mirror.settle()
    return made


def _finish(database: Path, schema: Schema, mirror: Mirror) -> Made:
    with _deletions_paused() as check_pause:
        with snapshot():
            made_at, migrations, organizations = timezone.now(), applied_migrations(), _organizations(schema)
            if Schema(migrations, "This site").nodes != schema.nodes:
                raise BadInputError("The site was upgraded during the backup. Run it again.")
            models = {table: model for table, model in schema.models().items() if table not in LEFT_OUT}
            tables = {table: dump_table(model, database / f"{table}.gz") for table, model in models.items()}
            recordings = schema.apps.get_model("recordings", "Recording").objects.exclude(original="")
            originals = recordings.values_list("original", "sha256", "pk").iterator()
            mirror.expect_originals((name, sha256, str(pk)) for name, sha256, pk in originals)
            states = list(Deletion.objects.values_list("pk", "name", "state"))
        mirror.list_store()
        mirror.leave_out(_unnamed(states))
        if mirror.lacks_all_originals():
            raise BadInputError("The store has none of this site's recordings. Are --data and MANEUVRA_S3_URL right?")
        with show_progress("Copying the newest files") as progress:
            mirror.copy_wanted(progress)
        check_pause()
    faulty = mirror.check_originals()
    about = About(FORMAT, version("maneuvra"), made_at, migrations, organizations, tables, *mirror.totals())
    return Made(finish_backup(database, mirror.listed(), about), mirror.copied, faulty)


def _unnamed(states: list[tuple[int, str, str]]) -> Iterator[str]:
    """What was doomed or unconfirmed at the snapshot, and what has been reserved since."""
    kept = {pk for pk, _, state in states if state == Deletion.State.KEPT}
    yield from (name for pk, name, _ in states if pk not in kept)
    reserved = Deletion.objects.exclude(written_until=None).values_list("pk", "name")
    yield from (name for pk, name in reserved if pk not in kept)


def _organizations(schema: Schema) -> list[UUID]:
    return list(schema.apps.get_model("accounts", "Organization").objects.values_list("pk", flat=True))


def _check_same_site(folder: Path, schema: Schema) -> None:
    try:
        earlier = set(open_backup(folder).about.organizations)
    except BadInputError:  # there is none, or none that could be restored
        return
    if earlier and earlier.isdisjoint(_organizations(schema)):
        raise BadInputError(f"{folder} holds the backup of another site, which this would destroy. Name a new folder.")


@contextmanager
def _claimed(folder: Path) -> Iterator[None]:
    if any(folder.resolve().is_relative_to(own.resolve()) for own in (settings.DATA_FOLDER, settings.MEDIA_ROOT)):
        raise BadInputError("A backup cannot lie in the site's own data folder.")
    folder.mkdir(parents=True, exist_ok=True)
    found = {path.name for path in folder.iterdir()} - {"lost+found", _LOCK}
    if found and CATALOGUE not in found and not (LIST in found and any(folder.glob("database-*/about.json"))):
        raise BadInputError(f"{folder} holds other things. Name a new folder, or one with this site's earlier backup.")
    folder.chmod(0o700)
    try:
        with FileLock(folder / _LOCK, blocking=False, mode=0o600):
            yield
    except Timeout as error:
        raise BadInputError(f"Another backup is writing to {folder}.") from error


@contextmanager
def _deletions_paused() -> Iterator[Callable[[], None]]:
    """Gives a check that the pause has had no gap."""
    DeletionPause.objects.filter(until__lt=timezone.now()).delete()
    pause = DeletionPause.objects.filter(pk=DeletionPause.objects.create(until=timezone.now() + PAUSE).pk)
    over = threading.Event()

    def renew() -> None:
        while not over.wait(PAUSE.total_seconds() / 8):
            with suppress(DatabaseError), closing(connection):
                pause.filter(until__gt=timezone.now()).update(until=timezone.now() + PAUSE)

    def check() -> None:
        if not pause.filter(until__gt=timezone.now()).exists():
            raise BadInputError("The backup lost touch with the database for too long. Run it again.")

    threading.Thread(target=renew, daemon=True).start()
    try:
        yield check
    finally:
        over.set()
        pause.delete()
