"""What the demo's tool detector and video model add to the pages."""

import re
import zipfile

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import violations
from tests.browser.screens import button, choose_files, timeline, wait_on

ELEMENT_SIZE = "video => [video.clientWidth, video.clientHeight, video.videoWidth / video.videoHeight]"


@pytest.fixture(scope="module")
def trainee(demo_site):
    return demo_site.api("trainee")


@pytest.fixture(scope="module")
def case(trainee):
    return trainee.settled(next(one for one in trainee.list("cases/", tag="video only") if not one["is_reference"]))


def drawn_boxes(page):
    """Each box's edges, as shares of the picture that the video element letterboxes."""
    video = page.locator("video")
    width, height, aspect = video.evaluate(ELEMENT_SIZE)
    across, down = min(width, height * aspect), min(height, width / aspect)
    element = video.bounding_box()
    left, top = element["x"] + (width - across) / 2, element["y"] + (height - down) / 2
    boxes = page.get_by_role("img", name="Box around").evaluate_all(
        "boxes => boxes.map(box => box.getBoundingClientRect().toJSON())"
    )
    edges = (("left", left, across), ("top", top, down), ("right", left, across), ("bottom", top, down))
    return [(box[edge] - origin) / size for box in boxes for edge, origin, size in edges]


def test_boxes_lie_on_the_tools_at_any_shape_of_the_screen_and_can_be_switched_off(demo_site, visit, trainee, case):
    seen = {one["time"]: one for one in trainee.json(f"cases/{case['id']}/video/boxes/")["frames"] if one["boxes"]}
    early, late = next((seen[time], seen[time + 20]) for time in range(5, 15) if {time, time + 20} <= set(seen))

    def shows(frame):
        edges = [box[edge] for box in frame["boxes"] for edge in ("left", "top", "right", "bottom")]
        return wait_on(page, lambda: drawn_boxes(page) == pytest.approx(edges, abs=0.01))

    page = visit(demo_site, "trainee", f"/cases/{case['id']}?t={early['time']}")
    expect(page.get_by_role("img", name="Box around").first).to_be_visible()
    shows(early)  # with bars at the sides
    page.set_viewport_size({"width": 340, "height": 900})
    for _ in range(2):  # into the next window of boxes
        page.keyboard.press("Shift+ArrowRight")
    shows(late)
    button(page, "Full screen").click()
    expect(button(page, "Leave full screen")).to_be_visible()
    assert page.locator("video").bounding_box()["height"] == page.evaluate("innerHeight")
    shows(late)  # with bars above and below

    page.keyboard.press("b")
    expect(page).to_have_url(re.compile("boxes=off"))
    expect(page.get_by_role("img", name="Box around")).to_have_count(0)
    button(page, "Boxes").click()
    shows(late)


def test_a_case_with_video_alone_shows_its_phases_against_the_reference_and_its_tools(demo_site, visit, trainee, case):
    phases = trainee.json(f"cases/{case['id']}/feedback/")["people"][0]["phases"]["phases"]
    tools = trainee.json(f"cases/{case['id']}/video/")["streams"][0]["summary"]["tools"]
    page = visit(demo_site, "trainee", f"/cases/{case['id']}")
    expect(timeline(page, "Phase")).to_be_visible()

    durations = page.get_by_role("region", name="Phase durations")
    expect(durations.get_by_role("listitem")).to_have_count(len(phases))
    for phase in phases:
        row = durations.get_by_role("listitem").filter(has_text=phase["label"])
        expect(row).to_contain_text(re.compile(rf"{phase['label']}\d+\.\d s"))
        assert float(re.search(r"\d+\.\d", row.inner_text()).group()) == pytest.approx(phase["seconds"], abs=0.051)
        expect(row).to_contain_text("Longer than" if phase["reference"]["verdict"] == "longer" else "the reference")
    expect(durations).to_contain_text(f"{max(phase['reference']['cases'] for phase in phases)} cases by")

    panel = page.get_by_role("region", name="Tools")
    assert {tool["side"] for tool in tools} >= {"left", "right"}
    for tool in tools:
        name = ", ".join(filter(None, [tool["label"].capitalize(), tool["side"]]))
        expect(timeline(page, name)).to_be_visible()
        row = panel.get_by_role("listitem").filter(has=page.get_by_role("img", name=f"Heat map: {name}", exact=True))
        travel = float(re.search(r"([\d.]+) image widths", row.inner_text()).group(1))
        assert travel == pytest.approx(tool["travel_widths"], abs=0.051)
    expect(panel).to_contain_text("own motion, so no advice rests on it")
    expect(page.get_by_role("region", name="Key moments")).to_contain_text("where the detected tools move most")


def test_a_detector_has_its_score_and_a_page_of_its_own(demo_site, visit, case):
    (detector,) = demo_site.api("faculty").list("detectors/", procedure=case["procedure"], is_active=True)
    page = visit(demo_site, "faculty", f"/procedures/{case['procedure']}")
    expect(page.get_by_role("region", name="Pretrained weights")).to_contain_text("An admin can fetch them")
    expect(button(page, "Fetch the weights")).to_have_count(0)
    page.get_by_role("region", name="Tools").get_by_role("link", name="versions").click()
    expect(page.get_by_role("region", name="Scores")).to_contain_text(f"mAP50{detector['card']['map50']:.2f}")
    expect(page.get_by_role("region", name="tools that it knows")).to_contain_text("Needle driver")
    expect(page.get_by_role("link", name="Export")).to_have_count(0)
    assert violations(page) == []


def test_a_training_that_cannot_start_or_finish_says_why(plain_site, school, visit, expected_errors, tmp_path):
    expected_errors += ["400 (Bad Request)", "409 (Conflict)"]
    procedure = school.api.create("procedures/", name="Unlabelled", tracks=[{"name": "phase", "kind": "phase"}])
    page = visit(plain_site, school.admin, f"/procedures/{procedure['id']}")
    button(page, "Train from video").click()
    expect(page.get_by_role("group", name="No video model yet")).to_contain_text("No case with video has an approved")

    tools, path = page.get_by_role("region", name="Tools"), tmp_path / "pictures.zip"
    path.write_text("This is no zip.")
    choose_files(page, "Train from a zip", path)
    expect(tools.get_by_role("alert")).to_contain_text("not a zip file")
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("classes.txt", "grasper")
    choose_files(page, "Train from a zip", path)
    (job,) = wait_on(page, lambda: school.api.list("jobs/", subject=procedure["id"], status="failed"))
    expect(tools.get_by_role("alert")).to_contain_text(job["error"][:30])

    def refuse(route):  # so that the site downloads nothing
        if route.request.method == "GET":
            route.continue_()
        else:
            route.fulfill(status=409, json={"detail": "Not in a test."})

    page.route("**/weights/", refuse)
    button(page, "Fetch the weights").click()
    expect(page.get_by_role("region", name="Pretrained weights")).to_contain_text("Not in a test.")
