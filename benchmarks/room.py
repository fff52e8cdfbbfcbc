"""Tracking a room: both methods on the public sets, then its time and memory, then the speed of finding people.

The settings were chosen on the terrace's first 100 s and on simulated rooms, and are the same for every set.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from benchmarks import room_data, room_length, room_speed
from benchmarks.figures import Figure, datasets
from benchmarks.room_data import LABEL_RATE, MVOR_INTERVAL
from ml.room.calibration import from_homography
from ml.room.poses import detect_people, load_pose_model
from ml.room.scene import View
from ml.room.scene_file import read_scene
from ml.room.scene_views import load_views
from ml.room.scoring import Scores, best_overlaps, overlaps, score_boxes
from ml.room.tracking import Method, track_people
from ml.room.tracks import Boxes, RoomTracks

METHODS: tuple[Method, ...] = ("default", "paper")
LEAST_OVERLAP = 0.3  # the labels are loose
TARGETS = {"NMI": 86.0, "IDF1": 78.0, "labels matched": 80.0}
FIRST_FRAME = 9  # of the labels, at the start of the terrace's scene
TUNED_SECONDS = 100
PLACED_TARGET = 80.0
PUBLISHED = {"TUD-Campus": (52.6, 55.8), "TUD-Stadtmitte": (56.4, 64.5)}  # MOTA and IDF1

Pairs = list[tuple[Boxes, Boxes]]


def figures() -> Iterator[Figure]:
    terrace, weights = datasets() / "terrace", datasets() / "weights" / "yolo11n-pose.pt"
    yield from scorer_figures(datasets() / "mot")
    views = load_views(read_scene(terrace / "scene.json"), weights)
    yield from terrace_figures(terrace, views)
    model = load_pose_model(weights)
    fast = [replace(v, sightings=detect_people(terrace / "video_25fps" / f"{v.name}.mp4", model)) for v in views[:2]]
    yield from fast_terrace_figures(terrace, fast)
    yield from shelf_figures(datasets() / "shelf")
    yield from mvor_figures(datasets() / "mvor")
    yield from room_length.figures()
    yield from room_speed.figures()


def scorer_figures(folder: Path) -> Iterator[Figure]:
    for name, (mota, idf1) in PUBLISHED.items():
        labels, output = (room_data.mot_boxes(folder / name / file) for file in ("gt.txt", "test.txt"))
        scores = score_boxes([(labels, output)], least_overlap=0.5)
        yield Figure(f"room: scorer's MOTA on {name}, published as {mota}", scores.mota, "%")
        yield Figure(f"room: scorer's IDF1 on {name}, published as {idf1}", scores.idf1, "%")


def terrace_figures(folder: Path, views: list[View]) -> Iterator[Figure]:
    labels = {view.name: room_data.terrace_labels(folder, view.name) for view in views}
    held_out = FIRST_FRAME + TUNED_SECONDS * LABEL_RATE
    for method in METHODS:
        tracks = track_people(views, method=method)
        whole = _paired(views, tracks, labels, FIRST_FRAME)
        second = [
            (_part(truth, truth.time >= held_out), _part(found, found.time >= held_out)) for truth, found in whole
        ]
        for part, pairs in (("terrace", whole), ("terrace, second 100 s", second)):
            yield from _overall(f"{part}, {method}", pairs, TARGETS if (part, method) == ("terrace", "default") else {})
            for view, pair in zip(views, pairs, strict=True):
                yield Figure(f"room: {part}, {method}: MOTA of {view.name}", _score([pair]).mota, "%")
                yield Figure(f"room: {part}, {method}: IDF1 of {view.name}", _score([pair]).idf1, "%")
        if tracks.missed:
            detected = _paired(views, replace(tracks, missed={}), labels, FIRST_FRAME)
            yield from _overall(f"terrace, {method}, no interpolated boxes", detected, TARGETS)
        yield Figure(f"room: terrace, {method}: people, of 9", int(tracks.person.max()), "people")
    boxes = [replace(v, sightings=replace(v.sightings, joints=None, appearance=None, source="mot")) for v in views]
    lesser = {"homographies only": _flat(views), "boxes only": boxes, "boxes and homographies": _flat(boxes)}
    for name, some in (lesser | {f"{view.name} alone": [view] for view in views}).items():
        yield from _overall(f"terrace, {name}", _paired(some, track_people(some), labels, FIRST_FRAME), {})


def fast_terrace_figures(folder: Path, views: list[View]) -> Iterator[Figure]:
    labels = {view.name: room_data.terrace_labels(folder, view.name) for view in views}
    for method in METHODS:
        pairs = _paired(views, track_people(views, method=method), labels, 0)
        yield from _overall(f"video_25fps, {method}", pairs, {})


def shelf_figures(folder: Path) -> Iterator[Figure]:
    views, labels, on_floor = room_data.shelf(folder)
    for method in METHODS:
        tracks, name = track_people(views, method=method), f"room: shelf, {method}"
        found = room_data.squares(np.rint(tracks.time * LABEL_RATE), tracks.person.astype(np.float64), tracks.position)
        floor, boxes = _score([(on_floor, found)]), _score(_paired(views, tracks, labels, 0))
        target = 0 if method == "default" else None
        yield Figure(f"{name}: identity switches on the floor", floor.switches, "switches", target, True)
        yield Figure(f"{name}: labels matched on the floor", floor.matched, "%")
        yield Figure(f"{name}: identity switches of boxes, in all cameras", boxes.switches, "switches")
        yield Figure(f"{name}: NMI of boxes", boxes.nmi, "%")


def mvor_figures(folder: Path) -> Iterator[Figure]:
    theatre = room_data.mvor(folder)
    truth = [_labelled_people(view, theatre.labels[view.name]) for view in theatre.views]
    for method in METHODS:
        people = list(track_people(theatre.views, method=method).people.values())
        placed = 100 * float(np.mean(np.concatenate(people) > 0))
        target = PLACED_TARGET if method == "default" else None
        yield Figure(f"room: mvor, {method}: detections placed on the floor", placed, "%", target)
        both = real = found = 0
        for a, b in combinations(range(len(people)), 2):
            known = theatre.views[a].sightings.frame[:, None] == theatre.views[b].sightings.frame
            known &= (truth[a] >= 0)[:, None] & (truth[b] >= 0)
            same = known & (truth[a][:, None] == truth[b])
            matched = known & (people[a][:, None] == people[b]) & (people[b] > 0)
            both, real, found = both + (same & matched).sum(), real + same.sum(), found + matched.sum()
        yield Figure(f"room: mvor, {method}: pairwise F1 across cameras", float(200 * both / (real + found)), "%")


def _labelled_people(view: View, labels: Boxes) -> NDArray[np.int64]:
    """The label of each sighting, or -1."""
    same_frame = np.rint(view.sightings.time / MVOR_INTERVAL)[:, None] == labels.time
    overlap = overlaps(view.sightings.box[:, None].astype(np.float64), labels.box[None]) * same_frame
    rows, columns = best_overlaps(np.where(overlap >= LEAST_OVERLAP, overlap, 0))
    people = np.full(len(view.sightings), -1)
    people[rows] = labels.person[columns]
    return people


def _flat(views: list[View]) -> list[View]:
    return [replace(v, calibration=from_homography(v.calibration.homography, v.sightings.image_size)) for v in views]


def _paired(views: Sequence[View], tracks: RoomTracks, labels: dict[str, Boxes], first_frame: int) -> Pairs:
    """Each camera's labels in the frames analysed, and its output, with the labels' frame numbers as times."""
    pairs = []
    for view in views:
        truth, found = labels[view.name], tracks.all_boxes(view.name)
        analysed, frames = (np.rint(first_frame + LABEL_RATE * t) for t in (view.sightings.frame_times, found.time))
        pairs.append((_part(truth, np.isin(truth.time, analysed)), replace(found, time=frames)))
    return pairs


def _part(boxes: Boxes, rows: NDArray[np.bool_]) -> Boxes:
    return Boxes(boxes.time[rows], boxes.person[rows], boxes.box[rows])


def _score(pairs: Pairs) -> Scores:
    return score_boxes(pairs, least_overlap=LEAST_OVERLAP)


def _overall(name: str, pairs: Pairs, targets: dict[str, float]) -> Iterator[Figure]:
    scores = _score(pairs)
    for metric, value in (("NMI", scores.nmi), ("IDF1", scores.idf1), ("labels matched", scores.matched)):
        yield Figure(f"room: {name}: {metric}", value, "%", targets.get(metric))
