"""Random training crops, varied in the ways that performers and set-ups vary."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.spatial.transform import Rotation

from ml.segmentation.recipes import Recipe
from ml.segmentation.sequences import Features, Indices, Values

PADDING = -100  # the class of steps past a recording's end, which the loss ignores


@dataclass(frozen=True)
class Batch:
    values: Values  # (crops, steps, channels), standardised
    classes: Indices  # (crops, steps)
    lengths: Indices  # (crops,), steps before the padding


class Crops:
    """The training set. Drawing changes nothing in it, so parallel networks share one."""

    def __init__(self, features: Sequence[Features], classes: Sequence[Indices], recipe: Recipe) -> None:
        self.recipe = recipe
        self.stride = features[0].stride
        self.vectors = features[0].vectors
        self.values = np.concatenate([case.values for case in features])
        self.classes = np.concatenate(classes)
        self.lengths = np.array([len(case) for case in classes])
        self.firsts = np.cumsum(self.lengths) - self.lengths
        self.mean: Values = self.values.mean(axis=0, dtype=np.float64).astype(np.float32)
        spread = self.values.std(axis=0, dtype=np.float64)
        # A channel that never moved in training says nothing, and dividing by its spread would amplify noise.
        self.scale: Values = np.where(spread > 1e-5, spread, 1).astype(np.float32)

    def draw(self, random: np.random.Generator) -> Batch:
        rows, inside = self._choose_steps(random)
        values = self.values[rows]
        crops, _, channels = values.shape
        if self.recipe.rotation and self.vectors:
            turns = Rotation.from_rotvec(random.normal(0, self.recipe.rotation, (crops, 3))).as_matrix()
            vectors = values[:, :, : 3 * self.vectors]
            vectors[:] = (vectors.reshape(crops, -1, 3) @ turns.astype(np.float32)).reshape(vectors.shape)
        gain = random.normal(1, self.recipe.gain, (crops, 1, channels)) / self.scale
        offset = random.normal(0, self.recipe.offset, (crops, 1, channels)) - self.mean * gain
        values *= gain.astype(np.float32)
        values += offset.astype(np.float32)
        return Batch(values, np.where(inside, self.classes[rows], PADDING), inside.sum(axis=1))

    def _choose_steps(self, random: np.random.Generator) -> tuple[Indices, NDArray[np.bool_]]:
        """Rows of the training set, (crops, steps), and which of them are not padding."""
        recipe = self.recipe
        if recipe.architecture == "peephole_lstm":
            cases = random.choice(len(self.lengths), recipe.batch, replace=len(self.lengths) < recipe.batch)
        else:
            cases = random.choice(len(self.lengths), recipe.batch, p=self.lengths / self.lengths.sum())
        lengths = self.lengths[cases, None]
        pace = self.stride * (1 + recipe.stretch) ** random.uniform(-1, 1, (recipe.batch, 1))
        reach = recipe.crop * pace
        # Crops that would overhang are moved inside. Otherwise a recording's two ends would rarely be seen.
        latest = np.maximum(lengths - reach, 0)
        first = random.uniform(-reach / 4, latest + reach / 4).clip(0, latest)
        first += random.integers(np.minimum(self.stride, lengths))
        steps = (first + pace * np.arange(recipe.crop)).round().astype(np.int64)
        steps = steps[:, (steps < lengths).any(axis=0)]
        return self.firsts[cases, None] + np.minimum(steps, lengths - 1), steps < lengths
