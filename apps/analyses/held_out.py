"""A version's record on cases that it had not learnt from, and how that compares with another's."""

from collections.abc import Mapping, Sequence
from statistics import fmean

from apps.analyses.models import HeldOutCase, ModelVersion
from apps.cases.models import Case
from apps.core.fingerprints import fingerprint
from apps.video.verdicts import PairedScore, VersionComparison, compared
from ml.segmentation.scoring import Comparison, score
from ml.segmentation.segments import Segment

Stored = list[tuple[float, float, str]]  # start, end and label id


def stored(segments: Sequence[Segment], label_ids: Mapping[str, str]) -> Stored:
    return [(one.start, one.end, label_ids[one.label]) for one in segments if one.label in label_ids]


def held_out_case(
    version: ModelVersion, case: Case, truth: Stored, predicted: Stored, *, by_trial: bool, refusal: str = ""
) -> HeldOutCase:
    row = HeldOutCase(model_version=version, case=case, duration=case.duration, by_trial=by_trial, refusal=refusal)
    return record_answer(row, truth, predicted)


def record_answer(row: HeldOutCase, truth: Stored, predicted: Stored) -> HeldOutCase:
    row.truth, row.truth_basis, row.predicted = truth, fingerprint(truth), predicted
    row.accuracy, row.edit_score = _scores(truth, predicted)
    return row


def compare_versions(own: ModelVersion, other: ModelVersion) -> VersionComparison:
    """On the cases that both have a record of, against the later labels of each."""
    mine, theirs = ({row.case_id: row for row in one.held_out.defer("truth", "predicted")} for one in (own, other))
    # A case whose length has changed was recut, so the earlier answer no longer lines up with its labels.
    pairs = [
        (row, theirs[case]) for case, row in mine.items() if case in theirs and theirs[case].duration == row.duration
    ]
    if not pairs:
        return compared(other, [], _why_not(own, other, bool(mine), bool(theirs)))
    figures = [[_against(row, max(pair, key=lambda one: one.pk)) for row in pair] for pair in pairs]
    scores = [
        PairedScore(name, *(fmean(case[side][index] for case in figures) for side in (0, 1)))
        for index, name in enumerate(("Accuracy", "Edit score"))
    ]
    cases = "case" if len(pairs) == 1 else f"{len(pairs)} cases"
    return compared(other, scores, f"On the same held-out {cases}. {_caveat(own, other, *pairs[0])}".strip())


def _scores(truth: Stored, predicted: Stored) -> tuple[float, float]:
    scores = score([Comparison("", [Segment(*one) for one in truth], [Segment(*one) for one in predicted])])
    return scores.accuracy, scores.edit_score


def _against(row: HeldOutCase, later: HeldOutCase) -> tuple[float, float]:
    if row.truth_basis == later.truth_basis:
        return row.accuracy, row.edit_score
    return _scores(later.truth, row.predicted)


def _caveat(own: ModelVersion, other: ModelVersion, mine: HeldOutCase, theirs: HeldOutCase) -> str:
    if mine.by_trial != theirs.by_trial:
        tried, whole = (own, other) if mine.by_trial else (other, own)
        return (
            f"Version {whole.number} was run as it is. Version {tried.number} has learnt from every labelled case, so "
            "its shorter trial run stands in for it, which is to its disadvantage."
        )
    if mine.by_trial and own.card["held_out_by"] != other.card["held_out_by"]:
        helped = own if own.card["held_out_by"] == "cases" else other
        return f"Version {helped.number} may have seen other cases by the same people, which is to its advantage."
    return ""


def _why_not(own: ModelVersion, other: ModelVersion, has_own: bool, has_other: bool) -> str:
    if has_own and has_other:
        return "They were scored on different cases, so their scores say little about which is better."
    lacking = other if has_own else own
    return f"Version {lacking.number} has not been scored on any of this site's cases that it had not learnt from."
