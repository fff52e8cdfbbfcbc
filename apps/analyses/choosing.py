"""Which of a track's models is asked first."""

from collections import defaultdict
from uuid import UUID

from apps.analyses.models import ModelVersion
from apps.cases.models import Case
from apps.recordings.models import Kind


def candidates(case: Case) -> dict[UUID, list[ModelVersion]]:
    """The models that may run on the case, by track.

    One that reads both inputs knows most, and then kinematics, unless their scores clearly say otherwise.
    """
    versions = ModelVersion.objects.fit_for(case).select_related("track")
    by_track = defaultdict(list)
    order = sorted(versions, key=lambda one: (one.is_second_choice, not one.takes_kinematics, one.source != Kind.VIDEO))
    for version in order:
        by_track[version.track_id].append(version)
    return by_track
