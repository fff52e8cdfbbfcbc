"""How long metrics and advice take."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from timeit import repeat

from benchmarks.figures import Figure, datasets
from ml.kinematics.advice import Attempt, advise
from ml.kinematics.jigsaws import derive_maneuvers
from ml.kinematics.metrics import measure_performance
from ml.kinematics.performance import Performance
from ml.kinematics.reading import read_motion
from ml.segmentation.labels import read_labels
from ml.simulation.suturing import Trial, simulate_trial

THROWS_IN_FOUR_HOURS = 1000


def figures() -> Iterator[Figure]:
    task = datasets() / "jigsaws" / "Suturing"
    motion = read_motion(task / "kinematics" / "AllGestures" / "Suturing_C003.txt")
    gestures = read_labels(task / "transcriptions" / "Suturing_C003.txt")
    maneuvers = derive_maneuvers(gestures)
    seconds = _best_time(lambda: measure_performance(motion, maneuvers=maneuvers, gestures=gestures), runs=10)
    yield Figure(f"metrics, a {motion.duration:.0f} s JIGSAWS trial", 1000 * seconds, "ms", 50, True)

    long = simulate_trial(0, 0.5, throws=THROWS_IN_FOUR_HOURS)
    name = f"metrics, a simulated {long.motion.duration / 3600:.0f} h case of {len(long.maneuvers):,} maneuvers"
    yield Figure(name, _best_time(lambda: _measure(long), runs=2), "s", lower_is_better=True)

    own = Attempt(_measure(simulate_trial(0, 0.4)), "right", "trainee", "own")
    references = [
        replace(own, performance=_measure(simulate_trial(seed, 0.9)), performer=str(seed), case=str(seed))
        for seed in range(200)
    ]
    seconds = _best_time(lambda: advise(own, references), runs=10)
    yield Figure("advice against 200 simulated reference cases", 1000 * seconds, "ms", lower_is_better=True)


def _measure(trial: Trial) -> Performance:
    return measure_performance(trial.motion, maneuvers=trial.maneuvers, gestures=trial.gestures)


def _best_time(work: Callable[[], object], *, runs: int) -> float:
    return min(repeat(work, number=1, repeat=runs))
