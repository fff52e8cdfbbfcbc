"""How accuracy on JIGSAWS Suturing grows with the number of labelled cases, on surgeons the model has not seen."""

import math
import tempfile
import time
from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import zip_longest
from pathlib import Path
from random import Random
from statistics import mean
from typing import TypeVar

from benchmarks.figures import Figure, datasets
from benchmarks.phases import HELD_OUT
from ml.kinematics import recognition as kinematics
from ml.kinematics.features import default_features
from ml.kinematics.jigsaws import find_trials
from ml.kinematics.layout import Layout
from ml.kinematics.reading import read_motion
from ml.kinematics.steps import read_steps
from ml.phases import recognition as video
from ml.phases.manifest import scan_entries
from ml.segmentation.labels import read_labels
from ml.segmentation.manifest import Entry
from ml.segmentation.scoring import Comparison, score
from ml.video.sampling import DEFAULT

KINEMATICS_CASES, KINEMATICS_DRAWS = (1, 3, 5, 10, 20), 3
VIDEO_CASES, VIDEO_DRAWS = (3, 10), 2

Example = TypeVar("Example", kinematics.Example, video.Example)
Outcome = tuple[Comparison, bool]  # and whether the product would refuse the recording as unfamiliar


def figures() -> Iterator[Figure]:
    trials = [one for one in find_trials(datasets() / "jigsaws" / "Suturing").trials if one.transcription]
    examples = [
        kinematics.Example(one.name, one.performer, read_motion(one.kinematics), read_labels(one.transcription))
        for one in trials
        if one.kinematics and one.transcription
    ]
    surgeons = sorted({one.performer for one in examples})
    Random(0).shuffle(surgeons)
    # Each surgeon is held out in exactly one draw.
    groups = [surgeons[draw::KINEMATICS_DRAWS] for draw in range(KINEMATICS_DRAWS)]
    yield from _curve("kinematics", examples, KINEMATICS_CASES, groups, _learn_kinematics)

    entries = [Entry(one.video, one.transcription, one.performer) for one in trials if one.video and one.transcription]
    with tempfile.TemporaryDirectory() as folder:
        videos = scan_entries(entries, Path(folder), sampling=DEFAULT, layout=Layout())
        yield from _curve("video", videos, VIDEO_CASES, [HELD_OUT] * VIDEO_DRAWS, _learn_video)


def _curve(
    source: str,
    examples: list[Example],
    sizes: Sequence[int],
    held_out: Sequence[Collection[str]],
    learn: Callable[[list[Example], list[Example], int], list[Outcome]],
) -> Iterator[Figure]:
    """Within a draw, a larger set of cases holds the smaller ones, as when a site goes on labelling."""
    for size in sizes:
        name = f"{source}, {size} labelled"
        accuracies = []
        outcomes: list[Outcome] = []
        began = time.process_time()
        for draw, surgeons in enumerate(held_out):
            seen = _in_turns([one for one in examples if one.performer not in surgeons], Random(draw))[:size]
            own = learn(seen, [one for one in examples if one.performer in surgeons], draw)
            outcomes += own
            accuracies.append(score([comparison for comparison, _ in own]).accuracy)
            yield Figure(f"{name}: accuracy in draw {draw + 1}, on {', '.join(sorted(surgeons))}", accuracies[-1], "%")
        scores = score([comparison for comparison, _ in outcomes])
        yield Figure(f"{name}: accuracy", scores.accuracy, "%")
        yield Figure(f"{name}: from the worst draw to the best", max(accuracies) - min(accuracies), "points")
        yield Figure(f"{name}: accuracy, hardest surgeon", min(scores.accuracy_by_performer.values()), "%")
        yield Figure(f"{name}: edit score", scores.edit_score, "%")
        refused = 100 * mean(is_refused for _, is_refused in outcomes)
        yield Figure(f"{name}: held-out trials refused as unfamiliar", refused, "%", lower_is_better=True)
        minutes = (time.process_time() - began) / 60 / len(held_out)
        yield Figure(f"{name}: training and scoring a draw", minutes, "core-minutes", lower_is_better=True)


def _in_turns(examples: list[Example], random: Random) -> list[Example]:
    """Shuffled so that no surgeon has a second case before each has a first."""
    by_surgeon: dict[str, list[Example]] = {}
    for example in random.sample(examples, len(examples)):
        by_surgeon.setdefault(example.performer, []).append(example)
    return [example for turn in zip_longest(*by_surgeon.values()) for example in turn if example is not None]


def _learn_kinematics(seen: list[kinematics.Example], unseen: list[kinematics.Example], seed: int) -> list[Outcome]:
    model = kinematics.train(seen, seed=seed)
    outcomes = []
    for example in unseen:
        features = default_features(read_steps(example.motion, model.card.inputs), online=False)
        comparison = Comparison(example.performer, example.segments, model.segment(features))
        outcomes.append((comparison, model.object_to(features) is not None))
    return outcomes


def _learn_video(seen: list[video.Example], unseen: list[video.Example], seed: int) -> list[Outcome]:
    # So few cases stay far inside the default time limit. Without one, a busy machine makes the same updates.
    model = video.train(seen, minutes=math.inf, seed=seed)
    return [(video.compare(model, one), model.palettes.are_unlike(one.footage)) for one in unseen]
