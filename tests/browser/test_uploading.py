import re

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.browser.screens import (
    button,
    choose_files,
    choose_from_more,
    drop_files,
    playhead,
    submit_case,
    timeline,
    upload_case,
    wait_on,
    watch_moment,
)
from tests.running_site import wait_until

CHUNK = 16 * 1024**2


def write_line(path, millimetres, pause=0):
    """A table with names of the recorder's own: an instrument moves steadily along a line for 4 s."""
    time = np.linspace(0, 4, 201)
    rows = np.column_stack([time + pause * (time > 2), 10 + time / 4 * millimetres, time * 0 + 20, time * 0 + 30])
    np.savetxt(path, rows, fmt="%.4f", delimiter=";", header="uhr;kanal_a;kanal_b;kanal_c", comments="")
    return path


def shown_path_length(page):
    row = page.get_by_role("table", name="Metrics of the whole case").get_by_role("row", name="Path (cm)")
    return float(row.get_by_role("cell").inner_text())


def test_kinematics_alone_get_timelines_and_advice_that_play_without_video(demo_site, visit, tmp_path):
    admin, trainee = demo_site.api("admin"), demo_site.api("trainee")
    first = [case for case in trainee.list("cases/", tag="skills lab") if not case["is_reference"]][-1]
    (recording,) = admin.list("recordings/", case=first["id"], kind="kinematics")
    copy = tmp_path / "simulated.csv"
    copy.write_bytes(admin.get(recording["original_url"]).content)

    page = visit(demo_site, "trainee")
    case_id = upload_case(page, copy, procedure=first["procedure_name"])
    try:
        work_on = page.get_by_role("region", name="What to work on")
        expect(work_on.get_by_role("listitem")).to_have_count(3)
        expect(timeline(page, "Maneuver")).to_be_visible()
        expect(timeline(page, "Gesture")).to_be_visible()
        expect(page.get_by_role("img", name="Instrument paths")).to_be_visible()
        expect(page.locator("video")).to_have_count(0)
        finding = trainee.json(f"cases/{case_id}/feedback/")["people"][0]["advice"]["work_on"][0]
        watch_moment(page, work_on.get_by_role("link").first, finding)

        choose_from_more(page, "Delete case")
        button(page.get_by_role("dialog"), "Delete").click()
        expect(page.get_by_role("table", name="Cases")).to_be_visible()
        assert trainee.get(f"cases/{case_id}/").status_code == 404
    finally:
        admin.delete(f"cases/{case_id}/")


def test_with_no_model_a_dropped_file_gets_the_reason_the_metrics_and_the_next_step(
    demo_site, clinic, visit, kinematics
):
    procedure = clinic.api.create("procedures/", name="Untrained", tracks=[{"name": "maneuver", "kind": "maneuver"}])
    trainee = clinic.add_login("trainee")
    page = visit(demo_site, trainee["username"])
    expect(page.get_by_role("heading", name="Cases", exact=True)).to_be_visible()
    drop_files(page, kinematics)
    page.get_by_role("combobox", name="Procedure", exact=True).and_(page.get_by_placeholder("Decide later")).click()
    page.get_by_role("option", name="Untrained").click()
    case_id = submit_case(page)

    expect(page.get_by_role("group", name="Maneuver")).to_contain_text("There is no model for this track yet")
    expect(page.get_by_role("table", name="Metrics of the whole case")).to_be_visible()
    expect(page.get_by_role("region", name="Next step")).to_contain_text("maneuver timeline")
    case = clinic.api.json(f"cases/{case_id}/")
    assert (case["procedure"], case["participants"]) == (procedure["id"], [trainee["person"]])
    assert "simulated" not in case["title"]  # a file's name may hold a patient's

    button(page, "Play").click()
    wait_until(lambda: playhead(page) > 0.3)
    button(page, "I am left-handed").click()
    wait_until(lambda: clinic.api.json(f"people/{trainee['person']}/")["dominant_hand"] == "left")


def test_an_unrecognised_table_is_mapped_once_and_the_next_needs_no_help(demo_site, clinic, visit, tmp_path):
    page = visit(demo_site, clinic.admin)
    upload_case(page, write_line(tmp_path / "first.csv", 100))
    button(page, "Say which column is which").click()
    dialog = page.get_by_role("dialog")
    expect(dialog.get_by_role("cell", name="10.5000")).to_be_visible()
    dialog.get_by_label("uhr").select_option("time")
    dialog.get_by_label("kanal_a").select_option("x")
    expect(dialog.get_by_label("kanal_c")).to_have_value("z")
    button(dialog, "Read the file").click()
    expect(dialog).to_contain_text("Say what the positions are measured in")  # units are never guessed
    dialog.get_by_label("Units").select_option("mm")
    button(dialog, "Read the file").click()
    assert shown_path_length(page) == pytest.approx(10, abs=0.2)

    upload_case(page, write_line(tmp_path / "second.csv", 200, pause=30))
    assert shown_path_length(page) == pytest.approx(20, abs=0.4)
    expect(button(page, "Say which column is which")).to_have_count(0)
    page.get_by_role("tab", name="Left out").click()
    expect(page.get_by_role("table", name="Left out").get_by_role("row", name="The recorder paused")).to_contain_text(
        "0:02"
    )


def test_a_file_that_cannot_be_read_says_why_and_can_be_deleted(demo_site, clinic, visit, tmp_path):
    broken = tmp_path / "broken.mp4"
    broken.write_text("This is no video.")
    page = visit(demo_site, clinic.admin)
    case_id = upload_case(page, broken)
    button(page, "Show recordings").click()
    (recording,) = clinic.api.list("recordings/", case=case_id)
    expect(page.get_by_role("alert").filter(has_text="broken.mp4")).to_contain_text(recording["message"])

    button(page, "Actions for broken.mp4").click()
    page.get_by_role("menuitem", name="Delete").click()
    button(page.get_by_role("dialog"), "Delete").click()
    expect(page.get_by_text("broken.mp4")).to_have_count(0)
    assert clinic.api.list("recordings/", case=case_id) == []


@pytest.fixture
def long_video(video, tmp_path):
    """Three chunks long, by a box of noise that MP4 readers pass over."""
    filler = np.random.default_rng(0).bytes(2 * CHUNK)
    path = tmp_path / "long.mp4"
    path.write_bytes(video.read_bytes() + (len(filler) + 8).to_bytes(4) + b"free" + filler)
    return path


@pytest.mark.parametrize("page_is_closed", [False, True])
def test_an_interrupted_upload_goes_on_from_where_it_stopped(
    demo_site, clinic, visit, expected_errors, long_video, page_is_closed
):
    expected_errors.append("ERR_CONNECTION_RESET")
    page = visit(demo_site, clinic.admin)
    stored, lost = [], []

    def note_offset(reply):
        if reply.request.method == "PATCH" and reply.status == 204:
            stored.append(int(reply.headers["upload-offset"]))

    page.on("response", note_offset)
    page.on("requestfailed", lambda request: request.method == "PATCH" and lost.append(request))
    page.on("dialog", lambda warning: warning.accept())

    def cut_after_one_chunk(route):
        if route.request.headers.get("upload-offset", "0") == "0":
            route.continue_()
        else:
            route.abort("connectionreset")

    page.route("**/uploads/*/", cut_after_one_chunk)
    case_id = upload_case(page, long_video)
    expect(page.get_by_role("progressbar", name="Upload of long.mp4")).to_be_visible()
    wait_on(page, lambda: lost)
    if page_is_closed:
        page.reload()
        expect(page.get_by_role("heading", name="Nothing to play yet")).to_be_visible()
    page.unroute("**/uploads/*/")
    if page_is_closed:
        button(page, "More").click()
        choose_files(page, "Add files", long_video)

    expect(page.locator("video")).to_have_attribute("src", re.compile("playback"))
    assert stored == [CHUNK, 2 * CHUNK, long_video.stat().st_size]  # no byte was sent twice
    (recording,) = clinic.api.list("recordings/", case=case_id)
    assert clinic.api.get(recording["original_url"]).content == long_video.read_bytes()


def test_a_cancelled_upload_is_dropped_by_the_server_too(demo_site, clinic, visit, video):
    page = visit(demo_site, clinic.admin)
    page.route("**/uploads/*/", lambda route: route.request.method == "PATCH" or route.continue_())  # never sent
    with page.expect_request(lambda request: request.method == "PATCH"):
        case_id = upload_case(page, video)
    with page.expect_response(lambda reply: reply.request.method == "DELETE") as dropped:
        button(page, "Cancel the upload of simulated.mp4").click()
    assert dropped.value.status == 204
    expect(page.get_by_role("heading", name="Nothing to play yet")).to_be_visible()
    assert clinic.api.list("recordings/", case=case_id) == []
