"""Gesture recognition on JIGSAWS Suturing, leaving one surgeon out, and its cost beside the paper's recipe."""

import time
from collections.abc import Iterator
from itertools import islice
from statistics import median

from benchmarks.figures import Figure, datasets
from ml.kinematics.features import paper_features
from ml.kinematics.jigsaws import find_trials
from ml.kinematics.reading import read_motion
from ml.kinematics.recognition import Example, evaluate, recognize, train
from ml.kinematics.steps import read_steps
from ml.segmentation.crops import Crops
from ml.segmentation.labels import read_labels
from ml.segmentation.model import Model
from ml.segmentation.optimizing import optimize
from ml.segmentation.recipes import PAPER
from ml.segmentation.sequences import Labelled, step_classes

TARGETS = {"offline": (87, 91), "online": (82.5, 80)}  # accuracy and edit score
FOLD_SECONDS = 60
MS_PER_MINUTE = 10
TIMED_SURGEON = "C"
PAPER_UPDATES = 4


def figures() -> Iterator[Figure]:
    examples = [
        Example(trial.name, trial.performer, read_motion(trial.kinematics), read_labels(trial.transcription))
        for trial in find_trials(datasets() / "jigsaws" / "Suturing").trials
        if trial.kinematics and trial.transcription
    ]
    yield Figure("Suturing trials", len(examples), "trials")
    seen = [example for example in examples if example.performer != TIMED_SURGEON]
    unseen = [example for example in examples if example.performer == TIMED_SURGEON]
    for mode in TARGETS:
        yield from _cross_validate(examples, mode)
        model = train(seen, online=mode == "online")
        yield Figure(f"{mode} recognition", _ms_per_minute(model, unseen), "ms/min", MS_PER_MINUTE, True)
    yield from _paper_costs(seen, unseen)


def _cross_validate(examples: list[Example], mode: str) -> Iterator[Figure]:
    began = time.perf_counter()
    scores = evaluate(examples, online=mode == "online")
    seconds = time.perf_counter() - began
    accuracy, edit_score = TARGETS[mode]
    yield Figure(f"{mode} accuracy", scores.accuracy, "%", accuracy)
    yield Figure(f"{mode} edit score", scores.edit_score, "%", edit_score)
    yield Figure(f"{mode} edit distance", scores.edit_distance, "%", lower_is_better=True)
    yield Figure(f"{mode} macro F1", scores.macro_f1, "%")
    yield Figure(f"{mode} F1@10", scores.f1_at_10, "%")
    yield Figure(f"{mode} F1@25", scores.f1_at_25, "%")
    yield Figure(f"{mode} F1@50", scores.f1_at_50, "%")
    yield Figure(f"{mode} accuracy, hardest surgeon", min(scores.accuracy_by_performer.values()), "%")
    idle = scores.confusion[-1]
    yield Figure(f"{mode} unlabelled time given no gesture", 100 * idle[-1] / sum(idle), "%")
    yield Figure(f"{mode} fold", seconds / scores.performers, "s", FOLD_SECONDS, True)


def _paper_costs(seen: list[Example], unseen: list[Example]) -> Iterator[Figure]:
    """A whole fold takes too long, so time its first updates. Running costs the same with any weights."""
    model = train(seen, recipe="paper", minutes=1e-6)  # one update, which also warms up
    cases = [
        Labelled(
            one.name,
            one.performer,
            paper_features(read_steps(one.motion, model.card.inputs), online=False),
            one.segments,
        )
        for one in seen
    ]
    crops = Crops([case.features for case in cases], [step_classes(case, model.card.labels) for case in cases], PAPER)
    began = time.perf_counter()
    updates = len(list(islice(optimize(model.networks[0], crops, seed=0), PAPER_UPDATES)))
    fold = (time.perf_counter() - began) / updates * PAPER.updates
    yield Figure(f"paper recipe fold, extrapolated from {updates} updates", fold, "s", lower_is_better=True)
    yield Figure("paper recipe recognition", _ms_per_minute(model, unseen), "ms/min", lower_is_better=True)


def _ms_per_minute(model: Model, examples: list[Example]) -> float:
    """From cleaned motion to segments, in the median of three passes."""
    passes = []
    for _ in range(3):
        began = time.perf_counter()
        for example in examples:
            recognize(model, example.motion)
        passes.append(time.perf_counter() - began)
    return 1000 * median(passes) / (sum(example.motion.duration for example in examples) / 60)
