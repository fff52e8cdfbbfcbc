"""Scores tracked boxes against labelled ones: NMI as in the room-tracking paper, IDF1 and MOTA as in MOTChallenge."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import linear_sum_assignment
from scipy.stats import entropy

from ml.kinematics.motion import Floats
from ml.kinematics.runs import Indices
from ml.room.sightings import Values
from ml.room.tracks import Boxes

Ids = NDArray[np.int64]


@dataclass(frozen=True)
class Scores:
    """In percent, but for the switches."""

    nmi: float  # over the matched boxes
    idf1: float
    mota: float
    matched: float  # of the labelled boxes
    switches: int


def overlaps(first: Values, second: Values) -> Floats:
    """The IoU of boxes (left, top, right, bottom), which broadcast against each other."""
    sides = np.minimum(first[..., 2:], second[..., 2:]) - np.maximum(first[..., :2], second[..., :2])
    shared = sides.clip(min=0).prod(axis=-1)
    areas = (first[..., 2:] - first[..., :2]).prod(axis=-1) + (second[..., 2:] - second[..., :2]).prod(axis=-1)
    return np.asarray(shared / np.maximum(areas - shared, 1e-9))


def score_boxes(cameras: Sequence[tuple[Boxes, Boxes]], *, least_overlap: float) -> Scores:
    """Takes each camera's labels and output. Boxes of one frame have equal times, and ids hold across cameras."""
    matched, near = [np.empty((0, 2), np.int64)], [np.empty((0, 2), np.int64)]
    hits = switches = 0
    for labels, output in cameras:
        followed = _Followed()
        for truth, found, overlap in _frames(labels, output, least_overlap):
            rows, columns = best_overlaps(overlap)
            matched.append(np.column_stack([truth[rows], found[columns]]))
            rows, columns = np.nonzero(overlap)
            near.append(np.column_stack([truth[rows], found[columns]]))
            followed.add(truth, found, overlap)
        hits, switches = hits + followed.hits, switches + followed.switches
    labelled, given = (sum(len(pair[side].time) for pair in cameras) for side in (0, 1))
    together = _counts(np.concatenate(near))
    identified = together[linear_sum_assignment(together, maximize=True)].sum()
    pairs = np.concatenate(matched)
    return Scores(
        nmi=100 * normalized_mutual_information(pairs),
        idf1=float(200 * identified / max(labelled + given, 1)),
        mota=100 * (1 - (labelled + given - 2 * hits + switches) / max(labelled, 1)),
        matched=100 * len(pairs) / max(labelled, 1),
        switches=switches,
    )


def normalized_mutual_information(pairs: Ids) -> float:
    """Between the two columns, from 0 to 1."""
    if not len(pairs):
        return 0.0
    counts = _counts(pairs)
    apart = entropy(counts.sum(axis=0)) + entropy(counts.sum(axis=1))
    return float(2 * (apart - entropy(counts.ravel())) / apart) if apart else 1.0


def best_overlaps(overlap: Floats) -> tuple[Indices, Indices]:
    """The rows and columns of the one-to-one matches with the most overlap."""
    rows, columns = linear_sum_assignment(overlap, maximize=True)
    real = overlap[rows, columns] > 0
    return rows[real], columns[real]


class _Followed:
    """CLEAR MOT's matching, in which a label keeps its last partner for as long as they overlap."""

    def __init__(self) -> None:
        self.partner: dict[int, int] = {}
        self.hits = 0
        self.switches = 0

    def add(self, truth: Ids, found: Ids, overlap: Floats) -> None:
        kept = np.array([self.partner.get(person, np.nan) for person in truth.tolist()])[:, None] == found
        rows, columns = best_overlaps(np.where(overlap > 0, overlap + 1000 * kept, 0))
        self.hits += len(rows)
        for person, track in zip(truth[rows].tolist(), found[columns].tolist(), strict=True):
            self.switches += self.partner.get(person, track) != track
            self.partner[person] = track


def _frames(labels: Boxes, output: Boxes, least_overlap: float) -> Iterator[tuple[Ids, Ids, Floats]]:
    for time in np.intersect1d(labels.time, output.time):
        truth, found = (slice(*(np.searchsorted(b.time, time, s) for s in ("left", "right"))) for b in (labels, output))
        overlap = overlaps(labels.box[truth, None], output.box[None, found])
        yield labels.person[truth], output.person[found], np.where(overlap >= least_overlap, overlap, 0)


def _counts(pairs: Ids) -> Floats:
    (rows, row), (columns, column) = (np.unique(side, return_inverse=True) for side in pairs.T)
    counts = np.zeros((len(rows), len(columns)))
    np.add.at(counts, (row, column), 1)
    return counts
