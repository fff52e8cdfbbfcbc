"""The page of a case with video alone, and no model."""

import re
from urllib.parse import parse_qs, urlsplit

import numpy as np
import pytest
from playwright.sync_api import expect
from pydicom import uid

from tests.browser.screens import button, colour_at, drop_files, playhead, record_clock, timeline, video_time, wait_on
from tests.running_site import wait_until
from tests.videos import tissue, wrap_in_dicom, write_video

RATE = 10  # frames a second


def write_scene(path, *stretches):
    """Each stretch is (seconds, pixels that the picture moves a frame), with None for no signal."""
    shift, pictures = 0.0, []
    for seconds, step in stretches:
        for _ in range(seconds * RATE):
            shift += step or 0
            pictures.append(np.zeros((120, 160, 3), np.uint8) if step is None else tissue(shift))
    return write_video(path, pictures, rate=RATE)


@pytest.fixture(scope="module")
def two_parts(clinic, tmp_path_factory):
    """48 s, with a burst of motion in each part, and no signal from 14 to 20 s."""
    folder = tmp_path_factory.mktemp("parts")
    procedure = clinic.api.create("procedures/", name="Video alone", tracks=[{"name": "phase", "kind": "phase"}])
    case = clinic.api.create("cases/", procedure=procedure["id"])
    clinic.api.upload(case, write_scene(folder / "1.mp4", (3, 0.1), (4, 3), (7, 0.1), (6, None), (4, 0.1)), part=1)
    clinic.api.upload(case, write_scene(folder / "2.mp4", (14, 0.1), (4, 3), (6, 0.1)), part=2)
    return clinic.api.settled(case)


@pytest.fixture(scope="module")
def summary(clinic, two_parts):
    return clinic.api.json(f"cases/{two_parts['id']}/video/")["streams"][0]["summary"]


def filmstrip(page):
    return page.get_by_role("slider", name="Key frames")


def watch_pictures(page):
    """The times of the pictures that the page asks for from now on."""
    times = []

    def note(request):
        if "/picture/" in request.url:
            times.append(float(parse_qs(urlsplit(request.url).query)["time"][0]))

    page.on("request", note)
    return times


def test_with_no_model_it_shows_key_frames_and_activity_and_says_how_to_get_the_rest(
    demo_site, clinic, visit, two_parts, summary
):
    page = visit(demo_site, clinic.admin, f"/cases/{two_parts['id']}")
    expect(page.get_by_role("region", name="Key moments")).to_contain_text(
        f"{len(summary['key_frames'])} key frames, chosen where the whole picture moves most, "
        "as there is no tool detector"
    )
    expect(filmstrip(page).locator("img").first).to_have_js_property("naturalWidth", 160)
    expect(page.get_by_role("img", name="Activity curve")).to_be_visible()
    expect(page.get_by_role("group", name="Phase")).to_contain_text("faculty can train one")
    expect(page.get_by_role("region", name="Tools")).to_contain_text("Faculty can train one from labelled pictures")
    lost = timeline(page, "No signal")
    wait_until(lambda: [bool(colour_at(lost, time / 48)) for time in (12, 17, 22)] == [False, True, False])

    expect(page.get_by_text(re.compile("Instrument paths|Speed|Grip|Left out|kinematics|maneuver"))).to_have_count(0)
    expect(button(page, "Boxes")).to_have_count(0)


def test_the_filmstrip_seeks_by_click_and_key_and_loads_only_what_is_in_view(
    demo_site, clinic, visit, two_parts, summary
):
    key_frames = summary["key_frames"]
    page = visit(demo_site, clinic.admin, f"/cases/{two_parts['id']}")
    tiles = filmstrip(page).locator("[data-time]")
    expect(tiles.first).to_be_visible()
    assert tiles.count() < len(key_frames) / 2
    index = key_frames.index(float(tiles.nth(1).get_attribute("data-time")))
    tiles.nth(1).click(position={"x": 3, "y": 20})
    for key, expected in [("Shift", index), ("ArrowRight", index + 1), ("ArrowLeft", index), ("ArrowLeft", index - 1)]:
        page.keyboard.press(key)
        expect(filmstrip(page)).to_have_attribute("aria-valuenow", str(expected + 1))
        assert video_time(page) == pytest.approx(key_frames[expected])

    asked = watch_pictures(page)
    for _ in range(3):
        page.keyboard.press("+")
    wait_on(page, lambda: max(tiles.evaluate_all("tiles => tiles.map(tile => Number(tile.dataset.time))")) < 12)
    assert asked
    assert max(asked) < 30  # the first step of the zoom left 24 s in view


def test_key_moments_play_on_their_own_from_one_part_into_the_next(demo_site, clinic, visit, two_parts, summary):
    first, second = summary["key_moments"]
    assert first["start"] < 5 < first["end"] < 24 < second["start"] < 40 < second["end"]
    page = visit(demo_site, clinic.admin, f"/cases/{two_parts['id']}?t={first['end'] - 1:g}")
    switch = button(page, "Key moments only")
    expect(switch).to_have_attribute("aria-pressed", "false")
    page.keyboard.press("k")
    expect(page).to_have_url(re.compile("play=key-moments"))
    page.reload()
    expect(switch).to_have_attribute("aria-pressed", "true")

    shown = record_clock(page)
    page.keyboard.press("Space")
    wait_until(lambda: playhead(page) > second["start"] + 0.3)
    page.keyboard.press("Space")
    assert [time for time in shown() if first["end"] < time < second["start"] - 0.1] == []
    assert video_time(page) == pytest.approx(playhead(page) - 24, abs=0.4)

    switch.click()
    expect(page).not_to_have_url(re.compile("play="))


def test_someone_who_may_not_watch_the_footage_gets_no_picture_of_it(demo_site, clinic, visit, two_parts):
    page = visit(demo_site, clinic.add_login("faculty")["username"])
    asked = watch_pictures(page)
    page.goto(f"/cases/{two_parts['id']}")
    expect(page.get_by_text("may show a patient, so it is hidden")).to_be_visible()
    expect(filmstrip(page)).to_be_visible()
    expect(page.get_by_role("img", name="Activity curve")).to_be_visible()
    expect(page.get_by_role("main").locator("img, video")).to_have_count(0)
    assert asked == []


def test_key_frames_that_did_not_load_can_be_asked_for_again(demo_site, clinic, visit, expected_errors, two_parts):
    expected_errors.append("429 (Too Many Requests)")
    page = visit(demo_site, clinic.admin)
    page.route("**/video/", lambda route: route.fulfill(status=429), times=1)
    page.goto(f"/cases/{two_parts['id']}")
    expect(page.locator("video")).to_be_visible()
    button(page.get_by_role("group", name="Key frames"), "Try again").click()
    expect(filmstrip(page)).to_be_visible()


def test_numbered_dicom_files_dropped_on_a_case_become_its_parts_in_order(demo_site, clinic, visit, tmp_path):
    clip = write_scene(tmp_path / "clip.mp4", (2, 1)).read_bytes()
    parts = [wrap_in_dicom(tmp_path / name, [clip], uid.MPEG4HP41) for name in ("IM10", "IM9")]
    case = clinic.add_case()
    page = visit(demo_site, clinic.admin, f"/cases/{case['id']}")
    expect(page.get_by_role("heading", name="Nothing to play yet")).to_be_visible()
    drop_files(page, *parts)
    dialog = page.get_by_role("dialog")
    expect(dialog.get_by_label("follow each other")).to_be_checked()
    button(dialog, "Upload").click()

    expect(page.get_by_text("/ 0:04")).to_be_visible()
    expect(filmstrip(page)).to_be_visible()
    placed = [
        (one["filename"], one["stream"], one["offset"]) for one in clinic.api.list("recordings/", case=case["id"])
    ]
    assert placed == [("IM9", "endoscope", 0), ("IM10", "endoscope", pytest.approx(2, abs=0.1))]
