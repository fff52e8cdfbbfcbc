from playwright.sync_api import expect

from tests.browser.screens import button, sign_in
from tests.running_site import Api


def test_an_admin_adds_a_person_who_can_then_sign_in(demo_site, clinic, visit, expected_errors):
    expected_errors.append("400 (Bad Request)")
    page = visit(demo_site, clinic.admin, "/people")
    button(page, "Add a person").click()
    dialog = page.get_by_role("dialog")
    dialog.get_by_role("textbox", name="Name").fill("Simulated newcomer")
    dialog.get_by_label("Dominant hand").select_option("left")
    dialog.get_by_label("Can sign in").check()
    dialog.get_by_label("User name").fill("newcomer")
    dialog.get_by_label("Role").select_option("faculty")
    dialog.get_by_label("Password").first.fill("short")
    button(dialog, "Save").click()
    expect(dialog).to_contain_text("too short")
    dialog.get_by_label("Password").first.fill("long enough to be accepted")
    button(dialog, "Save").click()

    cells = page.get_by_role("row", name="Simulated newcomer").get_by_role("cell")
    expect(cells).to_have_text(
        ["Simulated newcomer", "Left", "newcomer", "Faculty", "Joined", ""]
    )  # once, in two tries
    newcomer = visit(demo_site, None)
    sign_in(newcomer, "newcomer", "long enough to be accepted")
    expect(newcomer.get_by_role("navigation").get_by_role("link")).to_have_text(
        ["Cases", "Cohort", "Reviews", "Jobs", "Procedures"]
    )


def test_a_track_shows_its_models_held_out_scores(demo_site, visit):
    api = demo_site.api("faculty")
    (procedure,) = [one for one in api.list("procedures/") if one["name"] == "Simulated suturing"]
    page = visit(demo_site, "faculty", f"/procedures/{procedure['id']}")
    for track in procedure["tracks"]:
        (model,) = api.list("models/", track=track["id"], source="kinematics", is_active=True)
        card = page.get_by_role("region", name=f"{track['name']} track")
        expect(card).to_contain_text(f"Accuracy{model['card']['scores']['accuracy']:.1f}%")
    expect(page.get_by_role("link", name="Edit")).to_have_count(0)


def test_a_trainee_is_told_what_is_not_theirs(demo_site, clinic, visit, expected_errors):
    expected_errors.append("404 (Not Found)")
    page = visit(demo_site, clinic.add_login("trainee")["username"], "/people")
    expect(page.get_by_role("heading", name="This page is for admins")).to_be_visible()
    page.goto(f"/cases/{clinic.add_case(title='Not theirs')['id']}")
    expect(page.get_by_role("heading", name="You cannot open this case")).to_be_visible()


def test_a_member_makes_a_token_changes_their_password_and_signs_out(demo_site, clinic, visit, expected_errors):
    expected_errors.append("400 (Bad Request)")
    name = clinic.add_login("trainee")["username"]
    page = visit(demo_site, name, "/account")
    page.get_by_label("Name of the new token").fill("recorder")
    button(page, "Make a token").click()
    script = Api(demo_site, page.get_by_role("alert", name="Copy it now").locator("code").inner_text())
    assert script.json("session/")["username"] == name
    button(page, "Revoke recorder").click()
    button(page, "Revoke").click()
    expect(page.get_by_text("recorder")).to_have_count(0)
    assert script.get("session/").status_code == 401

    page.get_by_label("Current password").fill(demo_site.passwords[name])
    page.get_by_label("New password").fill("another long password")
    button(page, "Change password").click()
    expect(page.get_by_text("Your password is changed")).to_be_visible()
    button(page, name).click()
    page.get_by_role("menuitem", name="Sign out").click()
    sign_in(page, name, demo_site.passwords[name])
    expect(page.get_by_role("alert")).to_contain_text("wrong")
    sign_in(page, name, "another long password")
    expect(page.get_by_role("heading", name="Cases", exact=True)).to_be_visible()


def test_an_ended_session_asks_to_sign_in_and_then_shows_the_same_page(demo_site, visit):
    page = visit(demo_site, "trainee")
    expect(page.get_by_role("table", name="Cases")).to_be_visible()
    page.context.clear_cookies(name="maneuvra_session")
    page.get_by_role("link", name="Jobs").click()
    sign_in(page, "trainee", demo_site.passwords["trainee"])
    expect(page.get_by_role("list", name="Jobs")).to_be_visible()
