"""What must hold after a drill. Each upload is compared with one of its kind that met no fault."""

import hashlib
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from uuid import UUID

from benchmarks.drills.parcels import Parcel
from benchmarks.drills.sending import Senders
from benchmarks.drills.stages import Stage, within
from tests.running_site import Api

LOCKED = "database is locked"
SCRATCH_SECONDS = 30  # a folder that was only just made is left alone for ten


def check(
    stage: Stage, senders: Senders, samples: list[Parcel], parcels: list[Parcel]
) -> Iterator[tuple[str, list[Any]]]:
    """Each requirement's name, and the offences against it."""
    api, model = stage.api, {sample.is_video: sample for sample in samples}
    recordings, jobs = _by_case(api, "recordings/"), _by_case(api, "jobs/")
    acknowledged = [parcel for parcel in parcels if parcel.recording]
    sound = [parcel for parcel in acknowledged if not parcel.failure]
    yield (
        "acknowledged uploads that are not intact",
        [one.recording for one in acknowledged if not _is_intact(api, one)],
    )
    twice = [rows for rows in recordings.values() if len(rows) > 1]
    yield "cases or uploads made twice", twice + list(_ids(api, "cases/") - {one.case for one in samples + parcels})

    yield "jobs that never ended", [job for rows in jobs.values() for job in rows if not job["finished_at"]]
    yield "sound files' jobs that failed", [job for one in sound for job in jobs[one.case] if job["error"]]
    unclear = [jobs[one.case] for one in acknowledged if one.failure and not _failed_clearly(one, jobs[one.case])]
    yield "bad files without one clear failure", unclear

    _let_reservations_end(stage)
    results = _results(stage, jobs)
    expected = {sample.case: results[sample.case] for sample in samples}
    for one in acknowledged:
        expected[one.case] = Counter(["file original"]) if one.failure else results[model[one.is_video].case]
    missing = [(case, lack) for case, wanted in expected.items() if (lack := wanted - results[case])]
    yield "missing or unreadable results", missing + [one.case for one in sound if not _is_readable(api, one)]
    strays = [(case, more) for case, found in results.items() if (more := found - expected.get(case, Counter()))]
    yield "second results and stray files", strays
    within(SCRATCH_SECONDS, lambda: not _scratch_files(stage), pause=0.5)
    yield "files left in scratch", _scratch_files(stage)

    yield "answers that a client cannot retry", [one for one in senders.refusals if one[0] not in stage.fair_statuses]
    texts = [text for _, text in senders.refusals] + [log.read_text(errors="replace") for log in stage.logs]
    yield f'"{LOCKED}" in answers or logs', [line for text in texts for line in text.splitlines() if LOCKED in line]


def _scratch_files(stage: Stage) -> list[Path]:
    return [path for folder in stage.scratch_folders for path in folder.iterdir()]


def _rows(api: Api, path: str) -> Iterator[dict[str, Any]]:
    page: dict[str, Any] = {"next": f"{path}?limit=500"}
    while page["next"]:
        page = api.json(page["next"])
        yield from page["results"]


def _ids(api: Api, path: str) -> set[str]:
    return {row["id"] for row in _rows(api, path)}


def _by_case(api: Api, path: str) -> dict[str, list[dict[str, Any]]]:
    rows = defaultdict(list)
    for row in _rows(api, path):
        rows[row["case"]].append(row)
    return rows


def _is_intact(api: Api, parcel: Parcel) -> bool:
    stated = api.get(f"recordings/{parcel.recording}/").json().get("sha256")
    fetched = hashlib.sha256(api.get(f"recordings/{parcel.recording}/original/").content).hexdigest()
    return bool(stated == fetched == hashlib.sha256(parcel.content).hexdigest())


def _is_readable(api: Api, parcel: Parcel) -> bool:
    if parcel.is_video:
        return b"moov" in api.get(f"recordings/{parcel.recording}/playback/").content
    return "speed" in api.get(f"cases/{parcel.case}/signals/?points=10").text


def _failed_clearly(parcel: Parcel, jobs: list[dict[str, Any]]) -> bool:
    return [parcel.failure in job["error"] for job in jobs if job["status"] != "succeeded"] == [True]


def _let_reservations_end(stage: Stage) -> None:
    """What a killed process was writing is kept for a day and a half, in case it lives. This skips that wait."""
    stage.sql("UPDATE core_deletion SET due_at = '2000-01-01 00:00:00', written_until = NULL")
    within(120, lambda: not stage.sql("SELECT 1 FROM core_deletion"), pause=0.3)


def _results(stage: Stage, jobs: dict[str, list[dict[str, Any]]]) -> dict[str, Counter[str]]:
    """The kinds of each case's finished jobs, measurements and stored files."""
    results: dict[str, Counter[str]] = defaultdict(Counter)
    for case, rows in jobs.items():
        results[case].update(
            f"job {job['kind']}" for job in rows if job["status"] == "succeeded" and job["kind"] != "store"
        )
    for (case,) in stage.sql("SELECT case_id FROM feedback_measurement"):
        results[str(UUID(str(case)))]["measurement"] += 1
    for name in stage.stored():
        place = re.fullmatch(r"cases/([-0-9a-f]{36})/(?:[-0-9a-f]{36}/)?(.*)", name)
        case, file = place.groups() if place else ("", name)
        results[case]["file " + re.sub(r"-?[0-9a-f]{32}-?", "", file)] += 1
    return results
