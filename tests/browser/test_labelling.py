import re

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import violations
from tests.browser.labelling import approve, jump, label_case, lay_down, open_editor, point_at, wait_until_saved
from tests.browser.screens import button, playhead, record_clock, sign_in, wait_on
from tests.samples import straight_line, video

LABELS = ["Reach", "Pull", "Tie"]


@pytest.fixture
def expected_errors():
    return ["401 (Unauthorized)", "ERR_INTERNET_DISCONNECTED", "ERR_FAILED"]


@pytest.fixture(scope="module")
def procedure(school):
    track = {"name": "step", "kind": "phase", "labels": [{"name": name} for name in LABELS]}
    return school.api.create("procedures/", name="Knots", involves_patient=False, tracks=[track])


@pytest.fixture
def new_case(school, procedure, tmp_path):
    def add(name, content):
        (tmp_path / name).write_bytes(content)
        return school.add_case(tmp_path / name, procedure=procedure["id"])["id"]

    return add


@pytest.fixture
def saved(school, procedure):
    """A case's draft as the server has it, to the nearest second."""
    names = {label["id"]: label["name"] for label in procedure["tracks"][0]["labels"]}

    def read(case):
        [draft] = school.api.list("drafts/", case=case)
        segments = school.api.json(f"drafts/{draft['id']}/segments/")["segments"]
        return [(round(one["start"]), round(one["end"]), names[one["label"]]) for one in segments]

    return read


def spans(*rows):
    return [{"start": start, "end": end, "label": label} for start, end, label in rows]


def lane(page):
    return page.get_by_role("img", name=re.compile("^Step timeline"))


def test_a_video_is_labelled_while_it_plays_then_corrected_restored_and_approved(visit, school, new_case, saved):
    case, following = new_case("view.mp4", video(20)), new_case("motion.csv", straight_line(20))
    page = visit(school.api.site, school.admin)
    open_editor(page, case)

    def press(*keys):
        for key in keys:
            page.keyboard.press(key)
        wait_until_saved(page)
        return saved(case)

    press(">", ">", "1", "Space")
    wait_on(page, lambda: playhead(page) > 1)
    button(page, "Pull").click()
    press("Space")
    jump(page, 12 / 20)
    press("x")
    jump(page, 15 / 20)
    press("3")
    jump(page, 18 / 20)
    (_, edge, _), *rest = laid = press("Escape")
    assert (laid[0], rest) == ((0, edge, "Reach"), [(edge, 12, "Pull"), (15, 18, "Tie")])

    page.mouse.move(*point_at(lane(page), 12 / 20))
    page.mouse.down()
    page.mouse.move(*point_at(lane(page), 14 / 20), steps=3)
    page.mouse.up()
    assert press()[1] == (edge, 14, "Pull")
    page.mouse.click(*point_at(lane(page), 10 / 20))
    assert press("s", "1")[1:3] == [(edge, 10, "Pull"), (10, 14, "Reach")]
    assert violations(page) == []
    assert press("m")[2:] == [(10, 18, "Reach")]
    assert press("ArrowRight", "ArrowRight", "i")[1:] == [(edge, 12, "Pull"), (12, 18, "Reach")]
    assert len(press("Delete")) == 2
    assert press(*["Control+z"] * 6) == laid
    corrected = press("Control+Shift+z")
    assert corrected[1] == (edge, 14, "Pull")
    jump(page, 16 / 20)
    shown = record_clock(page)
    press("l")
    wait_on(page, lambda: (times := shown()[1:]) != sorted(times))
    assert 14.8 < min(shown()) < max(shown()) < 18.2

    button(page, "Start again").click()
    expect(page.get_by_role("radio", name="Nothing")).to_be_checked()
    assert violations(page) == []
    button(page.get_by_role("dialog"), "Start again").click()
    expect(lane(page)).to_have_accessible_name("Step timeline, 0 segments")
    button(page, "Revisions").click()
    page.get_by_role("button", name=re.compile(r"^\d+ edits?, ")).first.click()
    expect(page.get_by_role("img", name=re.compile(r"^Revision \d+ timeline, 3 segments"))).to_be_visible()
    assert violations(page) == []
    button(page, "Restore").click()
    expect(lane(page)).to_have_accessible_name("Step timeline, 3 segments")
    assert saved(case) == corrected
    assert school.api.list("timelines/", case=case) == []

    next_steps = approve(page)
    assert violations(page) == []
    next_steps.get_by_role("link", name="Label the next case").click()
    page.wait_for_url(re.compile(following))
    label_case(page, following, spans((2, 5, "Tie"), (5, 9, "Tie")))
    for one, expected in ((case, corrected), (following, [(2, 5, "Tie"), (5, 9, "Tie")])):
        [timeline] = school.api.list("timelines/", case=one)
        assert timeline["approved"]
        assert [(round(one["start"]), round(one["end"]), one["label"]) for one in timeline["segments"]] == expected


def test_no_work_is_lost_offline_on_a_reload_or_to_a_second_editor(visit, school, new_case, saved):
    case = new_case("motion.csv", straight_line(60))
    site, other = school.api.site, school.add_login("faculty")["username"]
    first, second = visit(site, school.admin), visit(site, other)
    open_editor(first, case)
    open_editor(second, case)

    first.context.set_offline(True)
    lay_down(first, spans((5, 20, "Reach")), 60)
    expect(first.get_by_text("kept in this browser")).to_be_visible()
    lay_down(second, spans((15, 30, "Pull")), 60)
    wait_until_saved(second)
    first.context.set_offline(False)
    collision = first.get_by_role("alert", name="Edits that collided")
    expect(collision).to_contain_text("Yours was Reach")
    assert saved(case) == [(5, 15, "Reach"), (15, 30, "Pull")]
    expect(lane(second)).to_have_accessible_name("Step timeline, 2 segments")
    first.reload()
    expect(collision).to_be_visible()
    assert violations(first) == []
    button(collision, "Use mine").click()
    wait_until_saved(first)
    assert saved(case) == [(5, 20, "Reach"), (20, 30, "Pull")]

    # The server gets this edit, and its answer is lost. The other editor then deletes the segment.
    first.route("**/edits/", lambda route: (route.fetch(), route.abort()))
    lay_down(first, spans((40, 45, "Tie")), 60)
    wait_on(first, lambda: len(saved(case)) == 3)
    first.unroute_all(behavior="ignoreErrors")
    first.route("**/edits/", lambda route: route.abort())
    expect(lane(second)).to_have_accessible_name("Step timeline, 3 segments")
    jump(second, 42 / 60)
    second.keyboard.press("Delete")
    wait_until_saved(second)
    lay_down(first, spans((50, 55, "Tie")), 60)
    expect(first.get_by_text("kept in this browser")).to_be_visible()

    def switch_to(user, path):
        first.context.clear_cookies()
        first.goto(path)
        first.unroute_all(behavior="ignoreErrors")
        sign_in(first, user, site.passwords[user])

    switch_to(other, f"/cases/{case}/label")
    expect(lane(first)).to_have_accessible_name("Step timeline, 2 segments")
    switch_to(school.admin, "/")
    wait_on(first, lambda: first.evaluate("!Object.keys(localStorage).some(key => key.startsWith('unsent'))"))
    assert saved(case)[2:] == [(50, 55, "Tie")]
