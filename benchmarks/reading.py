"""Reading signal tables beside numpy.loadtxt, and copying a video stream beside transcoding it.

Maneuvra's times include finding the table's form and cleaning the motion. numpy only parses the numbers.
"""

import tempfile
import timeit
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
import polars as pl

from benchmarks.figures import Figure, datasets
from ml.kinematics.layout import POSITION, QUATERNION
from ml.kinematics.plots import plot_signals
from ml.kinematics.reading import read_motion
from ml.video.playback import make_playback

HOURS = 4
RATE = 60  # Hz
TARGET_SPEED_UP = 2.0


def figures() -> Iterator[Figure]:
    trial = datasets() / "jigsaws/Suturing/kinematics/AllGestures/Suturing_C003.txt"
    yield from _compare(
        "read a JIGSAWS trial", lambda: read_motion(trial), "numpy.loadtxt", lambda: np.loadtxt(trial), runs=15
    )
    with tempfile.TemporaryDirectory() as folder:
        table, copy = Path(folder, "long.csv"), Path(folder, "copy.mp4")
        _write_long_table(table)
        yield from _compare(
            f"read {HOURS} hours at {RATE} Hz",
            lambda: read_motion(table),
            "numpy.loadtxt",
            lambda: np.loadtxt(table, delimiter=",", skiprows=1),
            runs=3,
        )
        motion = read_motion(table)
        plot_ms = _time(lambda: plot_signals(motion, 0, motion.duration, 2000), runs=3)
        yield Figure(f"plot {HOURS} hours at {RATE} Hz", plot_ms, "ms", lower_is_better=True)

        clip = datasets() / "clips/cholec80_VID15_1911_signal_loss.mp4"
        yield from _compare(
            "playback copy of 32 s of 480p H.264",
            lambda: make_playback(clip, copy),
            "transcoding",
            lambda: make_playback(clip, copy, allow_copy=False),
            runs=2,
        )


def _compare(
    task: str, ours: Callable[[], object], other_name: str, other: Callable[[], object], runs: int
) -> Iterator[Figure]:
    # In turns, so that both meet the same load on the machine.
    ours_ms, other_ms = np.min([(_time(ours), _time(other)) for _ in range(runs)], axis=0).tolist()
    yield Figure(task, ours_ms, "ms", lower_is_better=True)
    yield Figure(f"{task}, by {other_name}", other_ms, "ms", lower_is_better=True)
    yield Figure(f"{task}, speed-up", other_ms / ours_ms, "times", TARGET_SPEED_UP)


def _time(work: Callable[[], object], runs: int = 1) -> float:
    return 1000 * min(timeit.repeat(work, number=1, repeat=runs))


def _write_long_table(path: Path) -> None:
    """Simulated: two instruments that sway, with orientation and grip."""
    time = np.arange(HOURS * 3600 * RATE) / RATE
    names = [f"{axis}_m" for axis in POSITION] + [*QUATERNION, "grip"]
    columns = {"time": time}
    for side in ("left", "right"):
        for name in names:
            columns[f"{side}_{name}"] = 0.05 * np.sin(time * (1 + len(columns) / 17)) + (name == "qw")
    pl.DataFrame(columns).write_csv(path, float_precision=6)
