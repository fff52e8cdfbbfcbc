"""Scores from performers whom the model has not seen."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from ml.errors import BadInputError
from ml.progress import Progress, ignore_progress, part_of
from ml.segmentation.card import Scores
from ml.segmentation.scoring import Comparison, score
from ml.segmentation.sequences import Labelled, labels_of, step_classes
from ml.segmentation.training import Options, fit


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
