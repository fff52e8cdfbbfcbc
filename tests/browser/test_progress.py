"""From the cohort to a person's progress and a case, and a crowded case's report on one page."""

import re
from datetime import date, timedelta

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import violations
from tests.browser.screens import button
from tests.samples import straight_line

WORDS = "with a very long description of what is done here, to what, and with which instrument it is done"
LABELS = ["Needle transfer", *(f"Step {number} {WORDS}"[:100] for number in range(2, 31))]


def pages_of(page, paper):
    return len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper)))


@pytest.fixture(scope="module")
def lab(school, tmp_path_factory):
    """The trainee gains on the first of 30 steps and is slow in most others. Returns their login and cases."""
    api, path = school.api, tmp_path_factory.mktemp("lab") / "motion.csv"
    path.write_bytes(straight_line(240, header="time,x_m,y_m,z_m"))
    track = {"name": "Maneuvers", "kind": "maneuver", "labels": [{"name": name} for name in LABELS]}
    procedure = api.create(
        "procedures/", name=f"Suturing {WORDS} {WORDS}"[:200], involves_patient=False, tracks=[track]
    )
    trainee, expert = school.add_login("trainee"), api.create("people/", name="Simulated expert")["id"]

    def add(person, first, other, **fields):
        case = api.create("cases/", procedure=procedure["id"], participants=[person], **fields)
        segments, start = [], 0
        for label, seconds in zip(LABELS, [first, *[other] * 25, *[3] * 4], strict=True):
            segments.append({"label": label, "start": start, "end": (start := start + seconds)})
        api.create("timelines/", case=case["id"], track=procedure["tracks"][0]["id"], segments=segments)
        api.upload(case, path)
        return case

    cases = [add(expert, seconds, 3, is_reference=True) for seconds in (3, 4, 5)]
    for week, seconds in enumerate((9.1, 8, 7, 5)):
        day = str(date(2020, 3, 2) + timedelta(weeks=week))
        cases.append(add(trainee["person"], seconds, 7, date=day, title=f"Try {week + 1} {WORDS} {WORDS}"[:200]))
    return trainee, [api.settled(case)["id"] for case in cases][3:]


def test_faculty_go_from_the_cohort_to_a_person_and_a_case(visit, plain_site, school, lab):
    trainee, cases = lab
    page = visit(plain_site, school.admin, "/cohort")
    expect(page.get_by_role("region", name="Who is stuck")).to_contain_text("time 7.0 s, reference 3.0 s")
    expect(page.get_by_role("region", name="Who has not practised")).to_contain_text("Last on 23 Mar 2020")
    assert violations(page) == []
    with page.expect_download() as download:
        page.get_by_role("link", name="Export CSV").click()
    assert '"Needle transfer","time","","s",4,9.1,5.0,"better","meets"' in download.value.path().read_text()

    page.get_by_role("region", name="Standings").get_by_role("link", name=trainee["username"]).click()
    gain = "their time went from 9.1 s to 5.0 s in 4 cases; the reference takes 3.0 to 5.0 s."
    expect(page.get_by_role("region", name="In short")).to_contain_text(gain)
    card = page.get_by_role("article", name="Needle transfer, time")
    expect(card).to_contain_text("3 cases by 1 other person")
    assert violations(page) == []
    button(page, "Path length").click()
    expect(page.get_by_role("article", name="Needle transfer, path length")).to_be_visible()
    button(page, "Time").click()
    card.get_by_role("link", name="5.0 s").focus()
    page.keyboard.press("ArrowLeft")
    page.keyboard.press("Enter")
    page.wait_for_url(re.compile(f"/cases/{cases[2]}"))


def test_a_trainee_prints_a_crowded_case_on_one_page(visit, plain_site, school, lab, expected_errors):
    trainee, cases = lab
    for number in range(7):
        rubric = school.api.create("rubrics/", name=f"{number} {WORDS}", items=[{"name": "Knots"}])
        assessment = school.api.create("assessments/", case=cases[3], rubric=rubric["id"])
        school.api.create("ratings/", assessment=assessment["id"], scores={"Knots": 3})
    page = visit(plain_site, trainee["username"], f"/cases/{cases[3]}/report", color_scheme="dark")
    report = page.get_by_role("article", name="Report")
    expect(report).to_contain_text("18 more labels are on the case")
    expect(report).to_contain_text("1 more rating is on the case")
    expect(report).to_contain_text("3 reference cases by 1 other person")
    expect(report.get_by_role("heading", level=3)).to_have_count(6)
    expect(report.locator("img:not([src$='.svg']), video, canvas")).to_have_count(0)
    assert violations(page) == []
    assert [pages_of(page, paper) for paper in ("A4", "Letter")] == [1, 1]

    expected_errors.append("404")
    page.goto(f"/progress?person={school.api.json('session/')['person']['id']}")
    expect(page.get_by_role("heading", name="You cannot open this progress")).to_be_visible()
