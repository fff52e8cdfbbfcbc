"""A trainee asks two raters, who score blind by keyboard and by touch."""

from playwright.sync_api import expect

from tests.browser.accessibility import violations


def test_a_trainee_and_two_raters(school, visit, kinematics):
    site = school.api.site
    trainee, first, second = (school.add_login(role) for role in ("trainee", "faculty", "faculty"))
    case = school.add_case(kinematics, title="Practice", participants=[trainee["person"]])

    admin = visit(site, school.admin, "/rubrics?edit=new")
    admin.get_by_role("textbox", name="Name").fill("Ours")
    admin.get_by_label("What is rated").fill("Knots")
    admin.get_by_label("What 5 looks like").fill("Square and snug")
    admin.get_by_role("button", name="Add an item").click()
    admin.get_by_label("What is rated").last.fill("Safety")
    assert violations(admin) == []
    admin.get_by_role("button", name="Save").click()
    admin.get_by_role("button", name="Ours").click()
    expect(admin.get_by_text("Square and snug")).to_be_visible()
    assert violations(admin) == []
    for path, text in [("/account", "Email address"), ("/people", first["username"])]:
        admin.goto(path)
        expect(admin.get_by_text(text).first).to_be_visible()
        assert violations(admin) == []

    own = visit(site, trainee["username"], f"/cases/{case['id']}/review?from=2&to=6")
    own.get_by_role("combobox", name="Rubric").select_option(label="Ours")
    for rater in (first, second):
        own.get_by_role("checkbox", name=rater["username"]).check()
    own.get_by_role("button", name="Send the request").click()
    expect(own.get_by_text("Waiting", exact=True)).to_be_visible()
    assert violations(own) == []

    page = visit(site, first["username"], "/reviews")
    expect(page.get_by_role("navigation")).to_contain_text("1 waiting")
    expect(page.get_by_role("button", name="Decline")).to_be_visible()
    assert violations(page) == []
    page.get_by_role("link", name="Rate", exact=True).click()
    page.get_by_role("radio").first.press("4")
    expect(page.get_by_text("1 of 2 answered · Draft saved")).to_be_visible()
    page.reload()
    expect(page.get_by_role("radio", name="4").first).to_be_checked()
    page.get_by_role("radio").last.press("n")
    page.get_by_role("textbox", name="Comment on 0:02 to 0:06").fill("Slow down <here>")
    page.get_by_role("button", name="Comment", exact=True).click()
    expect(page.get_by_role("article")).to_contain_text("Slow down <here>")
    assert violations(page) == []
    page.get_by_role("button", name="Submit the rating").click()
    expect(page.get_by_role("row", name="Total")).to_contain_text("4 of 5")

    tablet = visit(site, second["username"], page.url, has_touch=True, viewport={"width": 820, "height": 1100})
    for item in ("Knots", "Safety"):
        tablet.get_by_role("group", name=item).get_by_role("radio", name="2").tap()
    expect(tablet.get_by_text("4 of 5")).to_have_count(0)
    tablet.get_by_role("button", name="Submit the rating").tap()
    expect(tablet.get_by_text("They are further apart on: Knots.")).to_be_visible()

    own.goto(f"/cases/{case['id']}")
    own.get_by_role("button", name="0:02: Slow down").click()
    own.get_by_role("button", name="Reply").click()
    own.get_by_role("textbox", name="Your reply").fill("I will")
    own.keyboard.press("Control+Enter")
    expect(own.get_by_role("button", name="Edit the comment")).to_be_visible()
    expect(own.get_by_role("row", name="Total")).to_contain_text("4 of 54 of 10")
    assert violations(own) == []
