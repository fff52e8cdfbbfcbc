"""Labelling a case in the timeline editor, as a user does."""

import re

from playwright.sync_api import expect

from tests.browser.screens import button


def open_editor(page, case_id, track=None):
    """`track` is an id. Returns the case's duration."""
    page.goto(f"/cases/{case_id}/label" + (f"?track={track}" if track else ""))
    expect(page.get_by_role("group", name="Labels")).to_be_visible()
    return page.request.get(f"/api/v1/cases/{case_id}/").json()["duration"]


def point_at(canvas, share):
    """The place on the page that is `share` of the way across a row of the timeline."""
    canvas.scroll_into_view_if_needed()
    box = canvas.bounding_box()
    return box["x"] + min(max(share * box["width"], 1), box["width"] - 1), box["y"] + box["height"] / 2


def jump(page, share):
    page.mouse.click(*point_at(page.locator("[data-scrub=ruler]"), share))


def lay_down(page, segments, duration):
    """Presses each label's key where it starts, and jumps to where it ends. The time must be unlabelled."""
    palette = page.get_by_role("group", name="Labels")
    reached = None
    for segment in segments:
        if segment["start"] != reached:
            page.keyboard.press("Escape")
            jump(page, segment["start"] / duration)
        label = palette.get_by_role("button").filter(
            has=page.get_by_text(re.compile(f"^{re.escape(segment['label'])}$", re.I))
        )
        page.keyboard.press(label.get_attribute("aria-keyshortcuts"))
        reached = segment["end"]
        jump(page, reached / duration)
    page.keyboard.press("Escape")


def wait_until_saved(page):
    expect(page.get_by_role("status", name="Saving")).to_have_text("Saved")


def approve(page):
    """Returns the dialog that says what to do next."""
    button(page, "Approve").click()
    button(page.get_by_role("dialog"), "Approve").click()
    dialog = page.get_by_role("dialog", name="Approved")
    expect(dialog).to_be_visible()
    return dialog


def label_case(page, case_id, segments, track=None):
    """Labels a case that has no timeline yet from dicts of start, end and label, to the nearest pixel, and approves."""
    lay_down(page, segments, open_editor(page, case_id, track))
    return approve(page)
