"""From an empty organization to timelines with feedback, by following the screen and nothing else."""

import re
import uuid
from dataclasses import asdict, dataclass
from pathlib import Path

import numpy as np
import pytest
from playwright.sync_api import expect

from ml.simulation.files import write_kinematics
from ml.simulation.rendering import render_video
from ml.simulation.suturing import MANEUVERS, simulate_trial
from tests.browser.accessibility import violations
from tests.browser.labelling import label_case
from tests.browser.screens import button, choose_files, drop_files, timeline
from tests.samples import labels_at

LONGEST_TRAINING = 300_000  # milliseconds; it only ends a hang
SKILLS = (0.9, 0.85, 0.95, 0.35, 0.45)  # three experts, and two trainees with something to work on


@dataclass(frozen=True)
class Sample:
    path: Path
    truth: list[dict]


def simulate(folder, suffix, write):
    samples = []
    for seed, skill in enumerate(SKILLS):
        trial, path = simulate_trial(seed, skill, throws=1), folder / f"simulated {seed + 1}{suffix}"
        write(trial, path)
        samples.append(Sample(path, [asdict(segment) for segment in trial.maneuvers]))
    return samples


@pytest.fixture
def start(plain_site, visit):
    """The home page of an empty organization, and its admin's API, with which the tests only look."""

    def sign_in_anew():
        name = f"admin-{uuid.uuid4().hex[:8]}"
        plain_site.add_user(name, "admin", f"School {name}")
        return visit(plain_site, name), plain_site.api(name)

    return sign_in_anew


def guide(page):
    return page.get_by_role("region", name="Next step")


def follow(page, name):
    guide(page).get_by_role("link", name=name).or_(button(guide(page), name)).click()


def id_in(page):
    return re.search(r"[0-9a-f-]{36}", page.url).group()


def define(page):
    follow(page, "Define a procedure")
    page.get_by_role("link", name="Start from nothing").click()
    page.get_by_role("textbox", name="Name").fill("Simulated suturing")
    page.get_by_placeholder("Label").click()
    page.keyboard.type("\n".join(MANEUVERS))
    button(page, "Save").click()


def upload(page, samples, people=()):
    follow(page, "Upload cases")
    expect(page.get_by_text("Each file becomes a case")).to_be_visible()
    drop_files(page, *(sample.path for sample in samples))
    for sample, person in zip(samples, people, strict=False):
        page.get_by_role("group", name=sample.path.name).get_by_label("Who operated").fill(person)
    button(page, "Upload 5 cases").click()


def label_three_and_train(page, samples, minutes):
    for sample, left in zip(samples, ("3 cases", "2 more cases", "1 more case"), strict=False):
        expect(guide(page)).to_contain_text(f"Label {left}")
        follow(page, "Label the next" if "more" in left else "Start labelling")
        page.wait_for_url(re.compile("/label"))
        label_case(page, id_in(page), sample.truth).get_by_role("link", name="Go to training").click()
    guide(page).get_by_label("Time limit").fill(str(minutes))
    follow(page, "Train the model")
    expect(guide(page).get_by_role("progressbar")).to_be_visible()
    expect(guide(page).get_by_role("progressbar")).to_have_count(0, timeout=LONGEST_TRAINING)


def check_results(page, api, samples, least):
    for number, sample in enumerate(samples[3:], 4):
        follow(page, f"Open Case {number}")
        expect(timeline(page, "(Maneuver|Phase)")).to_be_visible()
        expect(page.get_by_role("region", name="What to work on").get_by_role("link").first).to_be_visible()
        expect(page.get_by_text("Compared with 3 reference cases")).to_be_visible()
        (found,) = api.list("timelines/", case=id_in(page))
        times = np.arange(0, sample.truth[-1]["end"], 0.1)
        truth = labels_at(sample.truth, times)
        chance = max(np.mean(truth == label) for label in MANEUVERS)  # of always giving the commonest
        assert found["source"] == "model"
        assert np.mean(labels_at(found["segments"], times) == truth) > max(least, chance + 0.15)
        page.go_back()


def test_the_loop_with_kinematics(start, tmp_path):
    samples = simulate(tmp_path, ".csv", write_kinematics)
    page, api = start()
    expect(guide(page)).to_contain_text("Define your first procedure")
    assert violations(page) == []
    define(page)
    upload(page, samples, [f"Simulated performer {number}" for number in range(1, 6)])
    label_three_and_train(page, samples, minutes=0.05)
    follow(page, "Choose the reference")
    assert violations(page) == []
    button(page, "Mark as reference").click()
    check_results(page, api, samples, least=0.75)

    follow(page, "scores")
    expect(page.get_by_role("region", name="Scores")).to_contain_text("1 case by 1 person whom a trial run")
    expect(page.get_by_role("img", name="Truth, ")).to_be_visible()
    expect(page.get_by_role("group", name="Confusion matrix")).to_contain_text("Knot tying")
    coverage = page.get_by_role("region", name="procedure\N{RIGHT SINGLE QUOTATION MARK}s cases")
    expect(coverage).to_contain_text("Labelled 2 of 2 cases")
    assert violations(page) == []
    with page.expect_download() as download:
        page.get_by_role("link", name="Export").click()
    download.value.save_as(tmp_path / "model.zip")

    page.get_by_role("link", name="Simulated suturing").click()
    button(page, "Import a model").click()
    choose_files(page, "Archive", tmp_path / "model.zip")
    assert violations(page) == []
    button(page, "Import").click()
    page.get_by_role("group", name="Kinematics model, version 2").get_by_role("link", name="versions").click()
    expect(page.get_by_role("region", name="Against version 1")).to_contain_text("No fair comparison")
    button(page, "Roll back").click()
    button(page.get_by_role("dialog"), "Activate").click()
    expect(page.get_by_role("heading", level=1)).to_contain_text("version 1")
    expect(coverage).to_contain_text("Labelled 2 of 2 cases")


def test_the_loop_with_video_alone_and_nobody_named_at_first(start, tmp_path):
    samples = simulate(tmp_path, ".mp4", render_video)
    page, api = start()
    define(page)
    upload(page, samples)
    label_three_and_train(page, samples, minutes=0.1)
    follow(page, "Name the operators")
    for number in range(1, 6):
        page.get_by_role("combobox", name=f"Case {number}").fill(
            "Simulated expert" if number < 4 else "Simulated trainee"
        )
    assert violations(page) == []
    button(page, "Save").click()
    follow(page, "Choose the reference")
    page.get_by_label("show no face or name").check()
    button(page, "Mark as reference").click()
    check_results(page, api, samples, least=0.55)
    expect(page.get_by_role("group", name="Video model, version 1")).to_contain_text("expect less on someone new")
