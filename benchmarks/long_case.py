"""A case of four hours and 10,000 segments in a real browser: how soon it is usable, and how smoothly it moves."""

from collections.abc import Iterator
from pathlib import Path
from statistics import median
from typing import Any

import numpy as np
import polars as pl
from playwright.sync_api import Page

from benchmarks.figures import Figure
from tests.running_site import Api
from tests.videos import drifting, write_video

SECONDS, SEGMENTS, RATE = 4 * 3600, 10_000, 60
PICTURE_SECONDS = 10
LABELS = ["Reach", "Position the needle", "Push through", "Transfer", "Pull the suture"]
RUNS, FRAMES = 5, 300
NAME = "4 hours, 10,000 segments"

NOTE_WHEN_USABLE = """window.usable = new Promise((resolve) => {
    const painted = (canvas) => canvas?.getContext("2d").getImageData(0, 8, 40, 1).data.some(Boolean);
    (function look() {
        const isUsable = document.querySelector("video")?.readyState >= 2
            && document.querySelector("[aria-label=Speed] canvas")
            && document.querySelector("[aria-label=Feedback] h2")
            && painted(document.querySelector("[aria-label$='10,000 segments']"));
        if (isUsable) resolve(performance.now() / 1000);
        else requestAnimationFrame(look);
    })();
})"""
# From the whole case to about a minute of it and back, panning at each depth.
PAN_AND_ZOOM = """async (frames) => {
    const lane = document.querySelector("[aria-label$='10,000 segments']");
    const {left, width} = lane.getBoundingClientRect();
    const started = await new Promise(requestAnimationFrame);
    let now;
    for (let frame = 0; frame < frames; frame++) {
        const zoom = {ctrlKey: true, deltaY: (frame < frames / 2 ? -2200 : 2200) / frames};
        const turn = frame % 60 < 30 ? zoom : {deltaX: 12};
        lane.dispatchEvent(new WheelEvent("wheel", {...turn, clientX: left + width / 2, bubbles: true}));
        now = await new Promise(requestAnimationFrame);
    }
    return (1000 * frames) / (now - started);
}"""


def add_long_case(api: Api, folder: Path) -> dict[str, Any]:
    """Simulated: two instruments that sway and grip, and a small video with a new picture every 10 s."""
    tracks = [{"name": "maneuver", "kind": "maneuver", "labels": [{"name": name} for name in LABELS]}]
    procedure = api.create("procedures/", name="A long procedure", involves_patient=False, tracks=tracks)
    person = api.json("session/")["person"]["id"]
    case: dict[str, Any] = api.create("cases/", procedure=procedure["id"], participants=[person])

    time = np.arange(SECONDS * RATE) / RATE
    names = [f"{side}_{column}" for side in ("left", "right") for column in ("x_m", "y_m", "z_m", "grip")]
    swaying = {name: 0.05 * np.sin(time * (1 + index / 7)) * np.sin(time / 400) for index, name in enumerate(names)}
    pl.DataFrame({"time": time, **swaying}).write_parquet(folder / "long.parquet")
    starts = list(range(0, SECONDS + 1, PICTURE_SECONDS))
    write_video(folder / "long.mp4", drifting(len(starts), size=(64, 48)), times=starts)
    for name in ("long.parquet", "long.mp4"):
        api.upload(case, folder / name)

    chance = np.random.default_rng(1)
    ends = np.cumsum(chance.uniform(0.5, 2, SEGMENTS))
    edges = [0, *(ends * SECONDS / ends[-1]).round(3).tolist()]
    segments = [
        {"start": edges[index], "end": edges[index + 1], "label": LABELS[index % len(LABELS)]}
        for index in range(SEGMENTS)
    ]
    api.create("timelines/", case=case["id"], track=procedure["tracks"][0]["id"], segments=segments)
    return case


def long_case_figures(page: Page, url: str) -> Iterator[Figure]:
    """The page is signed in, and has the scripts in its cache."""
    page.add_init_script(NOTE_WHEN_USABLE)
    loads = []
    for _ in range(RUNS):
        page.goto(url)
        loads.append(page.evaluate("window.usable"))
    yield Figure(f"{NAME}: until it is usable, first opening", loads[0], "s", 1.5, True)
    yield Figure(f"{NAME}: until it is usable, median", median(loads), "s", 1.5, True)

    devtools = page.context.new_cdp_session(page)
    devtools.send("Performance.enable", {"timeDomain": "threadTicks"})

    def busy_seconds() -> float:
        metrics = devtools.send("Performance.getMetrics")["metrics"]
        return float(next(metric["value"] for metric in metrics if metric["name"] == "TaskDuration"))

    before = busy_seconds()
    rate = page.evaluate(PAN_AND_ZOOM, FRAMES)
    yield Figure(f"{NAME}: pan and zoom, on a 60 Hz display", round(rate), "frames/s", 60)
    each = 1000 * (busy_seconds() - before) / FRAMES
    yield Figure(f"{NAME}: pan and zoom, the page's CPU time a frame", each, "ms", 1000 / 60, True)
