"""From labelled scans to a model: the streams first, then the sequence models on what they see."""

import math
import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
import torch

from ml.kinematics.steps import inputs_of
from ml.phases import recipes
from ml.phases.clips import Clips
from ml.phases.examples import Example, Selection
from ml.phases.features import CHANNELS, describe, describe_motion
from ml.phases.inputs import Look, draw_look
from ml.phases.model import PhaseModel
from ml.phases.optimizing import optimize
from ml.phases.streams import read_kinetics
from ml.progress import Progress, between, ignore_progress, part_of
from ml.runtime.memory import keeping_freed_memory
from ml.segmentation import training as sequence_training
from ml.segmentation.card import FORMAT_VERSION, Card
from ml.segmentation.cores import run_side_by_side
from ml.segmentation.model import best_device
from ml.segmentation.recipes import shrink
from ml.segmentation.sequences import Labelled, labels_of, step_classes
from ml.video.card import VideoCard

STREAM_SHARE = 0.6  # of the time budget
SEQUENCE_SHARE = 0.15  # at the least, even where describing hundreds of hours has used up the rest
STEPS_PER_SEGMENT = 25  # a usual segment's length to the sequence model, so that its crops span several
LONGEST_STEP = 5.0  # seconds
MOST_LOOKS = 4  # ways in which the sequence models see each case, the plain one included
DESCRIBED_PER_SECOND = 300  # samples that all looks together may cost, for each second of the budget
MOST_DESCRIBED = 200_000
FEWEST_WITH_KINEMATICS = 0.5  # share of the cases; a model of fewer would be the weakest voice with the most weight
HELD_BACK = 10  # the paper's recipe stops early by one case in this many


@dataclass(frozen=True)
class Options:
    recipe: str = "default"
    seconds: float = math.inf  # a budget that shrinks the recipe
    start_from: Path | None = None  # Kinetics weights
    selection: Selection = Selection()  # noqa: RUF009 (it is frozen)
    seed: int = 0


@keeping_freed_memory()
def fit(examples: Sequence[Example], options: Options, progress: Progress = ignore_progress) -> PhaseModel:
    """Each example has usable footage, and some of it is labelled."""
    began = time.monotonic()
    kinetics = None if options.start_from is None else read_kinetics(options.start_from)
    model = new_model(examples, options)
    if kinetics is not None:
        for stream in model.streams.values():
            stream.start_from(kinetics)
    model.to(best_device())
    model.palettes.learn([example.footage for example in examples], [example.performer for example in examples])
    if not model.video.streams.along_time:
        _train_streams(model, examples, options, progress)
        return model
    for_streams = replace(options, seconds=STREAM_SHARE * options.seconds)
    _train_streams(model, examples, for_streams, between(progress, 0, 0.8))
    cases = _describe_cases(model, examples, options, between(progress, 0.8, 0.88))
    seconds = max(SEQUENCE_SHARE * options.seconds, options.seconds - (time.monotonic() - began)) / len(cases)
    _train_sequences(model, cases, replace(options, seconds=seconds), between(progress, 0.88, 1))
    return model


def new_model(examples: Sequence[Example], options: Options, labels: list[str] | None = None) -> PhaseModel:
    sampling = recipes.find_sampling(options.recipe)
    pretrained = options.start_from is not None
    streams = recipes.find_streams(options.recipe, on_gpu=best_device().type == "cuda", pretrained=pretrained)
    lengths = [segment.end - segment.start for example in examples for segment in example.segments]
    step = min(float(np.median(lengths or [0])) / STEPS_PER_SEGMENT, LONGEST_STEP)
    video = VideoCard(
        sampling=sampling,
        streams=streams,
        pretrained=pretrained,
        key_frames=0,
        samples_per_step=max(1, int(step * sampling.rate)),
        channels=CHANNELS if streams.along_time else {},
        kinematics=[],
    )
    card = Card(
        format_version=FORMAT_VERSION,
        labels=labels or labels_of(examples),
        inputs=["video"],
        recipe=options.recipe,
        online=False,
        training_cases=[example.name for example in examples],
        performers=len({example.performer for example in examples}),
        scores=None,
        settings=recipes.SEQUENCE,
        channels=sum(video.channels.values()),
        seed=options.seed,
        video=video,
    )
    with torch.random.fork_rng(devices=[]):
        torch.default_generator.manual_seed(options.seed)
        return PhaseModel(card)


def _train_streams(model: PhaseModel, examples: Sequence[Example], options: Options, progress: Progress) -> None:
    recipe = model.video.streams
    held = [] if recipe.along_time else list(examples[1::HELD_BACK])
    taught = [example for example in examples if not any(example is other for other in held)]
    clips = Clips(taught, model.card.labels, options.selection, recipe)
    held_back = Clips(held, model.card.labels, options.selection, recipe) if held else None
    seconds = options.seconds / math.ceil(len(model.streams) / torch.get_num_threads())
    runs = [
        optimize(stream, kind, clips, held_back, seed=2 * options.seed + index, seconds=seconds)
        for index, (kind, stream) in enumerate(model.streams.items())
    ]
    run_side_by_side(runs, progress, cores_each=max(1, torch.get_num_threads() // len(runs)))
    _amend(model, key_frames=len(clips))


def _describe_cases(
    model: PhaseModel, examples: Sequence[Example], options: Options, progress: Progress
) -> dict[str, list[Labelled]]:
    """For each sequence model, its cases."""
    random = np.random.default_rng(options.seed)
    affordable = min(MOST_DESCRIBED, DESCRIBED_PER_SECOND * options.seconds)
    count = min(MOST_LOOKS, int(affordable / sum(len(example.footage) for example in examples)))
    inputs = _kinematic_inputs(examples)
    cases: dict[str, list[Labelled]] = {}
    for index, example in enumerate(examples):
        looks = [Look(), *(draw_look(random) for _ in range(count - 1))]
        step = model.video.samples_per_step
        plain, *others = describe(example.footage, model.streams, step, looks, part_of(progress, index, len(examples)))
        if inputs and example.motion is not None and inputs_of(example.motion):
            plain["kinematics"] = describe_motion(example.motion, inputs, plain["grids"])
        for name, features in plain.items():
            variants = [other[name] for other in others if name in other]
            case = Labelled(example.name, example.performer, features, example.segments, variants)
            cases.setdefault(name, []).append(case)
    with_motion = [case for case in cases.pop("kinematics", []) if len(case.features.start)]
    # A model that never saw a label would vote it down wherever a case has kinematics.
    labels = model.card.labels
    shown = {index for case in with_motion for index in np.unique(step_classes(case, labels)).tolist()}
    if len(with_motion) >= FEWEST_WITH_KINEMATICS * len(examples) and shown >= set(range(len(labels))):
        cases["kinematics"] = with_motion
        _amend(model, kinematics=inputs)
    return cases


def _kinematic_inputs(examples: Sequence[Example]) -> list[str]:
    """Those that all the examples with kinematics have."""
    offered = [inputs for example in examples if example.motion is not None and (inputs := inputs_of(example.motion))]
    return [name for name in offered[0] if all(name in inputs for inputs in offered)] if offered else []


def _train_sequences(model: PhaseModel, cases: dict[str, list[Labelled]], options: Options, progress: Progress) -> None:
    settings = shrink(recipes.SEQUENCE, seconds=options.seconds, cores=torch.get_num_threads())
    shared = sequence_training.Options(["video"], seconds=options.seconds, seed=options.seed, settings=settings)
    for index, (name, own) in enumerate(cases.items()):
        for_this = replace(shared, guarded=name == "kinematics")
        model.sequences[name] = sequence_training.fit(own, for_this, part_of(progress, index, len(cases)))
    channels = {name: own[0].features.values.shape[1] for name, own in cases.items()}
    model.card = replace(model.card, settings=settings, channels=sum(channels.values()))
    _amend(model, channels=channels)


def _amend(model: PhaseModel, **learnt: Any) -> None:
    model.card = replace(model.card, video=replace(model.video, **learnt))
