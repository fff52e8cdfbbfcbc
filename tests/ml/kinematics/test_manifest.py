import pytest

from ml.errors import BadInputError
from ml.kinematics.layout import Layout
from ml.kinematics.manifest import read_entry
from ml.segmentation.manifest import Entry, read_manifest
from ml.segmentation.segments import Segment

CLEAN = "recording,labels,performer\ncase 1/a.csv,a.txt,José\nb.csv,a.txt,07\n"


@pytest.fixture
def read(tmp_path):
    (tmp_path / "case 1").mkdir()
    for name in ("case 1/a.csv", "b.csv", "c.csv", "a.txt"):
        (tmp_path / name).touch()

    def save_and_read(text):
        (tmp_path / "manifest").write_text(text.format(folder=tmp_path), encoding="utf-8")
        return read_manifest(tmp_path / "manifest")

    return save_and_read


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        CLEAN.replace("/", "\\"),
        CLEAN.replace("b.csv", "{folder}/b.csv"),
        "\ufeffOur study, 2025\r\n\r\n" + CLEAN.replace(",", ";").replace("\n", ";\r\n") + ";;;\r\n",
        'Performer, Notes, Label file, Recording\nJosé, "slow, careful", a.txt, case 1/a.csv\n07, , a.txt, b.csv',
    ],
)
def test_a_manifest_as_people_save_it_reads_like_a_clean_one(read, tmp_path, text):
    assert read(text) == [
        Entry(tmp_path / "case 1" / "a.csv", tmp_path / "a.txt", "José"),
        Entry(tmp_path / "b.csv", tmp_path / "a.txt", "07"),
    ]


def test_a_performer_typed_in_two_ways_is_one_person(read):
    assert read(CLEAN + "c.csv,a.txt, JOSÉ \n")[2].performer == "José"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("recording,labels,performer\n", "no recordings"),
        ("recording,labels\nb.csv,a.txt\n", "no performer column"),
        ("b.csv,a.txt,B\nc.csv,a.txt,C\n", "no header"),
        (CLEAN + "c.csv,a.txt\n", "Row 4 has no performer"),
        (CLEAN + "case 1/c.csv\n", "Row 4 has no labels"),
        (CLEAN + "d.csv,a.txt,B\n", r"Row 4: there is no file .*d\.csv"),
        (CLEAN + "case 1/../b.csv,a.txt,B\n", r"Rows 3 and 4 both list b\.csv"),
    ],
)
def test_a_bad_manifest_gets_its_cause_and_row(read, text, message):
    with pytest.raises(BadInputError, match=message):
        read(text)


def label_ten_seconds(folder, first_time, start, end):
    rows = "".join(f"{first_time + step / 10},{step},1,1\n" for step in range(100))
    (folder / "motion.csv").write_text("time,x_mm,y_mm,z_mm\n" + rows)
    (folder / "labels.csv").write_text(f"start,end,label\n{start},{end},knot\n")
    return read_entry(Entry(folder / "motion.csv", folder / "labels.csv", "B"), Layout())[1]


@pytest.mark.parametrize(
    ("first_time", "start"), [(0, 2), (5, 2), (5, 7), (1_700_000_000, 2), (1_700_000_000, 1_700_000_002)]
)
def test_labels_land_on_the_recording(tmp_path, first_time, start):
    assert label_ten_seconds(tmp_path, first_time, start, start + 9) == [Segment(2, pytest.approx(10), "knot")]


def test_labels_that_fit_either_clock_are_refused(tmp_path):
    with pytest.raises(BadInputError, match="from its first row or on its clock"):
        label_ten_seconds(tmp_path, 2, 4, 6)


def test_labels_in_frames_are_not_taken_for_seconds(tmp_path):
    with pytest.raises(BadInputError, match=r"labels\.csv: The labels run from 2\.0 to 90\.0 s, but motion\.csv lasts"):
        label_ten_seconds(tmp_path, 0, 2, 90)
