import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import accuracy_score, cohen_kappa_score

from ml.segmentation.labels_agreement import Difference, LabelAgreement, measure_agreement
from ml.segmentation.segments import Segment

runs = st.lists(st.tuples(st.sampled_from("ABC-"), st.integers(1, 9)), max_size=12)


def timeline(runs):
    """The segments, and the label of each tenth of a second of twelve seconds."""
    ends = np.cumsum([length for _, length in runs]) / 10
    segments = [Segment(end - length / 10, end, label) for (label, length), end in zip(runs, ends, strict=True)]
    ticks = "".join(label * length for label, length in runs).ljust(120, "-")
    return [segment for segment in segments if segment.label != "-"], list(ticks)


@given(runs, runs)
def test_kappa_and_the_agreed_share_are_scikit_learns(one, other):
    (first, first_ticks), (second, second_ticks) = timeline(one), timeline(other)
    agreement = measure_agreement(first, second, 12)
    assert agreement.agreed_share == pytest.approx(accuracy_score(first_ticks, second_ticks))
    assert sum(one.end - one.start for one in agreement.differences) == pytest.approx(12 * (1 - agreement.agreed_share))
    assert all(one.end - one.start > 0.09 for one in agreement.differences)
    if first or second:
        assert agreement.kappa == pytest.approx(cohen_kappa_score(first_ticks, second_ticks), abs=1e-9)
    else:
        assert agreement.kappa is None


def test_a_difference_lasts_while_both_keep_their_labels_and_the_longest_comes_first():
    first = [Segment(0, 2, "A"), Segment(2, 4, "A"), Segment(4, 9, "A")]
    second = [Segment(1, 3, "A"), Segment(3, 9, "B")]
    agreement = measure_agreement(first, second, 10)
    assert agreement.differences == [Difference(3, 9, "A", "B"), Difference(0, 1, "A", None)]
    assert agreement.labels == [
        LabelAgreement("A", 9, 2, 2),
        LabelAgreement("B", 0, 6, 0),
        LabelAgreement(None, 1, 2, 1),
    ]
    assert measure_agreement([], [], 0).agreed_share is None
