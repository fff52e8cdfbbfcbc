"""Marking what is private in a video, and clearing it."""

import io

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.accessibility import violations
from tests.browser.screens import button, wait_on
from tests.videos import drifting, shows_secret, with_secret, write_video

NAME = (0.6, 0.8, 0.9, 0.9)


@pytest.fixture
def expected_errors(expected_errors):
    """A picture may be on its way when its scan is purged."""
    return [*expected_errors, "404 (Not Found)"]


def on_screen(page, time):
    """What the browser's own decoder shows at that time."""
    wait_on(page, lambda: page.evaluate("document.querySelector('video')?.readyState >= 2"))
    video = page.locator("video")
    video.evaluate(
        "(video, time) => new Promise((done) => Object.assign(video, {onseeked: done, currentTime: time}))", time
    )
    return np.asarray(Image.open(io.BytesIO(video.screenshot())).convert("RGB"))


def test_marks_made_by_mouse_and_keyboard_are_blanked_for_everyone(plain_site, school, visit, tmp_path):
    shown = [with_secret(one, *((0.2, 0.3) if 40 <= n < 60 else NAME)) for n, one in enumerate(drifting(120))]
    shown = [with_secret(one, 0.02, 0.02, 0.35, 0.08) if n < 20 else one for n, one in enumerate(shown)]
    coded = [np.ascontiguousarray(np.rot90(one, -1)) for one in shown]
    path = write_video(
        tmp_path / "a.mp4", coded, rate=10, options={"g": "10"}, prepare=lambda one: one.set_display_rotation(90)
    )
    case = school.add_case(path)
    page = visit(plain_site, school.admin, f"/cases/{case['id']}")
    page.get_by_role("link", name="Clear the footage").click()
    expect(page.get_by_role("region", name="Overview").locator("img")).to_have_count(24)
    assert shows_secret(on_screen(page, 0))

    box = page.locator("video").bounding_box()
    page.mouse.move(box["x"] + NAME[0] * box["width"], box["y"] + NAME[1] * box["height"])
    page.mouse.down()
    page.mouse.move(box["x"] + NAME[2] * box["width"], box["y"] + NAME[3] * box["height"], steps=3)
    page.mouse.up()
    for key in ["r", *["Shift+ArrowRight"] * 5, "Escape", *["ArrowRight"] * 4, "i", "ArrowRight", "ArrowRight", "o"]:
        page.keyboard.press(key)
    page.get_by_label("Rectangle 2 to").fill("0:02")
    expect(page.get_by_label("Range 1 to")).to_have_value("0:06.0")
    drawn = page.locator("button[aria-label='Rectangle 1']").bounding_box()
    assert (drawn["width"] / box["width"], drawn["height"] / box["height"]) == pytest.approx((0.3, 0.1), abs=0.01)
    assert violations(page) == []
    page.get_by_role("link", name="Back to the case").click()
    button(page, "Cancel").click()
    button(page, "Blank and clear…").click()
    assert violations(page) == []
    button(page, "Clear").click()
    expect(page.get_by_text("Open to all who see the case")).to_be_visible()

    faculty = visit(plain_site, school.add_login("faculty")["username"], f"/cases/{case['id']}")
    pictures = {time: on_screen(faculty, time) for time in (0.5, 5, 9, 3.9, 6)}
    assert not any(map(shows_secret, pictures.values()))
    middles = {time: one[len(one) // 2, one.shape[1] // 2] for time, one in pictures.items()}
    assert middles[5].max() < 5 < 60 < middles[9].max()

    button(page, "Remove Range 1").click()
    button(page, "Save the marks…").click()
    expect(page.get_by_text("must be watched and cleared again")).to_be_visible()
    button(page, "Save").click()
    expect(button(page, "Clear the footage…")).to_be_visible()
    assert shows_secret(on_screen(page, 5))
