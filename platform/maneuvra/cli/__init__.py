"""The `maneuvra` command. Each command imports what it needs when it runs, so that `--help` is instant."""

import sys

import typer

from maneuvra import audited

# Importing a module adds its commands.
from maneuvra.cli import (  # noqa: F401
    access,
    administration,
    backup,
    hospital,
    installing,
    kinematics,
    options,
    phases,
    room,
    tools,
    tremor,
    video_analysis,
)
from ml.errors import BadInputError

app = typer.Typer(
    help="Timelines and skill feedback from surgical recordings.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
app.command()(administration.serve)
for process in (hospital.migrate, hospital.web, hospital.worker, hospital.scheduler):
    app.command()(process)
app.command()(administration.token)
app.command()(administration.fetch_weights)
app.command()(backup.backup)
app.command()(backup.restore)
app.add_typer(administration.user, name="user")
app.add_typer(administration.imports, name="import")
app.add_typer(installing.install, name="install")
app.add_typer(options.analyze, name="analyze")
app.add_typer(options.train, name="train")
app.add_typer(options.evaluate, name="evaluate")
app.add_typer(tremor.generate, name="generate")


def main() -> None:
    is_group = any(group.name in sys.argv[1:2] for group in app.registered_groups)
    audited.command[:] = sys.argv[1 : 3 if is_group else 2]
    try:
        app(prog_name="maneuvra")
    except BadInputError as error:
        print(error, file=sys.stderr)
        sys.exit(2)
