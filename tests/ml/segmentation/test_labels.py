import pytest

from ml.errors import BadInputError
from ml.segmentation.labels import read_labels
from ml.segmentation.segments import Segment

CLEAN = "start,end,label\n0.5,2.25,suture throw\n2.25,70,Nähen\n75,90.5,suture throw\n"
SEGMENTS = [Segment(0.5, 2.25, "suture throw"), Segment(2.25, 70, "Nähen"), Segment(75, 90.5, "suture throw")]


@pytest.fixture
def read(tmp_path):
    def save_and_read(text, encoding="utf-8"):
        (tmp_path / "labels").write_bytes(text.encode(encoding))
        return read_labels(tmp_path / "labels")

    return save_and_read


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        CLEAN.rstrip(),
        CLEAN.partition("\n")[2],
        "\ufeffCase 12\r\n\r\n" + CLEAN.replace(",", ";").replace(".", ",").replace("\n", "\r\n") + ";;\r\n",
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", " , "),
        CLEAN + "75,90.5,suture throw\n95,95,nothing\n",
        CLEAN.replace("2.25,s", "2.251,s"),
        CLEAN.replace("ä", "a\u0308"),
        "Label,End (s),Start time,Notes\nsuture throw,2.25,.5\nSuture  Throw,90.5,75,late\nNähen,70,2.25\n",
        "start_ms,end_ms,label\n500,2250,suture throw\n2250,70000,Nähen\n75000,90500,suture throw\n",
        "start,end,label\n0:00.5,0:02.25,suture throw\n2.25,1:10,Nähen\n00:01:15,0:01:30.5,suture throw\n",
    ],
)
def test_labels_as_people_save_them_read_like_clean_ones(read, text):
    assert read(text) == SEGMENTS


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("label", ["Größe", "x°y°", "ÉÈ ñ¿", "à", "“µ”"])
def test_a_label_keeps_its_letters(read, label, encoding):
    assert read(f"start,end,label\n0,1,{label}\n", encoding)[0].label == label


def test_a_label_may_look_like_a_comment_a_number_or_two_cells(read):
    segments = read('label,start,end\n#1 knot,0,1\n007,1,2\n"pull, then tie",2,3\n5" needle,3,4\nNone,4,5\n')
    assert [segment.label for segment in segments] == ["#1 knot", "007", "pull, then tie", '5" needle', "None"]


@pytest.mark.parametrize("text", ["31 60 G1 \r\n61 150 G11 \r\n", "31,60,G1\n61,150,G11\n"])
def test_a_transcription_counts_frames_from_one_and_includes_the_last(read, text):
    assert read(text) == [Segment(1, 2, "G1"), Segment(2, 5, "G11")]


@pytest.mark.parametrize("text", ["start,end,label\n31,60,G1\n60,150,G2\n", "31 60 G1\n60 150 G2\n"])
def test_whole_seconds_are_not_taken_for_frames(read, text):
    assert read(text) == [Segment(31, 60, "G1"), Segment(60, 150, "G2")]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "empty"),
        ("start,end,label\n", "no labels"),
        ("start,label\n0,G1\n", "no end column"),
        ("start_frame,end_frame,label\n0,30,G1\n", "no start column"),
        ("10,20,G1\n30,40,G2\n", "seconds or the frames"),
        (CLEAN + "80,99,knot\n", "Rows 4 and 5 overlap"),
        (CLEAN + "99,95,knot\n", "Row 5 ends at 95, before it starts"),
        (CLEAN + "-2,0,knot\n", "Row 5 starts at -2"),
        (CLEAN + "95,,knot\n", "Row 5 lacks"),
        (CLEAN + "95,99", "Row 5 has no label"),
        (CLEAN + "95,soon,knot\n", 'Row 5, column "end": "soon" is not a time'),
        (CLEAN + "about 95,99,knot\n", 'Row 5, column "start"'),
        (CLEAN + "95,99,5,knot\n", "Row 5 has more than"),
        (CLEAN + "95,99,\x1b[32mknot\n", "Row 5.*not text"),
        ("abc,2,knot\n2,3,knot\n3,4,knot\n", "Row 1|no start column"),
    ],
)
def test_bad_labels_get_their_cause_and_row(read, text, message):
    with pytest.raises(BadInputError, match=message):
        read(text)
