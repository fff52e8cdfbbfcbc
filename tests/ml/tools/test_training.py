import itertools
import json
import os

import numpy as np
import pytest
import torch

from ml.errors import BadInputError
from ml.simulation.suturing import simulate_trial
from ml.simulation.tool_labels import write_tool_dataset
from ml.tools.datasets import read_dataset
from ml.tools.detector import SAME_TOOL, load_detector, save_detector, untrained_detector
from ml.tools.muon import orthogonalize
from ml.tools.network import build_network, network_from
from ml.tools.pictures import load_picture
from ml.tools.training import train_detector

# isort: split
from ultralytics.utils.nms import non_max_suppression

UPDATES = 70


@pytest.fixture(scope="module")
def dataset(tmp_path_factory):
    folder = tmp_path_factory.mktemp("simulated")
    write_tool_dataset([simulate_trial(seed, 0.5, throws=1) for seed in range(4)], folder, frames_each=12)
    return read_dataset(folder)


@pytest.fixture(scope="module")
def detector(dataset):
    """Its clock ticks once for each update, so the machine's speed does not matter."""
    return train_detector(dataset, minutes=1, hold_out=True, clock=itertools.count(step=60 / UPDATES).__next__)


@pytest.fixture(scope="module")
def frames(dataset):
    pictures = [load_picture(image, 256).pixels for image in dataset.images[::12]]
    return np.pad(pictures, [(0, 0), (8, 8), (0, 0), (0, 0)], "edge")


def test_it_learns_from_scratch_to_find_the_tools_of_an_unseen_video(detector, dataset):
    card = detector.card
    assert card.map50 > 0.5
    assert sorted(card.training_videos + card.held_out_videos) == dataset.videos
    assert card.updates == pytest.approx(UPDATES, abs=2)


def test_its_boxes_are_those_of_plain_pytorch_and_ultralytics(detector, frames):
    found = detector.detect(frames, np.arange(len(frames)), least_score=0.02)
    with torch.no_grad():
        plain = detector.network(torch.from_numpy(frames).permute(0, 3, 1, 2) / 255)[0]
    for time, expected in enumerate(non_max_suppression(plain, 0.02, SAME_TOOL, max_time_img=60)):
        boxes, scores = found.box[found.time == time] * ([256, 160] * 2), found.score[found.time == time]
        assert scores[0] == pytest.approx(float(expected[0, 4]), abs=0.03)
        # Rounding may let a neighbouring cell win, so the best box is looked for among all cells.
        centre, sides = plain[time, :4].T.split(2, dim=1)
        cells = torch.cat([centre - sides / 2, centre + sides / 2], dim=1).numpy().clip(0, [256, 160] * 2)
        rivals = cells[plain[time, 4] > expected[0, 4] - 0.03]
        assert np.abs(rivals - boxes[0]).max(axis=1).min() < 0.5


def test_a_saved_detector_is_the_same(detector, tmp_path):
    save_detector(detector, tmp_path)
    loaded = load_detector(tmp_path)
    assert loaded.card == detector.card
    images = torch.rand(1, 3, 64, 64)
    torch.testing.assert_close(loaded.network(images)[0], detector.network(images)[0], atol=1e-3, rtol=1e-3)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"architecture": "../mine"}, "no usable network"),
        ({"size": 10**6}, "no usable network"),
        ({"labels": ["a", "b"]}, "does not belong"),
        ({"format_version": 99}, "another version"),
        ({"size": None}, "not the card of a tool detector"),
    ],
)
def test_a_changed_card_is_refused(tmp_path, change, message):
    save_detector(untrained_detector("yolo11n"), tmp_path)
    card = tmp_path / "card.json"
    card.write_text(json.dumps(json.loads(card.read_text()) | change))
    with pytest.raises(BadInputError, match=message):
        load_detector(tmp_path)


@pytest.mark.parametrize("architecture", ["yolov8n", "yolo26n"])
def test_a_checkpoint_gives_its_architecture_and_weights(tmp_path, architecture):
    saved = build_network(architecture, 80)
    torch.save({"model": saved}, tmp_path / "start.pt")
    name, network = network_from(tmp_path / "start.pt", 3)
    assert name == architecture
    assert torch.equal(network.model[3].conv.weight, saved.model[3].conv.weight)
    assert network.eval()(torch.zeros(1, 3, 64, 64))[0].shape == (1, 4 + 3, 64 + 16 + 4)


def test_a_checkpoint_is_never_executed(tmp_path):
    class Folder:
        def __reduce__(self):
            return os.mkdir, (str(tmp_path / "made"),)

    torch.save({"model": Folder()}, tmp_path / "start.pt")
    with pytest.raises(BadInputError, match="not an Ultralytics checkpoint"):
        network_from(tmp_path / "start.pt", 3)
    assert not (tmp_path / "made").exists()


@pytest.mark.parametrize("shape", [(16, 50), (50, 16)])
def test_an_orthogonal_update_is_close_to_the_polar_factor(shape):
    matrix = torch.randn(shape, generator=torch.Generator().manual_seed(0))
    left, _, right = torch.linalg.svd(matrix, full_matrices=False)
    assert torch.linalg.matrix_norm(orthogonalize(matrix) - left @ right, ord=2) < 0.35


@pytest.mark.gpu
@pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a CUDA device")
def test_it_trains_and_detects_on_cuda(dataset):
    torch.cuda.reset_peak_memory_stats()
    trained = train_detector(dataset, minutes=1, hold_out=True, clock=itertools.count(step=0.2).__next__)
    assert torch.cuda.max_memory_allocated() > 10**8
    assert trained.card.map50 > 0.5
