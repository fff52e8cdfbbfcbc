"""The named ways to build and train a model of video."""

from dataclasses import replace

from ml.errors import BadInputError
from ml.segmentation.recipes import OFFLINE
from ml.video import sampling
from ml.video.card import StreamRecipe
from ml.video.sampling import Sampling

DEFAULT_MINUTES = 30.0

# Settled on JIGSAWS Knot_Tying, so that Suturing stays a fair test.
SMALL = StreamRecipe(
    along_time=True,
    width_factor=4 / 3,
    depth_factor=0.2,
    bottleneck_factor=2,
    height=48,
    width=64,
    clip=24,
    batch=6,
    epochs=20,
    learning_rate=6e-3,
    weight_decay=0.1,
)
PAPER = StreamRecipe(
    along_time=False,
    width_factor=2,  # with the next two, X3D-M
    depth_factor=2.2,
    bottleneck_factor=2.25,
    height=224,
    width=224,
    clip=16,
    batch=64,
    epochs=100,
    learning_rate=1e-3,
    weight_decay=0.01,
)
# X3D-M's layers, so that all of the Kinetics weights fit. From scratch, a network this deep needs more cases than most
# sites have, so without them a GPU trains the small one too.
LARGE = replace(PAPER, along_time=True, height=120, width=160, clip=32, batch=8, epochs=12, weight_decay=0.05)
SEQUENCE = replace(OFFLINE, networks=2, crop=96)


def find_sampling(recipe: str) -> Sampling:
    """The scans that a recipe learns from."""
    samplings = {"default": sampling.DEFAULT, "paper": sampling.PAPER}
    if recipe not in samplings:
        raise BadInputError(f"There is no recipe {recipe!r}. Choose {' or '.join(samplings)}.")
    return samplings[recipe]


def find_streams(recipe: str, *, on_gpu: bool, pretrained: bool) -> StreamRecipe:
    if recipe == "paper":
        return PAPER
    return LARGE if on_gpu and pretrained else SMALL
