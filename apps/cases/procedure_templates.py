"""Procedures to start from. The labels have their sources' names, so that those sources' files import as they are."""

from dataclasses import dataclass

from apps.cases.models import Track
from apps.cases.procedures import LabelPlan, TrackPlan
from ml.kinematics.jigsaws import GESTURES


@dataclass(frozen=True)
class Template:
    name: str
    summary: str
    involves_patient: bool
    tracks: list[TrackPlan]


def _track(name: str, kind: Track.Kind, labels: dict[str, str]) -> list[TrackPlan]:
    return [TrackPlan(name, kind, [LabelPlan(*label) for label in labels.items()])]


_MANEUVERS = {  # DiPietro et al., 2016
    "Suture throw": "Drive the needle through both edges of the wound",
    "Knot tying": "Wrap the suture and draw the knot down",
    "Grasp pull run suture": "Take hold of the suture and draw its slack through",
    "Inter-maneuver segment": "Get ready for the next maneuver",
}
_GASTROJEJUNOSTOMY = {  # Nguyen et al., 2025
    "1.1 Stay suture": "Tack the jejunum to the stomach",
    "1.2 Inner running suture": "Sew the first running row of the back wall",
    "1.3 Enterotomy": "Open the bowel for the anastomosis",
    "2.2 Inner running suture": "Sew the second running row, along the opened edges",
    "3.1 Inner Layer of Connell": "Close the front wall with an inverting stitch",
    "4.1 Outer Layer of Connell": "Cover the front wall with a second row",
}
_PANCREATICOJEJUNOSTOMY = {  # Nguyen et al., 2025
    "1.1 Anterior Mattress Sutures": "Place the mattress sutures between pancreas and jejunum",
    "1.2 Tying Mattress Sutures": "Tie them, which brings the two together",
    "2.1 Enterotomy": "Open the jejunum opposite the duct",
    "3.1 Posterior Duct Sutures": "Sew the back of the duct to the opening",
    "3.2 Anterior Duct Sutures": "Sew the front of the duct to the opening",
    "4.1 Anterior Buttress Sutures": "Fold the jejunum over the front of the anastomosis",
}
_CHOLECYSTECTOMY = {  # Cholec80: Twinanda et al., 2016
    "Preparation": "Place the ports and expose the gallbladder",
    "Calot triangle dissection": "Free the cystic duct and artery",
    "Clipping cutting": "Clip and divide the duct and the artery",
    "Gallbladder dissection": "Take the gallbladder off the liver",
    "Gallbladder packaging": "Put it in the retrieval bag",
    "Cleaning coagulation": "Wash out and stop any bleeding",
    "Gallbladder retraction": "Bring the bag out",
}

TEMPLATES = (
    Template(
        "Suturing maneuvers",
        "The four maneuvers of a running suture on a bench model.",
        False,
        _track("maneuver", Track.Kind.MANEUVER, _MANEUVERS),
    ),
    Template(
        "JIGSAWS gestures",
        "Fifteen short gestures of suturing, knot tying and needle passing.",
        False,
        _track("gesture", Track.Kind.GESTURE, GESTURES),
    ),
    Template(
        "Robotic gastrojejunostomy",
        "Six steps that join the stomach to the jejunum.",
        True,
        _track("step", Track.Kind.PHASE, _GASTROJEJUNOSTOMY),
    ),
    Template(
        "Robotic pancreaticojejunostomy",
        "Six steps that join the pancreas to the jejunum.",
        True,
        _track("step", Track.Kind.PHASE, _PANCREATICOJEJUNOSTOMY),
    ),
    Template(
        "Laparoscopic cholecystectomy",
        "The seven phases of Cholec80.",
        True,
        _track("phase", Track.Kind.PHASE, _CHOLECYSTECTOMY),
    ),
    Template("Steadiness exercise", "Holding an instrument still, to measure tremor. It needs no labels.", False, []),
)
