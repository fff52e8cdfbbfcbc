"""Running a video model on a case's stream."""

from functools import lru_cache
from pathlib import Path

from apps.analyses.models import ModelVersion
from apps.core.files import local_path
from apps.recordings.marking import as_marks
from apps.video.parts import local_parts
from apps.video.streams import Stream
from ml.kinematics.motion import Motion
from ml.phases.recognition import PhaseModel, load_model, recognize
from ml.progress import Progress, part_of
from ml.segmentation.segments import Segment
from ml.video.scan_blanking import blank_scan
from ml.video.scanning import scan_video
from ml.video.scans import Part


def recognize_stream(
    version: ModelVersion, stream: Stream, motion: Motion | None, scratch: Path, progress: Progress
) -> list[Segment]:
    model = _load(version.folder)
    sampling = model.video.sampling
    parts = local_parts(stream)
    if all(part.scan.sampling == sampling for part in parts):
        return recognize(model, parts, motion, progress=progress)

    # An installed model of another recipe, such as the paper's, needs scans of its own, which are too large to keep.
    steps = len(parts) + 1
    for index, recording in enumerate(scan.recording for scan in stream.scans):
        source, target = local_path(recording.original), scratch / f"{version.pk}-{index}.scan"
        scan = scan_video(source, target, sampling=sampling, progress=part_of(progress, index, steps))
        if recording.marks:
            scan = blank_scan(scan, target.with_suffix(".blanked"), as_marks(recording.marks))
            target.unlink()
        parts[index] = Part(scan, recording.offset)
    return recognize(model, parts, motion, progress=part_of(progress, steps - 1, steps))


@lru_cache(maxsize=4)
def _load(folder: str) -> PhaseModel:
    return load_model(local_path(folder))
