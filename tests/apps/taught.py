"""A track with small models, for tests that need one to exist and not to be good."""

from dataclasses import replace

from ml.segmentation import recipes
from tests.samples import simulated


def shorten_training(monkeypatch):
    for name in ("OFFLINE", "ONLINE"):
        short = replace(getattr(recipes, name), networks=1, units=24, updates=60, batch=8, crop=48)
        monkeypatch.setattr(recipes, name, short)


def add_labelled_case(admin, procedure, folder):
    """The case, and its kinematics file."""
    path, maneuvers = simulated(folder, 1)
    person = admin.create("people/", name="Simulated expert 1")["id"]
    case = admin.create("cases/", procedure=procedure["id"], participants=[person])
    admin.upload(case, path.read_bytes())
    admin.create("timelines/", case=case["id"], track=procedure["tracks"][0]["id"], segments=maneuvers, approved=True)
    return case, path
