"""The commands that work on a site's data folder. The apps can be imported only once it is open."""

import os
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from maneuvra.folders import DEFAULT_DATA, OWN_ORGANIZATION

Data = Annotated[Path, typer.Option(envvar="MANEUVRA_DATA", metavar="DIR", help="The site's data folder.")]
Org = Annotated[str, typer.Option(help="The organization, which is made if it is new.")]

user = typer.Typer(help="Add logins and reset their passwords.", no_args_is_help=True)
imports = typer.Typer(help="Bring an archive into an organization.", no_args_is_help=True)


class Role(StrEnum):
    admin = "admin"
    faculty = "faculty"
    trainee = "trainee"


def _open(data: Path) -> None:
    from maneuvra.site import open_site

    open_site(data)


def serve(
    data: Data = DEFAULT_DATA,
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free one.")] = 8000,
    demo: Annotated[bool, typer.Option("--demo", help="Add an organization of simulated cases.")] = False,
) -> None:
    """Run the web server and the workers on 127.0.0.1."""
    from maneuvra.processes import listen

    with listen(port) as listener:
        _open(data)
        from maneuvra import serving

        serving.serve(listener, with_demo=demo)


def token(username: Annotated[str, typer.Argument(metavar="USER")], data: Data = DEFAULT_DATA) -> None:
    """Print a new API token for a user."""
    _open(data)
    from apps.accounts.members import member_named
    from apps.accounts.tokens import create_token

    print(create_token(member_named(username), "From the command line")[1])


def fetch_weights(data: Data = DEFAULT_DATA) -> None:
    """Download the pretrained X3D and YOLO weights from their makers, for trainings and for finding people."""
    _open(data)
    from django.conf import settings

    from apps.core.pretrained import share_weights
    from maneuvra.terminal import show_progress
    from ml import weights

    with show_progress("Fetching the weights") as progress:
        try:
            fetched = weights.fetch_weights(settings.WEIGHTS_DIR, progress)
        finally:  # also those that were put in the folder by hand
            share_weights()
    for published in weights.PUBLISHED.values():
        path = settings.WEIGHTS_DIR / published.filename
        print(f"{published.title}: {'fetched to' if path in fetched else 'already in'} {path}")


@user.command("add")
def add_user(
    name: str, org: Org, role: Annotated[Role, typer.Option(case_sensitive=False)], data: Data = DEFAULT_DATA
) -> None:
    """Add a login, and print its generated password."""
    _open(data)
    from django.db import transaction

    from apps.accounts.members import add_member, new_password, organization_named

    password = new_password()
    with transaction.atomic():
        member = add_member(organization=organization_named(org), username=name, role=role.value, password=password)
    print(f"Added {name} to {member.organization.name} as {role.value}.\npassword  {password}")


@user.command("password")
def reset_password(name: str, data: Data = DEFAULT_DATA) -> None:
    """Give a login a new generated password, and print it."""
    _open(data)
    from apps.accounts.members import change_member, member_named, new_password

    password = new_password()
    change_member(member_named(name), password=password)
    print(f"password  {password}")


@imports.command()
def jigsaws(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="The release's folder, or one task's.")],
    org: Org = OWN_ORGANIZATION,
    skip_performer: Annotated[list[str] | None, typer.Option(help="A surgeon's letter to leave out.")] = None,
    train: Annotated[bool, typer.Option("--train", help="Train each task's gesture and maneuver models.")] = False,
    minutes: Annotated[float | None, typer.Option(min=0.01, help="A time budget for each model.")] = None,
    data: Data = DEFAULT_DATA,
) -> None:
    """Import JIGSAWS: performers, cases, videos, timelines and ratings. Safe to repeat."""
    from ml.kinematics.jigsaws import find_trials

    release = find_trials(folder)
    _open(data)
    from maneuvra.importing import run_jigsaws_import

    run_jigsaws_import(release, org, skip_performer or [], train=train, minutes=minutes)


@imports.command()
def videos(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A folder of videos, searched to any depth.")],
    org: Org = OWN_ORGANIZATION,
    cases: Annotated[Path | None, typer.Option(metavar="CSV", help="A table of the cases' details.")] = None,
    estimate: Annotated[bool, typer.Option("--estimate", help="Only say what it would do and take.")] = False,
    add_labels: Annotated[bool, typer.Option("--add-labels", help="Add the label files' new labels.")] = False,
    data: Data = DEFAULT_DATA,
) -> None:
    """Import a folder of videos as cases. Safe to stop and to repeat."""
    from maneuvra.archive.finding import find_videos

    archive = find_videos(folder, data=data)
    _open(data)
    from maneuvra.archive.running import run_video_import

    os.nice(10)  # the site's own workers get the processor first
    run_video_import(archive, org, cases, only_estimate=estimate, add_labels=add_labels)
