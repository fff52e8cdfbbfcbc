"""Putting a command into the audit log of the site that it opens."""

command: list[str] = []  # its name's words, such as "user add"


def record_command() -> None:
    """Does nothing in a program that is no command, and in a database that has no log yet."""
    from django.db import connection

    from apps.audit import actors, guard

    if command and guard.TABLE in connection.introspection.table_names():
        actors.record_command(" ".join(command))
