"""Scores from performers whom the model has not seen."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from ml.errors import BadInputError
from ml.progress import Progress, between, ignore_progress, part_of
from ml.segmentation.card import Scores
from ml.segmentation.model import Model
from ml.segmentation.scoring import Comparison, score
from ml.segmentation.sequences import Labelled, labels_of, step_classes
from ml.segmentation.training import Options, fit

TRIAL_SHARE = 0.25  # of the time budget, for the run that gives a card its scores
TRIAL_SECONDS = 15.0  # the most that the default recipe spends on that run


def leave_one_performer_out(
    cases: Sequence[Labelled], options: Options, progress: Progress = ignore_progress
) -> Scores:
    """The time budget in `options` is shared among the folds."""
    performers = _performers(cases)
    each = replace(options, seconds=options.seconds / max(1, len(performers)))
    return leave_each_out(performers, partial(_compare, cases, each), progress)


def leave_each_out(
    performers: Sequence[str], compare: Callable[[set[str], Progress], list[Comparison]], progress: Progress
) -> Scores:
    """`compare` trains without the given performers, and labels their cases."""
    if len(performers) < 2:
        raise BadInputError("Evaluation leaves one performer out, so it needs labelled cases by at least two.")
    comparisons = []
    for index, performer in enumerate(performers):
        comparisons += compare({performer}, part_of(progress, index, len(performers)))
    return score(comparisons)


def trial_performers(performers: Sequence[str]) -> set[str]:
    """Those whom a card's scores come from: about one in four, and none where there is only one."""
    return set(performers[1::4])


def fit_and_score(cases: Sequence[Labelled], options: Options, progress: Progress = ignore_progress) -> Model:
    """A model of all the cases, whose card has the scores of a cheaper one that saw 3 in 4 performers.

    With a single performer there is nobody to leave out, and the card has no scores.
    """
    left_out = trial_performers(_performers(cases))
    if not left_out:
        return fit(cases, options, progress)
    seconds = options.seconds * TRIAL_SHARE
    if options.recipe == "default":
        seconds = min(seconds, TRIAL_SECONDS)
    trial = replace(options, seconds=seconds)
    comparisons = _compare(cases, trial, left_out, between(progress, 0, TRIAL_SHARE))
    final = replace(options, seconds=options.seconds * (1 - TRIAL_SHARE))
    model = fit(cases, final, between(progress, TRIAL_SHARE, 1))
    model.card = replace(model.card, scores=score(comparisons))
    return model


def _performers(cases: Sequence[Labelled]) -> list[str]:
    """Those with a label on recorded time."""
    labels = labels_of(cases)
    return sorted({case.performer for case in cases if (step_classes(case, labels) < len(labels)).any()})


def _compare(cases: Sequence[Labelled], options: Options, left_out: set[str], progress: Progress) -> list[Comparison]:
    model = fit([case for case in cases if case.performer not in left_out], options, progress)
    return [
        Comparison(case.performer, case.segments, model.segment(case.features), float(case.features.end.max(initial=0)))
        for case in cases
        if case.performer in left_out
    ]
