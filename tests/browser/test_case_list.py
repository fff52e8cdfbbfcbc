import re

from playwright.sync_api import expect

from tests.browser.screens import button, choose, timeline


def rows(page):
    return page.get_by_role("table", name="Cases").get_by_role("link")


def test_search_and_filters_narrow_the_list_and_live_in_the_address(demo_site, clinic, visit):
    person = clinic.api.create("people/", name="Simulated searcher")
    procedure = clinic.api.create("procedures/", name="Peg transfer")
    clinic.add_case(title="Pegs early", date="2020-01-05", procedure=procedure["id"], tags=["warm-up"])
    clinic.add_case(title="Pegs late", date="2020-03-05", participants=[person["id"]], is_reference=True)
    clinic.add_case(title="Rings", date="2020-02-05", procedure=procedure["id"], participants=[person["id"]])
    page = visit(demo_site, clinic.admin)

    page.get_by_label("Search cases").press_sequentially("pegs")
    expect(rows(page)).to_have_text(["Pegs late", "Pegs early"])
    choose(page, "Procedure", "Peg transfer")
    expect(rows(page)).to_have_text(["Pegs early"])
    page.reload()
    expect(page.get_by_label("Search cases")).to_have_value("pegs")
    expect(rows(page)).to_have_text(["Pegs early"])

    choose(page, "Person", "Simulated searcher")
    expect(page.get_by_role("heading", name="No case matches")).to_be_visible()
    button(page, "Show all cases").click()
    expect(page.get_by_label("Search cases")).to_have_value("")
    button(page, "More filters").click()
    page.get_by_label("To", exact=True).fill("2020-03-31")
    page.get_by_label("From").fill("2020-02-01")
    expect(rows(page)).to_have_text(["Pegs late", "Rings"])
    page.get_by_label("Reference cases only").check()
    expect(rows(page)).to_have_text(["Pegs late"])

    page.goto("/?tag=warm-up")
    expect(rows(page)).to_have_text(["Pegs early"])


def test_only_the_demo_is_marked_as_simulated(demo_site, clinic, visit):
    mark = re.compile("^Simulated$")
    demo = visit(demo_site, "trainee", "/?tag=skills+lab")
    expect(demo.get_by_role("banner").get_by_text(mark)).to_be_visible()
    rows(demo).first.click()
    expect(timeline(demo, "Gesture")).to_be_visible()
    expect(demo.get_by_role("main").get_by_text(mark)).to_be_visible()
    expect(visit(demo_site, clinic.admin).get_by_text(mark)).to_have_count(0)


def test_a_list_that_fails_to_load_offers_to_try_again(demo_site, visit, expected_errors):
    expected_errors.append("ERR_CONNECTION_RESET")
    page = visit(demo_site, "trainee", "/account")
    page.route("**/api/v1/cases/*", lambda route: route.abort("connectionreset"))
    page.get_by_role("link", name="Cases").click()
    expect(page.get_by_text("The server cannot be reached")).to_be_visible()
    page.unroute("**/api/v1/cases/*")
    button(page, "Try again").click()
    expect(rows(page).first).to_be_visible()


def test_no_screen_is_wider_than_a_phone(demo_site, visit):
    api = demo_site.api("admin")
    case, video_only = (api.list("cases/", tag=tag)[0] for tag in ("skills lab", "video only"))
    procedure = video_only["procedure"]
    last_to_load = {
        "/": "Simulated trainee 1 >> visible=true",
        "/cases/new": "Who operated",
        f"/cases/{case['id']}?tab=metrics": "Whole case",
        f"/cases/{video_only['id']}": "image widths",
        "/jobs": "Succeeded",
        "/people": "Simulated expert 1",
        f"/procedures/{procedure}": "Train again",
        f"/procedures/{procedure}/edit": "Add a track",
        "/account": "Make a token",
    }
    page = visit(demo_site, "admin", viewport={"width": 360, "height": 800}, color_scheme="dark")
    for path, text in last_to_load.items():
        page.goto(path)
        expect(page.locator(f"text={text}").first).to_be_visible()
        assert page.evaluate("document.documentElement.scrollWidth") <= 360, path
