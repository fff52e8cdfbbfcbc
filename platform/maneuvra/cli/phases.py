"""`train` and `evaluate` for video."""

import json
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from maneuvra.cli.options import (
    AsJson,
    Columns,
    Manifest,
    Method,
    Minutes,
    Online,
    Out,
    Rate,
    Recipe,
    Units,
    check_writable,
    evaluate,
    make_layout,
    starting_weights,
    train,
)
from maneuvra.terminal import show_progress
from ml.errors import BadInputError, naming
from ml.kinematics.layout import Layout

if TYPE_CHECKING:
    from ml.phases.examples import Example

Tools = Annotated[Path | None, typer.Option(metavar="DIR", help="A trained detector, whose tools key frames follow.")]
StartFrom = Annotated[Path | None, typer.Option(metavar="FILE", help="Kinetics weights; by default, those fetched.")]
Share = Annotated[float, typer.Option(metavar="S", help="The share of the frames that the networks train on.")]


@train.command("video")
def train_video(
    manifest: Manifest,
    out: Out,
    online: Online = False,
    recipe: Recipe = "default",
    minutes: Minutes = None,
    start_from: StartFrom = None,
    tools: Tools = None,
    method: Method = "adaptive1",
    share: Share = 0.1,
    columns: Columns = None,
    units: Units = None,
    rate: Rate = None,
) -> None:
    """Train a model that finds the manifest's labels in video."""
    from ml.phases.examples import Selection

    _check(online, minutes)
    start_from = starting_weights(start_from, "x3d")
    check_writable(out)
    selection = Selection(method, share)
    with _scan_examples(manifest, recipe, tools, make_layout(columns, units, rate)) as examples:
        from ml.phases import recognition

        with show_progress("Training") as progress:
            model = recognition.train(
                examples, recipe=recipe, minutes=minutes, start_from=start_from, selection=selection, progress=progress
            )
    recognition.save_model(model, out)
    typer.echo(f"Saved the model in {out}. Its labels: {', '.join(model.card.labels)}.")


@evaluate.command("video")
def evaluate_video(
    manifest: Manifest,
    online: Online = False,
    as_json: AsJson = False,
    hold_out: Annotated[
        str | None, typer.Option(metavar="NAMES", help="One run without these performers: B,E.")
    ] = None,
    recipe: Recipe = "default",
    minutes: Minutes = None,
    start_from: StartFrom = None,
    tools: Tools = None,
    method: Method = "adaptive1",
    share: Share = 0.1,
    columns: Columns = None,
    units: Units = None,
    rate: Rate = None,
) -> None:
    """Leave each performer out in turn: train on the others, and score on that one."""
    from maneuvra.cli.reports import describe_scores
    from ml.phases.examples import Selection

    _check(online, minutes)
    start_from = starting_weights(start_from, "x3d")
    selection = Selection(method, share)
    with _scan_examples(manifest, recipe, tools, make_layout(columns, units, rate)) as examples:
        from ml.phases import recognition

        with show_progress("Evaluating") as progress:
            scores = recognition.evaluate(
                examples,
                left_out=None if hold_out is None else hold_out.split(","),
                recipe=recipe,
                minutes=minutes,
                start_from=start_from,
                selection=selection,
                progress=progress,
            )
    typer.echo(json.dumps(asdict(scores)) if as_json else describe_scores(scores))


def _check(online: bool, minutes: float | None) -> None:
    """Before the videos are scanned, which can take hours."""
    from ml.segmentation.recipes import budget_seconds

    if online:
        raise BadInputError("--online is for kinematics. A model of video reads the whole recording.")
    budget_seconds(minutes)


@contextmanager
def _scan_examples(manifest: Path, recipe: str, tools: Path | None, layout: Layout) -> "Iterator[list[Example]]":
    from ml.phases.manifest import scan_entries
    from ml.phases.recipes import find_sampling
    from ml.segmentation.manifest import read_manifest

    sampling = find_sampling(recipe)
    with naming(manifest):
        entries = read_manifest(manifest)
    detector = None
    if tools is not None:
        from ml.tools.detector import load_detector

        detector = load_detector(tools)
    with tempfile.TemporaryDirectory() as folder:
        with show_progress("Reading") as progress:
            examples = scan_entries(
                entries, Path(folder), sampling=sampling, layout=layout, detector=detector, progress=progress
            )
        yield examples
