"""An online model's networks, a step at a time and without torch. They give what network.py does for a whole file."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from scipy.special import expit

from ml.segmentation.recipes import Recipe
from ml.segmentation.sequences import BLOCK, CONTEXT, Values

LANES = 2  # the block that is being read, and the next one, which starts afresh CONTEXT readings early


@dataclass(frozen=True)
class Recurrence:
    """What the networks remember. A network reads every `stride`-th step, so it has that many memories."""

    steps: int
    seen: Values  # (stride * lanes, width * channels): the convolution's input, the oldest reading first
    hidden: Values  # (output or cell, layers, networks, stride * lanes, units)


class SteppedNetworks:
    def __init__(self, recipe: Recipe, weights: Mapping[str, Values]) -> None:
        def each(name: str) -> Values:
            return np.stack([weights[f"networks.{index}.{name}"] for index in range(recipe.networks)])

        def affine(matrix: Values, bias: Values) -> tuple[Values, Values]:
            return np.ascontiguousarray(matrix.swapaxes(1, 2)), bias[:, None]

        kernel = each("convolution.weight").swapaxes(2, 3).reshape(recipe.networks, recipe.units, -1)
        self.recipe = recipe
        self.convolution = affine(kernel, each("convolution.bias"))
        self.layers = [
            affine(
                np.dstack([each(f"layers.{layer}.weight_ih_l0"), each(f"layers.{layer}.weight_hh_l0")]),
                each(f"layers.{layer}.bias_ih_l0") + each(f"layers.{layer}.bias_hh_l0"),
            )
            for layer in range(recipe.layers)
        ]
        self.head = affine(each("head.weight"), each("head.bias"))

    def blank(self, stride: int) -> Recurrence:
        recipe = self.recipe
        seen = np.zeros((stride * LANES, self.convolution[0].shape[1]), np.float32)
        hidden = np.zeros((2, recipe.layers, recipe.networks, stride * LANES, recipe.units), np.float32)
        return Recurrence(0, seen, hidden)

    def read(self, memory: Recurrence, values: Values) -> tuple[Recurrence, Values]:
        """Standardised (steps, channels), at least one, to logits: (networks, steps, classes)."""
        seen, hidden = memory.seen.copy(), memory.hidden.copy()
        stride, channels = len(seen) // LANES, values.shape[1]
        outputs = []
        step = memory.steps
        # The steps of one reading do not depend on each other, so they go through the networks together.
        for group in np.split(values, range(stride - step % stride, len(values), stride)):
            reading, phase = divmod(step, stride)
            first, stop = LANES * phase, LANES * (phase + len(group))
            if (reading + CONTEXT) % BLOCK == 0:
                following = slice(first + (reading // BLOCK + 1) % LANES, stop, LANES)
                seen[following] = hidden[..., following, :] = 0
            seen[first:stop] = np.hstack([seen[first:stop, channels:], group.repeat(LANES, axis=0)])
            output = self._step(seen[first:stop], *hidden[..., first:stop, :])
            outputs.append(output[:, reading // BLOCK % LANES :: LANES])
            step += len(group)
        matrix, bias = self.head
        return Recurrence(step, seen, hidden), np.concatenate(outputs, axis=1) @ matrix + bias

    def _step(self, seen: Values, outputs: Values, cells: Values) -> Values:
        """Changes each layer's output and cell in place. The gates are in torch's order."""
        matrix, bias = self.convolution
        signal: Values = np.maximum(seen @ matrix + bias, 0)
        for (matrix, bias), output, cell in zip(self.layers, outputs, cells, strict=True):
            gates = np.concatenate([signal, output], axis=2) @ matrix + bias
            write, keep, candidate, read = gates.reshape(*cell.shape[:2], 4, -1).transpose(2, 0, 1, 3)
            cell[:] = expit(keep) * cell + expit(write) * np.tanh(candidate)
            output[:] = signal = expit(read) * np.tanh(cell)
        return signal
