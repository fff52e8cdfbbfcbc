"""The means change with their measurements, in the same transaction."""

from collections.abc import Sequence
from typing import Any

import msgspec
from django.dispatch import receiver

from apps.cases.events import labels_renamed
from apps.cases.models import Case, Label, Track
from apps.feedback.events import case_measured
from apps.feedback.models import Measurement
from apps.progress.means import WHOLE, means_of
from apps.progress.models import Means

BATCH = 200


@receiver(case_measured)
def store_means(case: Case, measurements: Sequence[Measurement], **_: Any) -> None:
    Means.objects.bulk_create(means_of(case.procedure_id, measurements))


@receiver(labels_renamed)
def merge_means(track: Track, **_: Any) -> None:
    """A new name changes nothing here, but a merge leaves an id behind. The measurements are renamed by now."""
    known = {WHOLE, *map(str, Label.objects.filter(track__procedure=track.procedure_id).values_list("pk", flat=True))}
    stored = Means.objects.filter(measurement__case__procedure=track.procedure_id).values_list("pk", "by_label")
    stale = [pk for pk, text in stored if msgspec.json.decode(text, type=dict[str, msgspec.Raw]).keys() - known]
    for start in range(0, len(stale), BATCH):
        measurements = Measurement.objects.filter(pk__in=stale[start : start + BATCH]).select_related("case")
        Means.objects.bulk_update(means_of(track.procedure_id, measurements), ["by_label"])
