import csv

from playwright.sync_api import expect

from tests.browser.accessibility import violations
from tests.browser.screens import button, choose, choose_from_more, upload_case, video_time, wait_on

# What a script that got into the page would try. The policy stops each before any request is made.
FORBIDDEN = """async () => {
    const blocked = [];
    document.addEventListener("securitypolicyviolation", (event) => blocked.push(event.effectiveDirective));
    for (const [tag, text] of [["script", "window.ran = true"], ["style", "body { display: none }"]]) {
        document.head.append(Object.assign(document.createElement(tag), { textContent: text }));
    }
    setTimeout("window.ran = true");
    await fetch(`http://localhost:${location.port}/healthz`).catch(() => null);
    while (blocked.length < 4) await new Promise((resolve) => setTimeout(resolve, 10));
    return [blocked.sort(), window.ran ?? false, getComputedStyle(document.body).display];
}"""


def test_an_admin_follows_a_case_through_the_log_and_exports_it(visit, plain_site, school, video):
    page = visit(plain_site, school.admin)
    case = upload_case(page, video)
    expect(page.locator("video")).to_be_visible()
    button(page, "Play").click()
    wait_on(page, lambda: video_time(page) > 0)
    school.api.patch(f"cases/{case}/", json={"title": "Changed"})
    choose_from_more(page, "Audit log")
    entries = page.get_by_role("table", name="Entries")
    for words in ("Created a case", "Began an upload", "Viewed a case", "Watched a recording", "Changed a case"):
        expect(entries).to_contain_text(words)
    expect(entries).not_to_contain_text("Signed in")
    assert violations(page) == []

    choose(page, "Action", "Watched")
    expect(entries).not_to_contain_text("Changed a case")
    with page.expect_download() as download:
        page.get_by_role("link", name="Export as CSV").click()
    rows = csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines())
    assert {(row["username"], row["action"], row["case"]) for row in rows} == {(school.admin, "watched", case)}
    page.get_by_label("To", exact=True).fill("2001-01-01")
    expect(page.get_by_role("heading", name="No entry matches")).to_be_visible()
    button(page, "Show all").click()
    for words in ("Signed in", "Downloaded the audit log", "maneuvra token"):
        expect(entries).to_contain_text(words)


def test_the_policy_lets_both_pages_work_and_blocks_what_is_not_theirs(visit, plain_site, school):
    docs = visit(plain_site, None, "/api/v1/docs/")
    docs.locator("#operations-audit-audit_list").get_by_role("button").first.click()
    expect(button(docs, "Try it out")).to_be_visible()
    assert docs.evaluate("getComputedStyle(document.body).marginTop") == "0px"
    app = visit(plain_site, school.admin)
    app.wait_for_function("() => document.querySelector('style[data-mantine-styles]')?.sheet")
    with app.context.browser.new_page() as unwatched:  # its console fills with the refusals
        for path in ("/", "/api/v1/docs/"):
            unwatched.goto(plain_site.url + path)
            blocked = ["connect-src", "script-src", "script-src-elem", "style-src-elem"]
            assert unwatched.evaluate(FORBIDDEN) == [blocked, False, "block"]
