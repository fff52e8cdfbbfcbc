"""A case's steadiness and models follow its recordings and its operators."""

from typing import Any

from django.db.models.signals import post_delete
from django.dispatch import receiver

from apps.cases.events import case_changed
from apps.cases.models import Case
from apps.core.files import delete_on_commit
from apps.jobs.models import Job
from apps.recordings.events import signals_resampled
from apps.recordings.models import Recording
from apps.tremor.inputs import case_inputs
from apps.tremor.measuring import request_readings
from apps.tremor.models import CaseFit, Fitted, GroupFit, Resampled


@receiver(signals_resampled)
def keep_signal(recording: Recording, file: str, problem: str, **_: Any) -> None:
    resampled = Resampled.objects.filter(recording=recording).first() or Resampled(recording=recording)
    delete_on_commit(resampled.file)
    resampled.file, resampled.problem = file, problem
    resampled.save()


@receiver(case_changed)
def measure_again(case: Case, bulk: bool, **_: Any) -> None:
    inputs = case_inputs(case)
    case.tremor_fits.exclude(basis=inputs.basis).delete()
    case.tremor_scorings.exclude(second_basis=inputs.basis).delete()
    request_readings(case, inputs, bulk=bulk)


@receiver(post_delete, sender=CaseFit)
@receiver(post_delete, sender=GroupFit)
def leave_no_job(instance: Fitted, **_: Any) -> None:
    Job.objects.filter(subject=instance.pk).delete()
