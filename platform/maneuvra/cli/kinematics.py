"""`analyze`, `train` and `evaluate` for kinematics."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from maneuvra.cli.options import (
    AsJson,
    Columns,
    Manifest,
    Minutes,
    Online,
    Out,
    Rate,
    Recipe,
    Units,
    analyze,
    check_writable,
    evaluate,
    make_layout,
    train,
)
from maneuvra.terminal import show_progress
from ml.errors import BadInputError, naming
from ml.kinematics.layout import Layout

if TYPE_CHECKING:
    from ml.kinematics.recognition import Example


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
    from ml.kinematics.metrics import measure_performance
    from ml.kinematics.reading import read_motion

    layout = make_layout(columns, units, rate)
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
    out: Out,
    online: Online = False,
    recipe: Recipe = "default",
    minutes: Minutes = None,
    columns: Columns = None,
    units: Units = None,
    rate: Rate = None,
) -> None:
    """Train a model that finds the manifest's labels in instrument motion."""
    examples = _read_examples(manifest, make_layout(columns, units, rate))
    check_writable(out)
    from ml.kinematics import recognition

    with show_progress("Training") as progress:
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
    examples = _read_examples(manifest, make_layout(columns, units, rate))
    from maneuvra.cli.reports import describe_scores
    from ml.kinematics import recognition

    with show_progress("Evaluating") as progress:
        scores = recognition.evaluate(examples, online=online, recipe=recipe, minutes=minutes, progress=progress)
    typer.echo(json.dumps(asdict(scores)) if as_json else describe_scores(scores))


def _read_examples(manifest: Path, layout: Layout) -> "list[Example]":
    """Reads every file before torch is imported, so that a slip in one is reported at once."""
    from ml.kinematics.manifest import read_entry
    from ml.segmentation.manifest import read_manifest

    with naming(manifest):
        entries = read_manifest(manifest)
    recordings = []
    with show_progress("Reading") as progress:
        for entry in entries:
            recordings.append(read_entry(entry, layout))
            progress(len(recordings) / len(entries))
    from ml.kinematics.recognition import Example

    return [
        Example(entry.recording.stem, entry.performer, motion, segments)
        for entry, (motion, segments) in zip(entries, recordings, strict=True)
    ]
