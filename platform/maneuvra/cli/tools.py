"""`train` and `evaluate` for the detector of tools."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from maneuvra.cli.options import AsJson, Out, check_writable, evaluate, starting_weights, train
from maneuvra.terminal import show_progress

Folder = Annotated[Path, typer.Argument(metavar="DATASET", help="A folder of images with YOLO or LabelMe labels.")]


@train.command("tools")
def train_tools(
    folder: Folder,
    out: Out,
    start_from: Annotated[Path | None, typer.Option(metavar="FILE", help="YOLO weights, if not those fetched.")] = None,
    architecture: Annotated[str | None, typer.Option(metavar="NAME", help="From scratch: yolo11n by default.")] = None,
    minutes: Annotated[float, typer.Option(metavar="N", help="How long to train.")] = 30,
    hold_out: Annotated[bool, typer.Option("--hold-out", help="Keep some videos out, and score on them.")] = False,
) -> None:
    """Train a detector of the dataset's tools."""
    from ml.tools.datasets import read_dataset

    dataset = read_dataset(folder)
    check_writable(out)
    if architecture is None:
        start_from = starting_weights(start_from, "tools")
    from ml.tools.detector import save_detector
    from ml.tools.training import train_detector

    with show_progress("Training") as progress:
        detector = train_detector(
            dataset,
            start_from=start_from,
            architecture=architecture,
            minutes=minutes,
            hold_out=hold_out,
            progress=progress,
        )
    save_detector(detector, out)
    card = detector.card
    typer.echo(f"Saved the detector in {out}. Its labels: {', '.join(card.labels)}.")
    if card.map50 is not None:
        typer.echo(f"mAP50 is {card.map50:.3f} on the held-out videos: {', '.join(card.held_out_videos)}.")
    elif hold_out:
        typer.echo("No video could be held out. That takes several, with images named like VIDEO_FRAME.jpg.")


@evaluate.command("tools")
def evaluate_tools(
    folder: Folder,
    model: Annotated[Path, typer.Option(metavar="DIR", help="A trained detector.")],
    as_json: AsJson = False,
) -> None:
    """Score a detector on those of the dataset's videos that it was not trained on."""
    from ml.tools.datasets import read_dataset

    dataset = read_dataset(folder)
    from ml.tools.detector import load_detector
    from ml.tools.scoring import evaluate_detector

    detector = load_detector(model)
    unseen = dataset.without(detector.card.training_videos)
    scored = unseen if unseen.images else dataset
    with show_progress("Evaluating") as progress:
        scores = evaluate_detector(detector, scored, progress)
    left_out = dataset.without(scored.videos).videos
    if as_json:
        about = {"images": len(scored.images), "videos": scored.videos, "left_out_videos": left_out}
        typer.echo(json.dumps(asdict(scores) | about | {"held_out": bool(unseen.images)}))
    else:
        typer.echo(f"mAP50 {scores.map50:.3f} on {len(scored.images)} images")
        for label, precision in scores.by_label.items():
            typer.echo(f"  {label:<24} {precision:.3f}")
    if left_out:
        typer.echo(f"Left out, as the detector was trained on them: {', '.join(left_out)}.", err=True)
    if not unseen.images:
        typer.echo("The detector was trained on videos with these names. It will do worse on new ones.", err=True)
