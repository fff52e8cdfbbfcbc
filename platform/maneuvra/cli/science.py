"""`analyze`, `train` and `evaluate`: the science on plain files, with no server and no database.

Each command imports what it needs when it runs, so that the others start quickly and torch loads only for a model.
"""

import json
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ml.errors import BadInputError
from ml.kinematics.layout import Layout, parse_unit
from ml.progress import Progress

if TYPE_CHECKING:
    from ml.kinematics.recognition import Example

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


@analyze.command("kinematics")
def analyze_kinematics(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="Tables of instrument positions.")],
    model: Annotated[Path | None, typer.Option(metavar="DIR", help="A trained model, for a timeline.")] = None,
    as_json: AsJson = False,
    columns: Columns = None,
    units: Units = None,
    rate: Rate = None,
) -> None:
    """Measure instrument motion and, with a model, find its gestures or maneuvers."""
    from maneuvra.cli.reports import describe_analysis
    from ml.kinematics.manifest import naming
    from ml.kinematics.metrics import measure_performance
    from ml.kinematics.reading import read_motion

    layout = _make_layout(columns, units, rate)
    if model is not None:
        from ml.kinematics.recognition import load_model, recognize

        loaded = load_model(model)
    problems = []
    for file in files:
        try:
            with naming(file):
                motion = read_motion(file, layout)
                segments = None if model is None else recognize(loaded, motion)
                metrics = measure_performance(motion).whole
        except BadInputError as error:
            problems.append(str(error))  # one bad file does not hold up the rest
            continue
        result = {
            "file": str(file),
            "duration": motion.duration,
            "segments": [asdict(segment) for segment in segments or []],
            "hands": {side: asdict(hand) for side, hand in metrics.hands.items()},
            "both_hands_share": metrics.both_hands_share,
            "left_out": [asdict(entry) for entry in motion.left_out],
        }
        typer.echo(json.dumps(result) if as_json else describe_analysis(file, motion, metrics, segments))
    if problems:
        raise BadInputError("\n".join(problems))


@train.command("kinematics")
def train_kinematics(
    manifest: Manifest,
    out: Annotated[Path, typer.Option(metavar="DIR", help="The folder to save the model in.")],
    online: Online = False,
    recipe: Recipe = "default",
    minutes: Minutes = None,
    columns: Columns = None,
    units: Units = None,
    rate: Rate = None,
) -> None:
    """Train a model that finds the manifest's labels in instrument motion."""
    examples = _read_examples(manifest, _make_layout(columns, units, rate))
    _check_writable(out)
    from ml.kinematics import recognition

    with _show_progress("Training") as progress:
        model = recognition.train(examples, online=online, recipe=recipe, minutes=minutes, progress=progress)
    recognition.save_model(model, out)
    typer.echo(f"Saved the model in {out}. Its labels: {', '.join(model.card.labels)}.")


@evaluate.command("kinematics")
def evaluate_kinematics(
    manifest: Manifest,
    online: Online = False,
    as_json: AsJson = False,
    recipe: Recipe = "default",
    minutes: Minutes = None,
    columns: Columns = None,
    units: Units = None,
    rate: Rate = None,
) -> None:
    """Leave each performer out in turn: train on the others, and score on that one."""
    examples = _read_examples(manifest, _make_layout(columns, units, rate))
    from maneuvra.cli.reports import describe_scores
    from ml.kinematics import recognition

    with _show_progress("Evaluating") as progress:
        scores = recognition.evaluate(examples, online=online, recipe=recipe, minutes=minutes, progress=progress)
    typer.echo(json.dumps(asdict(scores)) if as_json else describe_scores(scores))


def _make_layout(columns: str | None, units: str | None, rate: float | None) -> Layout:
    roles = None if columns is None else [role.strip() for role in columns.split(",")]
    return Layout(roles, None if units is None else parse_unit(units), rate)


def _read_examples(manifest: Path, layout: Layout) -> "list[Example]":
    """Reads every file before torch is imported, so that a slip in one is reported at once."""
    from ml.kinematics.manifest import naming, read_entry, read_manifest

    with naming(manifest):
        entries = read_manifest(manifest)
    recordings = []
    with _show_progress("Reading") as progress:
        for entry in entries:
            recordings.append(read_entry(entry, layout))
            progress(len(recordings) / len(entries))
    from ml.kinematics.recognition import Example

    return [
        Example(entry.recording.stem, entry.performer, motion, segments)
        for entry, (motion, segments) in zip(entries, recordings, strict=True)
    ]


def _check_writable(folder: Path) -> None:
    """Find out before the training, not after it."""
    try:
        nearest = next(path for path in (folder, *folder.absolute().parents) if path.exists())
        tempfile.TemporaryFile(dir=nearest).close()
    except OSError as error:
        raise BadInputError(f"The model cannot be saved in {folder}: {error.strerror}.") from error


@contextmanager
def _show_progress(title: str) -> Iterator[Progress]:
    """A bar on standard error or, where that is no terminal, a line for each quarter."""
    from rich.console import Console
    from rich.progress import Progress as Bars

    console = Console(stderr=True)
    if console.is_terminal:
        with Bars(console=console, transient=True) as bars:
            task = bars.add_task(title, total=1)
            yield lambda share: bars.update(task, completed=share)
        return
    shown = 0

    def report(share: float) -> None:
        nonlocal shown
        if int(4 * share) > shown:
            shown = int(4 * share)
            typer.echo(f"{title}: {share:.0%}", err=True)

    yield report
