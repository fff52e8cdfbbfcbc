"""Random training clips around key frames."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor

from ml.phases.examples import Example, Selection, choose_samples
from ml.phases.footage import Kind
from ml.phases.inputs import Look, as_clips, draw_look, see, shrink
from ml.segmentation.sequences import Indices
from ml.video.card import StreamRecipe

STRETCH = 1.3  # along time, a clip is sped up or slowed down by a factor of up to this


@dataclass(frozen=True)
class Batch:
    clips: Tensor  # (clips, channels, samples, height, width)
    classes: Tensor  # (clips, samples or 1)
    hours: Tensor  # (clips,)


class Clips:
    """Drawing changes nothing in it, so both streams share one."""

    def __init__(
        self, examples: Sequence[Example], labels: list[str], selection: Selection, recipe: StreamRecipe
    ) -> None:
        self.recipe = recipe
        self.footage = [example.footage for example in examples]
        self.classes = [example.classes(labels) for example in examples]
        chosen = [choose_samples(*pair, selection) for pair in zip(examples, self.classes, strict=True)]
        self.case = np.repeat(np.arange(len(chosen)), [len(samples) for samples, _ in chosen])
        self.sample = np.concatenate([samples for samples, _ in chosen])
        repeats = np.concatenate([repeats for _, repeats in chosen])
        self.chance = repeats / repeats.sum()

    def __len__(self) -> int:
        return len(self.sample)

    def draw(self, kind: Kind, count: int, random: np.random.Generator, device: torch.device) -> Batch:
        return self.load(kind, random.choice(len(self), count, p=self.chance), device, random)

    def load(self, kind: Kind, keys: Indices, device: torch.device, random: np.random.Generator | None = None) -> Batch:
        """The clips of those key frames; without `random`, as they are."""
        size = self.recipe.height, self.recipe.width
        clips, classes, hours = [], [], []
        for case, key in zip(self.case[keys], self.sample[keys], strict=True):
            footage = self.footage[case]
            samples = (key + self._offsets(random)).clip(0, len(footage) - 1)
            look = Look() if random is None else draw_look(random)
            clips.append(see(shrink(footage.read(kind, samples), size, device), kind, size, look))
            classes.append(self.classes[case][samples if self.recipe.along_time else samples[-1:]])
            hours.append(footage.hours[key])
        return Batch(
            as_clips(torch.stack(clips)),
            torch.from_numpy(np.array(classes)).to(device),
            torch.tensor(hours, dtype=torch.float32, device=device),
        )

    def _offsets(self, random: np.random.Generator | None) -> Indices:
        """The paper's clip ends at its key frame. Along time every sample is scored, with the key frame midway."""
        offsets = np.arange(self.recipe.clip)
        if not self.recipe.along_time:
            return offsets - (self.recipe.clip - 1)
        pace = 1.0 if random is None else STRETCH ** random.uniform(-1, 1)
        return ((offsets - self.recipe.clip // 2) * pace).round().astype(np.int64)
