"""Ranges, lining up and marking one's steps, and that axe finds nothing on the way."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import violations
from tests.browser.screens import button, choose_from_more, clock, record_clock, timeline, video_time, wait_on
from tests.samples import straight_line
from tests.videos import drifting, write_video

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True, "color_scheme": "dark"}
PHASES = ["Access", "Dissection", "Anastomosis", "Closure"]


@pytest.fixture(scope="module")
def trainee(school):
    return school.add_login("trainee")


@pytest.fixture(scope="module")
def add_case(school, trainee, tmp_path_factory):
    """Makes a case of 20 s that the trainee shares with a colleague. Its video has 25 frames a second."""
    folder = tmp_path_factory.mktemp("case")
    (folder / "arms.csv").write_bytes(straight_line(20))
    files = [write_video(folder / "view.mp4", drifting(400, 0.2)), folder / "arms.csv"]
    tracks = [{"name": "phase", "kind": "phase", "labels": [{"name": name} for name in PHASES]}]
    procedure = school.api.create("procedures/", name="Bypass", involves_patient=False, tracks=tracks)
    people = [trainee["person"], school.api.create("people/", name="Simulated expert 1")["id"]]

    def add(*, labelled=True):
        case = school.add_case(*files, procedure=procedure["id"], participants=people)
        segments = [{"start": 4 * index, "end": 4 * index + 3, "label": name} for index, name in enumerate(PHASES)]
        if labelled:
            school.api.create("timelines/", case=case["id"], track=procedure["tracks"][0]["id"], segments=segments)
        return school.api.settled(case) | {"colleague": people[1]}

    return add


def test_a_range_is_chosen_and_looped_and_a_recording_is_lined_up(plain_site, school, visit, add_case):
    case = add_case()
    page = visit(plain_site, school.admin, f"/cases/{case['id']}?t=1", viewport={"width": 1366, "height": 768})
    wait_on(page, lambda: page.locator("video").evaluate("video => video.readyState") > 1 and video_time(page) == 1)
    for key, time in ((".", 1.04), (".", 1.08), (",", 1.04)):
        page.keyboard.press(key)
        assert video_time(page) == time

    box = timeline(page, "Phase").bounding_box()
    page.keyboard.down("Shift")
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + 9)
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"] / 4, box["y"] + 9, steps=3)
    page.mouse.up()
    page.keyboard.up("Shift")
    chosen = page.get_by_role("group", name="Chosen range")
    expect(chosen).to_contain_text("5.0 s")
    page.keyboard.press("Escape")
    expect(chosen).to_have_count(0)
    for key in ("]", "i", "]", "o"):
        page.keyboard.press(key)
    page.get_by_role("slider", name="End of the range").press("ArrowLeft")
    expect(page).to_have_url(re.compile(r"from=4&to=7$"))
    page.reload()
    expect(chosen.get_by_role("link", name="Review")).to_have_attribute("href", re.compile(r"review\?from=4&to=7$"))
    assert violations(page) == []

    shown = record_clock(page)
    for key in (">", ">", ">", "l"):
        page.keyboard.press(key)
    wait_on(page, lambda: shown().count(4) >= 3)
    assert max(shown()) <= 7
    button(page, "Pause").click()
    button(page, "Drop the range").click()

    page.get_by_role("tab", name="Recordings").click()
    button(page, "Line up view.mp4").click()
    moved, status = page.get_by_role("region", name="Endoscope"), page.get_by_role("status").filter(has_text=" s ")
    page.get_by_role("region", name="Timeline").press("Home")
    page.keyboard.press("Shift+ArrowRight")
    wait_on(page, lambda: page.locator("video").evaluate("video => video.readyState") > 1 and video_time(page) == 10)
    for name in ("+1 s", "\N{MINUS SIGN}1 frame"):
        button(page, name).click()
    expect(status).to_have_text("0.96 s later")
    wait_on(page, lambda: video_time(page) == 9.04)
    assert violations(page) == []

    button(page, "Match two moments").click()
    moved.get_by_role("region", name="Timeline").press("Home")
    for _ in range(7):
        page.keyboard.press("ArrowRight")
    expect(clock(page)).to_have_text(["0:10.0", "0:07.0"])
    assert violations(page) == []
    button(page, "These are the same moment").click()
    expect(status).to_have_text("3 s later")
    button(page, "Save").click()
    expect(page.get_by_role("tabpanel")).to_contain_text("from 0:03.0")
    segments = school.api.list("timelines/", case=case["id"])[0]["segments"]
    assert [segment["start"] for segment in segments] == [3, 7, 11, 15]


def test_a_trainee_marks_their_steps_on_a_phone(plain_site, school, trainee, visit, add_case):
    case = add_case()
    path = f"cases/{case['id']}/operators/"

    def ranges():
        return [
            (one["person"] == trainee["person"], one["start"], round(one["end"], 3))
            for one in school.api.json(path)["ranges"]
        ]

    school.api.json(path, "PUT", json={"ranges": [{"person": case["colleague"], "start": 10, "end": 16}]})
    page = visit(plain_site, trainee["username"], f"/cases/{case['id']}?t=5", **PHONE)
    button(page, "I did these steps").tap()
    for name in PHASES[:3]:
        page.get_by_role("checkbox", name=name).tap()
    expect(page.get_by_role("checkbox", name=re.compile("Anastomosis.*Partly marked by Simulated"))).to_be_checked()
    expect(page.get_by_role("checkbox", name="Closure")).to_be_disabled()
    assert violations(page) == []
    button(page, "Save").tap()
    expect(page.get_by_role("dialog")).to_have_count(0)
    assert ranges() == [(True, 0, 10), (False, 10, 16)]

    button(page, "Choose a range").tap()
    expect(page.get_by_role("group", name="Chosen range")).to_contain_text("0:04.0 to 0:07.0")
    handle = page.get_by_role("slider", name="End of the range").bounding_box()
    x, y = handle["x"] + 9, handle["y"] + 9
    touch = page.context.new_cdp_session(page)
    for step, points in (("Start", [x]), ("Move", [x + 40]), ("Move", [389]), ("End", [])):
        touch.send(
            "Input.dispatchTouchEvent", {"type": f"touch{step}", "touchPoints": [{"x": x, "y": y} for x in points]}
        )
    expect(page).to_have_url(re.compile(r"from=4&to=20$"))
    assert violations(page) == []
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    button(page, "I did this").click()
    expect(page.get_by_role("alert")).to_contain_text("Simulated expert 1 marked 6.0 s of the range")
    expect(page.get_by_role("dialog")).to_contain_text("14.0 s is yours")
    button(page, "Save").click()
    expect(page.get_by_role("dialog")).to_have_count(0)
    assert ranges() == [(True, 0, 10), (False, 10, 16), (True, 16, 20)]

    unlabelled = add_case(labelled=False)
    path = f"cases/{unlabelled['id']}/operators/"
    page.goto(f"/cases/{unlabelled['id']}?steps=mine")
    for name in ("0:02 to 0:04", "0:04 to 0:06"):
        page.get_by_role("checkbox", name=name).tap()
    button(page, "Save").tap()
    expect(page.get_by_role("dialog")).to_have_count(0)
    assert ranges() == [(True, 2, 6)]

    choose_from_more(page, "Edit")
    page.get_by_role("group", name="Range 1").get_by_label("To", exact=True).fill("0:08")
    school.api.json(path, "PUT", json={"ranges": [{"person": case["colleague"], "start": 10, "end": 16}]})
    button(page, "Save").click()
    expect(page.get_by_role("alert")).to_contain_text("Someone has changed who operated when")
    assert ranges() == [(False, 10, 16)]


def test_axe_finds_nothing_on_the_way_to_a_case_or_in_its_tabs_and_dialogs(plain_site, school, visit, add_case):
    case = add_case()
    stranger = visit(plain_site, None)
    expect(button(stranger, "Sign in")).to_be_visible()
    found = violations(stranger)
    page = visit(plain_site, school.admin)
    expect(page.get_by_role("table", name="Cases")).to_be_visible()
    found += violations(page)
    page.goto("/cases/new")
    expect(page.get_by_text("Who operated")).to_be_visible()
    found += violations(page)

    page.goto(f"/cases/{case['id']}")
    expect(timeline(page, "Phase")).to_be_visible()
    for tab in page.get_by_role("tab").all():
        tab.click()
        expect(page.get_by_role("tabpanel")).to_contain_text(re.compile(r"\w"))
        found += violations(page)

    def check_dialog():
        expect(page.get_by_role("dialog")).to_be_visible()
        found.extend(violations(page))
        page.keyboard.press("Escape")
        expect(page.get_by_role("dialog")).to_have_count(0)

    for item in ("Edit", "Delete case"):
        choose_from_more(page, item)
        check_dialog()
    button(page, "Keys and gestures").click()
    check_dialog()
    page.get_by_role("tab", name="Recordings").click()
    for item in ("offset", "Columns and units"):
        button(page, "Actions for arms.csv").click()
        found += violations(page)
        page.get_by_role("menuitem", name=item).click()
        check_dialog()
    assert found == []
