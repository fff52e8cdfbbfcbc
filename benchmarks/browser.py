"""The main job in a real browser: from a trainee's upload to a playing case with advice; then a long case."""

import tempfile
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.figures import Figure, datasets, seconds_for
from benchmarks.long_case import add_long_case, long_case_figures
from ml.errors import BadInputError
from tests.browser.screens import button, choose_files, find_chromium, sign_in, timeline, video_time, wait_on
from tests.running_site import Site

TRAINEE, ADMIN = "resident", "consultant"
RUNS = 3
STATIC_BYTES = """() => performance.getEntriesByType("resource")
    .filter(({name}) => name.includes("/static/"))
    .reduce((sum, {encodedBodySize}) => sum + encodedBodySize, 0)"""


def figures() -> Iterator[Figure]:
    suturing = datasets() / "jigsaws/Suturing"
    files = [suturing / "kinematics/AllGestures/Suturing_C003.txt", *suturing.glob("video/Suturing_C003_capture1.*")]
    chromium = find_chromium()
    if not chromium:
        raise BadInputError("This benchmark needs Chromium on PATH.")
    with tempfile.TemporaryDirectory() as folder, Site(folder) as site, sync_playwright() as playwright:
        site.run("import", "jigsaws", suturing, "--skip-performer", "C", "--train")
        site.add_user(TRAINEE, "trainee")
        site.start()
        browser = playwright.chromium.launch(executable_path=chromium)
        page = _signed_in(browser, site, site.url, "New case")
        yield Figure("first load, sign-in and case list, compressed", _static_kb(page), "kB", 300, True)

        yield Figure("upload to a playing case with advice, first after a start", _upload(page, site, files), "s")
        warm = median(_upload(page, site, files) for _ in range(RUNS))
        yield Figure("upload to a playing case with advice, worker warm, median", warm, "s", 5, True)

        linked = _signed_in(browser, site, page.url, "What to work on")
        yield Figure("first load, sign-in and a case page, compressed", _static_kb(linked), "kB", 300, True)

        site.add_user(ADMIN, "admin")
        api = site.api(ADMIN)
        case = api.settled(add_long_case(api, Path(folder)))
        page = _signed_in(browser, site, site.url, "New case", ADMIN)
        yield from long_case_figures(page, f"{site.url}/cases/{case['id']}")


def _signed_in(browser: Browser, site: Site, url: str, awaited: str, user: str = TRAINEE) -> Page:
    """A page in a browser with an empty cache."""
    page = browser.new_page(viewport={"width": 1366, "height": 768})
    page.goto(url)
    sign_in(page, user, site.passwords[user])
    page.get_by_text(awaited).wait_for()
    return page


def _static_kb(page: Page) -> float:
    """Scripts, styles and images."""
    return float(page.evaluate(STATIC_BYTES)) / 1000


def _upload(page: Page, site: Site, files: list[Path]) -> float:
    page.goto(f"{site.url}/cases/new")
    choose_files(page, "choose files", *files)
    return seconds_for(lambda: _submit_and_play(page))


def _submit_and_play(page: Page) -> None:
    button(page, "Upload").click()
    advice = page.get_by_text("Compared with")
    parts = [page.locator("video"), timeline(page, "Gesture"), timeline(page, "Maneuver"), advice]
    wait_on(page, lambda: all(part.is_visible() for part in parts))  # Playwright's own waits look ever less often
    button(page, "Play").click()
    wait_on(page, lambda: video_time(page) > 0)
