import csv
import json
from dataclasses import replace

import numpy as np
import pytest
import torch

from ml.errors import BadInputError, UnsuitableRecordingError
from ml.kinematics import recognition as kinematics
from ml.kinematics.motion import Hand, Motion
from ml.phases import paper, recipes
from ml.phases.paper import MODE_SECONDS, mode_filter
from ml.phases.recognition import evaluate, load_model, recognize, save_model, train
from ml.phases.training import Options, new_model
from ml.segmentation.scoring import Comparison, score
from ml.segmentation.segments import Segment
from ml.video import sampling
from ml.video.scans import Part


@pytest.fixture(scope="module")
def model(examples):
    return train(examples)


@pytest.fixture(scope="module")
def unseen(film):
    return film(11, "C")


def accuracy(example, segments):
    return score([Comparison("new", example.segments, segments)]).accuracy


def test_it_labels_a_new_case(model, unseen):
    assert accuracy(unseen, recognize(model, unseen.parts)) > 85
    assert model.card.inputs == ["video"]


def test_a_saved_model_gives_the_same_timeline(model, unseen, tmp_path):
    save_model(model, tmp_path)
    loaded = load_model(tmp_path)
    assert loaded.card == model.card
    assert recognize(loaded, unseen.parts) == recognize(model, unseen.parts)
    with pytest.raises(BadInputError, match="a model of video"):
        kinematics.load_model(tmp_path)


@pytest.mark.parametrize(("key", "value"), [("depth_factor", 1e6), ("height", 0), ("width_factor", 2), ("clip", -1)])
def test_a_card_that_does_not_fit_is_refused(model, tmp_path, key, value):
    save_model(model, tmp_path)
    card = json.loads((tmp_path / "card.json").read_text())
    card["video"]["streams"][key] = value
    (tmp_path / "card.json").write_text(json.dumps(card))
    with pytest.raises(BadInputError, match=r"card\.json"):
        load_model(tmp_path)


def test_parts_are_labelled_on_the_case_clock_and_not_between(model, unseen):
    scan = unseen.parts[0].scan
    segments = recognize(model, [Part(scan, 100.0), Part(scan, 0.0)])
    assert not any(segment.start < 100 and segment.end > scan.duration for segment in segments)
    later = [replace(one, start=one.start - 100, end=one.end - 100) for one in segments if one.start >= 100]
    assert accuracy(unseen, later) > 80


def test_signal_loss_gets_no_label(model, film):
    example = film(12, paint=lambda picture, seconds: picture * (not 5 <= seconds < 9))
    segments = recognize(model, example.parts)
    assert segments
    assert not any(segment.start < 8.5 and segment.end > 5.5 for segment in segments)
    with pytest.raises(UnsuitableRecordingError, match="signal loss"):
        recognize(model, film(12, blocks=1, paint=lambda picture, seconds: picture * 0).parts)


def test_another_scene_is_refused_and_a_dimmer_lamp_is_not(model, film):
    with pytest.raises(UnsuitableRecordingError, match="far from the model's training data"):
        recognize(model, film(13, paint=lambda picture, seconds: picture[..., ::-1].copy()).parts)
    dim = film(13, paint=lambda picture, seconds: (picture * 0.6).astype(np.uint8))
    assert accuracy(dim, recognize(model, dim.parts)) > 80


def with_hidden_labels(example, seed):
    """Labels that only the kinematics show: a hand moves along x or along y."""
    time = np.arange(0, example.parts[0].scan.duration, 1 / 30)
    edges = np.arange(0, time[-1], 2.0)
    axes = np.random.default_rng(seed).integers(2, size=len(edges))
    position = np.cumsum(np.eye(3)[axes[(time // 2).astype(int)]], axis=0) * 0.01 / 30
    segments = [Segment(start, min(start + 2, time[-1]), "xy"[axis]) for start, axis in zip(edges, axes, strict=True)]
    return replace(example, segments=segments, motion=Motion({"single": Hand(time, position)}, time[-1]))


def test_kinematics_join_where_a_case_has_suitable_ones(examples, unseen, tmp_path):
    cases = [with_hidden_labels(example, seed) for seed, example in enumerate(examples * 2)]
    save_model(train([*cases, replace(cases[0], motion=None)]), tmp_path)
    model = load_model(tmp_path)
    new = with_hidden_labels(unseen, 99)
    assert model.video.kinematics == ["single position"]
    from_video = recognize(model, new.parts)
    assert accuracy(new, recognize(model, new.parts, new.motion)) > max(75, accuracy(new, from_video) + 10)
    hand = new.motion.hands["single"]
    in_millimetres = replace(new.motion, hands={"single": replace(hand, position=1000 * hand.position)})
    assert recognize(model, new.parts, in_millimetres) == from_video


def test_kinematics_that_miss_the_labelled_time_are_left_out(examples):
    cases = [replace(with_hidden_labels(example, 0), segments=example.segments[1:]) for example in examples[:2]]
    hand = cases[0].motion.hands["single"]
    early = Motion({"single": Hand(hand.time[:60], hand.position[:60])}, 2.0)
    assert train([replace(case, motion=early) for case in cases]).video.kinematics == []


@pytest.mark.parametrize(("seconds", "samples"), [(4, 1), (50, 10), (1200, 25)])
def test_long_phases_are_read_in_longer_steps(examples, seconds, samples):
    example = replace(examples[0], segments=[Segment(0, seconds, "a")])
    assert new_model([example], Options()).video.samples_per_step == samples


def test_the_papers_recipe_trains_and_labels_by_the_second(film, monkeypatch, tmp_path):
    small = replace(sampling.PAPER, width=64, height=64, flow_width=64, flow_height=64)
    monkeypatch.setattr(sampling, "PAPER", small)
    tiny = replace(recipes.PAPER, width_factor=2, depth_factor=0.2, height=32, width=32, clip=4, batch=4, epochs=15)
    monkeypatch.setattr(recipes, "PAPER", tiny)
    monkeypatch.setattr(paper, "MODE_SECONDS", 3)
    phases = [Segment(0, 8, "dim"), Segment(8, 30, "bright")]
    cases = [film(seed, sampling=small, paint=lambda picture, at: picture // (1 + 2 * (at < 8))) for seed in range(3)]
    cases = [replace(case, segments=phases) for case in cases]
    save_model(train(cases[:2], recipe="paper"), tmp_path)
    model = load_model(tmp_path)
    first, second = recognize(model, cases[2].parts)
    assert (first.label, second.label) == ("dim", "bright")
    assert first.end == second.start == pytest.approx(8, abs=1.1)
    with pytest.raises(BadInputError, match="another recipe"):
        recognize(model, film(0, blocks=1).parts)


def test_the_mode_filter_gives_the_papers_published_accuracy(datasets):
    with (datasets / "phases/gj_test_predictions.csv").open() as file:
        rows = list(csv.DictReader(file))
    right = []
    for video in dict.fromkeys(row["case"] for row in rows):
        truth, predicted = np.array(
            [(row["label"], row["ensemble_4tool_10"]) for row in rows if row["case"] == video], int
        ).T
        right += (mode_filter(predicted, MODE_SECONDS) == truth).tolist()
    assert np.mean(right) == pytest.approx(0.7814, abs=0.002)


def test_there_must_be_something_to_learn_and_somebody_to_hold_out(examples):
    with pytest.raises(BadInputError, match="nothing to learn"):
        train([replace(examples[0], segments=[Segment(500, 600, "late")])])
    with pytest.raises(BadInputError, match="at least two"):
        evaluate(examples[:2])
    with pytest.raises(BadInputError, match="performers: A, B"):
        evaluate(examples, left_out=["Z"])


def test_training_stops_when_it_is_cancelled(examples):
    def cancel(share):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        train(examples, progress=cancel)


@pytest.mark.gpu
@pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a CUDA device")
def test_a_gpu_and_a_cpu_agree(model, unseen, tmp_path):
    save_model(model, tmp_path)
    on_gpu = recognize(load_model(tmp_path), unseen.parts)
    assert accuracy(replace(unseen, segments=on_gpu), recognize(load_model(tmp_path).cpu(), unseen.parts)) > 95
