"""The pose model, against Ultralytics' own prediction."""

import ml.runtime.offline  # noqa: F401

# isort: split
import os
import pickle

import cv2
import numpy as np
import pytest
import torch
from ultralytics import YOLO
from ultralytics.nn import tasks

from ml.errors import BadInputError
from ml.room.appearance import BINS, colour_histograms
from ml.room.poses import SAME_PERSON, PoseModel, detect_people, load_pose_model
from ml.tools import detector
from ml.video.frames import FrameReader, read_view
from tests.videos import write_video


@pytest.fixture(scope="module")
def weights(datasets):
    return datasets / "weights/yolo11n-pose.pt"


@pytest.fixture(scope="module")
def model(weights):
    return load_pose_model(weights)


@pytest.fixture(scope="module")
def picture(datasets):
    """People on the terrace, at twice the size, beside a black border."""
    video = datasets / "terrace/video/c0.mp4"
    frames = FrameReader(video, 0.025, [read_view(video).stretched(720, 576)])
    picture = next(frame for frame in frames if frame.time > 30).pictures[0]
    picture[:, :40] = 0
    return picture


def assert_agrees_with_ultralytics(sightings, weights, picture):
    theirs = YOLO(weights).predict(picture[..., ::-1].copy(), conf=0.5, iou=SAME_PERSON, device="cpu", verbose=False)[0]
    ours = sightings.take((sightings.frame == 0) & (sightings.score >= 0.5))
    assert len(ours) == len(theirs) >= 3
    order = np.abs(ours.box[:, None] - theirs.boxes.xyxy.numpy()).sum(axis=2).argmin(axis=0)
    joints = theirs.keypoints.data.numpy()
    np.testing.assert_allclose(ours.box[order], theirs.boxes.xyxy, atol=4)
    np.testing.assert_allclose(ours.score[order], theirs.boxes.conf, atol=0.04)
    np.testing.assert_allclose(ours.joints[order, :, 2], joints[..., 2], atol=0.12)
    misses = np.linalg.norm(ours.joints[order, :, :2] - joints[..., :2], axis=2)[joints[..., 2] > 0.5]
    assert np.median(misses) < 1.5
    assert misses.max() < 8


def test_it_finds_what_ultralytics_finds_at_the_true_times_of_live_frames(model, weights, picture, tmp_path):
    pictures, times = [picture, picture, picture, 0 * picture, picture], [0, 0.04, 0.23, 0.7, 1.31]
    video = write_video(tmp_path / "a.mkv", pictures, times=times, options={"crf": "4", "preset": "ultrafast"})
    shares = []
    sightings = detect_people(video, model, progress=shares.append)
    assert sightings.frame_times == pytest.approx([0, 0.23, 1.31])
    assert (sightings.image_size, sightings.partial, shares[-1]) == ((720, 576), False, 1)
    assert sightings.appearance[0].astype(float).reshape(2, BINS).sum(axis=1) == pytest.approx(1, abs=0.01)
    assert_agrees_with_ultralytics(sightings, weights, picture)


@pytest.mark.gpu
@pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a CUDA device")
def test_a_gpu_agrees_with_ultralytics_on_a_cpu(weights, picture, tmp_path):
    torch.cuda.reset_peak_memory_stats()
    video = write_video(tmp_path / "a.mp4", [picture] * 20, rate=5, options={"crf": "4"})
    sightings = detect_people(video, load_pose_model(weights))
    assert torch.cuda.max_memory_allocated() > 10**7
    assert_agrees_with_ultralytics(sightings, weights, picture)


def test_a_blank_video_is_no_empty_room(model, tmp_path):
    with pytest.raises(BadInputError, match="blank"):
        detect_people(write_video(tmp_path / "a.mp4", [np.zeros((48, 64, 3), np.uint8)] * 3), model)


def test_yolo26_has_its_own_way_to_joints(monkeypatch):
    monkeypatch.setattr(detector, "compile_network", lambda module, _: torch.no_grad()(module.eval()))
    network = tasks.PoseModel("yolo26n-pose.yaml", nc=1, verbose=False).eval()
    frame = np.random.default_rng(0).integers(0, 255, (1, 32, 640, 3), np.uint8)
    ours = PoseModel(network, "untrained").detect(frame, least_score=1e-9)[0].joints * [640, 32, 1]
    with torch.no_grad():
        theirs = network(torch.tensor(frame).permute(0, 3, 1, 2) / 255)[0][0, 5:].T.reshape(-1, 17, 3).numpy()
    assert np.abs(ours[:, None] - theirs).max(axis=(2, 3)).min(axis=1).max() < 0.01
    network.model[-1].kpt_shape = [21, 3]
    with pytest.raises(BadInputError, match="17 joints"):
        PoseModel(network, "hands.pt")


def test_a_checkpoint_runs_no_code(tmp_path):
    class Trap:
        def __reduce__(self):
            return os.mkdir, (str(tmp_path / "ran"),)

    torch.save({"model": Trap()}, tmp_path / "trap.pt", pickle_module=pickle)
    with pytest.raises(BadInputError, match="not an Ultralytics checkpoint"):
        load_pose_model(tmp_path / "trap.pt")
    assert not (tmp_path / "ran").exists()
    with pytest.raises(BadInputError, match="There is no file"):
        load_pose_model(tmp_path / "yolo11n-pose.pt")


def test_colours_are_those_of_the_clothes_and_hidden_legs_have_none():
    joints = np.zeros((1, 17, 3))
    joints[0, [5, 6, 11, 12, 13, 14]] = [[x, y, 0.9] for y in (20, 50, 80) for x in (30, 50)]

    def colours(shirt, trousers, wall):
        picture = np.full((100, 80, 3), wall, np.uint8)
        cv2.rectangle(picture, (28, 18), (52, 51), shirt, -1)
        cv2.rectangle(picture, (28, 52), (52, 82), trousers, -1)
        return colour_histograms(picture, joints).astype(float).reshape(2, BINS)

    green, blue = (40, 140, 90), (40, 70, 160)
    first = colours(green, blue, wall=255)
    np.testing.assert_array_equal(colours(blue, green, wall=0), first[::-1])
    assert np.minimum(*first).sum() < 0.3
    assert np.minimum(first, colours((42, 147, 95), blue, wall=0))[0].sum() > 0.9
    joints[0, [13, 14], 2] = 0.1
    assert colours(green, blue, wall=0).sum(axis=1) == pytest.approx([1, 0], abs=0.01)
