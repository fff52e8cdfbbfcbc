"""A real site: its starts, a large upload, and a long case, all over HTTP."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from benchmarks import load, online, uploading
from benchmarks.figures import Figure, seconds_for
from ml.kinematics.layout import POSITION
from tests.running_site import Api, Site

UPLOAD_GB = 10


def figures() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as folder, Site(folder) as site:
        opening = seconds_for(lambda: site.start("--demo"))
        yield Figure("first start, until the demo opens", opening, "s", 90, True)
        yield Figure(
            "first start, until its video is analysed", opening + seconds_for(site.await_video_demo), "s", 300, True
        )
        site.stop()
        yield Figure("second start", seconds_for(lambda: site.start("--demo")), "s", 5, True)
        yield from _pages(site.api("trainee"))
        yield from _large_upload(site.api("owner"), Path(folder))
        yield from _long_case(site.api("owner"), Path(folder))
    yield from uploading.figures()
    yield from online.figures()
    yield from load.figures()


def _pages(api: Api) -> Iterator[Figure]:
    case = api.list("cases/", is_reference=False, tag="skills lab")[0]["id"]
    paths = {
        "the case list": "cases/",
        "a case's timelines": f"timelines/?case={case}",
        "a case's feedback": f"cases/{case}/feedback/",
        "a case's signals": f"cases/{case}/signals/",
    }
    for name, path in paths.items():
        yield Figure(f"GET {name}, median", _median_ms(api, path), "ms")


def _median_ms(api: Api, path: str) -> float:
    return 1000 * float(np.median([seconds_for(lambda: api.json(path)) for _ in range(15)]))


def _large_upload(api: Api, folder: Path) -> Iterator[Figure]:
    path = folder / "large.mp4"
    with path.open("wb") as file:
        file.truncate(UPLOAD_GB * 10**9)
    for protocol in ("tus", "multipart"):
        yield from _upload(api, path, protocol)


def _upload(api: Api, path: Path, protocol: str) -> Iterator[Figure]:
    case = api.create("cases/")
    before = api.site.peak_memory("")
    name = f"upload {UPLOAD_GB} GB by {protocol}"
    yield Figure(name, seconds_for(lambda: api.send_whole(case, path, protocol)), "s")
    api.settled(case)
    yield Figure(
        f"{name}, peak memory added to all processes", (api.site.peak_memory("") - before) / 1e6, "MB", 100, True
    )
    api.delete(f"cases/{case['id']}/")


def _long_case(api: Api, folder: Path) -> Iterator[Figure]:
    """Simulated: two instruments that sway for four hours."""
    time = np.arange(4 * 3600 * 60) / 60
    names = [f"{side}_{axis}_m" for side in ("left", "right") for axis in POSITION]
    table = np.column_stack([time, *(0.05 * np.sin(time * (1 + index / 7)) for index in range(len(names)))])
    np.savetxt(folder / "long.csv", table, "%.6f", ",", header=",".join(["time", *names]), comments="")
    case = api.create("cases/")
    elapsed = seconds_for(lambda: (api.send_whole(case, folder / "long.csv", "multipart"), api.settled(case)))
    yield Figure("4 hours at 60 Hz, from upload to metrics", elapsed, "s")
    yield Figure("4 hours at 60 Hz, GET its signals, median", _median_ms(api, f"cases/{case['id']}/signals/"), "ms")
