"""An admin sets up a room: its cameras, their calibrations and its zones."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.browser.screens import button, choose, choose_files
from tests.browser.theatre import draw_floor, floor_plan, in_picture, on_plan, picture_frame, project

SPOTS = [(2, 1), (5, 1), (6, 5), (1, 4), (3, 3), (2.5, 5.5)]


@pytest.fixture
def expected_errors(expected_errors):
    return [*expected_errors, "400 (Bad Request)"]


def verdict(page):
    return page.get_by_role("status", name="Calibration")


def grid_misses(page, view):
    """How far the drawn grid's corners lie from the true lines of whole metres, in metres."""
    lines = page.get_by_role("img", name="Floor grid").locator("polyline")
    drawn = np.array(lines.evaluate_all("lines => lines.flatMap(line => [...line.points].map(({x, y}) => [x, y]))"))
    scale, corner = picture_frame(page)
    pixels = np.column_stack([(drawn - corner) / scale, np.ones(len(drawn))])
    *floor, depth = np.linalg.solve(np.array(view.calibration.projection)[:, [0, 1, 3]], pixels.T)
    metres = np.array(floor) / depth
    return np.abs(metres - metres.round()).min(axis=0)


def test_an_admin_makes_a_room_and_calibrates_a_camera_by_clicks(theatre, visit, tmp_path):
    view = theatre.simulated.views[0]
    draw_floor(view, theatre.simulated.size).save(tmp_path / "still.png")
    page = visit(theatre.site, "admin", "/rooms", viewport={"width": 1600, "height": 1000})
    expect(page.get_by_role("region", name="Pose weights")).to_contain_text(re.compile("Fetch the weights|are here"))
    button(page, "Add a room").click()
    for label, text in (("Name", "Clicked room"), ("Width", "7"), ("Length", "6")):
        page.get_by_label(label).fill(text)
    button(page, "Save").click()
    button(page, "Add a camera").click()
    page.get_by_role("dialog").get_by_label("Name").fill("North")
    button(page, "Save").click()
    page.get_by_role("link", name="Calibrate").click()
    choose_files(page, "Choose a picture", tmp_path / "still.png")

    for number, spot in enumerate(SPOTS, 1):
        button(page, "Add a point in the picture").click(position=in_picture(page, project(view, spot)))
        expect(verdict(page)).to_contain_text(f"Now mark point {number} on the plan")
        button(page, "Add a point on the plan").click(position=on_plan(page, spot))
    expect(verdict(page)).to_contain_text(re.compile(r"6 points, off by [0-4]\.\d cm"))
    assert grid_misses(page, view).max() < 0.1

    for number, (_, y) in enumerate(SPOTS, 1):  # as someone would type them whose y runs down the plan
        page.get_by_label(f"Point {number}, plan, y").fill(str(6 - y))
    expect(verdict(page)).to_contain_text(re.compile("cannot be right.*mirror"))
    expect(button(page, "Save the calibration")).to_be_disabled()
    expect(page.get_by_role("img", name="Floor grid")).to_have_count(0)
    for number, (_, y) in enumerate(SPOTS, 1):
        page.get_by_label(f"Point {number}, plan, y").fill(str(y - 0.1 * (number == 6)))
    button(page, "Point 6 on the plan").press("Shift+ArrowUp")
    expect(page.get_by_label("Point 6, plan, y")).to_have_value("5.5")

    button(page, "Save the calibration").click()
    expect(page.get_by_role("group", name="North")).to_contain_text("6 points, off by")
    [camera] = theatre.api.list("cameras/", room=page.url.split("/")[-1])
    saved = camera["calibration"]["points"]
    assert np.array([point["floor"] for point in saved]) == pytest.approx(np.array(SPOTS), abs=0.02)
    assert np.array([point["pixel"] for point in saved]) == pytest.approx(
        np.array([project(view, spot) for spot in SPOTS]), abs=3
    )


def test_an_import_in_the_wrong_unit_says_so_and_zones_are_drawn_by_clicks_or_keys(theatre, visit):
    view = theatre.simulated.views[1]
    room = theatre.api.create("rooms/", name="Imported room", width=7, length=6)
    camera = theatre.api.create("cameras/", room=room["id"], name="South")
    in_millimetres = np.array(view.calibration.projection) / [1000, 1000, 1000, 1]
    page = visit(theatre.site, "admin", f"/rooms/{room['id']}/cameras/{camera['id']}")
    button(page, "Import a calibration").click()
    page.get_by_label("Or paste the matrix").fill("\n".join(" ".join(map(str, row)) for row in in_millimetres))
    page.get_by_label("Picture width").fill("1920")
    page.get_by_label("Picture height").fill("1080")
    button(page, "Import").click()
    expect(page.get_by_role("dialog").get_by_role("alert")).to_contain_text("millimetres")
    choose(page, "Its floor is in", "Millimetres")
    button(page, "Import").click()
    expect(verdict(page)).to_contain_text("Imported calibration, not saved yet")
    assert grid_misses(page, view).max() < 0.01
    assert theatre.api.json(f"cameras/{camera['id']}/")["calibration"] is None
    button(page, "Save the calibration").click()

    button(page, "Draw a zone").click()
    page.get_by_label("Name").fill("Field")
    for corner in ((2, 2), (5, 2)):
        floor_plan(page).click(position=on_plan(page, corner))
    button(page, "Save the zone").click()
    expect(page.get_by_text("at least three corners")).to_be_visible()
    button(page, "Add a corner on the plan").press("Enter")  # in the middle of the room
    button(page, "Corner 3 on the plan").press("Shift+ArrowRight")
    button(page, "Save the zone").click()
    expect(page.get_by_role("region", name="Zones")).to_contain_text("Sterile field")
    saved = theatre.api.json(f"rooms/{room['id']}/")
    assert np.array(saved["zones"][0]["outline"]) == pytest.approx(np.array([(2, 2), (5, 2), (3.6, 3)]), abs=0.03)
    assert saved["cameras"][0]["calibrated"]
