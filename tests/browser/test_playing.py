import re

import pytest
from playwright.sync_api import expect

from tests.browser.screens import (
    button,
    choose,
    choose_files,
    choose_from_more,
    clock,
    colour_at,
    playhead,
    submit_case,
    timeline,
    video_time,
    watch_moment,
)
from tests.running_site import wait_until

RED, BLUE = "#aa0000", "#0000aa"
MARKUP = "<b>Tie</b>"


@pytest.fixture(scope="module")
def labelled_case(clinic, kinematics, video):
    labels = [{"name": "Reach", "colour": RED}, {"name": MARKUP, "colour": BLUE}]
    tracks = [{"name": "maneuver", "kind": "maneuver", "labels": labels}]
    procedure = clinic.api.create("procedures/", name="Labelled", involves_patient=False, tracks=tracks)
    case = clinic.add_case(kinematics, video, procedure=procedure["id"])
    segments = [{"start": 2, "end": 5, "label": "Reach"}, {"start": 8, "end": 12, "label": MARKUP}]
    clinic.api.create("timelines/", case=case["id"], track=procedure["tracks"][0]["id"], segments=segments)
    return clinic.api.settled(case)


def test_the_address_keys_and_pointer_all_move_one_playhead(demo_site, clinic, visit, labelled_case):
    page = visit(demo_site, clinic.admin, f"/cases/{labelled_case['id']}?t=3.5")
    now = page.get_by_role("group", name="At the playhead")
    expect(now).to_have_text("Reach")
    wait_until(lambda: video_time(page) == 3.5)

    for key, time, label in [("]", 8, MARKUP), ("ArrowLeft", 7, ""), ("[", 2, "Reach"), ("Shift+ArrowRight", 12, "")]:
        page.keyboard.press(key)
        expect(clock(page)).to_have_text(f"0:{time:04.1f}")
        expect(now).to_have_text(label)
        expect(page).to_have_url(re.compile(rf"\?t={time}$"))
        assert video_time(page) == time

    lane = timeline(page, "Maneuver")
    lane.click(position={"x": lane.bounding_box()["width"] * 10 / labelled_case["duration"], "y": 10})
    assert playhead(page) == pytest.approx(10, abs=0.11)
    page.keyboard.press("Space")
    wait_until(lambda: video_time(page) > 10.3)
    page.keyboard.press("Space")
    expect(page.locator("video")).to_have_js_property("paused", True)
    assert playhead(page) == pytest.approx(video_time(page), abs=0.4)


def test_the_timeline_zooms_and_pans(demo_site, clinic, visit, labelled_case):
    page = visit(demo_site, clinic.admin, f"/cases/{labelled_case['id']}")
    lane, duration = timeline(page, "Maneuver"), labelled_case["duration"]
    wait_until(lambda: [colour_at(lane, time / duration) for time in (3, 6, 10)] == [RED, None, BLUE])

    width = lane.bounding_box()["width"]
    lane.dblclick(position={"x": width * 10 / duration, "y": 10})  # shows 6 to 14 s
    assert [colour_at(lane, share) for share in (0.2, 0.3, 0.7, 0.8)] == [None, BLUE, BLUE, None]
    lane.drag_to(lane, source_position={"x": width / 4, "y": 10}, target_position={"x": width * 3 / 4, "y": 10})
    assert [colour_at(lane, share) for share in (0.2, 0.5, 0.8)] == [RED, None, BLUE]  # 2 to 10 s
    button(page, "Show the whole case").click()
    assert colour_at(lane, 10 / duration) == BLUE


def test_parts_follow_each_other_and_an_offset_moves_one(demo_site, clinic, visit, video, trial, tmp_path):
    parts = [tmp_path / name for name in ("camera-10.mp4", "camera-9.mp4")]
    for part in parts:
        part.write_bytes(video.read_bytes())
    page = visit(demo_site, clinic.admin, "/cases/new")
    choose_files(page, "choose files", *parts)
    page.get_by_label("follow each other").check()
    case_id = submit_case(page)
    wait_until(lambda: len(clinic.api.list("recordings/", case=case_id)) == 2)
    clinic.api.settled({"id": case_id})
    first, second = clinic.api.list("recordings/", case=case_id)
    assert (first["filename"], second["filename"]) == ("camera-9.mp4", "camera-10.mp4")
    assert second["offset"] == pytest.approx(trial.motion.duration, abs=0.2)

    page.goto(f"/cases/{case_id}?t={second['offset'] - 0.5}&tab=recordings")
    expect(page.locator("video")).to_have_attribute("src", first["playback_url"])
    button(page, "Play").click()
    expect(page.locator("video")).to_have_attribute("src", second["playback_url"])
    wait_until(lambda: video_time(page) > 0.3)
    button(page, "Pause").click()
    assert playhead(page) == pytest.approx(second["offset"] + video_time(page), abs=0.4)

    button(page, "Actions for camera-10.mp4").click()
    page.get_by_role("menuitem", name="offset").click()
    page.get_by_label("Offset in seconds").fill("100")
    button(page, "Save").click()
    expect(page.get_by_text("No footage at this time")).to_be_visible()
    page.goto(f"/cases/{case_id}?t=103")
    wait_until(lambda: video_time(page) == 3)


def test_another_stream_is_shown_at_the_same_case_time(demo_site, clinic, visit, video):
    case = clinic.add_case(video)
    clinic.api.upload(case, video, stream="room", offset=3)
    clinic.api.settled(case)
    page = visit(demo_site, clinic.admin, f"/cases/{case['id']}?t=4")
    wait_until(lambda: video_time(page) == 4)
    page.get_by_label("Video stream").select_option("room")
    wait_until(lambda: video_time(page) == 1)
    expect(page).to_have_url(re.compile(r"\?t=4&stream=room$"))


def test_who_operated_when_splits_the_metrics(demo_site, clinic, visit, kinematics, trial):
    first, second = (clinic.api.create("people/", name=f"Simulated operator {number}") for number in (1, 2))
    case = clinic.add_case(kinematics, participants=[first["id"]])
    page = visit(demo_site, clinic.admin, f"/cases/{case['id']}")
    expect(timeline(page, "Operator")).to_be_visible()
    choose_from_more(page, "Edit")
    choose(page, "Participants", second["name"])
    page.get_by_label("Title").fill("A hand-over")
    button(page, "Add a range").click()
    page.get_by_role("group", name="Range 1").get_by_label("To", exact=True).fill("0:06.5")
    button(page, "Add a range").click()
    button(page, "Save").click()

    expect(page.get_by_role("heading", name="A hand-over")).to_be_visible()
    expect(button(page, "More")).to_be_focused()
    expect(page.get_by_role("img", name="Operator timeline, 2 segments")).to_be_visible()
    time = page.get_by_role("table", name="Metrics of the whole case").get_by_role("row", name="Time")
    for person, seconds in ((second, trial.motion.duration - 6.5), (first, 6.5)):
        page.get_by_label("Feedback for").select_option(label=person["name"])
        expect(time).to_contain_text(f"{seconds:.1f} s")


def test_footage_is_hidden_from_faculty_until_it_is_cleared(demo_site, clinic, visit, video):
    path = f"/cases/{clinic.add_case(video)['id']}"
    faculty = visit(demo_site, clinic.add_login("faculty")["username"], path)
    expect(faculty.get_by_text("may show a patient, so it is hidden")).to_be_visible()
    expect(faculty.locator("video")).to_have_count(0)

    admin = visit(demo_site, clinic.admin, f"{path}?tab=recordings")
    button(admin, "Actions for simulated.mp4").click()
    admin.get_by_role("menuitem", name="Clear the footage").click()
    button(admin, "Clear the footage…").click()
    button(admin, "Clear").click()
    expect(admin.get_by_text("Open to all who see the case")).to_be_visible()
    faculty.reload()
    expect(faculty.locator("video")).to_be_visible()


def test_a_job_runs_again_and_polling_ends_with_it(demo_site, clinic, visit, kinematics):
    case = clinic.add_case(kinematics)
    before = {job["id"]: job["finished_at"] for job in clinic.api.list("jobs/", case=case["id"])}
    page = visit(demo_site, clinic.admin, f"/cases/{case['id']}?tab=jobs")
    jobs = page.get_by_role("list", name="Jobs").get_by_role("listitem")
    with page.expect_response("**/rerun/") as rerun:
        button(jobs.first, "Run again").click()
    job_id = rerun.value.json()["id"]
    clinic.api.settled(case)
    finished = clinic.api.json(f"jobs/{job_id}/")["finished_at"]
    assert finished > before[job_id]

    page.clock.install()
    with page.expect_response(lambda reply: "/jobs/?" in reply.url and finished in reply.text()):
        page.reload()
    expect(jobs.filter(has_text="Succeeded")).to_have_count(len(before))
    polls = []
    page.on("request", lambda request: "/jobs/" in request.url and polls.append(request.url))
    page.clock.run_for(5000)
    assert polls == []


def test_the_details_are_a_click_deeper(demo_site, clinic, visit, labelled_case):
    page = visit(demo_site, clinic.admin, f"/cases/{labelled_case['id']}")
    shown = {
        "Recordings": "simulated.csv",
        "Left out": "Nothing was left out",
        "Jobs": "Succeeded",
        "Metrics": "Whole case",
    }
    expect(page.get_by_role("tab")).to_have_count(6)
    expect(page.get_by_role("tabpanel")).to_have_count(0)
    for tab, text in shown.items():
        page.get_by_role("tab", name=tab).click()
        expect(page.get_by_role("tabpanel")).to_contain_text(text)

    occurrence = page.get_by_role("table", name="Metrics", exact=True).get_by_role("row", name="Reach")
    expect(occurrence.get_by_role("cell").nth(1)).to_have_text("3.0")
    watch_moment(page, occurrence.get_by_role("link"), {"start": 2, "end": 5})

    page.get_by_role("tab", name="Timelines").click()
    button(page, "Approve").click()
    expect(page.get_by_role("tabpanel")).to_contain_text("Approved")
    assert clinic.api.list("timelines/", case=labelled_case["id"])[0]["approved"]
