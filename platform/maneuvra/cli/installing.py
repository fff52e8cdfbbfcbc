"""`maneuvra install`: from a folder that `maneuvra train` made to a site's active model."""

from pathlib import Path
from typing import Annotated

import typer

from maneuvra.cli.administration import Data
from maneuvra.folders import DEFAULT_DATA, OWN_ORGANIZATION

install = typer.Typer(help="Put a trained folder to use in a site.", no_args_is_help=True)

Folder = Annotated[Path, typer.Argument(metavar="DIR", help="What `maneuvra train` saved.")]
Procedure = Annotated[str, typer.Option(metavar="NAME", help="The procedure whose cases it is for.")]
Org = Annotated[str, typer.Option(help="The procedure's organization.")]


@install.command()
def tools(folder: Folder, procedure: Procedure, org: Org = OWN_ORGANIZATION, data: Data = DEFAULT_DATA) -> None:
    """Make a tool detector the procedure's active one."""
    from maneuvra.site import open_site

    open_site(data)
    from maneuvra.installing import find_procedure, install_detector

    detector = install_detector(folder, find_procedure(org, procedure))
    print(f"{detector.name} is active in {detector.procedure.name}. `serve` scans its videos again.")


@install.command()
def model(
    folder: Folder,
    procedure: Procedure,
    track: Annotated[str, typer.Option(metavar="NAME", help="The track that has the model's labels.")],
    org: Org = OWN_ORGANIZATION,
    data: Data = DEFAULT_DATA,
) -> None:
    """Make a video or kinematics model the track's active one."""
    from maneuvra.site import open_site

    open_site(data)
    from maneuvra.installing import find_procedure, install_model

    version = install_model(folder, find_procedure(org, procedure), track)
    print(f"The {version.name} is active in {version.track.procedure.name}. `serve` labels its cases with it.")
