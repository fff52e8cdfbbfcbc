"""Timelines as files that can be imported again: one at a time, or a procedure's in a zip."""

import io
import zipfile
from collections.abc import Iterator, Sequence
from itertools import groupby, islice

from django.db import models
from django.db.models import QuerySet
from django.utils.text import slugify

from apps.annotations.models import Segment, Timeline
from apps.core.spreadsheets import csv_response
from ml.segmentation import segments as science
from ml.segmentation.label_names import guarded
from ml.segmentation.labels_writing import write_cholec80, write_jigsaws

_INDEX = ("labels", "track", "case", "external_id", "title", "date", "performer", "simulated")
_BATCH = 200  # timelines whose segments are read at once


class Form(models.TextChoices):
    CSV = "csv"
    JIGSAWS = "jigsaws"
    CHOLEC80 = "cholec80"


def media_type(form: str) -> str:
    return f"text/{'csv' if form == Form.CSV else 'plain'}; charset=utf-8"


def file_name(timeline: Timeline, form: str) -> str:
    """No title or external id is in it, since file names end up in many places."""
    track = slugify(timeline.track.name, allow_unicode=True)[:40] or "track"
    ending = ".csv" if form == Form.CSV else f"-{form}.txt"
    return f"{track}-{timeline.case.date}-{timeline.pk.hex[:12]}{ending}"


def write_labels(timeline: Timeline, segments: Sequence[science.Segment], form: str) -> bytes:
    if form == Form.JIGSAWS:
        return write_jigsaws(segments).encode()
    if form == Form.CHOLEC80:
        return write_cholec80(segments, timeline.case.duration).encode()
    rows = ((segment.start, segment.end, guarded(segment.label)) for segment in segments)
    return csv_response("", ("start", "end", "label"), rows).content


def zip_timelines(timelines: QuerySet[Timeline], form: str) -> Iterator[bytes]:
    """A zip in pieces, with a file for each timeline and `index.csv`, which says whose each is."""
    listed = list(timelines.select_related("track", "case").prefetch_related("case__participants"))
    pipe = _Pipe()
    with zipfile.ZipFile(pipe, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("index.csv", csv_response("", _INDEX, (_index_row(one, form) for one in listed)).content)
        for timeline, segments in _with_segments(listed):
            archive.writestr(file_name(timeline, form), write_labels(timeline, segments, form))
            yield pipe.take()
    yield pipe.take()


def _index_row(timeline: Timeline, form: str) -> tuple[object, ...]:
    case = timeline.case
    performer = "; ".join(person.name for person in case.participants.all())
    facts = case.pk, case.external_id, case.title, case.date, performer, case.simulated
    return file_name(timeline, form), timeline.track.name, *facts


def _with_segments(timelines: list[Timeline]) -> Iterator[tuple[Timeline, list[science.Segment]]]:
    rest = iter(timelines)
    while batch := list(islice(rest, _BATCH)):
        stored = Segment.objects.filter(timeline__in=batch).order_by("timeline_id", "start")
        rows = stored.values_list("timeline", "start", "end", "label__name")
        found = {pk: [science.Segment(*row[1:]) for row in own] for pk, own in groupby(rows, lambda row: row[0])}
        yield from ((timeline, found.get(timeline.pk, [])) for timeline in batch)


class _Pipe(io.BytesIO):
    """Holds what was written since it was last taken. It cannot seek, so zipfile never goes back."""

    def tell(self) -> int:
        raise OSError

    def take(self) -> bytes:
        written = self.getvalue()
        self.seek(0)
        self.truncate()
        return written
