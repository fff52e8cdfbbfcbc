"""From a piece of feedback to two videos that stay in step."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import violations
from tests.browser.screens import button
from tests.running_site import wait_until
from tests.samples import video

# The trainee keeps the reference's pace, stands still for 2 s, and goes on at twice its pace.
OWN, REFERENCE = [5, 6, 8, 9], [1, 2, 2, 4]

TIMES = "[...document.querySelectorAll('video')].map((video) => video.currentTime)"
WATCH = f"() => {{ window.seen = []; setInterval(() => window.seen.push({TIMES}), 50); }}"


@pytest.fixture(scope="module")
def trainee(school):
    return school.add_login("trainee")


@pytest.fixture(scope="module")
def cases(school, trainee, tmp_path_factory):
    """The trainee's, and one reference."""
    folder, api = tmp_path_factory.mktemp("pair"), school.api
    track = {"name": "Maneuvers", "kind": "maneuver", "labels": [{"name": "throw"}]}
    procedure = api.create("procedures/", name="Loops", involves_patient=False, tracks=[track])
    (folder / "view.mp4").write_bytes(video(10))
    time = np.arange(0, 10, 1 / 30)

    def add(progress, throws, **fields):
        path = 0.02 * np.column_stack([np.cos(2 * progress) + progress, np.sin(2 * progress), progress])
        table = np.column_stack([time, path])
        np.savetxt(folder / "motion.csv", table, delimiter=",", header="time,x_m,y_m,z_m", comments="")
        case = school.add_case(folder / "view.mp4", folder / "motion.csv", procedure=procedure["id"], **fields)
        segments = [{"label": "throw", "start": start, "end": end} for start, end in throws]
        api.create("timelines/", case=case["id"], track=procedure["tracks"][0]["id"], segments=segments)
        return api.settled(case)

    expert = api.create("people/", name="Simulated expert")["id"]
    own = add(np.interp(time, [0, 4, *OWN], [1, 4, *REFERENCE]), [(0, 3), (5, 9)], participants=[trainee["person"]])
    return own, add(time, [(1, 4)], participants=[expert], is_reference=True)


def play_through(page, end):
    page.evaluate(WATCH)
    button(page, "Play").click()
    wait_until(lambda: page.evaluate(TIMES)[0] > end - 0.2)
    expect(button(page, "Play")).to_be_visible()
    return np.array(page.evaluate("window.seen")).T


def test_one_click_leads_to_two_videos_that_stay_in_step(visit, school, trainee, cases):
    page = visit(school.api.site, trainee["username"], f"/cases/{cases[0]['id']}")
    spent = page.get_by_role("region", name="Where the time went")
    expect(spent).to_contain_text("7.0 s in 2 goes")
    spent.get_by_role("link", name="Side by side").click()

    expect(page.get_by_role("heading", name="1.0 s longer than the reference")).to_be_visible()
    expect(page.get_by_text(re.compile("by the instruments. motion"))).to_be_visible()
    expect(page.get_by_role("list", name="Where time was lost")).to_contain_text(re.compile(r"(1\.[7-9]|2\.0) s lost"))
    wait_until(lambda: page.evaluate(TIMES) == pytest.approx([5, 1], abs=0.03))
    assert violations(page) == []

    own, reference = play_through(page, 9)
    assert len(set(own)) > 8
    assert np.quantile(np.abs(np.interp(own, OWN, REFERENCE) - reference), 0.8) < 0.3
    wait_until(lambda: page.evaluate(TIMES) == pytest.approx([9, 4], abs=0.03))

    page.get_by_text("Real time", exact=True).click()
    page.get_by_role("slider", name="Position").fill("2.5")
    wait_until(lambda: page.evaluate(TIMES) == pytest.approx([7.5, 3.5], abs=0.03))
    page.wait_for_url(re.compile(r"t=7\.5"))
    page.reload()
    wait_until(lambda: page.evaluate(TIMES) == pytest.approx([7.5, 3.5], abs=0.03))

    button(page, "Previous of this case").click()
    expect(page.get_by_role("heading", name="About as long as the reference")).to_be_visible()
    wait_until(lambda: page.evaluate(TIMES) == pytest.approx([0, 1], abs=0.03))

    page.goto(f"/cases/{cases[1]['id']}/compare")
    expect(page.get_by_text("only to the person who operated")).to_be_visible()
    assert violations(page) == []
