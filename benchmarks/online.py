"""The time for a chunk of a stream, over HTTP on a real site, with simulated kinematics."""

import shutil
import tempfile
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from unittest.mock import patch

import numpy as np

from benchmarks.figures import Figure, seconds_for
from ml.kinematics.motion import Floats
from ml.kinematics.recognition import Example, save_model, train
from ml.segmentation import recipes
from ml.simulation.files import write_kinematics
from ml.simulation.suturing import simulate_trial
from tests.chunks import chunks_of
from tests.running_site import Api, Site, wait_until
from tests.samples import SUTURING_TRACKS

RATE = 30  # samples a second
TIMED = 100  # chunks
TARGET_MS = 50


def figures() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as folder, Site(folder) as site:
        site.add_user("recorder", "admin")
        api = site.start().api("recorder")
        track = _import_model(api, Path(folder))
        write_kinematics(simulate_trial(9, skill=0.7), Path(folder, "trial.csv"))
        trial = np.loadtxt(Path(folder, "trial.csv"), delimiter=",", skiprows=1)
        for samples, minutes in ((3, 0), (3, 10), (RATE, 3)):
            times = _chunk_ms(api, track, trial, samples, minutes)
            name = f"online chunk of {samples / RATE:g} s, {minutes} minutes into its stream"
            yield Figure(f"{name}, median", float(np.median(times)), "ms", TARGET_MS, True)
            yield Figure(f"{name}, 95th percentile", float(np.percentile(times, 95)), "ms", TARGET_MS, True)


def _import_model(api: Api, folder: Path) -> str:
    """Of the recipe's full size, and barely trained, which makes no difference to its speed."""
    trials = [simulate_trial(seed, skill=0.3 + 0.2 * seed) for seed in range(4)]
    examples = [Example(str(seed), str(seed), one.motion, one.gestures) for seed, one in enumerate(trials)]
    with patch.object(recipes, "ONLINE", replace(recipes.ONLINE, updates=10)):
        save_model(train(examples, online=True), folder / "model")
    track: str = api.create("procedures/", name="Suturing", tracks=SUTURING_TRACKS)["tracks"][1]["id"]
    archive = Path(shutil.make_archive(str(folder / "model"), "zip", folder / "model"))
    api.json("models/import/", "POST", data={"track": track}, files={"file": archive.read_bytes()})
    wait_until(lambda: api.list("models/"), pause=0.5)
    return track


def _chunk_ms(api: Api, track: str, trial: Floats, samples: int, minutes: int) -> list[float]:
    before = minutes * 60 * RATE
    table = np.resize(np.vstack([trial, trial[::-1]]), (before + TIMED * samples, trial.shape[1]))
    table[:, 0] = np.arange(len(table)) / RATE
    path = f"online-streams/{api.create('online-streams/', track=track)['id']}/chunks/"
    chunks = chunks_of(table, [*range(0, before, 30 * RATE), *range(before, len(table), samples)])
    return [1000 * seconds_for(partial(api.create, path, **chunk)) for chunk in chunks][-TIMED:]
