"""Reads one row of a manifest as kinematics."""

from ml.errors import naming
from ml.kinematics.layout import Layout
from ml.kinematics.motion import Motion
from ml.kinematics.reading import read_motion_and_origin
from ml.segmentation.labels import fit_labels, read_label_file
from ml.segmentation.manifest import Entry
from ml.segmentation.segments import Segment


def read_entry(entry: Entry, layout: Layout) -> tuple[Motion, list[Segment]]:
    """An entry's motion, and its labels on the same clock."""
    with naming(entry.recording):
        motion, origin = read_motion_and_origin(entry.recording, layout)
    with naming(entry.labels):
        file = read_label_file(entry.labels)
        return motion, fit_labels(file, motion.duration, is_video=False, origin=origin, recording=entry.recording.name)
