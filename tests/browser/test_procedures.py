import re

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import violations
from tests.browser.screens import button, choose_files


def label_row(page, number):
    return page.get_by_role("group", name=f"Label {number}", exact=True)


def saved(school, page):
    page.wait_for_url(re.compile(r"/procedures/[0-9a-f-]{36}$"))
    return school.api.json(f"procedures/{page.url.rpartition('/')[2]}/")


def test_an_admin_defines_a_procedure_and_later_merges_labels_while_another_adds_one(
    plain_site, school, visit, expected_errors
):
    expected_errors.append("409 (Conflict)")
    page = visit(plain_site, school.admin, "/procedures/new", permissions=["clipboard-write"])
    expect(page.get_by_role("link", name="JIGSAWS gestures")).to_be_visible()
    assert violations(page) == []
    page.get_by_role("link", name="Start from nothing").click()
    page.get_by_role("textbox", name="Name").fill("Ring walk")
    page.get_by_label("Involves a patient").uncheck()
    page.get_by_label("Colour").fill("#123456")
    page.get_by_placeholder("Label").click()
    page.keyboard.type("Grasp\n")
    page.evaluate("text => navigator.clipboard.writeText(text)", "Carry\r\n\r\nSlide\r\n")
    page.keyboard.press("ControlOrMeta+V")
    page.keyboard.press("Enter")  # which leaves an empty row
    label_row(page, 3).get_by_label("Key").select_option("1")
    button(label_row(page, 3), "Move up").click()
    button(page, "Save").click()

    procedure = saved(school, page)
    (track,) = procedure["tracks"]
    assert (procedure["involves_patient"], track["labels"][0]["colour"]) == (False, "#123456")
    assert [(one["name"], one["key"]) for one in track["labels"]] == [("Grasp", "3"), ("Slide", "1"), ("Carry", "2")]
    case = school.api.create("cases/", procedure=procedure["id"])
    segments = [{"start": 0, "end": 1, "label": "Grasp"}, {"start": 1, "end": 2, "label": "Slide"}]
    timeline = school.api.create("timelines/", case=case["id"], track=track["id"], segments=segments)

    page.get_by_role("link", name="Edit").click()
    label_row(page, 1).get_by_placeholder("Label").fill("Take")
    track["labels"].append({"name": "Release"})
    school.api.json(f"procedures/{procedure['id']}/", "PUT", json=procedure)
    button(label_row(page, 2), "Remove or merge").click()
    expect(page.get_by_role("dialog")).to_contain_text("It is used in 1 case")
    assert violations(page) == []
    page.get_by_label("Merge into", exact=True).select_option(label="Carry")
    button(page, "Merge").click()
    button(page, "Save").click()
    expect(page.get_by_role("alert")).to_contain_text("Someone else changed this procedure")
    expect(label_row(page, 4).get_by_placeholder("Label")).to_have_value("Release")
    assert violations(page) == []
    button(page, "Save").click()
    assert [one["name"] for one in saved(school, page)["tracks"][0]["labels"]] == ["Take", "Carry", "Release"]
    assert [one["label"] for one in school.api.json(f"timelines/{timeline['id']}/")["segments"]] == ["Take", "Carry"]


def test_a_timeline_is_exported_imported_again_and_compared(plain_site, school, visit, kinematics, tmp_path):
    page = visit(plain_site, school.admin, "/procedures/new")
    page.get_by_role("link", name="Suturing maneuvers").click()
    button(page, "Save").click()
    procedure = saved(school, page)
    case = school.add_case(kinematics, procedure=procedure["id"])
    page.goto(f"/cases/{case['id']}/agreement")
    expect(page.get_by_role("heading", name="This needs two timelines")).to_be_visible()
    assert violations(page) == []

    def add(change):
        spans = [(0, change, "Suture throw"), (change, 10, "Knot tying")]
        segments = [{"start": start, "end": end, "label": label} for start, end, label in spans]
        return school.api.create("timelines/", case=case["id"], track=procedure["tracks"][0]["id"], segments=segments)

    earlier, made = add(6), add(4)
    page.goto(f"/cases/{case['id']}?tab=timelines")
    for form in ("CSV", "JIGSAWS", "Cholec80"):
        button(page, "Export").click()
        with page.expect_download() as download:
            page.get_by_role("menuitem", name=form).click()
        download.value.save_as(path := tmp_path / download.value.suggested_filename)
        button(page, "Import labels").click()
        choose_files(page, re.compile("Label file"), path)
        button(page, "Import").click()
        expect(page.get_by_role("dialog")).to_have_count(0)
        (current,) = school.api.list("timelines/", case=case["id"], is_current=True)
        assert (current["source"], current["segments"]) == ("import", made["segments"])

    page.get_by_role("link", name="Agreement").click()
    summary = page.get_by_role("region", name="How far they agree")
    expect(summary.get_by_role("definition")).to_have_text(["100%", "1.00"])
    page.get_by_label("Timeline B").select_option(earlier["id"])
    differences = page.get_by_role("region", name="Where they differ").get_by_role("listitem")
    expect(differences).to_have_text(["0:04.02.0 sAKnot tyingBSuture throw"])
    share = summary.get_by_role("definition").first.inner_text().removesuffix("%")
    assert float(share) == pytest.approx(100 - 200 / case["duration"], abs=0.1)
    assert violations(page) == []
    differences.get_by_role("link").click()
    page.wait_for_url(re.compile(r"[?&]t=[456]"))
