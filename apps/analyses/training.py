"""The job that trains a track's model on its approved timelines, and its steps that any source shares."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Generic, TypeVar

import msgspec

from apps.analyses.held_out import held_out_case, stored
from apps.analyses.lessons import Lesson, read_lesson
from apps.analyses.models import HeldOutCase, ModelVersion
from apps.analyses.recognition import Reader
from apps.analyses.versions import add_version
from apps.cases.models import Case
from apps.jobs.running import Run, Save
from apps.recordings.models import Kind
from apps.recordings.motion import case_motion
from ml.errors import BadInputError, UnsuitableRecordingError
from ml.kinematics.recognition import Example, recognize, train
from ml.progress import Progress, between, part_of
from ml.segmentation.card import without_names
from ml.segmentation.folders import Savable, save_model
from ml.segmentation.scoring import Comparison, score
from ml.segmentation.segments import Segment

TRIAL_SHARE = 0.25  # of the time budget, for the run that gives a card its scores
TRIAL_MINUTES = 0.25  # the most that a model of kinematics spends on that run

E = TypeVar("E")
M = TypeVar("M", bound=Savable)


@dataclass(frozen=True)
class Learner(Generic[E, M]):
    examples: Mapping[Case, E]
    train: Callable[[list[E], float | None, Progress], M]  # within that many minutes
    label: Callable[[M, E], list[Segment]]  # however unfamiliar the example looks
    minutes: float | None
    trial_minutes: float


def train_track(run: Run) -> Save:
    lesson = read_lesson(run.job.subject, Kind.KINEMATICS, online=run.job.kind == "online_training")
    examples = {
        case: Example(str(case.pk), lesson.performer(case), motion, segments)
        for case, segments in lesson.cases.items()
        if (motion := case_motion(case))
    }
    minutes = run.job.options["minutes"]
    learner = Learner(
        examples,
        train=lambda some, minutes, progress: train(some, online=lesson.online, minutes=minutes, progress=progress),
        label=lambda model, example: recognize(model, example.motion, guarded=False),
        minutes=minutes,
        trial_minutes=min(TRIAL_SHARE * minutes, TRIAL_MINUTES) if minutes else TRIAL_MINUTES,
    )
    return teach(run, lesson, learner)


def teach(run: Run, lesson: Lesson, learner: Learner[E, M]) -> Save:
    """A model of all the cases, whose card has the scores of a shorter trial run that left some out."""
    cases, minutes = list(learner.examples), learner.minutes
    split = lesson.split(cases)
    answers = _try(learner, split.taught, split.held_out, between(run.progress, 0, TRIAL_SHARE)) if split else {}
    used = TRIAL_SHARE if split else 0
    examples = list(learner.examples.values())
    model = learner.train(examples, minutes and minutes * (1 - used), between(run.progress, used, 0.98))
    card = replace(model.card, performers=len(set().union(*(lesson.performers[case] for case in cases))))
    if split and answers:
        tried = [Comparison(lesson.performer(one), lesson.cases[one], answers[one], one.duration) for one in answers]
        card = replace(card, scores=score(tried), held_out_by=split.by)
    model.card = card
    version = ModelVersion(
        track=lesson.track,
        source=lesson.source,
        is_online=lesson.online,
        label_ids=lesson.label_ids,
        simulated=any(case.simulated for case in cases),
    )
    keep_model(run, version, model)
    ids = lesson.label_ids
    record = [
        held_out_case(version, case, stored(lesson.cases[case], ids), stored(answer, ids), by_trial=True)
        for case, answer in answers.items()
    ]
    record += examine_rival(run, lesson, list(answers), between(run.progress, 0.98, 1))
    return lambda: add_version(version, cases=cases, record=record)


def keep_model(run: Run, version: ModelVersion, model: Savable) -> None:
    model.card = without_names(model.card)
    version.card = msgspec.to_builtins(model.card)
    save_model(model, run.scratch / "model")
    run.keep_folder(run.scratch / "model", version.folder)


def _try(
    learner: Learner[E, M], taught: list[Case], held_out: list[Case], progress: Progress
) -> dict[Case, list[Segment]]:
    try:
        trial = learner.train([learner.examples[case] for case in taught], learner.trial_minutes, progress)
    except BadInputError:  # all that can be learnt may be in the cases held out; if not, the full run says why
        return {}
    answers = {}
    for case in held_out:
        progress(1)
        with suppress(UnsuitableRecordingError):
            answers[case] = learner.label(trial, learner.examples[case])
    return answers


def examine_rival(run: Run, lesson: Lesson, cases: list[Case], progress: Progress) -> list[HeldOutCase]:
    """Where the active version has no record of these cases, it is run on those that it has not learnt from."""
    active = lesson.active_version()
    if active is None or active.held_out.filter(case__in=cases).exists():
        return []
    learnt = set(active.cases.all())
    return examine(run, lesson, active, [case for case in cases if case not in learnt], progress)


def examine(
    run: Run, lesson: Lesson, version: ModelVersion, cases: list[Case], progress: Progress
) -> list[HeldOutCase]:
    """A refusal scores nothing, since that is what the case would get."""
    record = []
    for index, case in enumerate(cases):
        if prediction := Reader(case, run).predict(version, part_of(progress, index, len(cases))):
            truth = stored(lesson.cases[case], lesson.label_ids)
            answer = stored(msgspec.convert(prediction.segments, list[Segment]), version.label_ids)
            record.append(held_out_case(version, case, truth, answer, by_trial=False, refusal=prediction.refusal))
    return record
