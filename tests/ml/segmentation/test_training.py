"""The trainer, evaluation and model folders, on made-up features that have nothing to do with kinematics."""

import json
import pickle
import subprocess
import sys
import threading
from dataclasses import replace

import numpy as np
import pytest
import safetensors.torch
import torch

from ml.errors import BadInputError
from ml.segmentation import recipes
from ml.segmentation.evaluation import leave_one_performer_out
from ml.segmentation.folders import load_model, save_model
from ml.segmentation.scoring import Comparison, score
from ml.segmentation.segments import Segment
from ml.segmentation.sequences import Features, Labelled
from ml.segmentation.training import Options, fit

OPTIONS = Options(inputs=["made up"])


def make_case(seed, performer="A", labels=("a", "b")):
    """Blocks of ten steps, each lighting one of three channels. The third is "no activity"."""
    random = np.random.default_rng(seed)
    blocks = random.permutation([0, 1, 2] * 4)
    values = np.eye(3)[blocks.repeat(10)] + random.normal(0, 0.2, (120, 3))
    start = np.arange(120.0)
    segments = [Segment(10 * at, 10 * at + 10, labels[lit]) for at, lit in enumerate(blocks) if lit < 2]
    features = Features(start, start + 1, values.astype(np.float32), np.ones(120))
    return Labelled(f"case {seed}", performer, features, segments)


CASES = [make_case(seed, "AB"[seed % 2]) for seed in range(4)]


@pytest.fixture(scope="module", autouse=True)
def small_recipes():
    with pytest.MonkeyPatch.context() as patch:
        small = replace(recipes.OFFLINE, networks=2, units=16, updates=80, batch=8, crop=24, learning_rate=0.02)
        patch.setattr(recipes, "OFFLINE", small)
        patch.setattr(recipes, "PAPER", replace(recipes.PAPER, units=16, updates=60, crop=24))
        yield


@pytest.fixture(scope="module")
def model():
    return fit(CASES, OPTIONS)


@pytest.fixture
def folder(model, tmp_path):
    save_model(model, tmp_path)
    return tmp_path


def on_a_new_case(model):
    case = make_case(99)
    return score([Comparison("new", case.segments, model.segment(case.features), 120)])


def test_it_learns_the_labels_and_no_activity(model):
    scores = on_a_new_case(model)
    assert scores.accuracy > 90
    assert scores.confusion[-1][-1] > 0.8 * 40


def test_the_papers_recipe_learns():
    assert on_a_new_case(fit(CASES, replace(OPTIONS, recipe="paper"))).accuracy > 75


def test_a_seed_gives_the_same_model_on_any_number_of_threads(model):
    threads = torch.get_num_threads()
    other = 1 if threads > 1 else 2
    torch.set_num_threads(other)
    try:
        again = fit(CASES, OPTIONS)
        assert torch.get_num_threads() == other
    finally:
        torch.set_num_threads(threads)
    torch.testing.assert_close(again.state_dict(), model.state_dict(), rtol=0, atol=0)


def test_progress_comes_from_the_calling_thread_and_can_cancel(monkeypatch):
    monkeypatch.setattr(recipes, "OFFLINE", replace(recipes.OFFLINE, updates=10**7))
    before = threading.active_count()

    def cancel(share):
        raise InterruptedError(threading.get_ident())

    with pytest.raises(InterruptedError, match=str(threading.get_ident())):
        fit(CASES, OPTIONS, cancel)
    assert threading.active_count() == before


def test_it_trains_in_a_daemonic_process_as_celery_runs_it():
    code = (
        "import multiprocessing, runpy, sys\n"
        f"here = runpy.run_path({__file__!r})\n"
        "options = here['Options'](['made up'], seconds=0.1)\n"
        "child = multiprocessing.get_context('fork').Process(\n"
        "    target=here['fit'], args=(here['CASES'], options), daemon=True\n"
        ")\n"
        "child.start(); child.join(); sys.exit(child.exitcode)"
    )
    assert subprocess.run([sys.executable, "-c", code], check=False, timeout=120).returncode == 0


def test_a_budget_drops_networks_before_it_drops_updates():
    full = replace(recipes.OFFLINE, networks=4, updates=10 * recipes.UPDATES_PER_SECOND)
    assert recipes.shrink(full, seconds=20, cores=2) == full
    assert recipes.shrink(full, seconds=10, cores=2) == replace(full, networks=2)
    assert recipes.shrink(full, seconds=5, cores=1) == replace(full, networks=1, updates=full.updates // 2)


def test_no_score_comes_from_a_performer_whom_the_model_saw():
    # Each performer has labels of their own, so any right answer would be a leak.
    cases = [make_case(0, "A", ("a", "b")), make_case(1, "B", ("c", "d"))]
    shares = []
    assert leave_one_performer_out(cases, OPTIONS, shares.append).accuracy_by_performer == {"A": 0, "B": 0}
    assert (shares, shares[-1]) == (sorted(shares), 1)


def test_one_performer_cannot_be_evaluated():
    with pytest.raises(BadInputError, match="at least two"):
        leave_one_performer_out(CASES[:1], OPTIONS)


def test_labels_that_miss_the_recording_are_refused():
    with pytest.raises(BadInputError, match="nothing to learn"):
        fit([replace(CASES[0], segments=[Segment(500, 510, "a")])], OPTIONS)


def test_an_unknown_recipe_is_refused():
    with pytest.raises(BadInputError, match="default or paper"):
        fit(CASES, replace(OPTIONS, recipe="best"))


def test_a_saved_model_loads_as_it_was(model, folder):
    loaded = load_model(folder)
    assert loaded.card == model.card
    assert loaded.segment(CASES[0].features) == model.segment(CASES[0].features)
    assert sorted(path.name for path in folder.iterdir()) == ["card.json", "weights.safetensors"]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("card.json", None, "has no card.json"),
        ("weights.safetensors", None, "has no weights.safetensors"),
        ("card.json", b"{", "not a model's card"),
        ("card.json", b"\xff\xfe", "not a model's card"),
        ("card.json", b'{"format_version": 1}', "missing required field"),
        ("card.json", b'{"format_version": 2}', "has format 2"),
        ("weights.safetensors", b"", "not a safetensors file"),
        ("weights.safetensors", pickle.dumps({"weight": [1.0]}), "not a safetensors file"),
        ("weights.safetensors", safetensors.torch.save({"weight": torch.ones(1)}), "does not belong"),
        ("weights.safetensors", safetensors.torch.save({"mean": torch.tensor([np.nan])}), "not finite"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_folder_is_refused_with_its_cause(folder, name, content, message):
    (folder / name).unlink()
    if content is not None:
        (folder / name).write_bytes(content)
    with pytest.raises(BadInputError, match=message):
        load_model(folder)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"labels": ["a"]}, "does not belong"),
        ({"online": True}, "does not belong"),
        ({"channels": 60_000}, "does not belong"),
        ({"channels": -1}, "no usable network"),
    ],
)
def test_a_card_that_does_not_describe_the_weights_is_refused(folder, change, message):
    card = folder / "card.json"
    card.write_text(json.dumps(json.loads(card.read_text()) | change))
    with pytest.raises(BadInputError, match=message):
        load_model(folder)


def test_a_card_can_be_read_without_torch():
    code = "import sys, ml.segmentation.card; sys.exit('torch' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


@pytest.mark.gpu
@pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a CUDA device")
def test_a_model_trained_on_a_gpu_labels_alike_on_a_cpu(folder):
    model = load_model(folder)
    assert model.mean.is_cuda
    assert on_a_new_case(model).accuracy == pytest.approx(on_a_new_case(model.cpu()).accuracy, abs=2)
