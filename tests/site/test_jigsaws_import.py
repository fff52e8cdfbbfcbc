"""`maneuvra import jigsaws` on the public data, then the main job with curl and a token."""

import ast
import json
import re
import subprocess
from pathlib import Path

import numpy as np

from ml.segmentation.labels import read_labels
from tests.running_site import Site
from tests.samples import labels_at


def test_the_import_makes_cases_ratings_references_and_both_tracks(jigsaws_site):
    api = jigsaws_site.api("owner")
    cases = {case["id"]: case for case in api.list("cases/", tag="JIGSAWS")}
    assert len(cases) == 35  # 39 labelled trials and one without labels, less C's five
    assert {case["status"] for case in cases.values()} == {"ready"}

    totals = {True: [], False: []}
    for rating in api.list("ratings/"):
        totals[cases[rating["case"]]["is_reference"]].append(rating["total"])
    assert len(totals[True]) == 9
    assert min(totals[True]) >= max(totals[False])

    (case,) = api.list("cases/", external_id="Suturing_B001")
    sources = {timeline["track_name"]: timeline["source"] for timeline in api.list("timelines/", case=case["id"])}
    assert sources == {"gesture": "import", "maneuver": "derived"}
    (stream,) = api.json(f"cases/{case['id']}/video/")["streams"]
    assert stream["summary"]["key_frame_basis"] == "kinematics"
    assert [len(version["card"]["training_cases"]) for version in api.list("models/")] == [33, 33]


def test_repeating_the_import_changes_nothing(jigsaws_site, few_videos):
    site = jigsaws_site
    api = site.api("owner")
    lists = ["cases/", "people/", "procedures/", "recordings/", "timelines/", "ratings/", "models/", "jobs/"]
    before = [api.list(path) for path in lists]
    report = site.run("import", "jigsaws", few_videos, "--skip-performer", "c", "--train").stdout
    assert "0 cases added, 35 already there" in report
    assert "Skipped in Suturing_G001: no kinematics" in report
    assert [api.list(path) for path in lists] == before


def test_a_trainee_with_curl_gets_timelines_and_advice_on_an_unseen_surgeons_trial(jigsaws_site, suturing):
    site = jigsaws_site
    site.add_user("scripter", "trainee")
    api = site.api("scripter")
    (procedure,) = json.loads(api.curl("procedures/"))["results"]
    case = json.loads(api.curl("cases/", "-d", f"procedure={procedure['id']}"))
    for path in (suturing / "kinematics/AllGestures/Suturing_C003.txt", *suturing.glob("video/Suturing_C003*")):
        api.send_whole(case, path, "multipart")
    assert api.settled(case)["status"] == "ready"

    maneuvers, gestures = json.loads(api.curl(f"timelines/?case={case['id']}"))["results"]
    assert [one["label"] for one in maneuvers["segments"]].count("suture throw") >= 4
    truth = [vars(segment) for segment in read_labels(suturing / "transcriptions/Suturing_C003.txt")]
    times = np.arange(truth[0]["start"], truth[-1]["end"], 0.1)
    assert np.mean(labels_at(gestures["segments"], times) == labels_at(truth, times)) > 0.75
    assert json.loads(api.curl(f"cases/{case['id']}/feedback/"))["people"][0]["advice"]["work_on"]


def test_the_manuals_example_runs(jigsaws_site, suturing):
    site = jigsaws_site
    site.add_user("reader", "trainee")
    script = re.search(r"```sh\n(.*?)```", Path("docs/api.md").read_text(), re.DOTALL).group(1)
    files = {"KINEMATICS": "kinematics/AllGestures/Suturing_C003.txt", "VIDEO": "video/Suturing_C003*"}
    variables = {name: str(next(suturing.glob(pattern))) for name, pattern in files.items()}
    variables |= {"SITE": site.url, "TOKEN": site.api("reader").token, "no_proxy": "*"}
    printed = subprocess.check_output(["bash", "-ec", script], env=site.env | variables, text=True)
    segments, work_on = map(ast.literal_eval, printed.splitlines())
    assert segments[0]["label"]
    assert work_on[0]["text"]


def test_a_wrong_folder_or_performer_gets_a_message(suturing, tmp_path):
    with Site(tmp_path) as site:
        for words, cause in [
            ([tmp_path], "no JIGSAWS trials"),
            ([suturing, "--skip-performer", "Z"], 'no performer "Z"'),
        ]:
            done = site.run("import", "jigsaws", *words, check=False)
            assert done.returncode == 2
            assert cause in done.stderr
