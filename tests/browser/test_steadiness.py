import json
import re

from playwright.sync_api import expect

from tests.apps.holds import hold
from tests.browser.accessibility import violations
from tests.browser.screens import button, playhead, wait_on


def figure(page, name):
    return page.locator(f"dt:text-is('{name}') + dd")


def test_a_hold_is_compared_measured_by_range_modelled_and_generalised(school, plain_site, visit, tmp_path):
    procedure = school.api.create("procedures/", name="Holding still", involves_patient=False, tracks=[])
    trainee, faculty = school.add_login("trainee"), school.add_login("faculty")

    def add(member, *contents, **fields):
        case = school.api.create("cases/", procedure=procedure["id"], participants=[member["person"]], **fields)
        for content in contents:
            (tmp_path / "hold.csv").write_bytes(content)
            school.api.upload(case, tmp_path / "hold.csv", stream="hand")
        return school.api.settled(case)

    add(faculty, hold(10), is_reference=True)
    slow = add(trainee, hold(rate=30))
    case = add(trainee, hold(20), hold(40))

    page = visit(plain_site, trainee["username"], f"/cases/{slow['id']}/steadiness")
    expect(page.get_by_text("too slow to measure tremor")).to_be_visible()
    page.goto(f"/cases/{case['id']}")
    expect(figure(page, "Peak")).to_have_text("9.0 Hz")
    expect(page.get_by_role("region", name="Next step")).to_have_count(0)
    button(page, "Other…").click()
    page.get_by_role("dialog").get_by_label("Condition").fill("after coffee")
    assert violations(page) == []
    page.keyboard.press("Enter")
    reference = page.get_by_role("region", name="Against the reference")
    expect(reference).to_contain_text("more than the reference")
    expect(reference).to_contain_text(
        '1 reference case by 1 other person, in any condition: none was recorded as "after'
    )
    assert violations(page) == []

    page.get_by_role("link", name="Spectrum and more").click()
    chart = page.get_by_role("img", name="amplitude over time")
    chart.click(position={"x": chart.bounding_box()["width"] * 0.8, "y": 40})
    wait_on(page, lambda: playhead(page) > 25)
    button(page, "It was moving on purpose").click()
    expect(button(page, "Let the motion decide")).to_be_visible()
    expect(figure(page, "All movement")).to_have_count(0)
    page.goto(f"/cases/{case['id']}/steadiness?from=22&to=38")
    expect(figure(page, "All movement")).to_have_text(re.compile(r"^(39\.[5-9]|40\.[0-5])\sµm"))
    assert violations(page) == []

    page.get_by_role("tab", name="Predictors").click()
    expect(page.get_by_role("region", name="Predicting the next sample")).to_contain_text("8.0 s of the second half")
    assert violations(page) == []
    with page.expect_download() as download:
        page.get_by_role("link", name="Model as JSON").click()
    assert len(json.loads(download.value.path().read_text())["x"]["ar"]) == 6

    page = visit(plain_site, faculty["username"], f"/cases/{case['id']}/steadiness?tab=generalised")
    button(page, "New generalised model").click()
    page.get_by_role("dialog").get_by_label("Name").fill("Everyone")
    button(page, "All").click()
    assert violations(page) == []
    button(page, "Average 2 cases").click()
    expect(page.get_by_role("region", name="With each person left out").get_by_role("row")).to_have_count(3)
    assert 0 < float(figure(page, "Largest pole").inner_text()) < 1
    assert violations(page) == []
