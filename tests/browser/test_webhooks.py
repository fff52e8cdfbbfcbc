"""The admins' screen for webhooks, and the browser's own retries."""

import pytest
from playwright.sync_api import expect
from standardwebhooks import Webhook

from tests.apps.integrations.receiver import Receiver, answering
from tests.browser.accessibility import violations
from tests.browser.screens import button
from tests.running_site import wait_until


@pytest.fixture
def receiver():
    with Receiver() as receiver:
        yield receiver


def test_an_admin_adds_a_webhook_and_mends_a_delivery(plain_site, school, visit, receiver, expected_errors):
    expected_errors.extend(["400 (Bad Request)", "ERR_FAILED"])
    page = visit(plain_site, school.admin, "/settings/webhooks")
    dialog = page.get_by_role("dialog")
    expect(page.get_by_text("No webhooks yet")).to_be_visible()
    assert violations(page) == []

    button(page, "Add a webhook").click()
    dialog.get_by_label("Address").fill("receiver")
    dialog.get_by_label("Name").fill("Simulated recorder")
    dialog.get_by_label("case.updated").uncheck()
    button(dialog, "Save").click()
    expect(dialog).to_contain_text("Give a whole address")
    assert violations(page) == []

    def lose_the_answer(route):
        route.fetch()
        route.abort()

    dialog.get_by_label("Address").fill(receiver.url)
    page.route("**/api/v1/webhooks/", lose_the_answer, times=1)
    button(dialog, "Save").click()
    expect(dialog).to_contain_text("cannot be reached")
    button(dialog, "Save").click()
    secret = dialog.get_by_text("whsec_").inner_text()
    assert len(school.api.list("webhooks/")) == 1
    assert violations(page) == []
    button(dialog, "Done").click()

    receiver.answer = answering(503)
    button(page, "Send a test").click()
    expect(page.get_by_text("The latest try failed. The receiver answered 503.")).to_be_visible()
    button(page, "Details of webhook.test").click()
    assert violations(page) == []
    receiver.answer = answering(204)
    button(page, "Send again").click()
    expect(page.get_by_text("The receiver answered 204.")).to_be_visible()
    expect(page.get_by_text("Working")).to_be_visible()
    assert Webhook(secret).verify(*receiver.requests[-1])["type"] == "webhook.test"

    button(page, "Rotate the secret").click()
    assert violations(page) == []
    button(dialog, "Rotate").click()
    secret = dialog.get_by_text("whsec_").inner_text()
    button(dialog, "Done").click()
    button(page, "Pause").click()
    expect(page.get_by_text("Events wait for up to 30 days")).to_be_visible()
    case = school.api.create("cases/")
    wait_until(lambda: school.api.list("deliveries/", status="pending"))
    button(page, "Resume").click()
    wait_until(lambda: len(receiver.requests) == 3)
    assert Webhook(secret).verify(*receiver.requests[-1])["data"] == {"case": case["id"]}

    page.get_by_role("tab", name="Webhooks").click()
    expect(page.get_by_role("link", name="Simulated recorder")).to_be_visible()
    assert violations(page) == []
    page.get_by_role("link", name="Simulated recorder").click()
    button(page, "Delete").click()
    button(dialog, "Delete").click()
    expect(page.get_by_text("No webhooks yet")).to_be_visible()
