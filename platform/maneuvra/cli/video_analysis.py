"""`analyze video`."""

import json
import tempfile
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from maneuvra.cli.options import AsJson, Columns, Method, Rate, Units, analyze, make_layout
from maneuvra.terminal import show_progress
from ml.errors import BadInputError, naming

if TYPE_CHECKING:
    from ml.kinematics.motion import Motion
    from ml.phases.recognition import PhaseModel
    from ml.tools.detector import Detector

_FOLLOWED = {"1": 1, "2": 2, "all": None}


@analyze.command("video")
def analyze_video(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="Videos, each analysed by itself.")],
    model: Annotated[Path | None, typer.Option(metavar="DIR", help="A trained model, for a timeline.")] = None,
    tools: Annotated[Path | None, typer.Option(metavar="DIR", help="A trained detector, for tool use.")] = None,
    as_json: AsJson = False,
    join: Annotated[bool, typer.Option("--join", help="The files are one recording's parts, in order.")] = False,
    method: Method = "adaptive1",
    follow: Annotated[Literal["1", "2", "all"], typer.Option(help="How many tools key frames follow.")] = "all",
    share: Annotated[float | None, typer.Option(metavar="S", help="The share of key frames; 0.1 by default.")] = None,
    threshold: Annotated[float | None, typer.Option(metavar="D", help="KAFR's threshold, in place of a share.")] = None,
    kinematics: Annotated[Path | None, typer.Option(metavar="FILE", help="Motion that starts with the video.")] = None,
    columns: Columns = None,
    units: Units = None,
    rate: Rate = None,
) -> None:
    """Find key frames and signal loss and, with a detector or a model, tool use or phases."""
    from ml.video.key_frames import choose_key_frames

    recordings = [files] if join else [[file] for file in files]
    if share is not None and threshold is not None:
        raise BadInputError("Give either --share or --threshold.")
    choice: dict[str, Any] = {"method": method, "tools": _FOLLOWED[follow], "threshold": threshold}
    choice |= {} if share is None else {"share": share}
    choose_key_frames([], **choice)  # refuses bad options now, and not after a long video
    motion = None
    if kinematics is not None:
        from ml.kinematics.reading import read_motion

        if len(recordings) > 1:
            raise BadInputError("--kinematics belongs to one video. Give one file, or its parts with --join.")
        with naming(kinematics):
            motion = read_motion(kinematics, make_layout(columns, units, rate))
    detector, phases = _load(tools, model)
    problems = []
    for recording in recordings:
        try:
            _analyze(recording, detector, phases, motion, choice, as_json)
        except BadInputError as error:
            problems.append(str(error))  # one bad file does not hold up the rest
    if problems:
        raise BadInputError("\n".join(problems))


def _load(tools: Path | None, model: Path | None) -> "tuple[Detector | None, PhaseModel | None]":
    """Only these import torch."""
    detector = phases = None
    if model is not None:
        from ml.phases.recognition import load_model

        phases = load_model(model)
    if tools is not None:
        from ml.tools.detector import load_detector

        detector = load_detector(tools)
    return detector, phases


def _analyze(
    files: list[Path],
    detector: "Detector | None",
    model: "PhaseModel | None",
    motion: "Motion | None",
    choice: dict[str, Any],
    as_json: bool,
) -> None:
    from maneuvra.cli.reports import describe_video
    from ml.video.key_frames import choose_key_frames
    from ml.video.sampling import DEFAULT
    from ml.video.scanning import scan_video
    from ml.video.scans import Part
    from ml.video.summarizing import summarize

    sampling = DEFAULT if model is None else model.video.sampling
    parts: list[Part] = []
    segments = None
    with tempfile.TemporaryDirectory() as folder:
        for file in files:
            with naming(file), show_progress(f"Reading {file.name}") as progress:
                target = Path(folder, str(len(parts)))
                scan = scan_video(file, target, sampling=sampling, detector=detector, progress=progress)
            parts.append(Part(scan, sum(part.scan.duration for part in parts)))
            if scan.partial:
                typer.echo(f"{file} is cut off or damaged. What could be decoded was analysed.", err=True)
        key_frames = choose_key_frames(parts, motion, **choice)
        summary = summarize(parts, motion, key_frames)
        if model is not None:
            from ml.phases.recognition import recognize

            with naming(files[0]), show_progress("Recognising") as progress:
                segments = recognize(model, parts, motion, progress=progress)
    partial = any(part.scan.partial for part in parts)
    result = {
        "file": str(files[0]),
        **asdict(summary),
        "key_frame_threshold": key_frames.threshold,
        "segments": [asdict(segment) for segment in segments or []],
        "partial": partial,
        "parts": [
            {"file": str(file), "offset": part.offset, "area": part.scan.area._asdict()}
            for file, part in zip(files, parts, strict=True)
        ],
    }
    typer.echo(json.dumps(result) if as_json else describe_video(files[0], summary, partial, segments))
