"""Why a model will not label a recording, in the user's words."""

from ml.segmentation.familiarity import Objection

_OBJECTIONS: dict[Objection, str] = {
    "still": "the instruments hardly move. Check that it holds the task, and the units of its positions.",
    "slow": "the instruments move far more slowly. Check the units of its positions and times.",
    "fast": "the instruments move far faster. Check the units of its positions and times.",
    "noisy": "its signals look like noise. Check which column is which.",
    "distant": (
        "the instruments are placed and moved differently, as with another robot or task. Check its procedure "
        "and which hand is which, or train a model on recordings like it."
    ),
    "another task": "it looks like another task. Check its procedure, or train a model on recordings like it.",
}


def explain_objection(objection: Objection) -> str:
    return f"This recording is far from the model's training data: {_OBJECTIONS[objection]}"
