"""`analyze room`."""

from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from maneuvra.cli.options import analyze, check_writable
from maneuvra.folders import weights_folder
from maneuvra.terminal import show_progress
from ml.errors import BadInputError


def _threshold(symbol: str, name: str, metavar: str, meaning: str) -> Any:
    return typer.Option(f"--{name}", f"--{symbol.lower()}", metavar=metavar, help=f"The paper's {symbol}: {meaning}.")


@analyze.command("room")
def analyze_room(
    scene: Annotated[Path, typer.Argument(metavar="SCENE", help="A JSON file that lists the room's cameras.")],
    out: Annotated[Path, typer.Option(metavar="DIR", help="The folder for tracks.csv and boxes.csv.")],
    pose_model: Annotated[
        Path | None, typer.Option(metavar="FILE", help="An Ultralytics pose model; by default, the fetched one.")
    ] = None,
    method: Annotated[Literal["default", "paper"], typer.Option(help="How people are followed.")] = "default",
    rate: Annotated[float, typer.Option(metavar="HZ", help="How many frames of each second of video to use.")] = 5,
    min_score: Annotated[float | None, _threshold("T11", "min-score", "S", "a person's least score")] = None,
    min_ankle: Annotated[float | None, _threshold("T12", "min-ankle", "C", "an ankle's least confidence")] = None,
    max_step: Annotated[float | None, _threshold("T13", "max-step", "M", "the longest step, in metres")] = None,
    memory: Annotated[float | None, _threshold("T14", "memory", "S", "the longest gap, in seconds")] = None,
    core_seconds: Annotated[float | None, _threshold("T21", "core-seconds", "S", "a core trajectory's length")] = None,
    max_distance: Annotated[
        float | None, _threshold("T22", "max-distance", "M", "the most metres between one person's trajectories")
    ] = None,
    min_similarity: Annotated[
        float | None, _threshold("T23", "min-similarity", "R", "the least correlation of their colours")
    ] = None,
) -> None:
    """Follow the staff across a room's cameras, and write where each of them was."""
    from ml.room.paper_options import PaperOptions
    from ml.room.scene_file import read_scene
    from ml.room.scene_views import load_views
    from ml.room.tracking import track_people
    from ml.room.tracks import write_csv
    from ml.weights import find_weights

    thresholds = {
        "min_score": min_score,
        "min_ankle": min_ankle,
        "max_step": max_step,
        "memory": memory,
        "core_seconds": core_seconds,
        "max_distance": max_distance,
        "min_similarity": min_similarity,
    }
    given = {name: value for name, value in thresholds.items() if value is not None}
    if given and method != "paper":
        raise BadInputError(f"--{next(iter(given)).replace('_', '-')} belongs to --method paper.")
    paper = PaperOptions(**given)
    if not 0.1 <= rate <= 120:
        raise BadInputError("--rate must be from 0.1 to 120 frames a second.")
    cameras = read_scene(scene)
    check_writable(out, "The tracks")
    with show_progress("Finding people") as progress:
        views = load_views(cameras, pose_model or find_weights(weights_folder(), "pose"), rate=rate, progress=progress)
    with show_progress("Following them") as progress:
        tracks = track_people(views, method=method, paper=paper, progress=progress)
    try:
        write_csv(tracks, out)
    except OSError as error:
        raise BadInputError(f"The tracks cannot be saved in {out}: {error.strerror}.") from error
    for view in views:
        if view.sightings.partial:
            typer.echo(f"{view.name}'s video is cut off or damaged. What could be decoded was analysed.", err=True)
    for warning in tracks.warnings:
        typer.echo(warning, err=True)
    people = len(set(tracks.person.tolist()))
    seconds = sum(end - start for start, end in tracks.covered)
    typer.echo(
        f"{people} {'person' if people == 1 else 'people'} in {seconds:.0f} s: tracks.csv and boxes.csv are in {out}"
    )
