import subprocess
import sys

import msgspec
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ml.video.areas import Area
from ml.video.summarizing import boxes_between, summarize
from ml.video.summary import Span, VideoSummary
from tests.tool_scans import LABELS, make_part, moving


def uses(*parts):
    return {(use.label, use.side): use for use in summarize(parts).tools}


def test_travel_around_a_circle_is_its_circumference():
    angle = np.linspace(0, 2 * np.pi, 100)
    [use] = uses(make_part(100, moving("Hook", 0.6 + 0.2 * np.cos(angle), 0.5 + 0.2 * np.sin(angle)))).values()
    assert use.travel_widths == pytest.approx(2 * np.pi * 0.2, rel=0.02)
    assert (use.spans, use.seconds_in_view) == ([Span(0, 20)], 20)


def test_travel_is_in_widths_of_the_picture_inside_the_border():
    boxes = moving("Hook", np.linspace(0.5, 0.65, 11), np.linspace(0.1, 0.9, 11))
    [use] = uses(make_part(11, boxes, area=Area(0.25, 0, 0.75, 1), aspect=2.0)).values()
    assert use.travel_widths == pytest.approx(np.hypot(0.3, 0.4), abs=0.002)


def test_the_jitter_of_a_still_tools_box_is_no_travel():
    across, down = 0.7 + np.random.default_rng(0).normal(0, 0.003, (2, 1000))
    across[500] += 0.05
    [use] = uses(make_part(1000, moving("Hook", across, down))).values()
    assert np.hypot(np.diff(across), np.diff(down)).sum() > 5
    assert use.travel_widths < 0.1


def test_a_short_absence_is_bridged_but_is_no_travel():
    [use] = uses(make_part(40, moving("Hook", [0.6] * 10) + moving("Hook", [0.75] * 10, first=13))).values()
    assert (use.spans, use.travel_widths) == ([Span(0, 4.6)], 0)


def test_signal_loss_is_never_bridged():
    summary = summarize([make_part(23, moving("Hook", [0.6] * 23), lost=[10, 11, 12])])
    assert summary.tools[0].spans == [Span(0, 2), Span(2.6, 4.6)]
    assert summary.signal_loss == [Span(2, 2.6)]


def test_flicker_and_doubtful_boxes_are_no_tools():
    hook = moving("Hook", [0.7] * 40)
    hook[20:23] = moving("Grasper", [0.7] * 3, first=20)
    twice = [(row, "Grasper", 0.705, 0.5, 0.5) for row in range(5, 15)]
    doubtful = [(row, "Grasper", 0.2, 0.2, 0.3) for row in range(40)]
    found = uses(make_part(40, [*hook, *twice, *doubtful, (30, "SpecimenBag", 0.3, 0.8)]))
    assert {tool: use.spans for tool, use in found.items()} == {("Hook", "right"): [Span(0, 8)]}


@pytest.mark.parametrize("other", ["Hook", "Grasper"])
def test_tools_keep_their_sides_while_they_cross(other):
    reach = np.r_[np.zeros(50), np.linspace(0, 0.4, 10), np.full(10, 0.4), np.linspace(0.4, 0, 10), np.zeros(50)]
    part = make_part(130, moving("Grasper", 0.25 + reach, 0.48) + moving(other, 0.75 - reach, 0.52))
    frames = boxes_between([part], 0, 26)
    assert {(box.side, round(box.top, 2)) for frame in frames for box in frame.boxes} == {
        ("left", 0.43),
        ("right", 0.47),
    }
    assert [use.travel_widths for use in uses(part).values()] == pytest.approx([0.8, 0.8], abs=0.03)


def test_tools_of_one_kind_that_meet_and_part_are_not_swapped():
    reach = np.r_[np.zeros(50), np.linspace(0, 0.25, 5), np.linspace(0.2, 0, 4), np.zeros(100)]
    part = make_part(159, moving("Grasper", 0.25 + reach) + moving("Grasper", 0.75 - reach))
    for frame in boxes_between([part], 0, 10) + boxes_between([part], 12, 32):
        assert {box.side: box.left < 0.5 for box in frame.boxes} == {"left": True, "right": False}


def test_a_lone_tool_on_the_other_half_keeps_its_usual_side():
    both = moving("Grasper", [0.2] * 100) + moving("Hook", [0.4] * 100)
    assert set(uses(make_part(150, both + moving("Hook", [0.4] * 30, first=120)))) == {
        ("Grasper", "left"),
        ("Hook", "right"),
    }


@pytest.mark.parametrize(
    ("label", "side"),
    [("left_jaw", "left"), ("SpecimenBag", None), ("Needle", None), ("Needle driver", "right"), ("Clipper", "right")],
)
def test_a_label_may_settle_the_side(label, side):
    assert list(uses(make_part(10, moving(label, [0.8] * 10), labels=[label]))) == [(label, side)]


def test_the_heat_map_holds_seconds_in_rows_from_the_top():
    [use] = uses(make_part(10, moving("Hook", [0.76] * 10, 0.1))).values()
    assert use.heat[1][24] == np.sum(use.heat) == 2


def test_parts_are_put_on_the_case_clock():
    parts = [make_part(10, moving("Hook", [0.7] * 10), offset=offset, motion=0.5) for offset in (2, 0, 6)]
    summary = summarize(parts)
    assert summary.duration == 8
    assert summary.tools[0].spans == [Span(0, 4), Span(6, 8)]
    assert summary.activity.values == [0.5, 0.5, 0.5, 0.5, None, None, 0.5, 0.5]
    assert [frame.time for frame in boxes_between(parts, 3.7, 6.3)] == [3.8, 6, 6.2]


def test_key_moments_lie_where_things_happen():
    summary = summarize([make_part(1000, motion=np.where(abs(np.arange(1000) - 600) < 50, 1, 0))])
    [moment] = summary.key_moments
    assert (moment.start, moment.end) == pytest.approx((110, 130), abs=6)
    assert summary.tools is None


BOXES = st.tuples(st.integers(0, 11), st.sampled_from(LABELS), st.floats(0.4, 0.6), st.floats(0.4, 0.6))


@given(st.lists(BOXES, max_size=50), st.sets(st.integers(0, 11), max_size=3))
def test_any_boxes_give_a_summary_that_can_be_stored(boxes, lost):
    summary = summarize([make_part(12, boxes, lost=lost)])
    assert msgspec.json.decode(msgspec.json.encode(summary), type=VideoSummary) == summary
    for span in [*summary.key_moments, *(span for use in summary.tools for span in use.spans)]:
        assert 0 <= span.start < span.end <= 2.4
        assert not any(span.start < loss.end and loss.start < span.end for loss in summary.signal_loss)


def test_the_web_process_can_import_it():
    code = "import sys, ml.video.summarizing, ml.tools.card; print({'torch', 'cv2', 'av'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
