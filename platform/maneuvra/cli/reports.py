"""Results as text for a terminal."""

from collections.abc import Sequence
from pathlib import Path

from ml.kinematics.motion import LeftOut, Motion, Omission
from ml.kinematics.performance import Metrics
from ml.segmentation.card import Scores
from ml.segmentation.segments import Segment
from ml.video.summary import Basis, ToolUse, VideoSummary

_HAND_ROWS = (
    ("Path length", "path_length_m", "{:.3f} m"),
    ("Idle", "idle_share", "{:.0%}"),
    ("Movements", "movements", "{}"),
    ("Wrist rotation", "wrist_rotation_rad", "{:.1f} rad"),
    ("Grip actions", "grip_actions", "{}"),
    ("Smoothness (SPARC)", "sparc", "{:.2f}"),
    ("Log dimensionless jerk", "log_dimensionless_jerk", "{:.2f}"),
)
_OMISSIONS: dict[Omission, str] = {
    "pause": "pause",
    "dropout": "sensor dropout",
    "empty": "empty cells",
    "jump": "impossible jump",
    "repeated": "repeated time",
}
_BASES: dict[Basis, str] = {
    "tools": "by the movement of the tools in the picture",
    "kinematics": "by the kinematics",
    "image motion": "by image motion, for want of tool tracks or kinematics",
    "image change": "by the change between pictures",
    "uniform": "evenly spaced",
}


def describe_analysis(file: Path, motion: Motion, metrics: Metrics, segments: list[Segment] | None) -> str:
    """`segments` is None without a model."""
    sides = sorted(metrics.hands)
    rows = [["", *sides]]
    for title, name, form in _HAND_ROWS:
        values = [getattr(metrics.hands[side], name) for side in sides]
        if any(value is not None for value in values):
            rows.append([title, *("-" if value is None else form.format(value) for value in values)])
    parts = [f"{file}: {motion.duration:,.1f} s", align(rows)]
    if metrics.both_hands_share is not None:
        parts.append(f"  Both hands move for {metrics.both_hands_share:.0%} of the time in which either does.")
    if motion.left_out:
        parts += ["Left out:", align([_describe_omission(entry) for entry in motion.left_out])]
    return "\n".join(parts + _describe_timeline(segments)) + "\n"


def describe_video(file: Path, summary: VideoSummary, partial: bool, segments: list[Segment] | None) -> str:
    """`segments` is None without a model."""
    parts = [
        f"{file}: {summary.duration:,.1f} s" + (", partial" if partial else ""),
        f"  Key frames: {len(summary.key_frames):,}, {_BASES[summary.key_frame_basis]}.",
    ]
    for title, spans in (("Key moments:", summary.key_moments), ("Signal loss:", summary.signal_loss)):
        if spans:
            parts += [title, align([[f"{span.start:,.1f} to {span.end:,.1f} s"] for span in spans])]
    if summary.tools:
        parts += ["Tools:", align([["", "in view", "travel"], *map(_describe_tool, summary.tools)])]
    elif summary.tools is not None:
        parts.append("The detector found no tools.")
    return "\n".join(parts + _describe_timeline(segments)) + "\n"


def describe_scores(scores: Scores) -> str:
    figures = {
        "Accuracy": scores.accuracy,
        "Macro F1": scores.macro_f1,
        "Edit score": scores.edit_score,
        "Edit distance (lower is better)": scores.edit_distance,
        "F1@10": scores.f1_at_10,
        "F1@25": scores.f1_at_25,
        "F1@50": scores.f1_at_50,
    }
    names = [*scores.labels, "no activity"]
    confusion = [[name, *(f"{cell:.0f}" for cell in row)] for name, row in zip(names, scores.confusion, strict=True)]
    return "\n".join(
        [
            f"{scores.cases} recordings by {scores.performers} performers, each left out in turn. In percent:",
            align([[name, f"{value:.1f}"] for name, value in figures.items()]),
            "Accuracy by performer:",
            align([[name, f"{value:.1f}"] for name, value in scores.accuracy_by_performer.items()]),
            "Seconds of each label (rows) that were recognised as each label (columns):",
            align([["", *names], *confusion]),
        ]
    )


def _describe_omission(entry: LeftOut) -> list[str]:
    what = _OMISSIONS[entry.reason] + (f" ({entry.side})" if entry.side in ("left", "right") else "")
    samples = f"{entry.samples:,} sample{'s' * (entry.samples > 1)}" if entry.samples else ""
    return [what, f"{entry.start:,.2f} to {entry.end:,.2f} s", samples]


def _describe_tool(tool: ToolUse) -> list[str]:
    name = f"{tool.label} ({tool.side})" if tool.side else tool.label
    return [name, f"{tool.seconds_in_view:,.1f} s", f"{tool.travel_widths:,.1f} image widths"]


def _describe_timeline(segments: list[Segment] | None) -> list[str]:
    if segments:
        return ["Timeline:", align([_describe_segment(segment) for segment in segments])]
    return [] if segments is None else ["The model found no activity."]


def _describe_segment(segment: Segment) -> list[str]:
    confidence = "" if segment.confidence is None else f"confidence {segment.confidence:.0%}"
    return [segment.label, f"{segment.start:,.1f} to {segment.end:,.1f} s", confidence]


def align(rows: Sequence[Sequence[str]]) -> str:
    """Names to the left and figures to the right."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = (
        [name.ljust(widths[0]), *(cell.rjust(width) for cell, width in zip(cells, widths[1:], strict=True))]
        for name, *cells in rows
    )
    return "\n".join("  " + "   ".join(line).rstrip() for line in lines)
