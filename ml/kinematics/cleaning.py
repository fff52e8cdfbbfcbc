"""From recorded samples to motion: leaves out what is not movement, and says what it left out."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from ml.errors import BadInputError
from ml.kinematics.glitches import find_dropouts, find_flips, find_jumps
from ml.kinematics.motion import Floats, Hand, LeftOut, Motion, Omission, Side
from ml.kinematics.rotations import align_signs
from ml.kinematics.runs import Indices, Mask, find_runs

PAUSE_SECONDS = 0.25  # a step longer than this, and than PAUSE_STEPS typical steps, is a pause
PAUSE_STEPS = 4
BRIDGED_STEPS = 2.5  # losing one sample makes an uneven step; losing more makes a break
MAX_LISTED = 20  # entries for each reason and hand


def clean_motion(time: Floats, recorded: dict[Side, Hand], started_at: float | None = None) -> Motion:
    """`recorded` has each hand as the file does: a sample for each of `time`, with NaN for empty cells."""
    timed = np.isfinite(time)
    latest = np.maximum.accumulate(time[timed])
    step = typical_step(latest)
    duration = float(latest[-1]) + step
    if not timed.all():  # to say where a row without a time belongs
        latest = np.interp(np.arange(len(time)), np.flatnonzero(timed), latest, right=duration)
    pauses = np.flatnonzero((np.diff(latest) > _pause_length(step)) & timed[:-1] & timed[1:])
    left_out = _list("pause", None, latest[pauses] + step, latest[pauses + 1], np.zeros(len(pauses), dtype=int))

    hands: dict[Side, Hand] = {}
    for side, samples in recorded.items():
        hand, reasons, leaps = _clean_hand(samples)
        if hand is not None:
            hands[side] = hand
        for reason, mask in reasons.items():
            starts, stops = find_runs(mask)
            left_out += _list(reason, side, latest[starts], latest[stops - 1] + step, stops - starts)
        left_out += _list("jump", side, latest[leaps] - step, latest[leaps], np.zeros(len(leaps), dtype=int))
    if not hands:
        cause = "has only one row" if len(time) == 1 else "has no two rows with a time and a position other than zeros"
        raise BadInputError(f"There is no motion to read: the table {cause}.")
    return Motion(hands, duration, shorten_list(_merge_hands(left_out)), started_at)


def typical_step(time: Floats) -> float:
    """The median time between samples, in seconds."""
    steps = np.diff(time)
    steps = steps[steps > 0]
    if not steps.size:
        return 0.0
    steps = steps[:: (steps.size // 50_000) | 1]  # an odd stride, in case long and short steps alternate
    # Rows that arrive in bursts have tiny steps between them, which say nothing of the rate.
    return float(max(np.median(steps), np.percentile(steps, 90) / PAUSE_STEPS if steps.size > 50 else 0))


def insert_breaks(hand: Hand, before: Indices) -> Hand:
    """Put a row of NaN before each of the samples `before`."""
    if not len(before):
        return hand

    def widen(values: Floats) -> Floats:
        return np.insert(values, before, np.nan, axis=0)

    return Hand(
        time=np.insert(hand.time, before, (hand.time[before - 1] + hand.time[before]) / 2),
        position=widen(hand.position),
        orientation=None if hand.orientation is None else widen(hand.orientation),
        grip=None if hand.grip is None else widen(hand.grip),
    )


def shorten_list(left_out: Iterable[LeftOut]) -> list[LeftOut]:
    """Keep the list short enough to show, in order of time, by merging entries that lie close together."""
    groups: dict[tuple[Omission, Side | None], list[LeftOut]] = defaultdict(list)
    for entry in sorted(left_out, key=lambda entry: entry.start):
        groups[entry.reason, entry.side].append(entry)
    entries = []
    for (reason, side), group in groups.items():
        starts, ends, samples = np.array([(entry.start, entry.end, entry.samples) for entry in group]).T
        entries += _list(reason, side, starts, ends, samples.astype(int))
    return sorted(entries, key=lambda entry: entry.start)


def _pause_length(step: float) -> float:
    return max(PAUSE_SECONDS, PAUSE_STEPS * step)


def _clean_hand(recorded: Hand) -> tuple[Hand | None, dict[Omission, Mask], Indices]:
    """The hand, the rows left out for each reason, and the rows that a lasting jump leads to."""
    rows = _Rows(recorded)
    rows.drop("empty", ~np.isfinite(np.einsum("ij->i", recorded.position)))
    rows.drop("dropout", find_dropouts(rows.position))
    rows.drop("empty", np.isnan(rows.time))
    rows.drop("repeated", np.diff(np.maximum.accumulate(rows.time), prepend=-1) == 0)
    if len(rows.kept) < 2:
        return None, rows.reasons, rows.kept[:0]

    step = typical_step(rows.time)
    breaks = rows.find_breaks(step)
    wrong, too_fast = find_jumps(rows.time, rows.position, step, breaks)
    lasting = rows.kept[1:][too_fast & ~wrong[1:] & ~wrong[:-1]]
    piece = np.cumsum(np.insert(breaks | too_fast, 0, False))[~wrong]
    rows.drop("jump", wrong)
    if len(rows.kept) < 2:
        return None, rows.reasons, lasting

    orientation = rows.take_channel(recorded.orientation)
    if orientation is not None:
        flips = find_flips(rows.time, orientation)
        rows.note("jump", flips)
        orientation = _hold(orientation, flips)
        align_signs(orientation)
    hand = Hand(rows.time, rows.position, orientation, rows.take_channel(recorded.grip))
    breaks = rows.find_breaks(step) | (np.diff(piece) > 0)
    return insert_breaks(hand, np.flatnonzero(breaks) + 1), rows.reasons, lasting


class _Rows:
    """The rows of one hand that are still in, and why the others are out."""

    def __init__(self, recorded: Hand) -> None:
        self.count = len(recorded.time)
        self.kept = np.arange(self.count)
        self.time = recorded.time
        self.position = recorded.position
        self.reasons: dict[Omission, Mask] = {}

    def note(self, reason: Omission, mask: Mask) -> None:
        if mask.any():
            self.reasons.setdefault(reason, np.zeros(self.count, dtype=bool))[self.kept[mask]] = True

    def drop(self, reason: Omission, mask: Mask) -> None:
        if mask.any():
            self.note(reason, mask)
            self.kept, self.time = self.kept[~mask], self.time[~mask]
            self.position = self.position.compress(~mask, axis=0)

    def find_breaks(self, step: float) -> Mask:
        """For each step, whether the instrument was out of sight during it."""
        elapsed = np.diff(self.time)
        lost = np.zeros(self.count, dtype=bool)
        for reason, mask in self.reasons.items():
            if reason != "repeated":
                lost |= mask
        lost[self.kept] = False
        lost_since = np.diff(np.cumsum(lost)[self.kept]) > 0 if lost.any() else False
        return (elapsed > _pause_length(step)) | (lost_since & (elapsed > BRIDGED_STEPS * step))

    def take_channel(self, values: Floats | None) -> Floats | None:
        """Orientation or grip on these rows. An empty cell in one does not cost the row its position."""
        if values is None:
            return None
        if len(self.kept) < self.count:
            values = values.take(self.kept, axis=0)
        known = np.isfinite(values.reshape(len(values), -1)[:, 0])
        if not known.any():
            return None
        self.note("empty", ~known)
        return _hold(values, ~known)


def _hold(values: Floats, unknown: Mask) -> Floats:
    """Repeat the last known value, which adds no motion."""
    if not unknown.any():
        return values
    return values.take(np.maximum.accumulate(np.where(unknown, np.argmin(unknown), np.arange(len(unknown)))), axis=0)


def _list(reason: Omission, side: Side | None, starts: Floats, ends: Floats, samples: Indices) -> list[LeftOut]:
    if not len(starts):
        return []
    widest_gaps = np.argsort(ends[:-1] - starts[1:], kind="stable")[: MAX_LISTED - 1]
    firsts = np.insert(np.sort(widest_gaps) + 1, 0, 0)
    merged = zip(starts[firsts], np.maximum.reduceat(ends, firsts), np.add.reduceat(samples, firsts), strict=True)
    return [LeftOut(reason, side, round(float(start), 6), round(float(end), 6), int(n)) for start, end, n in merged]


def _merge_hands(left_out: list[LeftOut]) -> list[LeftOut]:
    """What both hands lose concerns whole rows, and is listed once."""
    alike: dict[LeftOut, list[LeftOut]] = defaultdict(list)
    for entry in left_out:
        alike[replace(entry, side=None)].append(entry)
    return [whole if len(entries) > 1 else entries[0] for whole, entries in alike.items()]
