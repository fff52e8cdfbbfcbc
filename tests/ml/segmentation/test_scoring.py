import csv
from itertools import groupby

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import accuracy_score, confusion_matrix, f1_score

from ml.errors import BadInputError
from ml.segmentation.scoring import Comparison, score
from ml.segmentation.segments import Segment

IDLE = "~"  # sorts after the labels, as "no activity" does


def timeline(frames):
    """One frame a second."""
    segments = []
    start = 0
    for label, run in groupby(frames):
        end = start + len(list(run))
        if label != IDLE:
            segments.append(Segment(start, end, label))
        start = end
    return segments


def compare(truth, predicted, performer="A"):
    return Comparison(performer, timeline(truth), timeline(predicted), len(truth))


@given(st.lists(st.tuples(st.sampled_from("abc~"), st.sampled_from("abcd~")), max_size=40))
def test_frame_scores_agree_with_scikit_learn(pairs):
    truth, predicted = np.array([("a", "a"), *pairs]).T
    scores = score([compare(truth.tolist(), predicted.tolist())])
    assert scores.confusion == confusion_matrix(truth, predicted, labels=[*scores.labels, IDLE]).tolist()
    truth, predicted = truth[truth != IDLE], predicted[truth != IDLE]
    present = sorted({*truth, *predicted} - {IDLE})
    assert scores.accuracy == pytest.approx(100 * accuracy_score(truth, predicted))
    assert scores.macro_f1 == pytest.approx(100 * f1_score(truth, predicted, labels=present, average="macro"))


def test_the_key_frame_papers_predictions_get_its_published_scores(datasets):
    with (datasets / "phases" / "gj_test_predictions.csv").open() as file:
        rows = list(csv.DictReader(file))
    scores = score([compare([row["label"] for row in rows], [row["ensemble_4tool_10"] for row in rows])])
    assert scores.accuracy == pytest.approx(75.91, abs=0.005)
    assert scores.macro_f1 == pytest.approx(68.67, abs=0.005)


def test_edit_score_is_levenshtein_over_the_longer_list_of_segments():
    # "kitten" becomes "sitting" in three edits; the middle letters are distinct here so that runs stay apart.
    assert score([compare("kitTenn", "sitTing")]).edit_score == pytest.approx(100 * (1 - 3 / 7))


def test_edit_distance_is_divided_by_the_most_segments_in_any_case():
    scores = score([compare("abcde", "abcde"), compare("aab", "aaa")])
    assert scores.edit_distance == pytest.approx(100 * (0 + 1 / 5) / 2)


def test_segmental_f1_counts_each_true_segment_once_and_by_overlap():
    # The true "a" is met by pieces with overlaps 0.3 and 0.2, and "b" by one with 10/14. "c" is false.
    scores = score([compare("a" * 10 + "b" * 10, "aaacaabbbb" + "b" * 10)])
    assert (scores.f1_at_10, scores.f1_at_25) == pytest.approx((100 * 4 / 6, 100 * 4 / 6))
    assert scores.f1_at_50 == pytest.approx(100 * 2 / 6)


def test_scores_average_over_a_performers_cases_and_then_over_performers():
    scores = score([compare("aaaa", "aaaa"), compare("aa", "ab"), compare("a" * 50, "b" * 50, "B")])
    assert scores.accuracy_by_performer == {"A": 75, "B": 0}
    assert (scores.accuracy, scores.cases, scores.performers) == (37.5, 3, 2)


def test_unlabelled_time_is_not_scored_but_no_activity_in_labelled_time_is_wrong():
    assert score([compare("~~aabb~", "cbaabbc")]).edit_score == 100
    missed = score([compare("aabb", "~abb")])
    assert (missed.accuracy, missed.edit_score) == pytest.approx((75, 100 * 2 / 3))


def test_rounding_at_a_boundary_makes_no_segment():
    predicted = [Segment(0, 0.3, "a"), Segment(0.1 + 0.2, 1, "b")]
    assert score([Comparison("A", [Segment(0, 0.3, "a"), Segment(0.3, 1, "b")], predicted)]).edit_score == 100


def test_scoring_needs_labelled_time():
    with pytest.raises(BadInputError, match="no labelled time"):
        score([compare("~~", "ab")])
