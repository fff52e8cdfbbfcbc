"""A case as its room's cameras saw it."""

import re
import shutil

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.browser.screens import button, choose, drop_files, playhead, wait_on
from tests.browser.theatre import RATE, draw_floor, film, on_plan

MOMENT = 130  # seconds, in the second window of tracks
IS_COVERED = """(canvas, {x, y}) => canvas.getContext("2d").getImageData(x, y, 1, 1).data[3] > 0"""
VIDEO_TIMES = "videos => videos.map(video => Number(video.currentTime.toFixed(3)))"


@pytest.fixture
def expected_errors(expected_errors):
    return [*expected_errors, "400 (Bad Request)"]


@pytest.fixture(scope="module")
def detections(theatre, tmp_path_factory):
    return theatre.write_detections(tmp_path_factory.mktemp("detections"))


def people(page):
    return page.get_by_role("region", name="People").get_by_role("checkbox")


def is_drawn_at(page, floor):
    return page.get_by_role("img", name="People on the plan").evaluate(IS_COVERED, on_plan(page, floor))


def test_uploaded_detections_give_a_replay_and_figures_that_follow_each_edit(theatre, visit, detections):
    room, truth = theatre.add_room(), theatre.simulated.truth
    page = visit(theatre.site, "admin", "/cases/new", viewport={"width": 1400, "height": 900})
    choose(page, "Recorded by", f"The cameras of {room['name']}")
    button(page, "Continue").click()
    expect(page.get_by_role("heading", name="No recordings of the room yet")).to_be_visible()
    drop_files(page, *detections)
    for path in detections:  # each is matched to its camera by its name
        page.get_by_role("group", name=path.name).get_by_label("Frames a second").fill(str(RATE))
    button(page, "Upload").click()

    expect(page.get_by_role("alert").filter(has_text="Camera 2")).to_contain_text("offset")
    wait_on(page, lambda: theatre.api.json(f"cases/{_case_id(page)}/")["status"] != "processing")
    button(page, "Show the cameras").first.click()
    late = page.get_by_role("group", name="Camera 2")
    late.get_by_label("Offset in seconds").fill("2")
    button(late, "Apply").click()
    expect(page.get_by_role("alert")).to_have_count(0)
    present = ~np.isnan(truth.position[:, :, 0])
    findings = page.get_by_role("region", name="In the room")
    expect(findings).to_contain_text(f"Up to {present.sum(axis=0).max()} people were in the room at once")
    page.get_by_role("tab", name="Entries and exits").click()
    for door in {passage.door for passage in truth.passages}:
        entering = [passage.entering for passage in truth.passages if passage.door == door]
        cells = page.get_by_role("table", name="By door").get_by_role("row", name=door).get_by_role("cell")
        expect(cells).to_have_text([door, str(sum(entering)), str(entering.count(False))])

    page.goto(f"/cases/{_case_id(page)}?t={MOMENT}&trails=off")
    places = truth.position[present[:, MOMENT * RATE], MOMENT * RATE]
    expect(page.get_by_text(f"{len(places)} people in the room")).to_be_visible()
    wait_on(page, lambda: all(is_drawn_at(page, place) for place in places))
    assert not is_drawn_at(page, (6.7, 0.3))

    count = people(page).count()
    page.get_by_role("img", name="People on the plan").click(position=on_plan(page, places[0]))
    name = people(page).and_(page.locator(":checked")).get_attribute("aria-label")
    button(page, "Split at 2:10").click()
    expect(people(page)).to_have_count(count + 1)
    page.get_by_role("checkbox", name=name).click()
    people(page).last.click()
    button(page, "Merge").click()
    expect(people(page)).to_have_count(count)
    button(page, "Undo").click()
    expect(people(page)).to_have_count(count + 1)

    people(page).nth(0).click()
    people(page).nth(1).click()
    button(page, "Merge").click()
    expect(page.get_by_role("alert")).to_contain_text("so they are two people")
    people(page).nth(1).click()
    button(page, "Name…").click()
    page.get_by_role("combobox", name="Role").fill("Perfusionist")
    button(page, "Save").click()
    page.get_by_role("tab", name="Zones and distance").click()
    expect(page.get_by_role("table", name="Time in each zone").get_by_role("row").nth(1)).to_contain_text(
        "Perfusionist"
    )

    page.goto("/")
    choose(page, "Room", room["name"])
    expect(page.get_by_role("table", name="Cases").get_by_role("row")).to_have_text(
        [re.compile("Case"), re.compile(f"{room['name']}.*2:[23]\\d")]
    )


def test_admins_see_the_footage_in_step_and_faculty_only_the_plan(theatre, visit, detections, datasets, tmp_path):
    room = theatre.add_room()
    (theatre.site.data / "weights").mkdir(exist_ok=True)
    shutil.copy(datasets / "weights/yolo11n-pose.pt", theatre.site.data / "weights")
    case = theatre.api.create("cases/")
    cameras = [camera["id"] for camera in room["cameras"]]
    theatre.api.upload(case, detections[0], camera=cameras[0], fps=RATE)
    for view, camera, offset in zip(theatre.simulated.views[2:], cameras[2:], (-2, 0), strict=True):
        video = film(draw_floor(view, theatre.simulated.size), tmp_path / f"{offset}.mp4", seconds=6)
        theatre.api.upload(case, video, camera=camera, offset=offset)
    theatre.api.settled(case)

    page = visit(theatre.site, "admin", f"/cases/{case['id']}?t=1")
    videos = page.locator("video")
    wait_on(page, lambda: videos.evaluate_all(VIDEO_TIMES) == [3, 1])
    page.get_by_role("region", name="Timeline").press("Home")
    wait_on(page, lambda: videos.evaluate_all(VIDEO_TIMES) == [0])  # one camera started before the case's clock
    expect(page).to_have_url(re.compile(r"t=-2\b"))
    button(page, "Play").click()
    wait_on(page, lambda: len(videos.all()) == 2 and playhead(page) > 0.5)
    button(page, "Pause").click()
    early, late = videos.evaluate_all(VIDEO_TIMES)
    assert (early - 2, late) == pytest.approx((playhead(page), playhead(page)), abs=0.4)

    page = visit(theatre.site, "faculty", f"/cases/{case['id']}?t=1")
    expect(page.get_by_role("region", name="In the room")).to_contain_text("people were in the room")
    expect(page.get_by_role("tab")).to_have_text(["Entries and exits", "Zones and distance"])
    expect(page.locator("video, input[type=file]")).to_have_count(0)
    page.goto("/rooms")
    expect(page.get_by_role("heading", name="This page is for admins")).to_be_visible()


def _case_id(page):
    return re.search(r"[0-9a-f-]{36}", page.url).group()
