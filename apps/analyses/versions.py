"""Putting a model to use."""

from django.db.models import Max

from apps.analyses.models import ModelVersion
from apps.annotations.models import Timeline
from apps.cases.events import announce_change, lock_case


def activate_version(version: ModelVersion) -> None:
    """Saves it as the track's newest of its source, and has the other cases labelled. Needs a transaction."""
    earlier = ModelVersion.objects.filter(track=version.track)
    earlier.filter(source=version.source).update(is_active=False)
    version.number = (earlier.aggregate(last=Max("number"))["last"] or 0) + 1
    version.is_active = True
    version.save()
    approved = Timeline.objects.current().filter(track=version.track, approved_at__isnull=False)
    for case in version.track.procedure.cases.exclude(pk__in=approved.values("case")).order_by("pk"):
        announce_change(lock_case(case), bulk=True)
