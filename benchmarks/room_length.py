"""The time and memory that tracking takes, on simulated rooms of 12 people and 4 cameras at 5 frames a second.

Each length is tracked in a process of its own, whose peak memory includes the sightings with their joints and colours.
"""

import re
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from multiprocessing import get_context
from pathlib import Path

import numpy as np

from benchmarks.figures import Figure
from ml.room.calibration import Calibration
from ml.room.scene import View
from ml.room.sightings import load_sightings, write_sightings
from ml.room.tracking import track_people
from ml.simulation.room import simulate_room

PEOPLE = 12
HOURS = (1, 4)
TARGET_SECONDS = 120
TARGET_GB = 2.0
TARGET_GROWTH = 1.25  # of the time for each hour
BINS = 54
POSES = 256  # of colours, for each person

Camera = tuple[Path, Calibration]


def figures() -> Iterator[Figure]:
    rates = []
    for hours in HOURS:
        seconds, gigabytes, people = measure(hours)
        name, longest = f"room: tracking {hours} h, simulated", hours == HOURS[-1]
        yield Figure(f"{name}: time on one core", seconds, "s", TARGET_SECONDS if longest else None, True)
        yield Figure(f"{name}: peak memory", gigabytes, "GB", TARGET_GB if longest else None, True)
        yield Figure(f"{name}: people, of {PEOPLE}", people, "people")
        rates.append(seconds / hours)
    yield Figure("room: time for each hour, 4 h against 1 h", rates[-1] / rates[0], "times", TARGET_GROWTH, True)


def measure(hours: float) -> tuple[float, float, int]:
    pool = ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1)
    with tempfile.TemporaryDirectory() as folder, pool:
        cameras = pool.submit(simulate, Path(folder), hours).result()
        return pool.submit(track, cameras).result()


def simulate(folder: Path, hours: float) -> list[Camera]:
    room, rng = simulate_room(0, people=PEOPLE, seconds=3600 * hours), np.random.default_rng(0)
    # The same scrubs, in shades that differ a little from person to person and more from frame to frame.
    counts = rng.gamma(1, size=(2, BINS)) * rng.gamma(20, size=(PEOPLE + 1, 1, 2, BINS))
    counts = counts * rng.gamma(3, size=(PEOPLE + 1, POSES, 2, BINS))
    colours = (counts / counts.sum(axis=-1, keepdims=True)).reshape(PEOPLE + 1, POSES, -1).astype(np.float16)
    for view in room.views:
        appearance = colours[room.truth.people[view.name], rng.integers(POSES, size=len(view.sightings))]
        with (folder / view.name).open("wb") as file:
            write_sightings(replace(view.sightings, appearance=appearance), file)
    return [(folder / view.name, view.calibration) for view in room.views]


def track(cameras: list[Camera]) -> tuple[float, float, int]:
    views = [View(path.name, load_sightings(path), calibration) for path, calibration in cameras]
    began = time.process_time()
    tracks = track_people(views)
    seconds = time.process_time() - began
    # getrusage would give the parent's peak, if that is higher.
    (kilobytes,) = re.findall(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())
    return seconds, int(kilobytes) * 1024 / 1e9, int(tracks.person.max())
