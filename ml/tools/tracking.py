"""From a scan's boxes to tracks of tools, each with a steady label and a side. The web process may import this."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from ml.kinematics.motion import Floats
from ml.sources import Source
from ml.tools.linking import link_boxes
from ml.tools.sides import Indices, find_sides
from ml.video.scans import Scan

CONVINCING = 0.4  # the score that a track's best box must reach
SHORTEST = 0.6  # seconds of boxes that a track must have, and at least two
VOTE = 2.0  # seconds before and after a box, in which the boxes vote on its label


@dataclass(frozen=True)
class Tracks:
    """One row for each box that was kept, in order of track and then of time."""

    labels: list[str]
    track: Indices
    row: Indices  # the scan's sample
    label: Indices
    side: Indices  # LEFT, NEITHER or RIGHT
    box: NDArray[np.float32]  # (boxes, 4), shares of the shown frame
    score: NDArray[np.float32]
    centre: Floats  # (boxes, 2), image widths from the kept picture's top left corner
    diagonal: Floats  # image widths

    @property
    def follows(self) -> NDArray[np.bool_]:
        """Whether the box before is the same tool one sample earlier. Only then is its movement known."""
        return np.asarray((np.diff(self.track, prepend=-1) == 0) & (np.diff(self.row, prepend=0) == 1))


def track_tools(scan: Scan) -> Tracks | None:
    """None for a scan that was made without a detector."""
    if scan.detections is None:
        return None
    found = scan.detections
    # The overlay opens a scan anew for every few seconds of playback, so scans are told apart by their content.
    content = hash((found.time.tobytes(), found.label.tobytes(), found.box.tobytes(), found.score.tobytes()))
    kept = _memory(scan.path, (content, hash(scan.usable.tobytes()), *found.labels))
    if not kept:
        kept.append(_track(scan))
    return kept[0]


@lru_cache(8)
def _memory(path: Source, content: tuple[object, ...]) -> list[Tracks]:
    return []


def _track(scan: Scan) -> Tracks:
    found, rate, area = scan.detections, scan.sampling.rate, scan.area
    assert found is not None
    row = np.rint(found.time * rate).astype(np.int64)
    order = np.lexsort((-found.score, row))
    order = order[scan.usable[row[order]]]
    row, label, score = row[order], found.label[order], found.score[order]
    shown = found.box[order]
    box = (shown - np.tile([area.left, area.top], 2)) / np.tile([area.width, area.height * scan.aspect], 2)

    chains = link_boxes(row, label, box, rate, stretch=np.cumsum(~scan.usable, dtype=np.int64)[row])
    fewest = max(2, round(SHORTEST * rate))
    chains = [chain for chain in chains if len(chain) >= fewest and score[chain].max() >= CONVINCING]
    kept = np.array([index for chain in chains for index in chain], np.int64)
    chain = np.repeat(np.arange(len(chains)), [len(chain) for chain in chains]).astype(np.int64)
    row, box, score = row[kept], box[kept], score[kept]
    label = _vote(chain, row, label[kept], score, round(VOTE * rate))
    track = np.cumsum((np.diff(chain, prepend=-1) != 0) | (np.diff(label, prepend=-1) != 0)) - 1
    centre = (box[:, :2] + box[:, 2:]) / 2
    side = find_sides(found.labels, track, row, label, centre, rate) if chains else track
    diagonal = np.linalg.norm(box[:, 2:] - box[:, :2], axis=1)
    return Tracks(found.labels, track, row, label, side, shown[kept], score, centre, diagonal)


def _vote(chain: Indices, row: Indices, label: Indices, score: NDArray[np.float32], reach: int) -> Indices:
    """For each box, the label with the greatest sum of scores in its chain, within `reach` samples."""
    place = chain * (row.max(initial=0) + reach + 1) + row
    first, stop = np.searchsorted(place, place - reach), np.searchsorted(place, place + reach, side="right")
    winner, most = label.copy(), np.zeros(len(label))
    for candidate in np.unique(label):
        total = np.r_[0, np.cumsum(score * (label == candidate), dtype=np.float64)]
        votes = total[stop] - total[first]
        winner[votes > most] = candidate
        most = np.maximum(most, votes)
    return winner
