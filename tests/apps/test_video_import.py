"""`maneuvra import videos` in this process, seen through the API."""

import json
import os
import shutil
from pathlib import Path

import pytest

from apps.jobs.models import Job
from maneuvra.archive import estimating, running
from maneuvra.archive.finding import find_videos
from maneuvra.archive.journal import Journal
from ml.errors import BadInputError
from tests.samples import video

CHOLEC80 = "Frame\tPhase\n0\tPreparation\n25\tClippingCutting\n50\tClippingCutting\n75\tClippingCutting\n"


@pytest.fixture
def put(tmp_path):
    def put_file(name, content):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        os.utime(path, (1_600_000_000, 1_600_000_000))
        return path

    return put_file


@pytest.fixture
def run(tmp_path, put, settings, capsys):
    def run_import(table=None, **options):
        archive = find_videos(tmp_path, data=settings.DATA_FOLDER)
        running.run_video_import(archive, "hospital", put("cases.csv", table) if table else None, **options)
        return capsys.readouterr().out

    return run_import


def contents(admin):
    return sorted(
        [one["filename"] for one in admin.list("recordings/", case=case["id"])] for case in admin.list("cases/")
    )


def test_a_folder_becomes_cases_that_keep_its_names_and_footage_from_others(put, run, admin, faculty):
    put("Roe/op_part1.mp4", video(1))
    put("Roe/op_part2.mp4", video(2))
    put("Roe01.mp4", video(3))
    put("Roe02.avi", video(1, codec="mpeg4", container="avi"))
    put("copies/best of Roe.mp4", video(2))
    put("broken.mp4", video(4)[:300])
    said = run()
    assert "Joined as one case: Roe/op_part1.mp4 + Roe/op_part2.mp4" in said
    assert "4 new, 1 already there or copies, 1 unreadable" in said
    assert "Skipped broken.mp4: The video is damaged" in said
    assert contents(admin) == [["Roe/op_part1.mp4", "Roe/op_part2.mp4"], ["Roe01.mp4"], ["Roe02.avi"]]
    cases = faculty.list("cases/", unassigned=True)
    assert sorted(case["duration"] for case in cases) == pytest.approx([1, 3, 3])
    assert {(case["status"], case["date"]) for case in cases} == {("ready", "2020-09-13")}
    assert "Roe" not in json.dumps([cases, faculty.list("recordings/"), faculty.list("jobs/")])
    playback = f"recordings/{faculty.list('recordings/')[0]['id']}/playback/"
    assert (admin.get(playback).status_code, faculty.get(playback).status_code) == (200, 404)
    assert {job.queue for job in Job.objects.filter(kind__in=["playback", "scan"])} == {"bulk"}


def test_a_repeat_reads_no_file_again_and_a_late_part_joins_its_case(put, run, admin, monkeypatch):
    put("op_part2.mp4", video(2))
    run()
    monkeypatch.setattr(estimating, "_hash", None)
    put("op_part1.mp4", video(1))
    assert "0 cases added, with 1 videos" in run()
    assert [(one["part"], one["offset"]) for one in admin.list("recordings/")] == [(1, 0), (2, 1)]
    assert "0 cases added, with 0 videos" in run()


def test_cases_that_share_only_a_test_picture_stay_apart(put, run, admin):
    for name, seconds in {"a/op_part1": 1, "a/op_part2": 2, "b/op_part1": 1, "b/op_part3": 3}.items():
        put(f"{name}.mp4", video(seconds))
    for _ in range(2):
        assert "Skipped b/op_part1.mp4: It is already in another case" in run()
        assert contents(admin) == [["a/op_part1.mp4", "a/op_part2.mp4"], ["b/op_part3.mp4"]]


def test_a_table_fills_in_what_nobody_has_set_and_brings_labels(put, run, admin, trainee):
    put("one.mp4", video(4))
    put("two.mp4", video(1))
    put("one.txt", CHOLEC80)
    run()
    admin.change(f"cases/{admin.list('cases/', search='one.mp4')[0]['id']}/", title="Mine")
    table = (
        "file,title,date,external id,procedure,participants,tags,labels,ward\n"
        "one.mp4,Theirs,13/02/2024,A-1,Chole,TRAINEE; Simulated mentor,old,one.txt,5\n"
        "two.mp4,Second,01/03/2024,A-2,chole,,,one.txt,5\n"
        "three.mp4,,,,,,,,5\n"
    )
    said = run(table)
    for line in ("New procedures: Chole\n", "New people: Simulated mentor\n", "not read: ward", "Row 4 is not used"):
        assert line in said
    assert "Skipped one.txt: The labels run from 0.0 to 4.0 s, but the recording lasts 1.0 s" in said
    (case,) = trainee.list("cases/")
    assert (case["title"], case["date"], case["external_id"], case["tags"]) == ("Mine", "2024-02-13", "A-1", ["old"])
    assert admin.list("cases/", external_id="A-2")[0]["title"] == "Second"
    assert [procedure["involves_patient"] for procedure in admin.list("procedures/")] == [True]
    run(table)
    (timeline,) = admin.list("timelines/")
    assert (timeline["track_name"], timeline["approved"]) == ("phase", True)
    assert [(one["end"], one["label"]) for one in timeline["segments"]] == [(1, "Preparation"), (4, "ClippingCutting")]


def test_a_track_with_labels_gets_more_only_when_asked(put, run, admin):
    admin.create("procedures/", name="Bypass", tracks=[{"name": "Phases", "labels": [{"name": "Preparation"}]}])
    put("one.mp4", video(1))
    lists = {"phases": "omentum_division", "steps": "s2_trocar_placement"}
    put("one.json", json.dumps({name: [{"start": 0, "end": 900, "label_name": one}] for name, one in lists.items()}))
    table = "file,procedure,labels\none.mp4,Bypass,one.json\n"
    assert "--add-labels" in run(table)
    assert [one["track_name"] for one in admin.list("timelines/")] == ["step"]
    run(table, add_labels=True)
    assert [one["segments"][0]["label"] for one in admin.list("timelines/")] == list(lists.values())


def test_an_external_id_finds_a_waiting_case_but_never_one_with_other_footage(put, run, admin):
    admin.create("cases/", external_id="A-1")
    admin.upload(admin.create("cases/", external_id="A-2"), video(3), "other.mp4")
    put("one.mp4", video(1))
    put("two.mp4", video(2))
    assert "Skipped two.mp4: Another case" in run("file,external id\none.mp4,A-1\ntwo.mp4,A-2\n")
    assert contents(admin) == [["one.mp4"], ["other.mp4"]]


def test_an_estimate_or_a_small_disk_imports_nothing(put, run, admin, monkeypatch):
    put("one.mp4", video(60))
    assert "analyse 60 s of video" in run("file,procedure\none.mp4,Chole\n", only_estimate=True)
    usage = shutil.disk_usage(".")._replace(free=estimating.SPARE_BYTES + 2_000_000)  # a minute's scan has 2.5 MB
    monkeypatch.setattr(shutil, "disk_usage", lambda path: usage)
    monkeypatch.setattr(estimating, "_is_bucket", lambda: False)  # which has no such limit
    with pytest.raises(BadInputError, match="disk is too small"):
        run()
    assert admin.list("cases/") == admin.list("procedures/") == []


def test_a_second_import_waits_its_turn(put, run, settings):
    put("one.mp4", video(1))
    with Journal(Path(settings.DATA_FOLDER, "imports")).alone(), pytest.raises(BadInputError, match="Another import"):
        run()
