"""Looks at each video before any is copied: is it new, can it be read, and what will it cost."""

import hashlib
import os
import shutil
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from django.conf import settings
from rich.filesize import decimal

from apps.accounts.models import Organization
from apps.core.files import store
from apps.core.problems import TooLarge
from apps.jobs.models import Job
from apps.recordings.models import Recording
from apps.recordings.recordings import check_size
from maneuvra.archive.journal import Journal, fingerprint
from ml.errors import BadInputError
from ml.progress import Progress
from ml.video.playback import inspect_video
from ml.video.transcode import MAX_SIDES

SPARE_BYTES = 10**9  # left free for the database and today's uploads
FILE_ERRORS = (BadInputError, TooLarge, OSError)  # which are one file's, and stop no other
# Rough costs of a second of video. A pair is for the second itself, and for each of its megapixels.
_SCAN_BYTES = 150e6 / 3600
_SCAN_CORE_SECONDS = (0.025, 0.06)
_TRANSCODE_BYTES_A_MEGAPIXEL = 550e3
_TRANSCODE_CORE_SECONDS_A_MEGAPIXEL = 0.13
_DISK_BYTES_A_SECOND = 100e6
_USUAL_BYTES_A_SECOND = 1e6  # of a video that states no length


@dataclass(frozen=True)
class Cost:
    seconds: float  # of video
    original: int  # bytes, like the next two; 0 for a video that is stored but not yet analysed
    playback: float
    scan: float
    core_seconds: float


@dataclass(frozen=True)
class Estimate:
    costs: list[Cost] = field(default_factory=list)
    duplicates: list[Path] = field(default_factory=list)
    bad: dict[Path, str] = field(default_factory=dict)

    @property
    def new_bytes(self) -> int:
        return sum(cost.original for cost in self.costs)

    @property
    def disk(self) -> int:
        """Bytes. A job's output is on the disk twice while it is moved into place."""
        derived = [cost.playback + cost.scan for cost in self.costs]
        return round(self.new_bytes + sum(derived) + max(derived, default=0))

    def describe(self) -> str:
        new = sum(cost.original > 0 for cost in self.costs)
        core_seconds = sum(cost.core_seconds for cost in self.costs)
        cores = os.cpu_count() or 1
        room = "in the store" if _is_bucket() else f"of the {decimal(_free_bytes())} that are free"
        return (
            f"Videos: {new} new, {len(self.duplicates)} already there or copies, {len(self.bad)} unreadable.\n"
            f"Estimated time: {_rough(self.new_bytes / _DISK_BYTES_A_SECOND)} to copy, then "
            f"{_rough(core_seconds / cores)} on {cores} cores to analyse {_rough(sum(c.seconds for c in self.costs))} "
            "of video.\n"
            f"Estimated disk: {decimal(self.disk)} {room}, "
            f"{decimal(self.new_bytes)} of it for the originals."
        )

    def check_disk(self) -> None:
        if self.new_bytes and not _is_bucket() and self.disk + SPARE_BYTES > _free_bytes():
            raise BadInputError(
                f"The disk is too small: this needs about {decimal(self.disk)}, and {decimal(SPARE_BYTES)} to spare, "
                f"but {settings.DATA_FOLDER} has {decimal(_free_bytes())} free. "
                "Make room, or import some of the folders now and the others later."
            )


def estimate_import(
    videos: Sequence[Path], organization: Organization, journal: Journal, progress: Progress
) -> Estimate:
    """Only a file of the same size as another can be a copy, so only such files are hashed before they are stored."""
    stored = Recording.objects.filter(case__organization=organization)
    busy = Job.objects.filter(organization=organization).active().values("case")
    unfinished = set(stored.filter(case__in=busy).values_list("sha256", flat=True))
    seen = set(stored.values_list("sha256", flat=True))
    sizes = Counter(stored.values_list("size", flat=True))
    sizes.update(video.stat().st_size for video in videos if video.exists())
    estimate = Estimate()
    for done, video in enumerate(videos):
        progress(done / len(videos))
        try:
            size = video.stat().st_size
            check_size(size)
            checksum = journal.checksum(video) or (_hash(video, journal) if sizes[size] > 1 else None)
            is_new = checksum is None or checksum not in seen
            if is_new or checksum in unfinished:
                estimate.costs.append(_cost(video, size, is_new=is_new))
            if not is_new:
                estimate.duplicates.append(video)
            if checksum:
                seen.add(checksum)
                unfinished.discard(checksum)
        except FILE_ERRORS as error:
            estimate.bad[video] = explain(error)
    return estimate


def explain(error: Exception) -> str:
    return f"It cannot be read or stored: {error.strerror}." if isinstance(error, OSError) else str(error)


def _hash(video: Path, journal: Journal) -> str:
    before = fingerprint(video)
    with video.open("rb") as file:
        checksum = hashlib.file_digest(file, "sha256").hexdigest()
    journal.note_checksum(video, before, checksum)
    return checksum


def _cost(video: Path, size: int, *, is_new: bool) -> Cost:
    info = inspect_video(video)
    seconds = info.duration or size / _USUAL_BYTES_A_SECOND
    megapixels = info.width * info.height / 1e6
    transcoded = 0 if info.can_copy else seconds * min(megapixels, MAX_SIDES[0] * MAX_SIDES[1] / 1e6)
    scanning = seconds * (_SCAN_CORE_SECONDS[0] + _SCAN_CORE_SECONDS[1] * megapixels)
    return Cost(
        seconds=seconds,
        original=size if is_new else 0,
        playback=size if info.can_copy else transcoded * _TRANSCODE_BYTES_A_MEGAPIXEL,
        scan=seconds * _SCAN_BYTES,
        core_seconds=scanning + transcoded * _TRANSCODE_CORE_SECONDS_A_MEGAPIXEL,
    )


def _is_bucket() -> bool:
    """One does not say how much room it has."""
    return store.place("") is None


def _free_bytes() -> int:
    return shutil.disk_usage(settings.MEDIA_ROOT).free


def _rough(seconds: float) -> str:
    if seconds < 90:
        return f"{seconds:.0f} s"
    return f"{seconds / 60:.0f} min" if seconds < 5400 else f"{seconds / 3600:,.1f} h"
