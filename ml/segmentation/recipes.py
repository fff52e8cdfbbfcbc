"""The named ways to build, train and decode a model."""

import math
from dataclasses import dataclass, replace
from typing import Literal

from ml.errors import BadInputError


@dataclass(frozen=True)
class Recipe:
    architecture: Literal["convolutional_lstm", "peephole_lstm"]
    networks: int  # trained apart, then averaged
    layers: int
    units: int  # in each layer and direction
    updates: int
    batch: int  # crops in each update
    crop: int  # steps
    learning_rate: float
    input_dropout: float
    dropout: float
    weight_decay: float = 0.0
    # Augmentation
    stretch: float = 0.0  # a crop is sped up or slowed down by a factor of up to 1 + stretch
    rotation: float = 0.0  # standard deviation about each axis, radians
    gain: float = 0.0  # standard deviation for each channel
    offset: float = 0.0  # the same, in standard deviations of the channel
    # Decoding; with all at zero each step takes its likeliest class
    switch_cost: float = 0.0  # the evidence, in nats, that any change of class needs
    surprise_cost: float = 0.0  # further nats for each nat of surprise at that change
    idle_cost: float = 0.0  # the lead, in nats, that "no activity" needs over a label


# Both default recipes were settled on JIGSAWS Knot_Tying, so that Suturing stays a fair test.
OFFLINE = Recipe(
    architecture="convolutional_lstm",
    networks=4,
    layers=2,
    units=64,
    updates=1000,
    batch=16,
    crop=128,
    learning_rate=6e-3,
    input_dropout=0.15,
    dropout=0.3,
    weight_decay=0.2,
    stretch=0.6,
    rotation=0.2,
    gain=0.2,
    offset=0.25,
    switch_cost=5.0,
    surprise_cost=1.5,
    idle_cost=1.0,
)
ONLINE = replace(
    OFFLINE,
    units=80,
    updates=2200,
    batch=20,
    crop=96,
    input_dropout=0.08,
    dropout=0.4,
    weight_decay=0.3,
    stretch=0.4,
    rotation=0.15,
    offset=0.1,
    switch_cost=1.25,
    surprise_cost=0.1,
    idle_cost=1.5,
)
PAPER = Recipe(
    architecture="peephole_lstm",
    networks=1,
    layers=1,
    units=1024,
    updates=600,
    batch=5,
    crop=3000,  # the paper trains on whole trials; this only bounds the memory that hours would take
    learning_rate=1.0,
    input_dropout=0.5,
    dropout=0.5,
)

FEWEST_UPDATES = 60  # below this a network has learnt next to nothing, so no budget goes lower
UPDATES_PER_SECOND = 50  # of one default network on one core, with room for a slower machine


def find_recipe(name: str, *, online: bool) -> Recipe:
    recipes = {"default": ONLINE if online else OFFLINE, "paper": PAPER}
    if name not in recipes:
        raise BadInputError(f"There is no recipe {name!r}. Choose {' or '.join(recipes)}.")
    return recipes[name]


def budget_seconds(minutes: float | None) -> float:
    if minutes is not None and not minutes > 0:
        raise BadInputError("The minutes to train for must be more than zero.")
    return math.inf if minutes is None else 60 * minutes


def shrink(recipe: Recipe, *, seconds: float, cores: int) -> Recipe:
    """What fits in `seconds`. One well-trained network beats several hasty ones, so networks go first."""
    updates = int(min(seconds, 1e6) * UPDATES_PER_SECOND)
    rounds = max(1, updates // recipe.updates)
    return replace(
        recipe,
        networks=min(recipe.networks, rounds * cores),
        updates=min(recipe.updates, max(FEWEST_UPDATES, updates)),
    )
