"""From a folder's names and a table to the cases that an import will make."""

from datetime import date

import pytest

from maneuvra.archive.finding import find_videos
from maneuvra.archive.planning import plan_cases
from maneuvra.archive.sheet import read_sheet
from ml.errors import BadInputError

NAMES = ["a/op_part1.mp4", "a/op_part2.mp4", "a/Übung.MOV", "b/clip1.mp4", "b/clip2.mp4", "b/clip10.mp4", "c/clip1.mp4"]
CLEAN = (
    "file,title,date,external_id,procedure,participants,tags\n"
    "a/Übung.MOV,First try,2024-02-13,007,Lap chole,Ann Lee;Bo Chan,x;y z\n"
)


@pytest.fixture
def archive(tmp_path):
    for name in NAMES:
        (tmp_path / "videos" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "videos" / name).touch()
    return find_videos(tmp_path / "videos", data=tmp_path / "data")


@pytest.fixture
def plan(archive, tmp_path):
    def described_cases(text, encoding="utf-8", people=()):
        (tmp_path / "cases.csv").write_bytes(text.encode(encoding))
        entries, _ = plan_cases(archive, read_sheet(tmp_path / "cases.csv", people))
        return {" + ".join(map(archive.name, entry.parts)): entry for entry in entries if entry.rows}

    return described_cases


def test_dicom_is_found_by_its_content_and_what_is_not_the_users_is_left(archive):
    folder = archive.folder
    for name in ("IM0001", "DICOMDIR"):
        (folder / name).write_bytes(bytes(128) + b"DICM")
    for name in ("notes.txt", "._clip.mp4", "$RECYCLE.BIN/old.mp4", "site/files/playback.mp4"):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).touch()
    (folder / "c/loop").symlink_to(folder)
    assert list(map(archive.name, find_videos(folder, data=folder / "site").videos)) == [
        *("a/op_part1.mp4", "a/op_part2.mp4", "a/Übung.MOV", "b/clip1.mp4", "b/clip2.mp4", "b/clip10.mp4"),
        *("c/clip1.mp4", "IM0001"),
    ]


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (CLEAN, "utf-8"),
        (CLEAN.replace(",", "\t").replace("2024-02-13", "2/13/24").replace("a/Ü", "U\u0308"), "utf-16"),
        (CLEAN.replace("a/Übung.MOV", "videos/a/Übung.MOV").replace("Ann Lee;Bo Chan", '"Ann Lee, Bo Chan"'), "utf-8"),
        (CLEAN.replace("a/Übung.MOV", "übung").replace(";Bo", " and Bo"), "utf-8-sig"),
        (
            "Our archive\r\n\r\nPatient name;Video file;Title;Date of surgery;Case ID;Procedure;Surgeon 1;Surgeon 2;"
            "Tags\r\n"
            "Jane Roe;D:\\OR\\a\\Übung.MOV;First  try;13.02.2024;007;Lap chole;Ann Lee;Bo Chan;x, y z\r\n;;;\r\n",
            "cp1252",
        ),
    ],
    ids=range(5),
)
def test_a_table_as_people_save_it_reads_like_a_clean_one(plan, text, encoding):
    entry = plan(text, encoding)["a/Übung.MOV"]
    assert (entry.title, entry.date, entry.external_id) == ("First try", date(2024, 2, 13), "007")
    assert (entry.procedure, entry.participants, entry.tags) == ("Lap chole", ["Ann Lee", "Bo Chan"], ["x", "y z"])


@pytest.mark.parametrize(
    ("rows", "cases"),
    [
        ("op_part2.mp4,,\n", ["a/op_part1.mp4 + a/op_part2.mp4"]),
        ("op_part1.mp4,A,\nop_part2.mp4,B,\n", ["a/op_part1.mp4", "a/op_part2.mp4"]),
        ("clip10.mp4,A,\nclip2.mp4,A,\n", ["b/clip2.mp4 + b/clip10.mp4"]),
        ("clip10.mp4,A,1\nclip2.mp4,A,2\n", ["b/clip10.mp4 + b/clip2.mp4"]),
        ("clip2.mp4,A,\nÜbung.MOV,A,\n", ["b/clip2.mp4 + a/Übung.MOV"]),
        ("clip10.mp4,n/a,\nclip2.mp4,n/a,\n", ["b/clip2.mp4", "b/clip10.mp4"]),
        ("b,A,\n", ["b/clip1.mp4 + b/clip2.mp4 + b/clip10.mp4"]),
        ("b,,\n", ["b/clip1.mp4", "b/clip2.mp4", "b/clip10.mp4"]),
    ],
)
def test_one_external_id_joins_videos_and_two_keep_them_apart(plan, rows, cases):
    assert list(plan(f"file,external id,part\n{rows}")) == cases


def test_a_comma_in_a_name_is_settled_by_a_semicolon_or_by_the_sites_people(plan):
    assert plan('file,surgeon\nc,"Lee, Ann;"\n')["c/clip1.mp4"].participants == ["Lee, Ann"]
    assert plan('file,surgeon\nc,"Lee, Ann"\n', people={"lee, ann"})["c/clip1.mp4"].participants == ["Lee, Ann"]
    assert plan('file,surgeon\nc,"Lee, Ann"\n', people={"lee", "ann"})["c/clip1.mp4"].participants == ["Lee", "Ann"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("title,date\nA,2024-01-01\n", "no file column"),
        ("file,title\nclip1.mp4,A\n", "Row 2.*could be b/clip1.mp4 or c/clip1.mp4"),
        ("file,date\nclip2.mp4,01/02/2024\n", "Row 2.*could be 2024-02-01 or 2024-01-02"),
        ('file,surgeon\nclip2.mp4,"Lee, Ann"\n', "Row 2.*one person or several"),
        ("file,case id\nclip2.mp4,1.23457E+11\n", "Row 2.*rounded"),
        ("file,case id,date\nclip2,A,2024-01-01\nclip10,A,2024-01-02\n", "Rows 2 and 3.*differ in its date"),
        ("file,case id,part\nclip2,A,1\nclip10,A,1\n", "part number of its own"),
        ("file,labels\nop_part2,two.csv\n", "Row 2 gives labels to a later part"),
        (f"file,tags\nclip2,{'x' * 61}\n", "Row 2.*limit is 60"),
    ],
)
def test_what_is_ambiguous_gets_its_cause_and_row(plan, text, message):
    with pytest.raises(BadInputError, match=message):
        plan(text)
