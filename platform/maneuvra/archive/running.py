"""The import from start to end. It does its own jobs, so it needs no server; running workers share them."""

from collections.abc import Sequence
from pathlib import Path

from django.conf import settings

from apps.accounts.members import organization_named
from apps.accounts.models import Organization
from apps.cases.models import Case
from apps.jobs.models import Job, Status
from apps.jobs.queueing import rerun
from apps.recordings.models import Recording
from maneuvra.archive.directory import Directory
from maneuvra.archive.estimating import estimate_import
from maneuvra.archive.finding import Archive
from maneuvra.archive.journal import Journal
from maneuvra.archive.labelling import import_label_files
from maneuvra.archive.planning import Entry, lookalikes, plan_cases
from maneuvra.archive.sheet import read_sheet
from maneuvra.archive.storing import Storing
from maneuvra.importing import check_not_simulated, work_off
from maneuvra.terminal import show_progress
from ml.errors import BadInputError, naming


def run_video_import(
    archive: Archive, org: str, table: Path | None = None, *, only_estimate: bool = False, add_labels: bool = False
) -> None:
    # A new organization is saved only once something is to be imported.
    organization = Organization.objects.filter(name__iexact=org.strip()).first() or Organization(name=org)
    check_not_simulated(organization)
    journal = Journal(settings.DATA_FOLDER / "imports")
    with journal.alone():
        entries = _plan(archive, table, Directory(organization))
        with show_progress("Looking at the videos") as progress:
            estimate = estimate_import(archive.videos, organization, journal, progress)
        print(estimate.describe(), flush=True)
        problems = archive.unreadable | estimate.bad
        if only_estimate:
            _list_problems(archive, problems)
        estimate.check_disk()
        if only_estimate:
            return
        directory = Directory(organization_named(org))
        directory.add_new(entries)
        cases_before = directory.organization.cases.count()
        with show_progress("Copying the videos") as progress:
            storing = Storing(archive, directory, journal, estimate, progress)
            cases = [(entry, case) for entry in entries if (case := storing.store(entry))]
        new = directory.organization.cases.count() - cases_before
    print(f"{directory.organization.name}: {new} cases added, with {storing.added} videos.", flush=True)
    _list_problems(archive, problems | storing.problems)
    _analyse(archive, cases, add_labels=add_labels)


def _plan(archive: Archive, table: Path | None, directory: Directory) -> list[Entry]:
    """Says what will be joined and made, so that a slip shows before anything is."""
    with naming(table or archive.folder):
        sheet = read_sheet(table, directory.people) if table else None
        entries, strays = plan_cases(archive, sheet)
        if sheet and len(strays) == len(sheet.rows):
            raise BadInputError(f"None of its rows names a video in {archive.folder}.")
        news = {"procedures": directory.new_procedures(entries), "people": directory.new_people(entries)}
    for entry in entries:
        if len(entry.parts) > 1:
            print(f"Joined as one case: {' + '.join(map(archive.name, entry.parts))}")
    if pair := lookalikes(entries):
        print(
            f"Videos like {archive.name(pair[0])} and {archive.name(pair[1])} are separate cases. "
            "If they are parts of one, give them the same external id in a table (--cases)."
        )
    if sheet and sheet.ignored:
        print(f"Columns that are not read: {', '.join(sheet.ignored)}")
    for row in strays:
        print(f'Row {row.number:,} is not used: there is no video "{row.file}" in the folder.')
    for kind, names in news.items():
        if names:
            print(f"New {kind}: {'; '.join(names)}")
    return entries


def _analyse(archive: Archive, cases: Sequence[tuple[Entry, Case]], *, add_labels: bool) -> None:
    ids = [case.pk for _, case in cases]
    jobs = Job.objects.filter(case__in=ids)
    for job in jobs.filter(status=Status.FAILED).exclude(error_type=BadInputError.__name__):  # a full disk, or kills
        rerun(job)
    work_off(jobs.filter(kind="playback"), "Making the playback copies")
    added, problems = import_label_files(cases, add_labels=add_labels)
    if added:
        print(f"{added} timelines added from label files.", flush=True)
    _list_problems(archive, problems)
    work_off(jobs, "Analysing the videos")
    recordings = Recording.objects.filter(case__in=ids)
    filenames = dict(recordings.values_list("pk", "filename"))
    for job in jobs.filter(status=Status.FAILED):
        name = (
            filenames.get(job.subject) or recordings.filter(case=job.case_id).values_list("filename", flat=True).first()
        )
        print(f"Failed on {name}: {job.title}: {job.error}")
    for recording in recordings.filter(partial=True):
        print(f"Cut off: {recording.filename}. The {recording.duration:,.0f} s that can be decoded are kept.")


def _list_problems(archive: Archive, problems: dict[Path, str]) -> None:
    for path, problem in problems.items():
        print(f"Skipped {archive.name(path)}: {problem}", flush=True)
