"""A table as people save it gives the same motion as a clean one, or a message that names the cause."""

import re
from datetime import UTC, datetime, timedelta, timezone

import numpy as np
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.transform import Rotation

from ml.errors import BadInputError
from ml.kinematics import reading
from ml.kinematics.layout import MATRIX, ROLES, Layout, UnrecognisedTableError
from ml.kinematics.reading import preview_table, read_motion
from ml.tables import blocks
from ml.tables.table import Limits

TIME = np.arange(50) / 25
MILLIMETRES = np.column_stack([40 * np.cos(TIME), 40 * np.sin(TIME), 1200 + 5 * TIME]).round(3)
START = datetime(2025, 3, 4, 23, 59, 59, tzinfo=UTC)
HEADER = "time,left_x_mm,left_y_mm,left_z_mm"


def make_table(header=HEADER, time="{:.2f}".format, number="{:.3f}".format, separator=","):
    rows = [separator.join([time(t), *map(number, row)]) for t, row in zip(TIME, MILLIMETRES, strict=True)]
    return "\n".join([header.replace(",", separator), *rows] if header else rows) + "\n"


def edit_line(text, number, change):
    lines = text.split("\n")
    lines[number - 1] = change(lines[number - 1])
    return "\n".join(lines)


def at(seconds):
    return START + timedelta(seconds=seconds)


CLEAN = make_table()
EUROPEAN = make_table(separator=";").replace(".", ",")
SAME_AS_CLEAN = {
    "clean": CLEAN,
    "semicolons and decimal commas": EUROPEAN,
    "tabs and decimal commas": EUROPEAN.replace(";", "\t"),
    "spaces and decimal commas": EUROPEAN.replace(";", " "),
    "quoted decimal commas": re.sub(r"[^;\n]+", r'"\g<0>"', EUROPEAN).replace(";", ","),
    "aligned with spaces": make_table(number="{:12.3f}".format, separator=" "),
    "aligned with tabs": make_table(separator="\t").replace("time\t", "time\t\t").replace("\t0.", "\t\t0."),
    "spaces in names between spaces": make_table("Time, Left X (mm), Left Y (mm), Left Z (mm)", separator=" "),
    "space after comma": CLEAN.replace(",", ", "),
    "pipes": make_table(separator="|"),
    "BOM and CRLF": "\ufeff" + CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "CR CR LF": CLEAN.replace("\n", "\r\r\n"),
    "UTF-16": CLEAN.encode("utf-16"),
    "Windows-1252": ("Übung 3\n" + CLEAN).encode("cp1252"),
    "title and notes": "Peg transfer, trial 3\nRate,25\n2025,3,4,1\n\n" + CLEAN,
    "Excel's separator line": "sep=;\n" + EUROPEAN,
    "commented header": "# made by numpy\n# " + CLEAN,
    "blank rows": CLEAN.replace("\n0.40", "\n\n,,,\n   \n0.40") + "\n\n",
    "comment among the rows": CLEAN.replace("\n0.40", "\n# paused, then, went, on, again\n0.40"),
    "header again": CLEAN.replace("\n0.40", f"\n{HEADER}\n0.40"),
    "footer": CLEAN + "Total,1,2,3\nEnd of recording\n```\n",
    "zeroed tail": CLEAN + "\0" * 500,
    "no final newline": CLEAN.rstrip(),
    "separator at each end of line": CLEAN.replace("\n", ",\n"),
    "note in an unnamed column": edit_line(CLEAN.replace("\n", ",\n"), 40, lambda line: line + '5" needle'),
    "note in the first column": edit_line("note," + CLEAN.replace("\n", "\n,")[:-1], 40, lambda line: "#2" + line),
    "names in words": make_table("Time (s),Left X (mm),LEFT Y [MM],leftZ_mm"),
    "row of units": make_table("time,left_x,left_y,left_z_mm\ns,mm,mm,mm"),
    "column order": "\n".join(",".join(line.split(",")[::-1]) for line in CLEAN.splitlines()),
    "newest first": "\n".join([HEADER, *CLEAN.splitlines()[:0:-1]]),
    "micrometres": make_table(HEADER.replace("_mm", " (µm)"), number=lambda value: f"{value * 1000:.0f}"),
    "exponents": make_table(number="{:.6E}".format),
    "typographic minus": CLEAN.replace("-", "\u2212"),
    "thousands with commas": make_table(number="{:,.3f}".format, separator="\t"),
    "thousands with points": make_table(number="{:,.3f}".format, separator=";").translate(str.maketrans(".,", ",.")),
    "milliseconds": make_table(HEADER.replace("time", "time_ms"), lambda t: f"{t * 1000:.0f}"),
    "nanoseconds": make_table(HEADER.replace("time", "Time (ns)"), lambda t: f"{t * 1e9:.0f}"),
    "late start": make_table(time=lambda t: f"{t + 512:.2f}"),
    "clock past midnight": make_table(time=lambda t: f"{at(t):%H:%M:%S.%f}"),
    "day first": make_table(time=lambda t: f"{at(t):%d/%m/%Y %I:%M:%S.%f %p}"),
    "month by name": make_table(time=lambda t: f"{at(t):%d %b %Y %H:%M:%S.%f}"),
}
WALL_CLOCKS = {
    "Unix seconds": lambda t: f"{at(t).timestamp():.2f}",
    "Unix milliseconds": lambda t: f"{at(t).timestamp() * 1000:.0f}",
    "Unix nanoseconds": lambda t: f"{at(t).timestamp() * 1000:.0f}000000",
    "ISO 8601": lambda t: at(t).isoformat(),
    "ISO 8601 with Z": lambda t: at(t).isoformat().replace("+00:00", "Z"),
    "ISO 8601 with a space and no zone": lambda t: f"{at(t):%Y-%m-%d %H:%M:%S.%f}",
    "ISO 8601 across a change of zone": lambda t: at(t).astimezone(timezone(timedelta(hours=int(t)))).isoformat(),
}


@pytest.fixture
def save(tmp_path):
    def write(content):
        path = tmp_path / "stored"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


def assert_is_the_helix(motion, side="left"):
    assert list(motion.hands) == [side]
    np.testing.assert_allclose(motion.hands[side].time, TIME, atol=1e-9)
    np.testing.assert_allclose(motion.hands[side].position, MILLIMETRES / 1000, atol=1e-12)
    assert motion.duration == pytest.approx(2)
    assert motion.left_out == []


@pytest.mark.parametrize("block_characters", [blocks.BLOCK_CHARACTERS, 400])
@pytest.mark.parametrize("form", SAME_AS_CLEAN)
def test_a_file_as_people_save_it_reads_like_a_clean_one(save, form, block_characters, monkeypatch):
    monkeypatch.setattr(blocks, "BLOCK_CHARACTERS", block_characters)
    motion = read_motion(save(SAME_AS_CLEAN[form]))
    assert_is_the_helix(motion)
    assert motion.started_at is None


@pytest.mark.parametrize("separator", [",", " "])
@pytest.mark.parametrize("form", WALL_CLOCKS)
def test_wall_clock_times_start_at_zero_and_keep_their_start(save, form, separator):
    motion = read_motion(save(make_table(time=WALL_CLOCKS[form], separator=separator)))
    assert_is_the_helix(motion)
    assert motion.started_at == pytest.approx(START.timestamp(), abs=1e-6)


@pytest.mark.parametrize("times", [TIME, [at(t) for t in TIME], [timedelta(seconds=t) for t in TIME]])
def test_parquet_is_recognised_by_its_content(tmp_path, times):
    columns = dict(zip(HEADER.split(","), [times, *MILLIMETRES.T], strict=True))
    pl.DataFrame(columns).write_parquet(tmp_path / "stored[1]")
    assert_is_the_helix(read_motion(tmp_path / "stored[1]"))


def test_a_layout_explains_a_table_without_header_or_times(save):
    path = save("Trial 3\n" + make_table(header=None))
    assert_is_the_helix(read_motion(path, Layout(["skip", "x", "y", "z"], "mm", rate=25)), "single")


def test_empty_first_rows_take_their_time(save):
    motion = read_motion(save("nan nan nan\n" * 5 + "1 2 3\n" * 15), Layout(["x", "y", "z"], "mm", rate=10))
    assert (motion.hands["single"].time[0], motion.duration) == (0.5, pytest.approx(2))


def test_timestamps_outrank_a_nominal_rate(save):
    assert_is_the_helix(read_motion(save(CLEAN), Layout(rate=30)))


@pytest.mark.parametrize("scale", [1, 1e6])
def test_rotation_matrices_become_quaternions(tmp_path, scale):
    rotations = Rotation.from_rotvec(np.outer(TIME * 4, [0.6, -0.64, 0.48])) * Rotation.random(rng=1)
    np.savetxt(tmp_path / "table", np.column_stack([MILLIMETRES, scale * rotations.as_matrix().reshape(-1, 9)]))
    hand = read_motion(tmp_path / "table", Layout(["x", "y", "z", *MATRIX], "mm", 25)).hands["single"]
    assert (Rotation.from_quat(hand.orientation, scalar_first=True) * rotations.inv()).magnitude().max() < 1e-7
    assert np.linalg.norm(np.diff(hand.orientation, axis=0), axis=1).max() < 0.1


def test_quaternions_are_read_by_name_and_normalised(save):
    rows = "".join(f"{t},1,2,3,0,0,6,8,0.5\n" for t in TIME)
    hand = read_motion(save("time,x_cm,y_cm,z_cm,qx,qy,qz,qw,Grip (deg)\n" + rows)).hands["single"]
    np.testing.assert_allclose(hand.orientation[0], [0.8, 0, 0, 0.6])
    assert (hand.position[0].tolist(), hand.grip[0]) == ([0.01, 0.02, 0.03], 0.5)


@pytest.mark.parametrize("separator", [",", " "])
@pytest.mark.parametrize("lost", range(2, 26))
def test_a_last_row_that_is_cut_off_is_left_out(save, lost, separator):
    motion = read_motion(save(make_table(separator=separator)[:-lost]))
    np.testing.assert_allclose(motion.hands["left"].position, MILLIMETRES[:-1] / 1000)
    assert [(entry.reason, entry.samples) for entry in motion.left_out] == [("empty", 1)]


@pytest.mark.parametrize(
    ("content", "layout", "message"),
    [
        (make_table(header=None), Layout(), "no header.*--columns"),
        (make_table("a,b,c,d"), Layout(), "No column is a position"),
        (make_table("time,x,y,z"), Layout(), 'what unit column "x".*--units'),
        (make_table("time,x_mm,y_mm,z"), Layout(), 'what unit column "z"'),
        (make_table("time,x (in),y (in),z (in)"), Layout(units="mm"), "No column is a position"),
        (CLEAN, Layout(rate=250), "25 samples a second, but the rate is given as 250"),
        (CLEAN, Layout(units="m"), "in mm, but the units"),
        (make_table("frame,x_mm,y_mm,z_mm"), Layout(), "No column holds the time.*--rate"),
        (make_table("frame,x_mm,y_mm,z_mm"), Layout(rate=float("nan")), "must be above 0"),
        (make_table("time,x_mm,y_mm,depth"), Layout(), "no column for z"),
        (make_table("time,x_mm,y_mm,X (mm)"), Layout(), "Columns 2 and 4 are both x"),
        (CLEAN.replace("\n", ",rigth_x_mm\n", 1), Layout(), '"rigth_x_mm" is right_x'),
        (CLEAN, Layout(["time", "x", "y"]), "4 columns, but 3 roles"),
        (CLEAN, Layout(["time", "x", "y", "zed"]), '"zed" is not a role'),
        (make_table(time=lambda t: f"{t * 1000:.0f}"), Layout(), "40 seconds apart.*time_ms"),
        (make_table(time=lambda t: "1.74113E+09"), Layout(), "lost their last digits"),
        (make_table(time=lambda t: f"{45720 + t / 86400:.10f}"), Layout(), "only .* seconds apart"),
        ("1,2,3,4,5,6,7,8,9,1,2,3\n" * 5, Layout(["x", "y", "z", *MATRIX], "mm", 25), "not hold a rotation"),
    ],
)
def test_nothing_is_guessed(save, content, layout, message):
    with pytest.raises(UnrecognisedTableError, match=message):
        read_motion(save(content), layout)


@pytest.mark.parametrize("block_characters", [blocks.BLOCK_CHARACTERS, 400])
@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "is empty"),
        ("\ufeff\r\n \r\n", "is empty"),
        (HEADER, "header but no rows"),
        (HEADER + "\n0,1,2,3\n", "only one row"),
        (make_table(number=lambda value: "0"), "no motion"),
        ("Dear colleague\n", "not a table"),
        (bytes(range(256)) * 9, "not a table"),
        (b"PK\x03\x04 and so on", "Excel workbook"),
        (b"PAR1 and no more", "Parquet file is damaged"),
        ('{"time": [0, 1], "x": [1, 2]}', "JSON"),
        ("\n\n" + edit_line(CLEAN, 40, lambda line: line + "x"), r'Row 42, column "left_z_mm": ".*x" is not a number'),
        (edit_line(CLEAN, 30, lambda line: line + ",7"), "Row 30 has more than the table's 4 cells"),
        (edit_line(CLEAN, 30, lambda line: '"' + line), "Row 30 opens a quotation mark"),
        ("time;x_um;y_um;z_um\n0;998;1;1\n1;1.002;1;1\n", 'Row 3.*"1.002" could have a decimal mark'),
        (CLEAN + CLEAN, r"Row 53: the time goes back by 1.96 s"),
        (edit_line(CLEAN, 51, lambda line: "9999999" + line), "Row 51 comes over 48 hours"),
        ("time\tx_um\ty_um\tz_um\n0\t998\t1\t1\n1\t1,002\t1\t1\n", 'Row 3.*"1,002" could have a decimal mark'),
    ],
    ids=lambda value: str(value)[:24],
)
def test_a_bad_file_gets_its_cause_and_row(save, content, message, block_characters, monkeypatch):
    monkeypatch.setattr(blocks, "BLOCK_CHARACTERS", block_characters)
    with pytest.raises(BadInputError, match=message) as error:
        read_motion(save(content))
    assert not isinstance(error.value, UnrecognisedTableError)


def test_a_slip_in_the_first_row_does_not_pass_for_a_title(save):
    with pytest.raises(BadInputError, match="Row 1, column 1"):
        read_motion(save("about " + make_table(header=None)), Layout(["time", "x", "y", "z"], "mm"))


def test_the_limits_admit_four_hours_at_a_kilohertz_and_refuse_more(save, monkeypatch):
    assert reading.LIMITS.rows > 4 * 3600 * 1000
    path = save(CLEAN)
    with path.open("ab") as file:
        file.truncate(7_000_000_000)  # sparse, and refused unread
    with pytest.raises(BadInputError, match="7,000 MB, and the limit is 6,000 MB"):
        read_motion(path)
    monkeypatch.setattr(reading, "LIMITS", Limits(megabytes=1, rows=49))
    with pytest.raises(BadInputError, match="limit is 49 rows"):
        read_motion(save(CLEAN))


def test_a_preview_suggests_what_the_table_says_and_no_more(save):
    preview = preview_table(save("Trial 3\n" + make_table("Time (ms),X,Y,depth", separator=";")))
    assert preview.header == ["Time (ms)", "X", "Y", "depth"]
    assert preview.rows[0] == ["0.00", "40.000", "0.000", "1200.000"]
    assert preview.suggested == Layout(["time_ms", "x", "y", "skip"], units=None, rate=None)
    assert set(preview.suggested.columns) <= set(ROLES)


def test_a_signature_follows_the_recorder_and_not_the_recording(save):
    def sign(content):
        return preview_table(save(content)).signature

    bare = make_table(header=None)
    assert sign(CLEAN) == sign("Another trial\n" + EUROPEAN.upper()) != sign(CLEAN.replace("_mm", "_cm"))
    assert sign(bare) == sign(bare.replace("3", "4")) != sign(bare.replace(",", "\t"))
    assert sign(bare) != sign(make_table(header=None, time=WALL_CLOCKS["Unix seconds"]))


@given(
    st.lists(st.tuples(st.integers(0, 300), st.integers(0, 9), st.sampled_from(list('\n,;" -e:#\0é9\t'))), max_size=6)
)
def test_a_damaged_file_gives_sound_motion_or_a_message(tmp_path_factory, edits):
    text = CLEAN[:300]
    for position, removed, inserted in edits:
        text = text[:position] + inserted + text[position + removed :]
    path = tmp_path_factory.mktemp("damaged") / "table"
    path.write_text(text, encoding="utf-8")
    try:
        motion = read_motion(path)
    except BadInputError:
        return
    for hand in motion.hands.values():
        assert (np.diff(hand.time) > 0).all()
        assert hand.time[-1] < motion.duration
