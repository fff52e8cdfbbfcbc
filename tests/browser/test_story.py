"""The main job, on the public data: a trainee uploads a trial by a surgeon whom no model has seen."""

import pytest
from playwright.sync_api import expect

from tests.browser.screens import (
    button,
    colour_at,
    drop_files,
    playhead,
    submit_case,
    timeline,
    video_time,
    watch_moment,
)
from tests.running_site import wait_until


def test_an_uploaded_trial_plays_over_its_timelines_and_says_what_to_work_on(jigsaws_site, visit, suturing):
    jigsaws_site.add_user("resident", "trainee")
    page = visit(jigsaws_site, "resident")
    expect(page.get_by_role("heading", name="Cases", exact=True)).to_be_visible()
    drop_files(page, suturing / "kinematics/AllGestures/Suturing_C003.txt", *suturing.glob("video/Suturing_C003_*1.*"))
    case_id = submit_case(page)

    work_on = page.get_by_role("region", name="What to work on")
    expect(timeline(page, "Gesture")).to_be_visible()
    expect(timeline(page, "Maneuver")).to_be_visible()
    expect(work_on).to_be_visible()

    api = jigsaws_site.api("resident")
    wait_until(lambda: len(api.list("recordings/", case=case_id)) == 2)
    case = api.settled({"id": case_id})
    assert (case["procedure_name"], case["participant_names"]) == ("JIGSAWS Suturing", ["resident"])
    advice = api.json(f"cases/{case_id}/feedback/")["people"][0]["advice"]
    for finding in advice["work_on"]:
        expect(work_on).to_contain_text(finding["text"])
    expect(page.get_by_text(f"Compared with {advice['reference_cases']} reference cases")).to_be_visible()

    tracks = {track["id"]: track for track in api.json(f"procedures/{case['procedure']}/")["tracks"]}
    for found in api.list("timelines/", case=case_id, is_current=True):
        track = tracks[found["track"]]
        sure = [segment for segment in found["segments"] if segment["confidence"] >= 0.6]  # the others are striped
        longest = max(sure, key=lambda segment: segment["end"] - segment["start"])
        colour = next(label["colour"] for label in track["labels"] if label["name"] == longest["label"])
        middle = (longest["start"] + longest["end"]) / 2
        assert colour_at(timeline(page, track["name"].capitalize()), middle / case["duration"]) == colour

    expect(page.locator("video")).to_be_visible()
    button(page, "Play").click()
    wait_until(lambda: video_time(page) > 0.5 and playhead(page) > 0.5)
    button(page, "Pause").click()

    button(page, "Playback speed, 1\N{MULTIPLICATION SIGN}").click()
    page.get_by_role("menuitem").last.click()
    finding = advice["work_on"][0]
    watch_moment(page, work_on.get_by_role("link").first, finding)
    assert video_time(page) == pytest.approx(finding["end"], abs=0.3)
