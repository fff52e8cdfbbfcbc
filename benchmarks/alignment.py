"""How well side by side keeps two surgeons in step: how often both are in the same gesture, which it is not told."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import combinations
from random import Random
from statistics import mean

import numpy as np

from benchmarks.figures import Figure, datasets, seconds_for
from ml.kinematics.alignment import Take, align, labels_at
from ml.kinematics.jigsaws import derive_maneuvers, find_trials
from ml.kinematics.motion import Hand, Motion
from ml.kinematics.reading import read_motion
from ml.segmentation.labels import read_labels
from ml.segmentation.segments import Segment

PAIRS = 200
SURGEONS = "FGHI"  # the settings were chosen on the other four


@dataclass(frozen=True)
class Go:
    surgeon: str
    label: str
    take: Take
    gestures: list[Segment]


def figures() -> Iterator[Figure]:
    for task in ("Knot_Tying", "Suturing"):
        pairs = draw_pairs(task)
        yield Figure(f"{task}: pairs", len(pairs), "pairs")
        yield Figure(f"{task}: in the same gesture, by motion", in_step(pairs, motion=True), "%")
        yield Figure(f"{task}: in the same gesture, stretched evenly", in_step(pairs, motion=False), "%")
    time = np.arange(0, 4 * 3600, 1 / 60)
    walk = 1e-4 * np.random.default_rng(0).normal(size=(len(time), 3)).cumsum(axis=0)
    motion = Motion({"left": Hand(time, walk), "right": Hand(time, -walk)}, time[-1])
    for name, seconds in (("10 s", 10), ("2 hours", 7200)):
        own, reference = Take(0, seconds, motion=motion), Take(7000, 7000 + 0.7 * seconds, motion=motion)
        took = min(seconds_for(lambda: align(own, reference)) for _ in range(3))  # noqa: B023 (it is called at once)
        yield Figure(f"aligning {name} of two hands at 60 Hz", 1000 * took, "ms", lower_is_better=True)


def draw_pairs(task: str) -> list[tuple[Go, Go]]:
    """The same maneuver by two surgeons, with two or more gestures in common."""
    goes = []
    for trial in find_trials(datasets() / "jigsaws" / task).trials:
        if not (trial.kinematics and trial.transcription and trial.performer in SURGEONS):
            continue
        whole = Take(0, 0, motion=read_motion(trial.kinematics))
        gestures = read_labels(trial.transcription)
        for one in derive_maneuvers(gestures):
            within = [gesture for gesture in gestures if one.start <= gesture.start < one.end]
            goes.append(Go(trial.performer, one.label, replace(whole, start=one.start, end=one.end), within))
    pairs = [
        (one, other)
        for one, other in combinations(goes, 2)
        if one.label == other.label and one.surgeon != other.surgeon and len(_names(one) & _names(other)) > 1
    ]
    return Random(0).sample(pairs, min(PAIRS, len(pairs)))


def _names(go: Go) -> set[str]:
    return {gesture.label for gesture in go.gestures}


def in_step(pairs: list[tuple[Go, Go]], *, motion: bool) -> float:
    shares = []
    for own, reference in pairs:
        warp = align(own.take if motion else replace(own.take, motion=None), reference.take).warp
        times = np.linspace(own.take.start, own.take.end, 200)
        theirs = labels_at(reference.gestures, np.interp(times, warp.own, warp.reference))
        shares.append(float(np.equal(labels_at(own.gestures, times), theirs).mean()))
    return 100 * mean(shares)
