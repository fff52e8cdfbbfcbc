import getpass
import sqlite3
from contextlib import closing

from tests.running_site import Site
from tests.videos import drifting, write_video


def test_commands_are_recorded_without_their_arguments(tmp_path):
    site = Site(tmp_path)
    site.env.pop("DATABASE_URL", None)
    (tmp_path / "jane-roe").mkdir()
    write_video(tmp_path / "jane-roe/jane-roe.mp4", drifting(10), rate=10)
    site.add_user("admin", "admin")
    site.run("import", "videos", tmp_path / "jane-roe")
    site.run("backup", tmp_path / "roe-backup")
    with closing(sqlite3.connect(site.data / "maneuvra.sqlite3")) as database:
        entries = database.execute("SELECT via, action, kind, username, * FROM audit_entry ORDER BY number").fetchall()
    assert [entry[:3] for entry in entries if entry[0] != "maneuvra user add"] == [
        ("maneuvra import videos", "ran_command", ""),
        ("maneuvra import videos", "created", "case"),
        ("maneuvra import videos", "created", "recording"),
        ("maneuvra backup", "ran_command", ""),
    ]
    assert {entry[3] for entry in entries} == {getpass.getuser()}
    assert "roe" not in str(entries)
