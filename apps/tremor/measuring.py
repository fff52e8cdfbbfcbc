"""The job that measures each person's steadiness in a case, and asking for it."""

from itertools import product

import msgspec

from apps.cases.models import Case
from apps.core.fingerprints import fingerprint
from apps.jobs.models import Queue, Status
from apps.jobs.queueing import queue_job
from apps.jobs.running import Run, Save
from apps.tremor.inputs import Inputs, case_inputs
from apps.tremor.models import Exercise, Reading
from ml.errors import UnsuitableRecordingError
from ml.tremor.steadiness import measure_steadiness

JOB = "steadiness"
MOVING: dict[str | None, bool] = {"holding": False, "moving": True}


def exercise_of(case: Case) -> Exercise:
    return Exercise.objects.filter(case=case).first() or Exercise(case=case)


def request_readings(case: Case, inputs: Inputs, *, bulk: bool = False) -> None:
    """Drops readings that are out of date, and supersedes a run that would make such. The case must be locked."""
    jobs = case.jobs.filter(kind=JOB)
    if not inputs.streams:
        case.tremor_readings.all().delete()
        jobs.delete()
        return
    basis = fingerprint(inputs.basis, sorted(exercise_of(case).tasks.items()))
    case.tremor_readings.exclude(basis=basis).delete()
    is_asked = jobs.filter(options__basis=basis).exclude(status=Status.SUCCEEDED).exists()
    if not is_asked and not case.tremor_readings.exists():
        queue = Queue.BULK if bulk else Queue.SHORT
        queue_job(JOB, case.pk, owner=case, title="Measure the steadiness", queue=queue, basis=basis)


def measure_case(run: Run) -> Save:
    case = Case.objects.get(pk=run.job.subject)
    inputs, tasks = case_inputs(case), exercise_of(case).tasks
    sources = list(product(inputs.instruments, inputs.times))
    readings: list[Reading] = []
    for instrument, person in sources:
        run.progress(len(readings) / len(sources))
        reading = Reading(case=case, person_id=person, stream=instrument.stream, side=instrument.side)
        reading.basis = run.job.options["basis"]
        readings.append(reading)
        try:
            found = measure_steadiness(inputs.prepare(person, instrument), moving=MOVING.get(tasks.get(instrument.key)))
        except UnsuitableRecordingError as refusal:
            reading.problem = str(refusal)
        else:
            reading.moving, reading.rms, reading.band_rms = found.moving, found.rms, found.band_rms
            reading.steadiness = msgspec.json.encode(found)

    def save() -> None:
        case.tremor_readings.all().delete()
        Reading.objects.bulk_create(readings)

    return save
