"""`maneuvra import jigsaws`. An import does its own jobs, so it needs no server; running workers share them."""

import threading
import time
from collections.abc import Sequence
from itertools import groupby

from django.db import connection

from apps.accounts.members import organization_named
from apps.accounts.models import Organization
from apps.analyses.queueing import request_training, training_timelines
from apps.cases.models import Procedure, Track
from apps.jobs.models import Job, JobQuerySet, Status
from apps.jobs.queueing import sweep
from apps.jobs.running import run_job
from apps.recordings.models import Kind
from apps.video.queueing import VIDEO_JOBS
from maneuvra.jigsaws_cases import best_rated_quarter, import_trial, task_procedure
from maneuvra.terminal import show_progress, wait_for
from ml.errors import BadInputError
from ml.kinematics.jigsaws import Release, Skipped, Trial


def run_jigsaws_import(release: Release, org: str, skip: Sequence[str], *, train: bool, minutes: float | None) -> None:
    trials = _without(release.trials, skip)
    organization = organization_named(org)
    check_not_simulated(organization)
    skipped = list(release.skipped)
    cases_before = organization.cases.count()
    procedures = []
    for task, of_task in groupby(sorted(trials, key=lambda trial: trial.name), key=lambda trial: trial.task):
        procedures.append(task_procedure(organization, task))
        skipped += _import_task(procedures[-1], list(of_task))
    tracks = list(Track.objects.filter(procedure__in=procedures))
    # The videos are left to a server's workers, since nothing here waits for their scans.
    of_cases = Job.objects.filter(case__procedure__in=procedures).exclude(kind__in=VIDEO_JOBS)
    jobs = of_cases | Job.objects.filter(subject__in=[track.pk for track in tracks])
    work_off(of_cases, "Reading and measuring the recordings")
    for track in tracks if train else []:
        if _has_new_cases(track):
            work_off(jobs, request_training(track, source=Kind.KINEMATICS, minutes=minutes).title)

    skipped += [
        Skipped(job.case.title if job.case else job.title, job.error) for job in jobs.filter(status=Status.FAILED)
    ]
    new = organization.cases.count() - cases_before
    print(f"{organization.name}: {new} cases added, {len(trials) - new} already there.")
    if len(trials) < len(release.trials):
        print(f"Left out, as asked: {len(release.trials) - len(trials)} trials by {', '.join(skip).upper()}.")
    for one in skipped:
        print(f"Skipped in {one.name}: {one.reason}")
    for track in tracks if train else []:
        print(_describe_model(track))


def check_not_simulated(organization: Organization) -> None:
    if organization.simulated:
        raise BadInputError(f'"{organization.name}" holds simulated cases. Name another organization with --org.')


def _without(trials: list[Trial], skip: Sequence[str]) -> list[Trial]:
    letters = {letter.strip().upper() for given in skip for letter in given.split(",")}
    performers = {trial.performer for trial in trials}
    if unknown := sorted(letters - performers):
        raise BadInputError(
            f'There is no performer "{unknown[0]}". These trials are by {", ".join(sorted(performers))}.'
        )
    return [trial for trial in trials if trial.performer not in letters]


def _import_task(procedure: Procedure, trials: list[Trial]) -> list[Skipped]:
    references = best_rated_quarter(trials)
    skipped = []
    with show_progress(f"Importing {procedure.name}") as progress:
        for done, trial in enumerate(trials, 1):
            try:
                import_trial(procedure, trial, is_reference=trial.name in references)
            except (BadInputError, OSError) as error:
                skipped.append(Skipped(trial.name, str(error)))
            progress(done / len(trials))
    return skipped


def _has_new_cases(track: Track) -> bool:
    labelled = set(training_timelines(track).values_list("case", flat=True))
    active = track.model_versions.filter(is_active=True, is_online=False, source=Kind.KINEMATICS).first()
    return bool(labelled - set(active.cases.values_list("pk", flat=True) if active else []))


def work_off(jobs: JobQuerySet, title: str) -> None:
    def work() -> None:
        while jobs.active().exists():
            if job := jobs.filter(status=Status.QUEUED).order_by("queued_at").first():
                run_job(job.pk)
            else:
                time.sleep(0.1)
        connection.close()

    worker = threading.Thread(target=work, daemon=True)  # so that this thread is free to show the progress
    worker.start()
    wait_for(jobs, title, sweep)
    worker.join()


def _describe_model(track: Track) -> str:
    subject = f"{track.procedure.name}, {track.name} model"
    version = track.model_versions.filter(is_active=True, source=Kind.KINEMATICS).first()
    if version is None:
        return f"{subject}: not trained."
    scores = version.card["scores"]
    held_out = f"; {scores['accuracy']:.1f}% accurate on {scores['performers']} held-out surgeons" if scores else ""
    return f"{subject}: trained on {len(version.card['training_cases'])} cases{held_out}."
