"""The job that trains a procedure's detector on an uploaded zip."""

import time
from dataclasses import replace

import msgspec

from apps.cases.models import Procedure
from apps.core import files
from apps.core.fingerprints import fingerprint
from apps.core.pretrained import weights_path
from apps.jobs.running import Run, Save
from apps.video.detectors import add_detector, without_video_names
from apps.video.models import Detector
from apps.video.uploaded import zip_of
from apps.video.verdicts import PairedScore, VersionComparison, compared
from ml.progress import Progress, between, part_of
from ml.tools import detector as tools
from ml.tools.archives import unpack_dataset
from ml.tools.datasets import Dataset, choose_held_out, read_dataset
from ml.tools.scoring import evaluate_detector
from ml.tools.training import train_detector


def train_procedure_detector(run: Run) -> Save:
    procedure = Procedure.objects.get(pk=run.job.subject)
    options = run.job.options
    with zip_of(run, "The labelled pictures") as path:
        unpack_dataset(path, run.scratch / "dataset", lambda _: run.progress(0))  # so that it can be cancelled
        dataset = read_dataset(run.scratch / "dataset")
    active = procedure.detectors.filter(is_active=True).first()
    held_out = _held_out(dataset, active)
    trained = train_detector(
        dataset.without(held_out),
        start_from=weights_path("tools"),
        minutes=options["minutes"],
        progress=between(run.progress, 0, 0.94),
        # The demo's budget is just enough, so a busy machine must lengthen it instead of spoiling the detector.
        clock=time.thread_time if options["simulated"] else time.monotonic,
    )
    detector = Detector(procedure=procedure, simulated=options["simulated"])
    detector.videos = {_mark(procedure, video): video in held_out for video in dataset.videos}
    if held_out:
        scores = evaluate_detector(trained, dataset.only(held_out), between(run.progress, 0.94, 0.96))
        trained.card = replace(trained.card, held_out_videos=held_out, map50=scores.map50)
        detector.by_label = scores.by_label
    if active:
        comparison = _compare(trained, active, dataset.only(held_out), between(run.progress, 0.96, 1))
        detector.comparison = msgspec.to_builtins(comparison)
    keep_detector(run, detector, trained)

    def save() -> None:
        files.delete_on_commit(options["archive"])
        add_detector(detector)

    return save


def keep_detector(run: Run, detector: Detector, loaded: tools.Detector) -> None:
    loaded.card = without_video_names(loaded.card)
    detector.card = msgspec.to_builtins(loaded.card)
    tools.save_detector(loaded, run.scratch / "detector")
    run.keep_folder(run.scratch / "detector", detector.folder)


def _mark(procedure: Procedure, video: str) -> str:
    return fingerprint(procedure.pk, video)


def _unseen_by(active: Detector, dataset: Dataset) -> list[str]:
    return [video for video in dataset.videos if active.videos.get(_mark(active.procedure, video), True)]


def _held_out(dataset: Dataset, active: Detector | None) -> list[str]:
    """Where it can, videos that the active detector has not learnt from either."""
    chosen = choose_held_out(dataset)
    if active is None or set(chosen) & set(unseen := _unseen_by(active, dataset)):
        return chosen
    spare = dataset.box_counts() // 2
    for video in unseen:
        boxes = dataset.only([video]).box_counts()
        if boxes.any() and (boxes <= spare).all():
            return [video]
    return chosen


def _compare(trained: tools.Detector, active: Detector, held_out: Dataset, progress: Progress) -> VersionComparison:
    fair = held_out.only(_unseen_by(active, held_out))
    if not fair.box_counts().any():
        return compared(active, [], f"The zip had no video to spare that version {active.number} had not learnt from.")
    if not {name.casefold() for name in active.card["labels"]} & {name.casefold() for name in fair.labels}:
        return compared(active, [], f"Version {active.number} finds other tools.")
    both = (trained, tools.load_detector(files.local_path(active.folder)))
    own, other = (100 * evaluate_detector(one, fair, part_of(progress, at, 2)).map50 for at, one in enumerate(both))
    basis = f"On the same {len(fair.images):,} pictures, from videos that this training left out."
    if active.videos:
        basis += f" Version {active.number} learnt from no video of those names."
    else:
        basis += f" Version {active.number} was trained elsewhere, so it may have seen them."
    return compared(active, [PairedScore("mAP50", own, other)], basis)
