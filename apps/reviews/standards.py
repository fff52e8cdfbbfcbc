"""The published rubrics that each organization starts with: their authors' item names, and anchors of our own."""

from dataclasses import dataclass

from apps.reviews.scoring import Anchor, Item
from ml.kinematics.jigsaws import RATING_ITEMS


@dataclass(frozen=True)
class Standard:
    name: str
    authors: str
    item_names: tuple[str, ...]

    @property
    def credit(self) -> str:
        return f"Item names from {self.authors}. The anchors are Maneuvra's own wording, and have not been validated."

    @property
    def items(self) -> list[Item]:
        return [Item(name=name, low=1, high=5, anchors=_anchors(name)) for name in self.item_names]


def _anchors(name: str) -> list[Anchor]:
    return [Anchor(score=score, text=text) for score, text in zip((1, 3, 5), ANCHORS[name], strict=True)]


STANDARDS = {
    "osats": Standard(
        "OSATS",
        "the Objective Structured Assessment of Technical Skill (Martin et al., 1997)",
        (
            "Respect for tissue",
            "Time and motion",
            "Instrument handling",
            "Knowledge of instruments",
            "Use of assistants",
            "Flow of operation and forward planning",
            "Knowledge of specific procedure",
        ),
    ),
    "gears": Standard(
        "GEARS",
        "the Global Evaluative Assessment of Robotic Skills (Goh et al., 2012)",
        ("Depth perception", "Bimanual dexterity", "Efficiency", "Force sensitivity", "Autonomy", "Robotic control"),
    ),
    "goals": Standard(
        "GOALS",
        "the Global Operative Assessment of Laparoscopic Skills (Vassiliou et al., 2005)",
        ("Depth perception", "Bimanual dexterity", "Efficiency", "Tissue handling", "Autonomy"),
    ),
    "jigsaws": Standard("JIGSAWS global rating", "JIGSAWS (Gao et al., 2014)", RATING_ITEMS),
}

_TISSUE = ("Tugs or crushes tissue, and harms it", "Gentle, with a lapse or two", "Never more force than is needed")
_FLOW = ("Stalls, unsure what comes next", "Keeps going, with pauses to think", "Each step sets up the next")
ANCHORS = {
    "Respect for tissue": _TISSUE,
    "Tissue handling": _TISSUE,
    "Flow of operation": _FLOW,
    "Flow of operation and forward planning": _FLOW,
    "Time and motion": ("Much of the motion achieves nothing", "Purposeful, with detours", "Every motion counts"),
    "Instrument handling": ("Fumbles and regrips", "In control, if not yet at ease", "Tools act as part of the hand"),
    "Knowledge of instruments": (
        "Reaches for tools that do not suit the job",
        "Picks well for the routine steps",
        "Always has the right tool, and can name it",
    ),
    "Use of assistants": (
        "Leaves help idle or in the way",
        "Directs help when it is plainly needed",
        "Has help in place before it is needed",
    ),
    "Knowledge of specific procedure": (
        "Has to be told what the steps are",
        "Has the main steps, but not the details",
        "Has every step, and its pitfalls",
    ),
    "Depth perception": (
        "Lands short of the target or beyond it, again and again",
        "Needs a second try now and then",
        "Arrives at the target the first time",
    ),
    "Bimanual dexterity": (
        "One hand works while the other is forgotten",
        "Both work, but seldom for each other",
        "Each hand makes the other's job easier",
    ),
    "Efficiency": ("Starts, stops and gets little done", "Gets there in order, with time to gain", "Direct and brisk"),
    "Force sensitivity": (
        "Tears tissue or snaps thread",
        "Pulls too hard at times, with little harm",
        "Judges tension by eye, and harms nothing",
    ),
    "Autonomy": ("Someone else has to finish", "Finishes safely when coached", "Finishes safely, unaided"),
    "Robotic control": (
        "Loses the view or clashes the arms, and needs rescue",
        "Adjusts camera and clutch late",
        "View and hands are always well placed",
    ),
    "Suture and needle handling": (
        "Drops or misloads the needle, and tangles the thread",
        "Loads and ties soundly, after some regripping",
        "Needle and thread go where they are meant to",
    ),
    "Overall performance": ("Not ready for this task", "Can do this task safely", "Could teach this task"),
    "Quality of final product": ("Would have to be redone", "Would hold, with flaws", "Even, secure and neat"),
}
