"""Opens every route of the app in the demo, as the role that it is for, on a laptop and on a phone."""

import re
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.accessibility import violations

APP = Path(__file__).parents[2] / "frontend/src/app"
LAPTOP, PHONE = {"width": 1366, "height": 768}, {"width": 360, "height": 780}


def screens(api):
    """For each role, its addresses."""
    cases = api.list("cases/")

    def case_of(procedure):
        [first, *_] = (
            one
            for one in cases
            if one["procedure_name"] == procedure and "Simulated trainee 1" in one["participant_names"]
        )
        return f"/cases/{first['id']}"

    sutured, held = case_of("Simulated suturing"), case_of("Simulated steadiness exercise")
    filmed = next(f"/cases/{one['id']}" for one in cases if one["room"])
    model, detector, camera = (api.list(kind)[0] for kind in ("models/", "detectors/", "cameras/"))
    footage = next(one for one in api.list("recordings/", case=sutured.rpartition("/")[2]) if one["kind"] == "video")
    procedure, room = f"/procedures/{model['procedure']}", f"/rooms/{camera['room']}"
    tabs = re.findall(r'path: "([^"]+)"', (APP / "settings-tabs.ts").read_text())
    return {
        "trainee": [
            *("/", "/cases/new", "/progress", "/reviews", "/account", "/nowhere"),
            *(sutured, f"{sutured}/compare", f"{sutured}/report", case_of("Simulated suturing, video only")),
            *(held, f"{held}/steadiness"),
        ],
        "faculty": [
            *("/cohort", "/reviews", "/rubrics", "/jobs", "/procedures", procedure),
            *(f"{sutured}/label", f"{sutured}/review", f"{sutured}/agreement"),
            *(f"/models/{model['id']}", f"/detectors/{detector['id']}"),
        ],
        "admin": [
            *("/procedures/new", f"{procedure}/edit", "/rooms", room, f"{room}/cameras/{camera['id']}", filmed),
            f"{sutured}/clear/{footage['id']}",
            *(f"/settings/{tab}" for tab in tabs),
        ],
    }


def faults(page):
    found = violations(page)
    if page.evaluate("document.documentElement.scrollWidth > innerWidth"):
        found.append("it is wider than the screen")
    return found


def test_every_screen_fits_and_has_no_serious_accessibility_violation(visit, demo_site):
    addresses = screens(demo_site.api("admin"))
    found = {}
    for role, paths in addresses.items():
        page = visit(demo_site, role)
        for path in paths:
            page.goto(path)
            for size, scheme in ((LAPTOP, "light"), (PHONE, "dark")):
                page.set_viewport_size(size)
                page.emulate_media(color_scheme=scheme)
                expect(page.get_by_role("heading").first).to_be_visible()
                expect(page.get_by_role("status", name="Loading")).to_have_count(0)
                if problems := faults(page):
                    found[role, path, size["width"]] = problems
        page.close()
    assert found == {}

    routes = re.findall(r'path: "([^"*]+)",\s+lazy', (APP / "router.tsx").read_text())
    opened = [path for paths in addresses.values() for path in paths]
    patterns = {route: re.sub(r":\w+", "[^/]+", f"/{route}") for route in routes}
    assert [route for route, pattern in patterns.items() if not any(re.match(pattern, path) for path in opened)] == []
