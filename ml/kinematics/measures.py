"""What advice compares, and its words for each. The words suit any procedure and any label."""

from dataclasses import dataclass, replace
from math import degrees
from typing import Literal

Kind = Literal["amount", "flow", "hands", "repeats"]
"""Measures of one kind tell much the same story: a slow maneuver tends to have a long path too."""

LEADING_AGREEMENT = 0.3  # a moderate correlation, by the usual convention
LEAST_WEIGHT = 0.1


@dataclass(frozen=True)
class Measure:
    """In the words, {Label} starts a sentence, {label} is quoted, and {hand} is like "your right hand"."""

    metric: str  # a field of Metrics or, if per_hand, of HandMetrics
    kind: Kind
    agreement: float  # its Spearman correlation with human ratings in JIGSAWS, from benchmarks/validity.py
    least_difference: float  # in `unit`; a smaller one is not worth a word
    unit: str
    problem: str
    text: str
    tip: str
    praise: str | None = None  # None where a low value is no virtue
    praise_text: str | None = None  # where `text` would not read as praise
    keep: str = ""
    scale: float = 1.0  # from the metric's unit to `unit`
    decimals: int = 1
    per_hand: bool = False
    is_score: bool = False  # averaged over the hands, not added, and only of hands that do real work
    higher_is_better: bool = False
    in_total: bool = False  # told for all of the person's occurrences together, not for an average one

    @property
    def weight(self) -> float:
        """How much a difference in it matters."""
        return max(self.agreement, LEAST_WEIGHT)

    @property
    def may_lead(self) -> bool:
        return self.agreement >= LEADING_AGREEMENT


TIME = Measure(
    "duration_s",
    "amount",
    agreement=0.43,
    least_difference=1.0,
    unit="s",
    problem="take less time",
    text="{Label} took you {value}{on_average}; the reference takes {range}.",
    tip="Watch this moment beside a reference case, and find where the time goes. Practise that part alone, "
    "and aim for fewer corrections rather than faster hands.",
    praise="good pace",
    keep="Keep this pace while you work on the rest.",
)
BEST_TIME = replace(
    TIME,
    agreement=0.0,  # not measured: one occurrence says little
    praise="one at the reference's pace",
    praise_text="Your quickest {label} took {value}; the reference takes {range}.",
    keep="Play it, and note what you did there that you did not do the other times.",
)
REPEATS = Measure(
    "repeated_attempts",
    "repeats",
    agreement=0.03,
    least_difference=0.9,
    unit="times",
    problem="get it right the first time",
    text="In {label}, you went back to an earlier step {value}{in_goes}; the reference {does}.",
    tip="Look at the set-up just before you had to go back. A moment spent on the grasp and the angle costs "
    "less than a second attempt.",
    praise="right the first time",
    praise_text="In {label}, you never had to go back to an earlier step.",
    keep="Keep setting up each step before you commit to it.",
    decimals=0,
    in_total=True,
)
OCCURRENCES = Measure(
    "occurrences",
    "repeats",
    agreement=0.17,
    least_difference=1.5,
    unit="times",
    problem="come back to it less often",
    text="{Label} came up {value}; in the reference it comes up {range}.",
    tip="Step through them on the timeline, and see which ones made up for something that went wrong before.",
    decimals=0,
)
MEASURES = (
    TIME,
    REPEATS,
    Measure(
        "pause_share",
        "flow",
        agreement=-0.19,
        least_difference=5,
        unit="%",
        problem="pause less",
        text="In {label}, you paused for {value} of the time; the reference pauses for {range}.",
        tip="Decide on the next move before you finish the current one. Saying the steps aloud as you "
        "practise shows which one you are unsure of.",
        praise="little hesitation",
        keep="Keep planning one move ahead.",
        scale=100,
        decimals=0,
    ),
    Measure(
        "both_hands_share",
        "hands",
        agreement=0.41,
        least_difference=5,
        unit="%",
        problem="use both hands",
        text="In {label}, your hands worked together for {value} of the active time; in the reference "
        "they do for {range}.",
        tip="Give the waiting hand a job: let it steady or present the tissue, or move to where it is needed next.",
        praise="both hands at work",
        keep="Keep the second hand ready for the next step.",
        scale=100,
        decimals=0,
        higher_is_better=True,
    ),
    Measure(
        "path_length_m",
        "amount",
        agreement=0.08,
        least_difference=1.0,
        unit="cm",
        problem="take a shorter path",
        text="In {label}, {hand} travelled {value}{on_average}; the reference needs {range}.",
        tip="Keep the instrument tips close to the work, and go straight to each target.",
        praise="a direct path",
        keep="Keep the tips this close to the work.",
        scale=100,
        per_hand=True,
    ),
    Measure(
        "movements",
        "amount",
        agreement=0.33,
        least_difference=1.5,
        unit="",
        problem="make fewer corrections",
        text="In {label}, {hand} made {value} separate movements{on_average}; the reference needs {range}.",
        tip="Line up first, then reach the target in one deliberate movement instead of several small ones.",
        per_hand=True,
    ),
    Measure(
        "wrist_rotation_rad",
        "amount",
        agreement=0.14,
        least_difference=30,
        unit="°",
        problem="turn the wrist less",
        text="In {label}, {hand} turned through {value}{on_average}; the reference needs {range}.",
        tip="Choose the angle of the wrist before you grasp, so that one turn does the work, with no turning "
        "back and forth.",
        scale=degrees(1),
        decimals=0,
        per_hand=True,
    ),
    Measure(
        "grip_actions",
        "repeats",
        agreement=0.27,
        least_difference=1.9,
        unit="times",
        problem="regrasp less",
        text="In {label}, {hand} opened or closed the jaws {value}{in_goes}; the reference {does}.",
        tip="Check where and at what angle the jaws will close, then grasp once.",
        decimals=0,
        per_hand=True,
        in_total=True,
    ),
    Measure(
        "sparc",
        "flow",
        agreement=-0.01,
        least_difference=0.15,
        unit="",
        problem="move more smoothly",
        text="In {label}, {hand} moved in fits and starts. Smoothness was {value}; the reference has "
        "{range}, and nearer 0 is smoother.",
        tip="Rest your forearms, loosen your hold, and practise at a pace slow enough not to stall.",
        praise="smooth movement",
        praise_text="In {label}, {hand} moved evenly. Smoothness was {value}; the reference has {range}, "
        "and nearer 0 is smoother.",
        keep="Keep this even flow as you get quicker.",
        decimals=2,
        per_hand=True,
        is_score=True,
        higher_is_better=True,
    ),
)
