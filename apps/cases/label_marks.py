"""The colour and the key that tell a label from its neighbours."""

from collections import Counter
from collections.abc import Sequence

from apps.cases.models import Label
from ml.errors import BadInputError

# Okabe and Ito's colours, then Paul Tol's muted set: both were made for colour-blind readers.
PALETTE = (
    *("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#f0e442"),
    *("#332288", "#999933", "#882255", "#44aa99", "#ddcc77", "#aa4499", "#117733", "#cc6677"),
)

KEYS = tuple("123456789qwertypadghjcv")  # the others are kept for the player and the timeline editor


def give_colours(tracks: Sequence[Sequence[Label]]) -> None:
    """Each label without one gets the rarest in its track and then in all of them, as they are drawn together."""
    everywhere = Counter(label.colour.lower() for labels in tracks for label in labels)
    for labels in tracks:
        here = Counter(label.colour.lower() for label in labels)
        for label in labels:
            if not label.colour:
                *_, position = min((here[colour], everywhere[colour], index) for index, colour in enumerate(PALETTE))
                label.colour = PALETTE[position]
                here[label.colour] += 1
                everywhere[label.colour] += 1


def give_keys(labels: Sequence[Label], wanted: Sequence[str]) -> None:
    """A track's labels get the keys that are wanted, or else keep their own, or else get free ones while they last."""
    holders: dict[str, Label] = {}
    for label, key in zip(labels, map(str.lower, wanted), strict=True):
        if key and key not in KEYS:
            raise BadInputError(
                f'"{label.name}" cannot have the key "{key}". Those that labels may have are {" ".join(KEYS)}.'
            )
        if key and holders.setdefault(key, label) is not label:
            raise BadInputError(f'"{holders[key].name}" and "{label.name}" both have the key "{key}".')
    for label, key in zip(labels, wanted, strict=True):
        is_kept = not key and label.key in KEYS and holders.setdefault(label.key, label) is label
        label.key = label.key if is_kept else key.lower()
    free = (key for key in KEYS if key not in holders)
    for label in labels:
        label.key = label.key or next(free, "")
