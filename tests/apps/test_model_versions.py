"""A track's versions: their scores, which of them is active, and their way to another site."""

import io
import json
import pickle
import zipfile

import numpy as np
import pytest
import safetensors.numpy

from apps.analyses.models import ModelVersion
from apps.cases.models import Procedure
from apps.core.files import store
from apps.jobs.models import Job
from ml.kinematics.recognition import Example, save_model, train
from ml.simulation.suturing import MANEUVERS, simulate_trial
from tests.samples import labels_at, simulated

CARD, WEIGHTS = "card.json", "weights.safetensors"


@pytest.fixture
def add_case(procedure, tmp_path, work):
    def add(user, seed, *, labelled=True, who=None, into=procedure, names=str):
        people = [user.create("people/", name=who)["id"]] if who else []
        case = user.create("cases/", procedure=into["id"], title=f"Private title {seed}", participants=people)
        path, maneuvers = simulated(tmp_path, seed)
        maneuvers = [one | {"label": names(one["label"])} for one in maneuvers]
        user.upload(case, path.read_bytes())
        if labelled:
            user.create("timelines/", case=case["id"], track=into["tracks"][0]["id"], segments=maneuvers, approved=True)
        work()
        return case | {"truth": maneuvers}

    return add


@pytest.fixture
def retrain(admin, procedure, work):
    def train_maneuvers():
        admin.create("models/train/", track=procedure["tracks"][0]["id"], minutes=0.04)
        work()
        return admin.list("models/")[0]

    return train_maneuvers


@pytest.fixture(scope="module")
def members(tmp_path_factory):
    """The files of a real model, as `maneuvra train` saves them."""
    folder, trial = tmp_path_factory.mktemp("model"), simulate_trial(0, 0.9)
    save_model(train([Example("Jane Smith.csv", "Dr Jones", trial.motion, trial.maneuvers)], minutes=0.01), folder)
    return {name: (folder / name).read_bytes() for name in (CARD, WEIGHTS)}


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def send(user, procedure, content, **fields):
    fields |= {"track": procedure["tracks"][0]["id"], "file": io.BytesIO(content)}
    return user.post("models/import/", fields, format="multipart")


def timeline(user, case):
    return next(iter(user.list("timelines/", case=case["id"], is_current=True)), None)


def agreement(user, case, names=str):
    times = np.arange(0, case["truth"][-1]["end"], 0.1)
    truth = [one | {"label": names(one["label"])} for one in case["truth"]]
    return np.mean(labels_at(timeline(user, case)["segments"], times) == labels_at(truth, times))


def test_a_worse_version_waits_for_a_person_who_can_switch_and_roll_back(
    admin, trainee, procedure, add_case, retrain, work
):
    taught = {(case := add_case(admin, seed, who=f"Private name {seed}"))["id"]: case for seed in range(3)}
    waiting, approved = (add_case(admin, seed, labelled=False) for seed in (50, 51))
    first = retrain()
    assert (first["is_active"], first["card"]["held_out_by"], first["card"]["performers"]) == (True, "performers", 3)
    assert agreement(admin, waiting) > 0.8
    (shown,) = admin.read(f"models/{first['id']}/report/")["shown"]
    held_out = taught.pop(shown["case"]["id"])
    assert shown["truth"]["start"] == [one["start"] for one in held_out["truth"]]
    assert shown["case"]["accuracy"] == pytest.approx(first["card"]["scores"]["accuracy"])
    seen_by_trainee = trainee.get("models/").content.decode()
    assert not [one for one in ("Private", held_out["id"], *held_out["participants"]) if one in seen_by_trainee]

    # The others' labels are now wrong, so only a model that never saw the held-out case's is sure to score badly.
    names = list(MANEUVERS)
    for case in taught.values():
        wrong = [one | {"label": names[names.index(one["label"]) - 1]} for one in case["truth"]]
        admin.create("timelines/", case=case["id"], track=first["track"], segments=wrong, approved=True)
    vouched = admin.create(f"timelines/{timeline(admin, approved)['id']}/approve/")
    admin.change(f"cases/{approved['id']}/", participants=held_out["participants"])
    second = retrain()
    comparison = admin.read(f"models/{second['id']}/report/")["comparison"]
    assert (second["is_active"], comparison["verdict"], comparison["other"]) == (False, "worse", first["id"])
    assert "clearly worse than version 1" in second["held_back"]
    assert comparison["scores"][0]["own"] < 20
    assert comparison["scores"][0]["other"] == pytest.approx(shown["case"]["accuracy"])
    assert admin.post(f"models/{second['id']}/reanalysis/").status_code == 409

    for version, switch, labeller in (
        (second, "activate", second),
        (first, "activate", first),
        (first, "deactivate", {}),
    ):
        assert admin.create(f"models/{version['id']}/{switch}/")["held_back"] == ""
        assert admin.read(f"models/{version['id']}/reanalysis/")["waiting"] == 1
        work()
        progress = admin.read(f"models/{version['id']}/reanalysis/")
        assert (progress["done"], progress["waiting"], progress["by_people"]) == (bool(labeller), 0, 4)
        assert (timeline(admin, waiting) or {}).get("model_version") == labeller.get("id")
        assert timeline(admin, approved)["id"] == vouched["id"]

    admin.delete(f"cases/{held_out['id']}/")
    assert admin.read(f"models/{first['id']}/report/")["cases"] == []


def test_a_model_follows_its_labels_to_another_site_and_takes_no_names_along(
    admin, faculty, new_user, procedure, add_case, retrain, work
):
    cases = [add_case(admin, seed) for seed in range(3)]
    version = retrain()
    assert (version["card"]["held_out_by"], version["card"]["performers"]) == ("cases", 0)
    labels = procedure["tracks"][0]["labels"]
    labels[1]["absorbs"] = [labels.pop(2)["id"]]  # the throw takes in the pull
    admin.change(f"procedures/{procedure['id']}/", tracks=procedure["tracks"])
    scores = admin.read(f"models/{version['id']}/report/")["scores"]
    assert scores["labels"] == [name for name in MANEUVERS if name != "Pull suture"]
    assert np.sum(scores["confusion"]) == pytest.approx(np.sum(version["card"]["scores"]["confusion"]))

    assert faculty.get(f"models/{version['id']}/export/").status_code == 403
    archive = admin.get(f"models/{version['id']}/export/").getvalue()
    assert not [one for one in ("Private", "Hospital", *(case["id"] for case in cases)) if one.encode() in archive]

    send(admin, procedure, archive)
    work()
    assert admin.read(f"models/{admin.list('models/', is_active=True)[0]['id']}/report/")["cases"] == []  # all learnt

    other = new_user("other", "admin", "Elsewhere")
    there = other.create("procedures/", name="Theirs", tracks=[{"name": "Steps", "labels": [{"name": "suture THROW"}]}])
    waiting = add_case(other, 50, labelled=False, into=there)
    assert 'labels "Knot tying", "Needle pickup", "Needle transfer".' in send(other, there, archive).json()["detail"]
    assert send(new_user("theirs", "faculty", "Elsewhere"), there, archive, add_labels=True).status_code == 400
    send(other, there, archive, add_labels=True)
    work()
    merged = {"Pull suture": "suture THROW", "Suture throw": "suture THROW"}
    assert agreement(other, waiting, lambda name: merged.get(name, name)) > 0.8
    found = [one["label"] for one in timeline(other, waiting)["segments"]]
    assert found.count("suture THROW") <= 4  # three throws, each with its pull

    # One case of their own is too little to take the place of a model of three.
    other.create(f"timelines/{timeline(other, waiting)['id']}/approve/")
    other.create("models/train/", track=there["tracks"][0]["id"], minutes=0.01)
    work()
    assert "fewer cases: 1 against 3" in other.list("models/")[0]["held_back"]
    for seed in (51, 52):
        add_case(other, seed, into=there, names=lambda name: merged.get(name, name))
    send(other, there, archive)
    work()
    report = other.read(f"models/{other.list('models/')[0]['id']}/report/")
    accuracies = [one["case"]["accuracy"] for one in report["shown"]]
    assert [one["rank"] for one in report["shown"]] == ["best", "median", "worst"]
    assert accuracies == sorted(accuracies, reverse=True)
    assert report["comparison"]["scores"][0] == {"name": "Accuracy"} | dict.fromkeys(
        ("own", "other"), pytest.approx(np.mean(accuracies))
    )


class Trap:
    def __init__(self, path):
        self.path = path

    def __reduce__(self):
        return open, (str(self.path), "w")


def test_a_bad_archive_is_refused_with_its_cause_and_leaves_nothing(admin, procedure, members, tmp_path, work):
    card, weights = json.loads(members[CARD]), safetensors.numpy.load(members[WEIGHTS])
    trap = pickle.dumps(Trap(tmp_path / "unpickled"))

    def with_card(**changes):
        return zipped(members | {CARD: json.dumps(card | changes)})

    def with_weights(**changes):
        return zipped(members | {WEIGHTS: safetensors.numpy.save(weights | changes)})

    whole = zipped(members)
    archives = [
        (b"No zip at all", "not a zip"),
        (whole[: len(whole) // 2], "cut off"),
        (whole[:5000] + bytes(100) + whole[5100:], "damaged"),
        (zipped({CARD: members[CARD]}), "has no weights.safetensors"),
        (zipped(members | {"../escaped": "x"}), "leads out"),
        (zipped(members | {f"{tmp_path}/escaped": "x"}), "leads out"),
        (zipped(members | {f"other/{CARD}": "{}"}), "more than one"),
        (zipped(members | {WEIGHTS: bytes(30 * 10**6)}), "times its size"),
        (zipped(members | {CARD: bytes(5 * 10**6)}), "limit of 4 MB"),
        (zipped({CARD: members[CARD], "model.pt": trap}), "pickle"),
        (zipped(members | {WEIGHTS: trap}), "not a safetensors file"),
        (zipped(members | {CARD: "[" * 10**5}), "card.json is damaged"),
        (zipped(members | {"archive.json": '{"format_version": 1, "simulated": true}'}), "simulated cases"),
        (with_card(format_version=2), "has format 2"),
        (with_card(channels=10**9), "no usable network"),
        (with_card(settings=card["settings"] | {"units": 16000}), "does not belong"),
        (with_card(labels=[card["labels"][0]] * 5), "no usable network"),
        (with_card(labels=["a\0b", *card["labels"][1:]]), "not a name"),
        (with_card(recipe="a\0b"), "not a model's card"),
        (with_weights(mean=weights["mean"][1:]), "does not belong"),
        (with_weights(mean=weights["mean"] * np.nan), "not finite"),
    ]
    for archive, cause in archives:
        answer = send(admin, procedure, archive).json()
        work()
        message = answer.get("detail") or Job.objects.get(pk=answer["id"]).error
        assert cause in message
        assert "scratch" not in message
    assert (ModelVersion.objects.count(), list(tmp_path.iterdir()), list(store.walk("datasets"))) == (
        0,
        [],
        [],
    )

    # Unpacked, opened in Notepad and packed again by Finder, it is still good.
    repacked = {f"model/{CARD}": b"\xef\xbb\xbf" + members[CARD], f"model/{WEIGHTS}": members[WEIGHTS]}
    send(admin, procedure, zipped(repacked | {f"__MACOSX/model/._{CARD}": "x"}))
    work()
    (version,) = admin.list("models/", is_active=True)
    assert b"Smith" not in admin.get(f"models/{version['id']}/export/").getvalue()
    send(admin, procedure, whole)
    ModelVersion.objects.all().delete()
    Procedure.objects.all().delete()
    assert list(store.walk("datasets")) == []
