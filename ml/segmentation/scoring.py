"""How well predicted segments agree with labelled ones.

Times are compared exactly, so no score depends on a frame rate. Only labelled time is scored. There,
"no activity" is a wrong answer like any other: it costs accuracy and counts as a segment.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from rapidfuzz.distance import Levenshtein

from ml.errors import BadInputError
from ml.segmentation.card import Scores
from ml.segmentation.segments import Segment
from ml.segmentation.sequences import Floats, Indices, classes_at, run_starts

SLIVER = 1e-6  # seconds; two boundaries this close are one boundary, rounded in two ways


@dataclass(frozen=True)
class Comparison:
    performer: str
    truth: Sequence[Segment]
    predicted: Sequence[Segment]
    duration: float = 0.0  # seconds; lets the confusion matrix count the idle time after the last segment


@dataclass(frozen=True)
class _Runs:
    """Runs of one class, on a clock that stops outside labelled time."""

    classes: Indices
    start: Floats
    end: Floats


def score(comparisons: Sequence[Comparison]) -> Scores:
    labels = sorted({segment.label for case in comparisons for segment in (*case.truth, *case.predicted)})
    confusion = np.zeros((len(labels) + 1, len(labels) + 1))
    scored = []
    for case in comparisons:
        truth, predicted, seconds = _align(case, labels)
        own = np.zeros_like(confusion)
        np.add.at(own, (truth, predicted), seconds)
        confusion += own
        labelled = truth < len(labels)
        if labelled.any():
            runs = _runs(truth[labelled], seconds[labelled]), _runs(predicted[labelled], seconds[labelled])
            scored.append((case.performer, own[:-1], *runs))
    if not scored:
        raise BadInputError("There is no labelled time to score.")

    most_segments = max(len(truth.classes) for _, _, truth, _ in scored)
    by_performer = defaultdict(list)
    for performer, own, true_runs, predicted_runs in scored:
        by_performer[performer].append(_figures(own, true_runs, predicted_runs, most_segments))
    means = {performer: 100 * np.mean(rows, axis=0) for performer, rows in sorted(by_performer.items())}
    accuracy, macro_f1, edit_score, edit_distance, *overlap = np.mean(list(means.values()), axis=0).tolist()
    return Scores(
        accuracy=accuracy,
        macro_f1=macro_f1,
        edit_score=edit_score,
        edit_distance=edit_distance,
        f1_at_10=overlap[0],
        f1_at_25=overlap[1],
        f1_at_50=overlap[2],
        labels=labels,
        confusion=confusion.round(3).tolist(),
        accuracy_by_performer={performer: float(row[0]) for performer, row in means.items()},
        cases=len(scored),
        performers=len(means),
    )


def _align(case: Comparison, labels: list[str]) -> tuple[Indices, Indices, Floats]:
    """The true class, predicted class and length of each piece between any two boundaries."""
    boundaries = [time for part in (*case.truth, *case.predicted) for time in (part.start, part.end)]
    edges = np.unique([0.0, case.duration, *boundaries])
    seconds = np.diff(edges)
    real = seconds > SLIVER
    middles = (edges[:-1] + seconds / 2)[real]
    return classes_at(middles, case.truth, labels), classes_at(middles, case.predicted, labels), seconds[real]


def _runs(classes: Indices, seconds: Floats) -> _Runs:
    firsts = run_starts(classes)
    lengths = np.add.reduceat(seconds, firsts)
    end = np.cumsum(lengths)
    return _Runs(classes[firsts], end - lengths, end)


def _figures(confusion: Floats, truth: _Runs, predicted: _Runs, most_segments: int) -> list[float]:
    """One case's scores as shares, in the order of `Scores`. `confusion` has no row for "no activity"."""
    right = confusion.diagonal()
    claimed = confusion.sum(axis=1) + confusion.sum(axis=0)[:-1]
    edits = Levenshtein.distance(truth.classes.tolist(), predicted.classes.tolist())
    return [
        right.sum() / confusion.sum(),
        np.mean(2 * right[claimed > 0] / claimed[claimed > 0]),
        1 - edits / max(len(truth.classes), len(predicted.classes)),
        edits / most_segments,
        *_overlap_f1(truth, predicted, thresholds=(0.1, 0.25, 0.5)),
    ]


def _overlap_f1(truth: _Runs, predicted: _Runs, thresholds: Sequence[float]) -> list[float]:
    """Segmental F1: a true segment is found by a prediction of its class that overlaps it most, and enough."""
    found = np.zeros(len(truth.classes))
    for label, start, end in zip(predicted.classes, predicted.start, predicted.end, strict=True):
        shared = np.minimum(end, truth.end) - np.maximum(start, truth.start)
        either = np.maximum(end, truth.end) - np.minimum(start, truth.start)
        overlap = np.where(truth.classes == label, shared / either, 0)
        best = overlap.argmax()
        found[best] = max(found[best], overlap[best])
    segments = len(truth.classes) + len(predicted.classes)
    return [2 * int(np.sum(found >= threshold - SLIVER)) / segments for threshold in thresholds]
