"""How each measure that is advised on goes with the human ratings in JIGSAWS."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from statistics import mean

import numpy as np
from scipy import stats

from benchmarks.figures import Figure, datasets
from ml.kinematics.comparison import Attempt, Readings
from ml.kinematics.jigsaws import derive_maneuvers, find_trials
from ml.kinematics.measures import LEADING_AGREEMENT, MEASURES, OCCURRENCES, Measure
from ml.kinematics.metrics import measure_performance
from ml.kinematics.reading import read_motion
from ml.segmentation.labels import read_labels

TASKS = ("Suturing", "Knot_Tying")
CONFIDENCE = 0.95
MOST_DRIFT = 0.02  # between a measure's stated agreement and the measured one


@dataclass(frozen=True)
class Rated:
    readings: Readings
    rating: int


@dataclass(frozen=True)
class Correlation:
    """Positive where what advice asks for goes with better ratings."""

    rho: float
    low: float
    high: float


def figures() -> Iterator[Figure]:
    tasks = {task: rated_trials(datasets() / "jigsaws" / task) for task in TASKS}
    yield from (Figure(f"{task} trials", len(trials), "trials") for task, trials in tasks.items())
    parted = 0
    for measure in sorted((*MEASURES, OCCURRENCES), key=lambda one: -one.agreement):
        both = correlate(measure, list(tasks.values()))
        each = {task: correlate(measure, [trials]) for task, trials in tasks.items()}
        for name, found in (each | {"mean of both": both}).items():
            yield Figure(f"{measure.metric}, {name} ({found.low:.2f} to {found.high:.2f})", found.rho, "Spearman")
        parted += not matches(measure, both)
    yield Figure("measures whose rank in advice has parted from this table", parted, "measures", 0, True)


def matches(measure: Measure, found: Correlation) -> bool:
    return abs(measure.agreement - found.rho) <= MOST_DRIFT and measure.may_lead == (found.rho >= LEADING_AGREEMENT)


def rated_trials(folder: Path) -> list[Rated]:
    rated = []
    for trial in find_trials(folder).trials:
        if trial.kinematics and trial.transcription and trial.rating:
            gestures = read_labels(trial.transcription)
            motion = read_motion(trial.kinematics)
            performance = measure_performance(motion, maneuvers=derive_maneuvers(gestures), gestures=gestures)
            rated.append(
                Rated(Readings(Attempt(performance, "right", trial.performer, trial.name)), trial.rating.total)
            )
    return rated


def correlate(measure: Measure, tasks: list[list[Rated]]) -> Correlation:
    """The mean over the tasks. A surgeon's trials are alike, so the interval is a jackknife over surgeons."""
    standings = [_standings(measure, trials) for trials in tasks]
    surgeons = sorted({one.readings.attempt.performer for trials in tasks for one in trials})

    def rho(without: str | None) -> float:
        return mean(_spearman(own, without) for own in standings)

    whole = rho(None)
    error = np.sqrt(len(surgeons) - 1) * np.std(np.arctanh([rho(surgeon) for surgeon in surgeons]))
    reach = stats.t.ppf((1 + CONFIDENCE) / 2, len(surgeons) - 1) * error
    low, high = np.tanh(np.arctanh(whole) + np.array([-reach, reach])).tolist()
    return Correlation(whole, low, high)


def _spearman(standings: Mapping[Rated, float], without: str | None) -> float:
    kept = [one for one in standings if one.readings.attempt.performer != without]
    return float(stats.spearmanr([standings[one] for one in kept], [one.rating for one in kept]).statistic)


def _standings(measure: Measure, trials: list[Rated]) -> dict[Rated, float]:
    """Advice compares within a maneuver, so a trial's standing is its mean rank in the maneuvers that most have."""
    ranks: dict[Rated, list[float]] = {}
    for label in sorted({label for one in trials for label in one.readings.by_label}):
        readings = {one: found for one in trials if (found := one.readings.of(measure, label, "both"))}
        if len(readings) > len(trials) / 2:
            values = np.array([mean(value for value, _ in found) for found in readings.values()])
            shares = (stats.rankdata(values if measure.higher_is_better else -values) - 0.5) / len(values)
            for one, share in zip(readings, shares.tolist(), strict=True):
                ranks.setdefault(one, []).append(share)
    return {one: mean(shares) for one, shares in ranks.items()}
