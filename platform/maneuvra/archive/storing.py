"""Storing an archive's videos as cases. Each step adds only what is missing, so an import can be repeated."""

import errno
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import UTC, date, datetime
from pathlib import Path
from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from apps.cases.cases import save_case
from apps.cases.models import Case
from apps.core import files
from apps.recordings.models import DEFAULT_STREAMS, Kind, Recording
from apps.recordings.recordings import Arrival, accept_original, create_recording, new_recording
from maneuvra.archive.directory import Directory
from maneuvra.archive.estimating import FILE_ERRORS, Estimate, explain
from maneuvra.archive.finding import Archive
from maneuvra.archive.journal import Journal, fingerprint
from maneuvra.archive.planning import Entry
from ml.errors import BadInputError
from ml.progress import Progress

STREAM = DEFAULT_STREAMS[Kind.VIDEO]
_OWN_TITLE = re.compile(r"(Video [0-9a-f]{8})?")


@dataclass
class Storing:
    archive: Archive
    directory: Directory
    journal: Journal
    estimate: Estimate
    progress: Progress
    problems: dict[Path, str] = field(default_factory=dict)
    added: int = 0  # videos
    _copied: int = 0  # bytes

    def store(self, entry: Entry) -> Case | None:
        """The entry's case, unless all its videos are bad, or copies of those of other cases."""
        videos = [video for video in entry.parts if video not in self.estimate.bad]
        case = None
        try:
            case = self._earlier_case(entry, videos) if videos else None
            if case and (missing := self._missing_details(case, entry)):
                case = save_case(case, bulk=True, **missing)
        except FILE_ERRORS as error:
            self.problems[entry.first] = explain(error)
            return None
        for video in videos:
            try:
                if not self._stored().filter(sha256=self._checksum(video)).exists():
                    case = self._add_video(case, entry, video)
                elif len(entry.parts) > 1 or entry.rows:
                    self._check_is_in(case, video)
            except FILE_ERRORS as error:
                if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT):
                    raise BadInputError("The disk is full. Make room, and run this command again to go on.") from error
                self.problems[video] = explain(error)
        return case

    def _stored(self) -> QuerySet[Recording]:
        return Recording.objects.filter(case__organization=self.directory.organization)

    def _checksum(self, video: Path) -> str:
        """One that was not worked out matches none, as no other file has that video's size."""
        return self.journal.checksum(video) or "unknown"

    def _earlier_case(self, entry: Entry, videos: list[Path]) -> Case | None:
        """A case that holds other videos too is not this one, even if it shares one, such as a test picture."""
        checksums = {self._checksum(video) for video in videos}
        cases = self.directory.organization.cases

        def has_no_others(case: Case) -> bool:
            return not case.recordings.filter(stream=STREAM).exclude(sha256__in=checksums).exists()

        if entry.external_id and (named := cases.filter(external_id=entry.external_id).first()):
            if checksums - set(named.recordings.values_list("sha256", flat=True)) and not has_no_others(named):
                raise BadInputError(f'Another case, with another video, has the external id "{entry.external_id}".')
            return named
        sharing = cases.filter(pk__in=self._stored().filter(sha256__in=checksums).values("case")).order_by("created_at")
        return next(filter(has_no_others, sharing.filter(external_id="") if entry.external_id else sharing), None)

    def _check_is_in(self, case: Case | None, video: Path) -> None:
        if not (case and case.recordings.filter(sha256=self._checksum(video)).exists()):
            raise BadInputError(
                "It is already in another case, which stays as it is. To import it anew, delete that case first."
            )

    def _missing_details(self, case: Case, entry: Entry) -> dict[str, Any]:
        """What the table gives and the case lacks. What somebody has set stays."""
        is_new = case._state.adding
        lacks = {
            "title": _OWN_TITLE.fullmatch(case.title),
            "external_id": not case.external_id,
            "date": entry.date != case.date and (is_new or case.date == _file_date(entry)),
            "procedure": not case.procedure_id,
            "participants": not case.participants.exists(),
            "tags": not case.tags.exists(),
        }
        found = {"procedure": self.directory.procedure(entry), "participants": self.directory.participants(entry)}
        given = vars(entry) | found
        return {name: given[name] for name, lacking in lacks.items() if lacking and given[name]}

    def _add_video(self, earlier: Case | None, entry: Entry, video: Path) -> Case:
        """A new case is saved together with its first video, so a kill leaves no empty one."""
        case = earlier or Case(organization=self.directory.organization, date=_file_date(entry))
        arrival = Arrival(self.archive.name(video)[-255:], Kind.VIDEO, STREAM, entry.parts[video])
        draft = new_recording(case, arrival, size=0, member=None)
        before = fingerprint(video)
        with self.journal.copying(draft), files.NewFiles() as new_files:
            content = files.Stream(self._blocks(video))
            original = new_files.save(f"{draft.folder}/original", content)
            checksum = content.sha256.hexdigest()
            self.journal.note_checksum(video, before, checksum)
            with transaction.atomic():
                if earlier is None:  # never named after its file, which others may not see
                    case.title = "" if entry.external_id else f"Video {checksum[:8]}"
                    save_case(case, **self._missing_details(case, entry))
                recording = create_recording(case, arrival, draft.pk, size=content.length, member=None)
                accept_original(recording, original, checksum, bulk=True)
                new_files.confirm()
        self.added += 1
        return case

    def _blocks(self, video: Path) -> Iterator[bytes]:
        total = max(self.estimate.new_bytes, 1)
        with video.open("rb") as file:
            for block in files.blocks_of(file):
                self._copied += len(block)
                self.progress(min(self._copied / total, 1.0))
                yield block


def _file_date(entry: Entry) -> date:
    """The day on which its first file was last written, which is the best that a folder tells."""
    written = min(video.stat().st_mtime for video in entry.parts if video.exists())
    return datetime.fromtimestamp(written, UTC).astimezone().date()
