"""The shared site's workers must stay alive, so here only the answer is changed. test_hospital.py kills real ones."""

from playwright.sync_api import expect

from tests.browser.accessibility import violations


def test_the_browser_says_when_work_has_no_worker(visit, plain_site, school):
    page = visit(plain_site, school.admin)
    alert = page.get_by_role("alert").filter(has_text="No worker is running")
    queues = school.api.json("queues/")["queues"]
    assert [queue["has_worker"] for queue in queues] == [True] * 3
    expect(alert).to_be_hidden()

    stalled = [queue | {"has_work": queue["name"] == "gpu", "has_worker": False} for queue in queues]
    page.route("**/queues/", lambda route: route.fulfill(json={"queues": stalled}))
    page.clock.install()
    page.clock.fast_forward(6000)
    page.get_by_role("link", name="Jobs").click()
    expect(alert).to_contain_text("for video analysis and training.")
    expect(alert).to_contain_text("Start a worker for the gpu queue.")
    assert violations(page) == []

    page.unroute("**/queues/")
    page.clock.fast_forward(6000)
    expect(alert).to_be_hidden()
