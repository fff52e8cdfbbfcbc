from dataclasses import replace

import numpy as np
import pytest

from ml.phases import optimizing, recipes
from ml.phases.examples import Example
from ml.segmentation.segments import Segment
from ml.video.sampling import DEFAULT
from ml.video.scanning import scan_video
from ml.video.scans import Part
from tests.videos import tissue, write_video

RATE = 5
SHIFTS = {"leftwards": -2.0, "rightwards": 2.0}


@pytest.fixture(scope="module", autouse=True)
def short_training():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(optimizing, "SHORTEST_RUN", 12)
        patch.setattr(recipes, "SMALL", replace(recipes.SMALL, clip=8, batch=4, epochs=1))
        patch.setattr(recipes, "SEQUENCE", replace(recipes.SEQUENCE, units=16, batch=8, crop=24, updates=80))
        yield


@pytest.fixture(scope="session")
def film(tmp_path_factory):
    """Makes a case of tissue that drifts one way, then the other, for a few seconds each."""
    folder = tmp_path_factory.mktemp("phases")

    def make(seed, performer="A", *, blocks=4, sampling=DEFAULT, paint=lambda picture, seconds: picture):
        random = np.random.default_rng(seed)
        edges = np.cumsum([0, *random.integers(3, 7, blocks)]).tolist()
        labels = [list(SHIFTS)[(seed + index) % 2] for index in range(blocks)]
        segments = [Segment(*span) for span in zip(edges, edges[1:], labels, strict=False)]
        shifts = np.cumsum(np.repeat([SHIFTS[label] for label in labels], np.diff(edges) * RATE))
        pictures = [paint(tissue(shift), index / RATE) for index, shift in enumerate(shifts)]
        name = str(len(list(folder.iterdir())))
        video = write_video(folder / f"{name}.mp4", pictures, rate=RATE)
        scan = scan_video(video, folder / name, sampling=sampling)
        return Example(f"case {seed}", performer, [Part(scan, 0.0)], segments)

    return make


@pytest.fixture(scope="session")
def examples(film):
    return [film(seed, "AB"[seed // 2]) for seed in range(4)]
