"""Reads the rows of a manifest as videos."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from ml.errors import naming
from ml.kinematics.layout import Layout
from ml.kinematics.reading import read_motion
from ml.phases.examples import Example
from ml.progress import Progress, ignore_progress, part_of
from ml.segmentation.labels import fit_labels, read_label_file
from ml.segmentation.manifest import Entry
from ml.video.playback import inspect_video
from ml.video.sampling import Sampling
from ml.video.scanning import scan_video
from ml.video.scans import Part

if TYPE_CHECKING:
    from ml.tools.detector import Detector


def scan_entries(
    entries: Sequence[Entry],
    folder: Path,
    *,
    sampling: Sampling,
    layout: Layout,
    detector: "Detector | None" = None,
    progress: Progress = ignore_progress,
) -> list[Example]:
    """The scans go into `folder`. Every file is opened first, so that a slip in the last shows before hours of work."""
    opened = []
    for entry in entries:
        with naming(entry.recording):
            inspect_video(entry.recording)
        with naming(entry.labels):
            labels = read_label_file(entry.labels)
        with naming(entry.kinematics or entry.recording):
            opened.append((entry, labels, read_motion(entry.kinematics, layout) if entry.kinematics else None))
    examples = []
    for index, (entry, labels, motion) in enumerate(opened):
        with naming(entry.recording):
            own = part_of(progress, index, len(entries))
            scan = scan_video(entry.recording, folder / str(index), sampling=sampling, detector=detector, progress=own)
        with naming(entry.labels):
            segments = fit_labels(labels, scan.duration)
        examples.append(Example(entry.recording.stem, entry.performer, [Part(scan, 0)], segments, motion))
    return examples
