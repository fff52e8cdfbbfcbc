"""Runs the docs' curl and Python examples as they stand in the pages, against a server on loopback."""

import os
import re
import subprocess
import sys
import zipfile
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path

import msgspec
import numpy as np
import yaml
from django.conf import settings

from apps.accounts.tokens import create_token
from apps.jobs.events import tick
from ml.kinematics.reading import read_motion
from ml.tremor.generalising import fit_model
from ml.tremor.preparation import prepare
from tests.apps import theatre
from tests.apps.taught import add_labelled_case, shorten_training
from tests.samples import video

PAGES = {path.name: path.read_text() for path in [Path("README.md"), *sorted(Path("docs").glob("*.md"))]}
FUNCTIONS = "\n".join(re.findall(r"^\w+\(\) \{.*\}$", PAGES["api.md"], re.MULTILINE))
LONG_JOBS = ["video_training", "detector", "people", "weights"]  # which an example only has to queue
SENSOR = "sensor = [(0.1, 0.2, 0.3)] * 500\n"  # docs/tremor.md leaves it to the reader


def examples(text):
    """A page's shell blocks as one script, and then each of its Python blocks."""
    blocks = re.findall(r"^```(\w*)\n(.*?)^```", text, re.DOTALL | re.MULTILINE)
    calls = [code for language, code in blocks if language != "python" and re.search(r"(^|\()(api|curl) ", code, re.M)]
    shell = [["bash", "-euo", "pipefail", "-c", "\n".join([FUNCTIONS, *calls])]] if calls else []
    return shell + [[sys.executable, "-c", SENSOR + code] for language, code in blocks if language == "python"]


def write_files(folder, kinematics):
    """Those that the examples name."""
    for name in ("view.mp4", "north.mp4"):
        (folder / name).write_bytes(video())
    (folder / "labels.csv").write_text("start,end,label\n2,8,needle transfer\n")
    projection = np.asarray(theatre.simulated().views[0].calibration.projection).tolist()
    (folder / "north.yaml").write_text(yaml.safe_dump({"projection": projection}))
    with zipfile.ZipFile(folder / "tools.zip", "w") as archive:
        archive.writestr("classes.txt", "grasper")
    model = fit_model(prepare(read_motion(kinematics).hands["left"]))
    (folder / "model.json").write_bytes(msgspec.json.encode(model))


def test_every_example_runs(live_server, admin, procedure, tmp_path, work, monkeypatch):
    shorten_training(monkeypatch)
    case, kinematics = add_labelled_case(admin, procedure, tmp_path)
    track = procedure["tracks"][0]["id"]
    recording = admin.upload(case, video(), "view.mp4")
    work()
    admin.create("models/train/", track=track)
    work()
    write_files(tmp_path, kinematics)
    given = {
        "SITE": live_server.url,
        "TOKEN": create_token(admin.member, "")[1],
        "KINEMATICS": str(kinematics),
        "VIDEO": "view.mp4",
        "case": case["id"],
        "procedure": procedure["id"],
        "recording": recording["id"],
        "track": track,
        "model": admin.list("models/")[0]["id"],
        "no_proxy": "*",
    }
    options = {"env": os.environ | given, "cwd": tmp_path, "capture_output": True, "text": True, "timeout": 200}
    kinds = [kind for kind in settings.JOB_KINDS if kind not in LONG_JOBS]
    printed = {}
    with ThreadPoolExecutor(1) as pool:
        for page, text in PAGES.items():
            for command in examples(text):
                running = pool.submit(subprocess.run, command, **options)
                while True:  # this thread is the site's worker
                    is_over = wait([running], timeout=0.2).done
                    work(kind__in=kinds)
                    tick.send(None)
                    if is_over:
                        break
                done = running.result()
                assert done.returncode == 0, (page, done.stdout[-500:], done.stderr[-1500:])
                printed[page] = done.stdout
    assert {"api.md", "integrating.md", "exports.md", "room-api.md", "tremor.md"} <= printed.keys()
    assert "Needle transfer" in printed["api.md"]
    assert "Needle transfer" in printed["online.md"]
    assert "Needle transfer" in (tmp_path / "bundle.json").read_text()


def test_the_api_page_leads_to_every_route():
    """It names the route, or the row's own, or links to a page that does."""
    linked = re.findall(r"\]\(([\w-]+\.md)", PAGES["api.md"])
    text = " ".join(PAGES[name] for name in {"api.md", *linked})
    unnamed = []
    for path in yaml.load(Path("frontend/openapi.yaml").read_text(), yaml.CSafeLoader)["paths"]:
        words = [word for word in path.split("/")[3:-1] if not word.startswith("{")]
        if f"`{words[0]}/" not in PAGES["api.md"] or not re.search(rf"[`/ ]{words[-1]}/", text):
            unnamed.append(path)
    assert not unnamed
