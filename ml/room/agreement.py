"""Warns when a room's views disagree, and says which camera's offset or calibration is the likely cause."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations

import numpy as np

from ml.kinematics.motion import Floats
from ml.room.clock import recorded_spans
from ml.room.observations import Observations
from ml.room.overlap import Comings, Witness, find_witnesses
from ml.room.scene import View
from ml.room.viewpoints import Viewpoint

SMALLEST_LAG = 0.25  # seconds; tracking bears less
CLEAR = 0.2  # the agreement that an offset must reach to be suggested...
BETTER = 1.2  # ...and its ratio to the present one's
# Cameras that agree no better than they would this many metres apart are more than half that far off.
SHIFTS = [(reach * np.cos(angle), reach * np.sin(angle)) for reach in (1, 2) for angle in np.arange(8) * np.pi / 4]
HARDLY = 0.15  # an agreement
LEAST_PLACED = 0.5  # of a camera's sightings

Pair = tuple[int, int]


def disagreements(views: Sequence[View], viewpoints: Sequence[Viewpoint], seen: Observations) -> list[str]:
    placed = np.bincount(seen.camera, minlength=len(views))
    warnings = [
        f"Only {count} of the {len(view.sightings)} people found in {view.name} could be put on the floor. "
        "Check its calibration."
        for view, count in zip(views, placed, strict=True)
        if count < LEAST_PLACED * len(view.sightings)
    ]
    witnesses = find_witnesses(seen, viewpoints)
    if len(witnesses) < 2:
        return warnings
    comings = Comings(witnesses)
    lags: dict[Pair, float] = {}
    at_odds: list[Pair] = []
    for first, second in combinations(witnesses, 2):
        lag = _lag(first, second, comings.likely_lag(first, second))
        agree = _agree_on_place(first, second, lag)
        if agree:
            lags[first.camera, second.camera] = lag
        elif agree is not None:
            at_odds.append((first.camera, second.camera))
    corrections = _corrections(lags)
    for index, (correction, partner) in sorted(corrections.items()):
        view = views[index]
        warnings.append(
            f"{view.name} is out of step with {views[partner].name}: it shows the same things {abs(correction):.1f} s "
            f"{'earlier' if correction > 0 else 'later'}. Its offset is probably wrong: "
            f"{'raise' if correction > 0 else 'lower'} it by {abs(correction):.1f} s."
        )
    return warnings + _misplaced(views, at_odds, list(lags)) + _never_together(views, list(lags))


def _lag(first: Witness, second: Witness, suggested: float) -> float:
    """What to add to the second's times: 0, unless another offset is clearly better."""

    def scores(lags: Floats) -> Floats:
        return np.nan_to_num([first.agreement(second.walkers, lag) for lag in lags])

    coarse = np.unique(np.add.outer([0, round(4 * suggested) / 4], np.arange(-4, 5) / 4))
    fine = coarse[np.argmax(scores(coarse))] + np.arange(-6, 7) / 20
    found = scores(fine)
    lag = float(fine[found >= found.max() - 0.01].mean())  # offsets less than a frame apart score alike
    smallest = max(SMALLEST_LAG, 0.6 * max(first.interval, second.interval))
    if abs(lag) <= smallest or found.max() <= max(CLEAR, BETTER * scores(np.zeros(1))[0]):
        return 0
    # While everyone walks the same way, a small error of calibration looks like one of time.
    nudged = np.nan_to_num([first.agreement(second.walkers, 0, (0.3 * x, 0.3 * y)) for x, y in SHIFTS])
    return lag if found.max() > 1.05 * nudged.max() else 0


def _agree_on_place(first: Witness, second: Witness, lag: float) -> bool | None:
    """None if it is unclear, as when they don't look at the same floor at the same time."""
    at_odds = []
    for judge, other, later in ((first, second, lag), (second, first, -lag)):
        agreement = judge.agreement(other.sample, later)
        if np.isfinite(agreement):
            by_chance = np.nan_to_num([judge.agreement(other.sample, later, shift) for shift in SHIFTS]).max()
            if agreement > max(by_chance, HARDLY):
                return True
            at_odds.append(agreement < max(by_chance / BETTER, HARDLY))  # a dense crowd may agree anywhere
    return False if at_odds and all(at_odds) else None


def _corrections(lags: dict[Pair, float]) -> dict[int, tuple[float, int]]:
    """For each camera out of step with most others: what to add to its offset, and the camera that shows it."""
    both = lags | {(second, first): -lag for (first, second), lag in lags.items()}
    in_step = Counter(first for (first, _), lag in both.items() if not lag)
    shifts: dict[int, tuple[float, int]] = {}
    for reference in sorted({first for first, _ in both}, key=lambda camera: (-in_step[camera], camera)):
        if reference in shifts:
            continue
        shifts[reference] = 0, reference
        # Cameras in step come first, so that one odd pair does not overrule a chain of others.
        while reached := [pair for pair in both if pair[0] in shifts and pair[1] not in shifts]:
            known, new = min(reached, key=lambda pair: (both[pair] != 0, shifts[pair[0]][0] != 0))
            shifts[new] = shifts[known][0] + both[known, new], reference
    return {camera: shift for camera, shift in shifts.items() if abs(shift[0]) > SMALLEST_LAG}


def _misplaced(views: Sequence[View], at_odds: list[Pair], agreed: list[Pair]) -> list[str]:
    friends = Counter(camera for pair in agreed for camera in pair)
    warnings = []
    while at_odds:
        quarrels = Counter(camera for pair in at_odds for camera in pair)
        worst = max(quarrels, key=lambda camera: (quarrels[camera] - friends[camera], camera))
        others = [sum(pair) - worst for pair in at_odds if worst in pair]
        at_odds = [pair for pair in at_odds if worst not in pair]
        if quarrels[worst] <= friends[worst]:
            continue
        name, names = views[worst].name, " and ".join(views[other].name for other in others)
        suspect = name if len(others) > 1 or friends[others[0]] else "both"
        warnings.append(
            f"{name} puts people in other places than {names}, so someone may be counted twice. "
            f"Check the calibration of {suspect}, and that the recordings are of the same time."
        )
    return warnings


def _never_together(views: Sequence[View], agreed: list[Pair]) -> list[str]:
    spans = {index: recorded_spans(view) for index, view in enumerate(views) if len(view.sightings.frame_times)}
    return [
        f"{views[index].name} recorded at no time at which another camera did. Check its offset."
        for index, own in spans.items()
        if not any(index in pair for pair in agreed)
        and not any(len((own & other).start) for partner, other in spans.items() if partner != index)
    ]
