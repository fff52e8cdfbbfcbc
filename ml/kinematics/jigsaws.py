"""The JIGSAWS release (Gao et al., 2014): its folders, its ratings and its gestures."""

import re
from dataclasses import dataclass, replace
from pathlib import Path

from ml.errors import BadInputError
from ml.segmentation.segments import Segment
from ml.video.formats import VIDEO_SUFFIXES

FRAME_RATE = 30.0
TASKS = ("Suturing", "Knot_Tying", "Needle_Passing")
LEVELS = {"N": "novice", "I": "intermediate", "E": "expert"}  # self-declared, from hours on the robot
RATING_ITEMS = (
    "Respect for tissue",
    "Suture and needle handling",
    "Time and motion",
    "Flow of operation",
    "Overall performance",
    "Quality of final product",
)
GESTURES: dict[str, str] = {
    "G1": "Reach for needle with right hand",
    "G2": "Position needle",
    "G3": "Push needle through tissue",
    "G4": "Transfer needle from left to right",
    "G5": "Move to centre with needle",
    "G6": "Pull suture with left hand",
    "G7": "Pull suture with right hand",
    "G8": "Orient needle",
    "G9": "Tighten suture with right hand",
    "G10": "Loosen suture",
    "G11": "Drop suture and move to end",
    "G12": "Reach with left hand",
    "G13": "Make C loop",
    "G14": "Reach for suture with right hand",
    "G15": "Pull suture with both hands",
}
_GESTURES_OF_MANEUVER = {
    "suture throw": ("G2", "G3"),
    "pull suture": ("G6", "G9", "G10"),
    "needle transfer": ("G4", "G8"),
    "knot tying": ("G13", "G14", "G15"),
}
_BETWEEN = "between maneuvers"
MANEUVERS: list[str] = [*_GESTURES_OF_MANEUVER, _BETWEEN]

# The release spells its third task both with and without the underscore.
_TRIAL = re.compile(r"(Suturing|Knot_?Tying|Needle_?Passing)_([A-Z])(\d{3})(?:_capture([12]))?", re.IGNORECASE)
_SEARCH_DEPTH = 3


@dataclass(frozen=True)
class Rating:
    level: str  # one of the values of LEVELS
    total: int  # of 30
    items: dict[str, int]  # each from 1 to 5


@dataclass(frozen=True)
class Trial:
    name: str  # Suturing_B001
    task: str  # one of TASKS
    performer: str  # B
    kinematics: Path | None
    video: Path | None
    transcription: Path | None
    rating: Rating | None


@dataclass(frozen=True)
class Skipped:
    name: str
    reason: str


@dataclass(frozen=True)
class Release:
    trials: list[Trial]
    skipped: list[Skipped]  # whole trials, and the missing parts of those in `trials`


def find_trials(folder: Path) -> Release:
    """The trials in the release's folder, or in one task's. A trial needs kinematics or a video."""
    task_folders = _find_task_folders(Path(folder), _SEARCH_DEPTH) if Path(folder).is_dir() else []
    trials: dict[str, Trial] = {}
    skipped = []
    for task_folder in task_folders:
        parts = {
            "kinematics": _index(task_folder / "kinematics" / "AllGestures", {".txt"}),
            "video": _index(task_folder / "video", VIDEO_SUFFIXES),
            "transcription": _index(task_folder / "transcriptions", {".txt"}),
        }
        ratings = _read_ratings(task_folder)
        for name in sorted(set(ratings).union(*parts.values())):
            if name in trials:
                skipped.append(Skipped(name, f"a second copy, in {task_folder.name}"))
                continue
            trial, lacks = _assemble(name, {part: files.get(name, []) for part, files in parts.items()}, ratings)
            if trial.kinematics or trial.video:
                trials[name] = trial
                skipped += [Skipped(name, f"{', '.join(lacks)}; the rest is kept")] if lacks else []
            else:
                skipped.append(Skipped(name, f"{', '.join(lacks)}; the trial is left out"))
    if not trials:
        raise BadInputError(
            f"There are no JIGSAWS trials in {folder}. Give the folder that holds Suturing, Knot_Tying or "
            "Needle_Passing, unzipped, or one of those."
        )
    return Release(list(trials.values()), skipped)


def derive_maneuvers(gestures: list[Segment]) -> list[Segment]:
    """Group gestures into maneuvers. Unlabelled time stays unlabelled."""
    labels = {gesture: label for label, group in _GESTURES_OF_MANEUVER.items() for gesture in group}
    maneuvers: list[Segment] = []
    for gesture in sorted(gestures, key=lambda segment: segment.start):
        label = labels.get(gesture.label, _BETWEEN)
        if maneuvers and maneuvers[-1].label == label and gesture.start - maneuvers[-1].end < 1e-6:
            maneuvers[-1] = replace(maneuvers[-1], end=gesture.end)
        else:
            maneuvers.append(Segment(gesture.start, gesture.end, label))
    return maneuvers


def _find_task_folders(folder: Path, depth: int) -> list[Path]:
    if any((folder / part).is_dir() for part in ("kinematics/AllGestures", "transcriptions")):
        return [folder]
    children = sorted(folder.glob("*/")) if depth else []
    return [found for child in children for found in _find_task_folders(child, depth - 1)]


def _name_trial(text: str) -> str | None:
    match = _TRIAL.fullmatch(text)
    if match is None:
        return None
    task = next(task for task in TASKS if task[0] == match[1][0].upper())
    return f"{task}_{match[2].upper()}{match[3]}"


def _index(folder: Path, suffixes: frozenset[str] | set[str]) -> dict[str, list[Path]]:
    """Each trial's files, the left camera's (capture1) before the right's."""
    files: dict[str, list[Path]] = {}
    for path in sorted(folder.glob("*")):
        if path.suffix.lower() in suffixes and path.is_file() and (name := _name_trial(path.stem)):
            files.setdefault(name, []).append(path)
    return files


def _assemble(name: str, parts: dict[str, list[Path]], ratings: dict[str, Rating | None]) -> tuple[Trial, list[str]]:
    """The trial, and what it lacks."""
    chosen = {part: next((path for path in paths if _has_content(path)), None) for part, paths in parts.items()}
    lacks = [f"an empty {part} file" if parts[part] else f"no {part}" for part, path in chosen.items() if not path]
    if ratings.get(name) is None:
        lacks.append("an unreadable rating" if name in ratings else "no rating")
    task, _, code = name.rpartition("_")
    trial = Trial(
        name, task, code[0], chosen["kinematics"], chosen["video"], chosen["transcription"], ratings.get(name)
    )
    return trial, lacks


def _has_content(path: Path) -> bool:
    with path.open("rb") as file:
        return bool(file.read(4096).strip())


def _read_ratings(task_folder: Path) -> dict[str, Rating | None]:
    """Lines of trial, level, total and the six items, with any number of tabs between them."""
    ratings: dict[str, Rating | None] = {}
    for path in sorted(task_folder.glob("meta_file*.txt")):
        for line in path.read_text(encoding="utf-8-sig", errors="replace").splitlines():
            cells = line.split()
            if cells and (name := _name_trial(cells[0])):
                ratings[name] = _read_rating(cells[1:])
    return ratings


def _read_rating(cells: list[str]) -> Rating | None:
    if not re.fullmatch(r"[NIE] \d\d?( [1-5]){6}", " ".join(cells)):
        return None
    total, *items = map(int, cells[1:])
    return Rating(LEVELS[cells[0]], total, dict(zip(RATING_ITEMS, items, strict=True)))
