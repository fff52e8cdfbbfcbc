"""Backing up this process's site, and restoring it here or, on real servers, in a hospital's size."""

import io
import json
import os
import subprocess
import sys
import threading
from pathlib import Path

import pytest
from allauth.mfa.totp.internal.auth import TOTP, generate_totp_secret
from django.core.files.base import ContentFile
from django.core.management import call_command
from django.db import connection

from apps.cases.models import Case
from apps.core import files
from apps.core.pretrained import has_weights
from apps.jobs.events import tick
from apps.recordings.models import Recording
from maneuvra.backup import making, restoring
from maneuvra.backup.making import make_backup
from maneuvra.backup.restoring import restore_backup
from ml.errors import BadInputError
from tests.apps.test_tus import TABLE, send, start
from tests.services import Postgres, SeaweedFS


def empty_store():
    for folder in {name.partition("/")[0] for name in files.names("")}:
        files.store.remove(folder)


def wipe():
    call_command("flush", interactive=False, verbosity=0)
    empty_store()


def rows():
    """As Django's own serializer sees them."""
    output = io.StringIO()
    call_command(
        "dumpdata", all=True, exclude=["core", "sessions", "integrations.Feed", "integrations.Mark"], stdout=output
    )
    return sorted(json.loads(output.getvalue()), key=lambda row: (row["model"], str(row["pk"])))


def contents():
    return {name: b"".join(files.store.blocks(name)) for name in files.names("")}


@pytest.fixture
def folder(tmp_path, trainee, case, work, settings):
    """Where to back up a site that has one case, and a store of its own."""
    store = settings.STORAGES["default"]
    location = f"{tmp_path.name}-{os.getpid()}" if "OPTIONS" in store else tmp_path / "store"
    settings.STORAGES = settings.STORAGES | {
        "default": store | {"OPTIONS": store.get("OPTIONS", {}) | {"location": location}}
    }
    trainee.upload(case, TABLE)
    work()
    return tmp_path / "backup"


def test_a_backup_made_while_the_site_changes_is_of_one_moment(folder, trainee, case, monkeypatch):
    before = rows(), contents()
    dump_table, meanwhile = making.dump_table, []

    def use_the_site():
        trainee.upload(trainee.create("cases/"), TABLE)
        meanwhile.append(trainee.delete(f"cases/{case['id']}/").status_code)
        tick.send(None)
        connection.close()

    def dump_and_let_others_write(model, path):
        table = dump_table(model, path)
        if not meanwhile:
            (other := threading.Thread(target=use_the_site)).start()
            other.join()
        return table

    monkeypatch.setattr(making, "dump_table", dump_and_let_others_write)
    monkeypatch.setattr(making.Mirror, "copy_wanted", _but_the_first_time(making.Mirror.copy_wanted))
    make_backup(folder)
    assert meanwhile == [204]
    tick.send(None)
    assert files.names(f"cases/{case['id']}") == []
    wipe()
    restore_backup(folder)
    assert (rows(), contents()) == before


def _but_the_first_time(method):
    calls = iter([lambda *_: None])
    return lambda *arguments: next(calls, method)(*arguments)


def test_a_repeat_copies_what_is_new_drops_what_was_deleted_and_mends_itself(folder, trainee, case):
    first = make_backup(folder)
    assert (first.copied, make_backup(folder).copied) == (len(files.names("")), 0)
    trainee.upload(trainee.create("cases/"), TABLE)
    trainee.delete(f"cases/{case['id']}/")
    assert make_backup(folder).copied == 1
    assert not (folder / "files/cases" / case["id"]).exists()
    assert (len(list(folder.glob("database-*"))), folder.stat().st_mode & 0o777) == (1, 0o700)
    (folder / "files" / Recording.objects.get().original).write_bytes(TABLE[::-1])
    assert make_backup(folder, verify=True).copied == 1
    subprocess.run(["sha256sum", "--check", "--quiet", "SHA256SUMS"], cwd=folder, check=True)


def test_damage_to_the_site_does_not_reach_its_backup(folder, trainee, new_user):
    trainee.upload(trainee.create("cases/"), TABLE)
    make_backup(folder)
    lost, changed = Recording.objects.order_by("created_at")
    for recording in (lost, changed):
        files.store.remove(recording.original)
    with pytest.raises(BadInputError, match="none of this site's recordings"):
        make_backup(folder)
    files.store.save(changed.original, ContentFile(b"rotten"))
    assert set(make_backup(folder).faulty) == {str(lost.pk), str(changed.pk)}
    wipe()
    new_user("someone", "admin")
    with pytest.raises(BadInputError, match="another site"):
        make_backup(folder)
    with pytest.raises(BadInputError, match="holds other things"):
        make_backup(folder.parent)
    wipe()
    restore_backup(folder)
    assert contents()[lost.original] == contents()[changed.original] == TABLE


def test_a_restore_that_is_refused_or_fails_changes_nothing(folder, monkeypatch):
    make_backup(folder)
    with pytest.raises(BadInputError, match="has data"):
        restore_backup(folder)
    call_command("flush", interactive=False, verbosity=0)
    with pytest.raises(BadInputError, match="store has files"):
        restore_backup(folder)
    empty_store()
    for pattern in ("files/**/original", "database-*/cases_case.gz", "database-*/about.json", "SHA256SUMS"):
        (path,) = folder.glob(pattern)
        whole = path.read_bytes()
        for damage in (whole[:-1], whole.partition(b"\n")[2], b""):
            path.write_bytes(damage)
            with pytest.raises(BadInputError, match="damaged"):
                restore_backup(folder)
        path.write_bytes(whole)
    store = restoring._store

    def store_and_fail(*arguments):
        store(*arguments)
        raise files.StorageUnavailableError

    with monkeypatch.context() as patch, pytest.raises(files.StorageUnavailableError):  # noqa: PT012
        patch.setattr(restoring, "_store", store_and_fail)
        restore_backup(folder)
    assert (Case.objects.count(), files.names("")) == (0, [])
    for name in (restoring.UNFINISHED, "cases/half"):  # as a restore that was killed leaves it
        files.store.save(name, ContentFile(b"left"))
    assert restore_backup(folder).about.files == len(files.names(""))


FIRST_RELEASE = """
from django.db import migrations as m, models
class Migration(m.Migration):
    operations = [m.CreateModel("Note", [("id", models.AutoField(primary_key=True)), ("text", models.TextField())])]
"""
LATER_RELEASE = """
from django.db import migrations as m
class Migration(m.Migration):
    dependencies = [("maneuvra", "0001_first")]
    operations = [m.RenameField("Note", "text", "words"), m.RunSQL("UPDATE maneuvra_note SET words = upper(words)", "")]
"""


def test_a_later_release_restores_a_backup_and_an_earlier_one_refuses(folder, tmp_path, settings, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    for release, steps in {"first": [FIRST_RELEASE], "later": [FIRST_RELEASE, LATER_RELEASE]}.items():
        Path(tmp_path, release).mkdir()
        for name, text in zip(["__init__", "0001_first", "0002_later"], ["", *steps], strict=False):
            Path(tmp_path, release, f"{name}.py").write_text(text)
    settings.MIGRATION_MODULES = {"maneuvra": "first"}
    call_command("migrate", verbosity=0)
    try:
        connection.cursor().execute("INSERT INTO maneuvra_note (text) VALUES ('kept')")
        make_backup(folder)
        wipe()
        settings.MIGRATION_MODULES = {"maneuvra": "later"}
        call_command("migrate", verbosity=0)  # a new site has often been started once
        restore_backup(folder)
        with connection.cursor() as cursor:
            cursor.execute("SELECT words FROM maneuvra_note")
            assert (cursor.fetchall(), Case.objects.count()) == ([("KEPT",)], 1)
        make_backup(folder)
        settings.MIGRATION_MODULES = {"maneuvra": "first"}
        with pytest.raises(BadInputError, match=r"lacks its migration maneuvra\.0002_later"):
            restore_backup(folder)
    finally:
        settings.MIGRATION_MODULES = {"maneuvra": "later"}
        call_command("migrate", "maneuvra", "zero", verbosity=0)


def look_at_grown_site():
    """Runs in a process of the new site. It prints what is there, and then goes on with the work."""
    from rest_framework.test import APIClient

    from apps.jobs.models import Job
    from apps.jobs.running import run_job

    authorization, upload, backup = sys.argv[1:]
    found = {"rows": rows(), "weights": has_weights("pose"), "again": make_backup(Path(backup)).copied}
    client = APIClient(headers={"Authorization": authorization, "Host": "localhost"})
    assert send(client, upload, 100, TABLE[100:]).status_code == 204
    while job := Job.objects.filter(status="queued").first():
        run_job(job.pk)
    recordings = client.get("/api/v1/recordings/").json()["results"]
    found["recordings"] = [(one["status"], len(client.get(one["original_url"]).getvalue())) for one in recordings]
    print(json.dumps(found))


@pytest.mark.skipif(not (Postgres.find() and SeaweedFS.find()), reason="needs PostgreSQL, and SeaweedFS's weed on PATH")
def test_a_site_grows_into_postgresql_and_s3(folder, trainee, case, footage, work, tmp_path, settings):
    settings.WEIGHTS_DIR = tmp_path
    (tmp_path / "yolo11n-pose.pt").write_bytes(b"PK\x03\x04")
    trainee.change(f"cases/{case['id']}/", title="Tab\t, back\\slash, 'ü' and \\N", tags=["one", "two"])
    trainee.upload(case, footage, "a.mp4")
    work()
    upload = start(trainee, len(TABLE), case=case["id"], filename="b.csv")["Location"]
    send(trainee, upload, 0, TABLE[:100])
    TOTP.activate(trainee.member, generate_totp_secret())
    make_backup(folder)
    with Postgres() as database, SeaweedFS() as store:
        own = {name: value for name, value in os.environ.items() if not name.startswith(("MANEUVRA_S3", "REDIS"))}
        env = own | database.environment | store.environment | {"MANEUVRA_DATA": str(tmp_path / "hospital")}
        env |= {"DJANGO_SETTINGS_MODULE": "maneuvra.settings", "MANEUVRA_SECRET_KEY": "another key"}

        def python(*words):
            done = subprocess.run([sys.executable, *map(str, words)], env=env, capture_output=True, text=True)
            assert done.returncode == 0, done.stderr
            return done.stdout

        assert python("-m", "maneuvra", "restore", folder).startswith("Restored")
        assert store.names() == [*files.names(""), "weights/yolo11n-pose.pt"]
        code = "import django; django.setup(); from tests.apps.test_backup import *; look_at_grown_site()"
        found = json.loads(python("-c", code, trainee._credentials["HTTP_AUTHORIZATION"], upload, folder))
    restored, before = found.pop("rows"), rows()
    (logged,) = (row for row in restored if row not in before)
    assert (logged["fields"]["via"], len(restored)) == ("maneuvra restore", len(before) + 1)
    assert {row["model"] for row in before} >= {"audit.entry", "mfa.authenticator", "video.scan"}
    assert sorted(found.pop("recordings")) == sorted(["ready", len(content)] for content in (TABLE, TABLE, footage))
    assert found == {"weights": True, "again": 1}  # the weights, which alone may change under their name
