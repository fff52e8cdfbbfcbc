"""From an imported folder to assigned, labelled cases."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.screens import button, choose, choose_files, timeline
from tests.running_site import Site
from tests.samples import video


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with Site(tmp_path_factory.mktemp("archive")) as site:
        folder = site.data.parent / "videos"
        (folder / "Jane Roe").mkdir(parents=True)
        (folder / "Jane Roe/video01.mp4").write_bytes(video(4))
        (folder / "video02.mp4").write_bytes(video(1))
        site.run("import", "videos", folder)
        yield site.start()


@pytest.fixture(scope="module")
def api(site):
    return site.api("owner")


def test_unassigned_cases_on_every_page_are_edited_at_once(site, api, visit):
    person = api.create("people/", name="Simulated trainee 1")
    procedure = api.create("procedures/", name="Bypass")
    api.create("cases/", title="Assigned", procedure=procedure["id"], participants=[person["id"]])
    for number in range(50):
        api.create("cases/", title=f"Earlier {number}", date="2001-01-01", tags=["old"])
    page = visit(site, "owner")
    selection = page.get_by_role("region", name="Selection")
    expect(page.get_by_text("Jane Roe/video01.mp4")).to_be_visible()
    page.get_by_label("Select Assigned").check()
    button(page, "Unassigned").click()
    expect(selection).to_be_hidden()
    expect(page.get_by_role("link", name="Assigned", exact=True)).to_be_hidden()

    page.get_by_label("Select Earlier 49").check()
    page.get_by_label("Select Earlier 47").click(modifiers=["Shift"])
    expect(selection).to_contain_text("3 selected")
    button(selection, "All that match").click()
    expect(selection).to_contain_text("52 selected")
    button(selection, "Edit").click()
    dialog = page.get_by_role("dialog")
    dialog.get_by_role("combobox", name="Procedure").click()
    page.get_by_role("option", name="Bypass").click()
    dialog.get_by_role("combobox", name="Tags to add").fill("archive")
    choose(page, "Participants", "Simulated trainee 1")
    dialog.get_by_role("heading").click()
    button(dialog, "Change 52 cases").click()

    expect(page.get_by_role("heading", name="No case matches")).to_be_visible()
    assert len(api.list("cases/", tag="archive", procedure=procedure["id"], participant=person["id"])) == 52
    assert len(api.list("cases/", tag="old", date_to="2001-01-01")) == 50


def test_a_label_file_is_refused_with_its_cause_and_then_imported(site, api, visit, expected_errors, tmp_path):
    expected_errors.append("400 (Bad Request)")
    procedure = api.create("procedures/", name="Cholecystectomy", tracks=[{"name": "phase", "kind": "phase"}])
    (case,) = api.list("cases/", search="video01")
    api.json(f"cases/{case['id']}/", "PATCH", json={"procedure": procedure["id"]})
    labels = tmp_path / "video01-phase.txt"
    labels.write_text("Frame\tPhase\n0\tPreparation\n25\tPreparation\n50\tClippingCutting\n75\tClippingCutting\n")
    page = visit(site, "owner", f"/cases/{case['id']}?tab=timelines")

    button(page, "Import labels").click()
    choose_files(page, re.compile("Label file"), labels)
    button(page, "Import").click()
    expect(page.get_by_role("dialog")).to_contain_text('no label "Preparation", "ClippingCutting"')
    page.get_by_label("Add labels that the track lacks").check()
    button(page, "Import").click()
    expect(timeline(page, "Phase")).to_be_visible()
    expect(page.get_by_role("group", name="Source of the phase timeline")).to_contain_text("2 segments")
