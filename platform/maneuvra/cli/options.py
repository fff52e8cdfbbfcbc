"""What `analyze`, `train` and `evaluate` share: the science on plain files, with no server and no database.

Each command imports what it needs when it runs, so that the others start quickly and torch loads only for a model.
"""

import tempfile
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from maneuvra.folders import weights_folder
from ml.errors import BadInputError
from ml.kinematics.layout import Layout, parse_unit

if TYPE_CHECKING:
    from ml.weights import WeightsName

analyze = typer.Typer(help="Analyse recordings, with no server.", no_args_is_help=True)
train = typer.Typer(help="Train a model on labelled recordings.", no_args_is_help=True)
evaluate = typer.Typer(help="Score a method on performers whom it has not seen.", no_args_is_help=True)

Manifest = Annotated[Path, typer.Argument(metavar="MANIFEST", help="A CSV of recording,labels,performer.")]
Columns = Annotated[str | None, typer.Option(metavar="ROLES", help="Each column's role, as in skip,x,y,z,skip.")]
Units = Annotated[str | None, typer.Option(metavar="m|cm|mm|um", help="The unit of the positions.")]
Rate = Annotated[float | None, typer.Option(metavar="HZ", help="The sampling rate of a table without times.")]
Online = Annotated[bool, typer.Option("--online", help="Use no future samples.")]
Recipe = Annotated[str, typer.Option(metavar="default|paper", help="The network and how it is trained.")]
Minutes = Annotated[float | None, typer.Option(metavar="N", help="Shrink the training to fit this time.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON, one object a line.")]
Method = Annotated[Literal["adaptive1", "adaptive2", "uniform", "mse"], typer.Option(help="How key frames are chosen.")]
Out = Annotated[Path, typer.Option(metavar="DIR", help="The folder to save the model in.")]


def make_layout(columns: str | None, units: str | None, rate: float | None) -> Layout:
    roles = None if columns is None else [role.strip() for role in columns.split(",")]
    return Layout(roles, None if units is None else parse_unit(units), rate)


def starting_weights(given: Path | None, name: "WeightsName") -> Path | None:
    """Without a `given` file, the one that `maneuvra fetch-weights` left, if any."""
    from ml.weights import find_weights

    if given is not None and not given.is_file():
        raise BadInputError(f"There is no file {given}.")
    path = given or find_weights(weights_folder(), name)
    typer.echo(f"Starting from {path or 'scratch: `maneuvra fetch-weights` gets pretrained weights'}.", err=True)
    return path


def check_writable(folder: Path, what: str = "The model") -> None:
    """Find out before the long work, not after it."""
    try:
        nearest = next(path for path in (folder, *folder.absolute().parents) if path.exists())
        tempfile.TemporaryFile(dir=nearest).close()
    except OSError as error:
        raise BadInputError(f"{what} cannot be saved in {folder}: {error.strerror}.") from error
