"""Progress, the cohort and the report, through the API and the real jobs."""

import csv
import io
from dataclasses import asdict
from datetime import timedelta
from itertools import accumulate

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from apps.accounts.models import Person
from apps.cases.models import Case
from apps.reviews.ratings import import_rating
from apps.reviews.rubrics import standard_version
from ml.simulation.files import write_kinematics
from ml.simulation.steadiness import write_hold
from ml.simulation.suturing import simulate_trial
from tests.samples import straight_line


@pytest.fixture
def steps(admin):
    track = {"name": "Steps", "kind": "phase", "labels": [{"name": name} for name in ("Access", "Closure")]}
    return admin.create("procedures/", name="Bypass", involves_patient=False, tracks=[track])


@pytest.fixture
def add(admin, steps, work):
    """A case in which "Access" takes that long, in two stretches around 4 s of "Closure"."""

    def add_case(person, seconds, days_ago=0, **fields):
        date = timezone.localdate() - timedelta(days=days_ago)
        people = person if isinstance(person, list) else [person]
        case = admin.create("cases/", procedure=steps["id"], participants=people, date=date, **fields)
        Case.objects.filter(pk=case["id"]).update(duration=30)
        edges = [0, *accumulate([1, 4, seconds - 1])]
        labels = ["Access", "Closure", "Access"]
        segments = [{"label": label, "start": edges[at], "end": edges[at + 1]} for at, label in enumerate(labels)]
        admin.create("timelines/", case=case["id"], track=steps["tracks"][0]["id"], segments=segments)
        work()
        return case["id"]

    return add_case


@pytest.fixture
def someone(admin):
    return lambda name="Someone": admin.create("people/", name=name)["id"]


@pytest.fixture
def references(add, someone, faculty):
    return [
        add(person, time, is_reference=True)
        for person, time in ((faculty.person, 3), (faculty.person, 4), (someone(), 5))
    ]


def series(user, person, step="Access", **query):
    found = user.read(f"people/{person}/progress/", **query)["series"]
    return next((one for one in found if one["step"]["name"] == step and one["metric"] == "duration_s"), None)


def test_progress_follows_its_cases_as_they_change(admin, trainee, faculty, add, references, steps, work):
    assert "Add one" in trainee.read(f"people/{trainee.person}/progress/")["notice"]
    cases = [add(trainee.person, time, days_ago) for time, days_ago in ((5, 0), (9.1, 30), (8, 20), (7, 10))]
    progress = trainee.read(f"people/{trainee.person}/progress/")
    assert [one["id"] for one in progress["cases"]] == [*cases[1:], cases[0]]
    told = "In “Access”, your time went from 9.1 s to 5.0 s in 4 cases; the reference takes 3.0 to 5.0 s."
    assert progress["highlights"] == [told]
    assert series(faculty, trainee.person)["text"] == told.replace("your", "their")

    faculty.change(f"cases/{cases[1]}/", is_reference=True)  # their own never counts
    band = series(trainee, trainee.person)["band"]
    assert band == {"low": 3, "typical": 4, "high": 5, "margin": 1, "cases": 3, "people": 2}
    shown = trainee.read(f"cases/{cases[0]}/feedback/")["people"][0]["phases"]["phases"][0]["reference"]
    assert (shown["low"], shown["high"], shown["cases"]) == (3, 5, 3)

    admin.delete(f"cases/{cases[2]}/")
    left = series(trainee, trainee.person)
    assert (left["values"], left["trend"]) == (pytest.approx([9.1, 7, 5]), "too few")
    assert "went from" not in left["text"]

    access, closure = steps["tracks"][0]["labels"]
    access["name"] = "Entry"
    admin.change(f"procedures/{steps['id']}/", tracks=steps["tracks"])
    assert series(trainee, trainee.person, "Entry")["values"] == left["values"]
    track = steps["tracks"][0] | {"labels": [access | {"absorbs": [closure["id"]]}]}
    admin.change(f"procedures/{steps['id']}/", tracks=[track])
    merged = series(trainee, trainee.person, "Entry")
    assert (merged["values"], merged["band"]["high"]) == (pytest.approx([13.1, 11, 9]), 9)
    assert series(trainee, trainee.person, "Closure") is None

    Case.objects.filter(pk=cases[0]).update(simulated=True)
    assert series(trainee, trainee.person, "Entry", simulated="true")["band"] is None
    assert len(series(trainee, trainee.person, "Entry", simulated="false")["values"]) == 2
    assert trainee.get(f"people/{faculty.person}/progress/").status_code == 404
    assert trainee.get(f"people/{trainee.person}/progress/?procedure=x").status_code == 400


def test_every_band_is_the_one_in_the_advice(admin, trainee, someone, procedure, work, tmp_path):
    experts = [someone(), someone()]
    for seed, person in enumerate([*experts, experts[0], trainee.person]):
        is_expert, is_left = person in experts, person == experts[1]
        trial = simulate_trial(seed, 0.95 if is_expert else 0.2, throws=2, left_handed=is_left)
        write_kinematics(trial, tmp_path / "trial.csv")
        case = admin.create("cases/", procedure=procedure["id"], participants=[person], is_reference=is_expert)
        admin.upload(case, (tmp_path / "trial.csv").read_bytes())
        segments = [asdict(segment) for segment in trial.maneuvers]
        admin.create("timelines/", case=case["id"], track=procedure["tracks"][0]["id"], segments=segments)
    work()
    for hands, sides in (({}, {"left right"}), ({"dominant_hand": "right"}, {"left", "right"})):
        Person.objects.update(**hands)
        if hands:
            Person.objects.filter(pk=experts[1]).update(dominant_hand="left")
        found = trainee.read(f"people/{trainee.person}/progress/")["series"]
        assert {" ".join(one["sides"]) for one in found if one["metric"] == "path_length_m"} == sides
        ours = [
            (one["step"]["name"], one["metric"], pytest.approx((*one["values"], band["low"], band["high"])))
            for one in found
            if (band := one["band"])
        ]
        report = trainee.read(f"cases/{case['id']}/report/")
        assert len(report["advice"]["work_on"]) == 3
        for one in report["advice"]["work_on"]:
            if one["unit"] != "times":  # which advice adds up over the case
                assert (
                    one["label"],
                    one["metric"],
                    (one["value"], one["reference_low"], one["reference_high"]),
                ) in ours


def test_peers_are_five_other_people_who_each_have_the_figure(admin, trainee, faculty, add, someone, work):
    add(trainee.person, 20)
    peers = [someone() for _ in range(5)]
    for person, seconds in zip(peers, (6.1, 7.3, 8.2, 9.4), strict=False):
        add(person, seconds)
    add(peers[0], 6.1)  # cases are not people
    add(faculty.person, 7)
    add(peers[4], 7, is_reference=True)  # which the trainee can read
    shared = add([peers[4], trainee.person], 7)  # which they can change
    admin.put(f"cases/{shared}/operators/", {"ranges": [{"person": peers[4], "start": 0, "end": 30}]})
    unlabelled = admin.create("cases/", procedure=Case.objects.first().procedure_id, participants=[peers[4]])
    admin.upload(unlabelled, straight_line())
    work()
    assert series(trainee, trainee.person)["peers"] is None
    assert series(trainee, trainee.person, "Whole case")["peers"] == {"about": 30, "at_least": 5}

    add(peers[4], 17.7)
    assert series(trainee, trainee.person)["peers"] == {"about": 8, "at_least": 5}
    body = trainee.get(f"people/{trainee.person}/progress/").content.decode()
    assert not [person for person in peers if person in body]


def test_the_cohort_names_who_is_stuck_and_who_is_away(trainee, faculty, add, references, someone):
    def read():
        with CaptureQueriesContext(connection) as queries:
            return {row["name"]: row for row in faculty.read("cohort/")["people"]}, len(queries)

    learner, stuck = someone("Learner"), someone("=Stuck")
    for days_ago, seconds in ((60, 14), (50, 12), (40, 10), (31, 9)):
        add(learner, seconds, days_ago)
    _, few = read()
    latest = [add(stuck, seconds) for seconds in (9, 9.2, 8.9, 9.1)][-1]
    rows, many = read()
    assert few == many
    assert {name: (row["cases"], row["is_idle"]) for name, row in rows.items()} == {
        "trainee": (0, True),
        "Learner": (4, True),
        "=Stuck": (4, False),
    }
    assert [cell["standing"] for cell in rows["Learner"]["cells"]] == ["improving", "meets"]
    assert rows["Learner"]["stuck"] == []
    [cell] = rows["=Stuck"]["stuck"]
    assert (cell["text"], cell["reference_text"], cell["case"]) == ("9.1 s", "3.0 to 5.0 s", latest)

    table = list(csv.DictReader(io.StringIO(faculty.get("cohort/export/").content.decode("utf-8-sig"))))
    assert [(row["person"], row["step"], row["latest"], row["standing"]) for row in table] == [
        ("'=Stuck", "Access", "9.1", "stuck"),
        ("'=Stuck", "Closure", "4.0", "meets"),
        ("Learner", "Access", "9.0", "improving"),
        ("Learner", "Closure", "4.0", "meets"),
        ("trainee", "", "", ""),
    ]
    assert [trainee.get(path).status_code for path in ("cohort/", "cohort/export/")] == [403, 403]
    assert faculty.get("cohort/?metric=luck").status_code == 400


def test_ratings_stay_blind_and_a_colleagues_report_has_no_verdict(admin, trainee, faculty, new_user, add, references):
    case = add(trainee.person, 9)
    version = standard_version(trainee.member.organization, "osats")
    names = [item["name"] for item in version.items]
    for source, score in (("First", 2), ("Second", 4)):
        rated = Case.objects.get(pk=case), trainee.member.person, version
        rating = import_rating(*rated, dict.fromkeys(names, score), source_name=source)
    rating.rater = admin.member
    rating.save()

    def seen(user):
        progress, report = user.read(f"people/{trainee.person}/progress/"), user.read(f"cases/{case}/report/")
        raters = [one["rater"] for one in report["ratings"]]
        return progress["ratings"][0]["values"], raters, progress["hidden_ratings"], report["hidden_ratings"]

    assert seen(trainee) == ([50], ["First", "Second"], 0, 0)  # 2 and 4 on scales from 1 to 5
    assert seen(faculty) == ([25], ["First"], 1, 1)
    assert faculty.read("cohort/")["people"][0]["rating"]["percent"] == 25

    figure = trainee.read(f"cases/{case}/report/")["steps"][0]["figures"][0]
    assert (figure["text"], figure["reference_text"], figure["standing"]) == ("9.0 s", "3.0 to 5.0 s", "outside")
    faculty.change(f"cases/{case}/", is_reference=True)
    report = new_user("peer", "trainee").read(f"cases/{case}/report/")
    assert (report["ratings"], report["advice"]["work_on"], report["steps"][0]["figures"][0]["band"]) == ([], [], None)
    assert faculty.get(f"cases/{case}/report/?person={faculty.person}").status_code == 404


def test_steadiness_is_followed_over_time(admin, trainee, work, tmp_path):
    exercise = admin.create("procedures/", name="Holding still", involves_patient=False, tracks=[])
    for seed, micrometres in enumerate((80, 60, 40, 20)):
        write_hold(tmp_path / "hold.csv", seed=seed, amplitude=micrometres / 1e6)
        trainee.upload(trainee.create("cases/", procedure=exercise["id"]), (tmp_path / "hold.csv").read_bytes())
    work()
    progress = trainee.read(f"people/{trainee.person}/progress/")
    [tremor] = progress["steadiness"]
    assert tremor["values"] == pytest.approx([80, 60, 40, 20], rel=0.25)
    assert (tremor["name"], tremor["trend"]) == ("Instrument, held still", "better")
    assert (progress["series"], progress["highlights"], progress["notice"]) == ([], [], None)
