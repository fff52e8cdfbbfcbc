"""Training a track's model from video, and which of its two models labels a case."""

from dataclasses import asdict, replace

import pytest

from apps.analyses.models import HeldOutCase, ModelVersion, Prediction
from apps.cases.models import Procedure
from apps.jobs.models import Job
from apps.video.models import Scan
from maneuvra.installing import install_model
from ml.errors import BadInputError
from ml.phases.footage import Footage
from ml.phases.recognition import PhaseModel, save_model, untrained_model
from ml.simulation.files import write_kinematics
from ml.simulation.rendering import render_video
from ml.simulation.suturing import MANEUVERS, simulate_trial
from tests.samples import straight_line
from tests.videos import drifting, write_video


@pytest.fixture
def install(procedure, tmp_path):
    """Installs a video model that has learnt nothing, and so refuses nothing."""

    def install_untrained(recipe="default", labels=tuple(MANEUVERS), track="Maneuver"):
        model = untrained_model(recipe, list(labels))
        save_model(PhaseModel(replace(model.card, training_cases=["Jane Smith.mp4"])), tmp_path / recipe)
        return install_model(tmp_path / recipe, Procedure.objects.get(pk=procedure["id"]), track)

    return install_untrained


@pytest.fixture(scope="module")
def trials(tmp_path_factory):
    """Each trial's video, kinematics and maneuvers."""
    folder = tmp_path_factory.mktemp("trials")
    made = []
    for seed in range(3):
        trial = simulate_trial(seed, 0.9, throws=1)
        render_video(trial, folder / "video.mp4")
        write_kinematics(trial, folder / "motion.csv")
        contents = ((folder / name).read_bytes() for name in ("video.mp4", "motion.csv"))
        made.append((*contents, [asdict(segment) for segment in trial.maneuvers]))
    return made


def track_of(user, case):
    return user.read(f"cases/{case['id']}/recognition/")["tracks"][0]


def active_jobs():
    return set(Job.objects.active().values_list("kind", "queue"))


def test_a_video_model_runs_on_the_long_queue_and_again_only_when_its_input_changes(
    trainee, faculty, case, install, footage, work
):
    version = install()
    assert track_of(trainee, case)["state"] == "no_video"
    recording = trainee.upload(case, footage, "a.mp4")
    work(queue="cpu")
    assert track_of(trainee, case)["state"] == "waiting"
    work(kind="scan")
    work(queue="cpu")
    assert active_jobs() == {("recognition", "gpu")}
    work()
    assert (track_of(trainee, case)["state"], track_of(trainee, case)["model_version"]) == ("ready", str(version.pk))

    first = Prediction.objects.get().pk
    faculty.change(f"cases/{case['id']}/", participants=[trainee.person, faculty.person])
    work(queue="cpu")
    assert (active_jobs(), Prediction.objects.get().pk, track_of(trainee, case)["state"]) == (set(), first, "ready")

    trainee.change(f"recordings/{recording['id']}/", offset=50)
    work(queue="cpu")
    assert (active_jobs(), trainee.list("timelines/", case=case["id"])) == ({("recognition", "gpu")}, [])
    work()
    newer = install()
    assert active_jobs() == {("recognition", "bulk")}
    work()
    assert track_of(trainee, case)["model_version"] == str(newer.pk)

    trainee.delete(f"recordings/{recording['id']}/")
    work()
    assert (trainee.list("timelines/", case=case["id"]), track_of(trainee, case)["state"]) == ([], "no_video")


def test_a_demo_video_model_does_not_label_a_real_case(trainee, case, install, footage, work):
    install()
    ModelVersion.objects.update(simulated=True)
    trainee.upload(case, footage, "a.mp4")
    work()
    assert "does not label real recordings" in track_of(trainee, case)["message"]
    assert not Prediction.objects.exists()


def test_a_model_of_the_papers_recipe_gets_scans_of_its_own(trainee, case, install, work, tmp_path):
    version = install("paper")
    trainee.upload(case, write_video(tmp_path / "a.mp4", drifting(25)).read_bytes(), "a.mp4")
    work()
    assert [timeline["model_version"] for timeline in trainee.list("timelines/")] == [str(version.pk)]


def test_installing_checks_the_track_and_keeps_no_file_names(trainee, install):
    with pytest.raises(BadInputError, match='There are: "maneuver", "gesture"'):
        install(track="phase")
    with pytest.raises(BadInputError, match='lacks the model\'s labels "Clipping"'):
        install(labels=["knot tying", "Clipping"])
    install()
    (version,) = trainee.list("models/", source="video")
    assert (version["name"], version["card"]["training_cases"]) == ("maneuver video model 1", ["Case 1"])


def test_each_case_gets_the_model_that_knows_most_and_accepts_it(admin, procedure, install, trials, footage, work):
    track = procedure["tracks"][0]["id"]

    def add_case(video=None, kinematics=None, maneuvers=None):
        case = admin.create("cases/", procedure=procedure["id"])
        for content, name in ((video, "a.mp4"), (kinematics, "a.csv")):
            if content:
                admin.upload(case, content, name)
        if maneuvers:
            admin.create("timelines/", case=case["id"], track=track, segments=maneuvers, approved=True)
        work(queue="cpu")
        return case

    def sources():
        work()
        names = {version["id"]: version["source"] for version in admin.list("models/", is_active=True)}
        found = [track_of(admin, case) for case in cases]
        return [names[one["model_version"]] if one["state"] == "ready" else one["state"] for one in found]

    labelled = [add_case(*trial) for trial in trials[:2]]
    video, kinematics, _ = trials[2]
    cases = [add_case(video, kinematics), add_case(video), add_case(None, kinematics), add_case(video, straight_line())]
    cases.append(add_case(footage, kinematics))  # its video is of another scene
    admin.create("models/train/", track=track, minutes=0.04)
    assert sources() == ["kinematics", "no_kinematics", "kinematics", "unsuitable", "kinematics"]
    assert "train a model from video" in track_of(admin, cases[1])["message"]

    install()
    assert sources() == ["kinematics", "video", "kinematics", "video", "kinematics"]

    Scan.objects.filter(recording__case=labelled[0]["id"]).delete()
    Job.objects.filter(case=labelled[0]["id"], kind="scan").update(status="cancelled")
    admin.create("models/train/", track=track, source="video", minutes=0.1)
    work()
    version = admin.list("models/")[0]
    assert version["card"]["training_cases"] == ["Case 1", "Case 2"]
    assert version["card"]["video"]["kinematics"]
    for video_accuracy, first in ((90, "video"), (80, "kinematics")):  # on the case that scored them both
        HeldOutCase.objects.update(accuracy=90)
        HeldOutCase.objects.filter(model_version=version["id"]).update(accuracy=video_accuracy)
        admin.create(f"models/{version['id']}/deactivate/")
        admin.create(f"models/{version['id']}/activate/")
        assert sources() == [first, "video", "kinematics", "video", "kinematics"]


@pytest.mark.parametrize("recipe", ["default", "paper"])
def test_no_model_reads_a_private_range(trainee, faculty, case, install, footage, work, monkeypatch, recipe):
    read = []
    monkeypatch.setattr(
        "apps.analyses.video_recognition.recognize", lambda _, parts, *__, **___: read.append(Footage(parts).time) or []
    )
    track = install(recipe).track_id
    marks = f"recordings/{trainee.upload(case, footage, 'a.mp4')['id']}/marks/"
    work()
    trainee.put(marks, {"marks": [{"start": 1, "end": 2}], "revision": trainee.read(marks)["revision"]})
    work()
    assert [bool(((time >= 1) & (time <= 2)).any()) for time in read] == [True, False]

    labelled = [{"start": 0.5, "end": 3.5, "label": "suture throw"}]
    timeline = faculty.create("timelines/", case=case["id"], track=str(track), segments=labelled, approved=True)
    training = Job.objects.filter(pk=faculty.create("models/train/", track=str(track))["id"])
    training.update(status="running")
    trainee.put(marks, {"marks": [{"start": 1, "end": 3}], "revision": trainee.read(marks)["revision"]})
    assert training.get().status == "queued"
    work(kind="blanking")
    assert [(one["start"], one["end"]) for one in faculty.read(f"timelines/{timeline['id']}/")["segments"]] == [
        (0.5, 3.5)
    ]
