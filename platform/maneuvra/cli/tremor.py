"""`analyze`, `train` and `generate` for tremor."""

import json
import math
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from maneuvra.cli.options import AsJson, Columns, Rate, Units, analyze, make_layout, train
from ml.errors import BadInputError, naming
from ml.tremor.results import DEFAULT_ORDER, MAX_ORDER, RATE

if TYPE_CHECKING:
    from ml.kinematics.motion import Side
    from ml.tremor.preparation import Prepared
    from ml.tremor.results import TremorModel

generate = typer.Typer(help="Make synthetic signals from a model.", no_args_is_help=True)

Files = Annotated[list[Path], typer.Argument(metavar="FILE...", help="Tables of positions, at 40 Hz or more.")]
Order = Annotated[int, typer.Option(metavar="N", min=1, max=MAX_ORDER, help="The order of the models.")]


@analyze.command("tremor")
def analyze_tremor(
    files: Files,
    as_json: AsJson = False,
    start: Annotated[float | None, typer.Option(metavar="SECONDS", help="Where the range to measure begins.")] = None,
    end: Annotated[float | None, typer.Option(metavar="SECONDS", help="Where it ends.")] = None,
    moving: Annotated[
        bool | None, typer.Option("--moving/--holding", help="The task. By default, the motion decides.")
    ] = None,
    order: Order = DEFAULT_ORDER,
    sweep: Annotated[bool, typer.Option("--sweep", help=f"Also score every order from 1 to {MAX_ORDER}.")] = False,
    score_on: Annotated[Path | None, typer.Option(metavar="FILE", help="A second recording to score on.")] = None,
    model: Annotated[Path | None, typer.Option(metavar="FILE", help="A saved model to score as well.")] = None,
    columns: Columns = None,
    units: Units = None,
    rate: Rate = None,
) -> None:
    """Measure how steady an instrument is held, and how well its tremor can be predicted."""
    from maneuvra.cli.tremor_reports import describe_tremor, tremor_as_json
    from ml.tremor.analysis import analyse_hand, read_prepared

    layout = make_layout(columns, units, rate)
    chosen = None if start is None and end is None else (start or 0.0, math.inf if end is None else end)
    if chosen and not chosen[0] < chosen[1]:
        raise BadInputError("The range must end after it starts.")
    saved = None if model is None else _read_model(model)
    second: dict[Side, Prepared] = {}
    if score_on is not None:
        with naming(score_on):
            _, second = read_prepared(score_on, layout)
    problems = []
    for file in files:
        try:
            with naming(file):
                duration, prepared = read_prepared(file, layout, chosen)
                if score_on is not None and file.samefile(score_on):
                    raise BadInputError("A model cannot be scored on the recording that it was fitted to.")
                if score_on is not None and (lacking := prepared.keys() - second.keys()):
                    raise BadInputError(f'{score_on} has no "{min(lacking)}" instrument to score on.')
                hands = {
                    side: analyse_hand(one, second.get(side), saved, moving=moving, order=order, sweep=sweep)
                    for side, one in prepared.items()
                }
        except BadInputError as error:
            problems.append(str(error))  # one bad file does not hold up the rest
            continue
        typer.echo(json.dumps(tremor_as_json(file, duration, hands)) if as_json else describe_tremor(file, hands))
    if problems:
        raise BadInputError("\n".join(problems))


@train.command("tremor")
def train_tremor(
    files: Files,
    out: Annotated[Path, typer.Option(metavar="FILE", help="The JSON file to save the coefficients in.")],
    order: Order = DEFAULT_ORDER,
    columns: Columns = None,
    units: Units = None,
    rate: Rate = None,
) -> None:
    """Fit an ARMA model to one recording, or average a generalised model over several."""
    from maneuvra.cli.tremor_reports import describe_saved_model
    from ml.tremor.analysis import read_prepared
    from ml.tremor.generalising import fit_model, generalise
    from ml.tremor.model_files import write_model
    from ml.tremor.scoring import training_pieces

    layout = make_layout(columns, units, rate)
    if out.suffix.casefold() != ".json":
        raise BadInputError("--out must name a .json file, so that no recording is written over.")
    recordings = {}
    for file in files:
        with naming(file):
            hands = recordings[str(file.resolve())] = list(read_prepared(file, layout)[1].values())
            for hand in hands:
                training_pieces(hand)  # so that one that is too short is named
    general = generalise(recordings, order)
    [first, *others] = (hand for hands in recordings.values() for hand in hands)
    model = general.model if others else fit_model(first, order)
    with naming(out):
        write_model(model, out)
    typer.echo(describe_saved_model(out, model, general.gains_pct))


@generate.command("tremor")
def generate_tremor(
    model: Annotated[Path, typer.Argument(metavar="MODEL", help="From `train tremor`, or a site's export.")],
    seconds: Annotated[float, typer.Option(metavar="N", help="How long it lasts.")] = 60,
    seed: Annotated[int, typer.Option(metavar="N", help="The same seed gives the same tremor.")] = 0,
) -> None:
    """Print synthetic tremor at 40 Hz as CSV, for testing a controller."""
    from ml.tremor import synthesis

    positions = synthesis.generate_tremor(_read_model(model), seconds, seed=seed) * 1e6
    rows = (f"{index / RATE:.3f},{x:.4f},{y:.4f},{z:.4f}" for index, (x, y, z) in enumerate(positions.tolist()))
    typer.echo("\n".join(["time,x_um,y_um,z_um", *rows]))


def _read_model(path: Path) -> "TremorModel":
    from ml.tremor.model_files import read_model

    with naming(path):
        return read_model(path)
