"""A case's kinematics, on its clock."""

from collections.abc import Sequence
from functools import lru_cache
from uuid import UUID

from apps.cases.models import Case
from apps.core.files import open_file
from ml.kinematics.joining import join_motions
from ml.kinematics.motion import Motion
from ml.kinematics.storage import load_motion


def case_motion(case: Case, *, only: Sequence[UUID] | None = None) -> Motion | None:
    """Where two recordings hold the same instrument at the same time, the newer one counts."""
    parts = (case.recordings.filter(pk__in=only) if only else case.recordings).motion_parts()
    return _load(parts) if parts else None


@lru_cache(maxsize=2)  # for zooming in on one case; a stored name never gets other contents
def _load(parts: tuple[tuple[str, float], ...]) -> Motion:
    return join_motions([(_load_part(name), offset) for name, offset in parts])


def _load_part(name: str) -> Motion:
    with open_file(name) as file:
        return load_motion(file)
