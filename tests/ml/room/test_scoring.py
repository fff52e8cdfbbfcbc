import numpy as np
import pytest
from sklearn.metrics import normalized_mutual_info_score

from benchmarks.room_data import mot_boxes
from ml.room.scoring import normalized_mutual_information, score_boxes
from ml.room.tracks import Boxes


@pytest.mark.parametrize(("name", "mota", "idf1"), [("TUD-Campus", 52.6, 55.8), ("TUD-Stadtmitte", 56.4, 64.5)])
def test_mota_and_idf1_are_the_published_ones(datasets, name, mota, idf1):
    labels, output = (mot_boxes(datasets / "mot" / name / file) for file in ("gt.txt", "test.txt"))
    scores = score_boxes([(labels, output)], least_overlap=0.5)
    assert (round(scores.mota, 1), round(scores.idf1, 1)) == (mota, idf1)


@pytest.mark.parametrize("seed", range(5))
def test_nmi_is_scikit_learns(seed):
    truth, noise = np.random.default_rng(seed).integers(0, [[6], [seed + 1]], (2, 200))
    found = truth + noise
    assert normalized_mutual_information(np.column_stack([truth, found])) == pytest.approx(
        normalized_mutual_info_score(truth, found)
    )


def test_a_person_with_another_id_in_each_camera_is_half_identified():
    def seen_as(person):
        return Boxes(np.arange(4.0), np.full(4, person), np.tile([0.0, 0, 10, 20], (4, 1)))

    scores = score_boxes([(seen_as(7), seen_as(1)), (seen_as(7), seen_as(2))], least_overlap=0.3)
    assert (scores.idf1, scores.mota, scores.matched, scores.switches) == (50, 100, 100, 0)
