import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.apps.accounts.ways_in import NEW_PASSWORD, code_of
from tests.browser.accessibility import violations
from tests.browser.screens import button, sign_in, wait_on
from tests.identity_provider import running_provider
from tests.running_site import Api, Site
from tests.samples import SUTURING_TRACKS


def check(page, heading):
    expect(page.get_by_role("heading", name=heading, exact=True)).to_be_visible()
    assert violations(page) == []


def shown_once(page):
    return page.get_by_role("alert").locator("code").inner_text()


def idle_out(site, page):
    """Ends the sessions as time would, and lets that time pass in the page."""
    with closing(sqlite3.connect(site.data / "maneuvra.sqlite3", timeout=60)) as database, database:
        database.execute("UPDATE django_session SET expire_date = '2000-01-01 00:00:00'")
    page.clock.fast_forward("31:00")


@pytest.fixture(scope="module")
def provider():
    with running_provider() as running:
        yield running


@pytest.fixture(scope="module")
def site(provider, tmp_path_factory):
    site = Site(tmp_path_factory.mktemp("signing-in"), **provider.environment)
    site.env.pop("DATABASE_URL", None)
    with site:
        yield site.start()


def test_an_admin_invites_someone_who_sets_up_a_second_factor_and_adds_a_service_account(site, visit):
    admin = visit(site, "owner", "/settings")
    button(admin, "Add a person").click()
    admin.get_by_role("textbox", name="Name").fill("Simulated newcomer")
    admin.get_by_label("Can sign in").check()
    admin.get_by_label("User name").fill("newcomer")
    button(admin, "Save").click()
    button(admin, "Get a link to copy").click()
    link = shown_once(admin)
    check(admin, "Invite newcomer")
    button(admin, "Done").click()
    expect(admin.get_by_role("row", name="newcomer")).to_contain_text("Invited")

    page = visit(site, None, link)
    page.get_by_label("Choose a password").fill(NEW_PASSWORD)
    check(page, "Welcome")
    button(page, "Save and sign in").click()
    expect(page.get_by_role("navigation")).to_be_visible()
    page.goto("/account")
    button(page, "Set up").click()
    page.get_by_label("Your password").fill(NEW_PASSWORD)
    button(page, "Continue").click()
    secret = page.get_by_role("dialog").locator("code").inner_text().replace(" ", "")
    check(page, "Set up a second factor")
    page.get_by_role("textbox", name="Code").fill(code_of(secret))
    button(page, "Turn on").click()
    recovery_codes = shown_once(page).split()
    button(page, "I have saved them").click()
    expect(page.get_by_text("10 recovery codes left")).to_be_visible()
    button(page, "newcomer").click()
    page.get_by_role("menuitem", name="Sign out").click()
    sign_in(page, "newcomer", NEW_PASSWORD)
    check(page, "Enter your code")
    page.get_by_role("textbox", name="Code").fill(recovery_codes[0])
    button(page, "Sign in").click()
    expect(page.get_by_role("navigation")).to_be_visible()

    admin.get_by_role("tab", name="Service accounts").click()
    button(admin, "Add a service account").click()
    admin.get_by_role("textbox", name="Name").fill("dashboard")
    button(admin, "Save").click()
    admin.get_by_label("Read-only").check()
    button(admin, "Make a token").click()
    script = Api(site, shown_once(admin))
    assert (script.json("session/")["username"], script.post("cases/").status_code) == ("dashboard", 403)
    check(admin, "Service accounts")


def test_the_provider_signs_someone_in_and_their_work_survives_the_time_out(site, provider, browser, kinematics):
    site.add_user("surgeon", "admin", "Hospital")
    api = site.api("surgeon")
    procedure = api.create("procedures/", name="Suturing", involves_patient=False, tracks=SUTURING_TRACKS)
    context = browser.new_context(base_url=site.url)
    context.set_default_timeout(60_000)
    context.route(lambda url: not url.startswith((site.url, provider.url)), lambda route: route.abort())  # its styles
    page, beats = context.new_page(), []
    page.on("request", lambda request: request.url.endswith("session/activity/") and beats.append(request))
    page.clock.install()

    def authorize(tab):
        tab.get_by_placeholder("sub").fill("one")
        button(tab, "Authorize").click()

    page.goto("/")
    button(page, "Continue with Hospital ID").click()
    authorize(page)
    expect(page.get_by_role("alert")).to_contain_text("no login here")
    check(page, "Sign in")
    page.goto(f"/welcome#{site.run('user', 'invite', 'surgeon').stdout.strip().partition('#')[2]}")
    expect(page.get_by_text("surgeon")).to_be_visible()
    button(page, "Continue with Hospital ID").click()
    authorize(page)
    expect(page.get_by_role("navigation")).to_be_visible()

    case = api.create("cases/", procedure=procedure["id"])
    api.upload(case, kinematics)
    api.settled(case)
    page.goto(f"/cases/{case['id']}")
    button(page, "Play").focus()
    beats.clear()
    page.clock.fast_forward("02:00")
    assert page.evaluate("fetch('/healthz').then(reply => reply.ok)")
    assert beats == []
    button(page, "Play").dispatch_event("click")  # with no key or pointer, only the playback is activity
    wait_on(page, lambda: beats)

    page.goto(f"/cases/{case['id']}/label")
    expect(button(page, "Play")).to_be_visible()
    for step in ("editor", "dialog"):
        if step == "dialog":
            page.goto("/settings")
            button(page, "Add a person").click()
            page.get_by_role("textbox", name="Name").fill("Half typed")
        idle_out(site, page)
        expect(page.get_by_text("Your session has ended")).to_be_visible()
        expect(page.get_by_role("navigation").or_(page.get_by_role("dialog"))).to_have_count(0)
        with context.expect_page() as opened:
            button(page, "Continue with Hospital ID").click()
        with opened.value.expect_event("close"):
            authorize(opened.value)
        kept = page.get_by_role("textbox", name="Name") if step == "dialog" else button(page, "Play")
        expect(kept).to_be_visible()
    expect(kept).to_have_value("Half typed")
    button(page, "Save").click()
    expect(page.get_by_role("row", name="Half typed")).to_be_visible()
    context.close()
