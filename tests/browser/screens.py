"""What a user does on the screens, and what they see there."""

import re
import shutil

from playwright.sync_api import expect

from tests.running_site import wait_until


def find_chromium():
    return shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")


def button(scope, name):
    return scope.get_by_role("button", name=name, exact=True)


def sign_in(page, user, password):
    page.get_by_label("User name").fill(user)
    page.get_by_label("Password").first.fill(password)
    button(page, "Sign in").click()


def choose(page, field, option):
    page.get_by_role("combobox", name=field).click()
    page.get_by_role("option", name=option, exact=True).click()


def choose_from_more(page, name):
    button(page, "More").click()
    page.get_by_role("menuitem", name=name, exact=True).click()


def choose_files(page, name, *paths):
    with page.expect_file_chooser() as dialog:
        page.get_by_role("button", name=name).or_(page.get_by_role("menuitem", name=name)).click()
    dialog.value.set_files(paths)


def drop_files(page, *paths):
    """Drags files in from the desktop, as the browser itself would report it."""
    devtools = page.context.new_cdp_session(page)
    data = {"items": [], "files": [str(path) for path in paths], "dragOperationsMask": 1}
    for step in ("dragEnter", "dragOver", "drop"):
        devtools.send("Input.dispatchDragEvent", {"type": step, "x": 300, "y": 300, "data": data})


def submit_case(page):
    """Sends the form of a new case, and returns the case's id from the page that follows."""
    button(page, "Upload").click()
    page.wait_for_url(re.compile(r"/cases/[0-9a-f-]{36}"))
    return re.search(r"[0-9a-f-]{36}", page.url).group()


def upload_case(page, *paths, procedure=None):
    page.goto("/cases/new")
    choose_files(page, "choose files", *paths)
    if procedure:
        choose(page, "Procedure", procedure)
    return submit_case(page)


def wait_on(page, condition):
    """Playwright runs a page's routes and listeners only during a call to it."""
    return wait_until(lambda: page.evaluate("true") and condition())


def timeline(page, track):
    return page.get_by_role("img", name=re.compile(rf"^{track} timeline, [1-9]"))


def clock(page):
    return page.get_by_role("timer", name="Playback time")


def seconds_of(text):
    minutes, seconds = text.split(":")
    return int(minutes) * 60 + float(seconds)


def playhead(page):
    return seconds_of(clock(page).inner_text())


def video_time(page):
    return round(page.locator("video").evaluate("video => video.currentTime"), 3)


def colour_at(canvas, share):
    """The colour near the top of a timeline's canvas, `share` of the way across, as #rrggbb; None in a gap."""
    read = "(canvas, share) => [...canvas.getContext('2d').getImageData(canvas.width * share, 1, 1, 1).data]"
    *colour, alpha = canvas.evaluate(read, share)
    return f"#{bytes(colour).hex()}" if alpha else None


def record_clock(page):
    """A function that gives every time that the clock has shown since now."""
    clock(page).evaluate(
        """clock => {
            window.shown = [];
            new MutationObserver(() => window.shown.push(clock.textContent)).observe(clock, {childList: true});
        }"""
    )
    return lambda: [seconds_of(text) for text in page.evaluate("window.shown")]


def watch_moment(page, link, finding):
    """Follows a finding's link, and checks that the playhead runs through its moment and stops there."""
    shown = record_clock(page)
    link.click()
    wait_until(lambda: abs(playhead(page) - finding["end"]) < 0.11)
    expect(button(page, "Play")).to_be_visible()
    times = shown()
    assert abs(times[0] - finding["start"]) < 0.11
    assert abs(times[-1] - finding["end"]) < 0.11
    assert len(times) > 2
    assert times == sorted(times)
