import pytest

from ml.errors import BadInputError
from ml.segmentation.labels import fit_labels, read_label_file, read_labels
from ml.segmentation.labels_writing import write_cholec80, write_jigsaws
from ml.segmentation.segments import Segment


def test_a_transcription_of_the_release_is_written_as_it_was_published(datasets):
    paths = sorted((datasets / "jigsaws/Suturing/transcriptions").glob("*.txt"))
    assert len(paths) == 39
    for path in paths:
        assert write_jigsaws(read_labels(path)).split() == path.read_text().split()


def test_other_labels_than_gestures_get_a_line_that_says_the_times_are_frames():
    assert write_jigsaws([Segment(0, 0.01, "Too short"), Segment(1, 2.004, "Knot tying")]).splitlines() == [
        "# JIGSAWS transcription: first and last frame, from 1, at 30 a second",
        "31 60 Knot tying",
    ]


def test_cholec80_has_a_row_for_every_frame_so_that_a_short_timeline_fits_its_recording(tmp_path):
    text = write_cholec80([Segment(0.04, 0.12, "Preparation")], 0.28)
    assert text == "Frame\tPhase\n0\t-\n1\tPreparation\n2\tPreparation\n3\t-\n4\t-\n5\t-\n6\t-\n"
    (tmp_path / "phases.txt").write_text(text)
    assert fit_labels(read_label_file(tmp_path / "phases.txt"), 0.28) == [Segment(0.04, 0.12, "Preparation")]
    with pytest.raises(BadInputError, match="Choose CSV"):
        write_cholec80([], 12 * 3600)


def test_labels_may_outlast_kinematics_by_more_than_the_video_that_they_were_made_on(tmp_path):
    (tmp_path / "labels.csv").write_text("start,end,label\n0,105,a\n")
    file = read_label_file(tmp_path / "labels.csv")
    assert fit_labels(file, 100, is_video=False) == [Segment(0, 100, "a")]
    with pytest.raises(BadInputError, match="another recording"):
        fit_labels(file, 100)
