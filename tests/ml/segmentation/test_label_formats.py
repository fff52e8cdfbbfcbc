import json
from itertools import groupby

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ml.errors import BadInputError
from ml.segmentation.labels import fit_labels, read_label_file, read_labels
from ml.segmentation.segments import Segment

PHASES = [Segment(0, 21, "Preparation"), Segment(21, 60, "CalotTriangleDissection")]


def cholec80(frames, name=lambda frame: frame):
    return "Frame\tPhase\n" + "".join(f"{name(frame)}\t{PHASES[frame >= 525].label}\n" for frame in frames)


def multibypass(**lists):
    entries = {
        name: [{"start": start, "end": end, "label_name": label, "label_id": 0} for start, end, label in rows]
        for name, rows in lists.items()
    }
    return json.dumps(entries)


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    path = tmp_path_factory.mktemp("labels") / "labels"

    def save(text, encoding="utf-8"):
        path.write_text(text, encoding)
        return path

    return save


@pytest.mark.parametrize(
    "text",
    [
        cholec80(range(1500)),
        cholec80(range(0, 1500, 25)),
        cholec80(range(0, 1500, 5)).replace("\t", ";").replace("\n", "\r\n"),
        cholec80(range(0, 1500, 25)).replace("75\tPreparation", "75\tPREPARATION"),
        cholec80([*range(1475, -1, -25), 25]),
        cholec80(range(1500), lambda frame: f"00:00:{frame / 25:05.2f}"),
    ],
    ids=["every frame", "one a second", "from a spreadsheet", "two spellings", "out of order", "timestamps"],
)
def test_cholec80_frames_count_at_25_a_second(saved, text):
    assert read_labels(saved(text)) == PHASES


def test_frames_that_are_left_out_have_no_label(saved):
    segments = read_labels(saved(cholec80([*range(0, 100, 25), *range(250, 300, 25)])))
    assert segments == [Segment(0, 4, "Preparation"), Segment(10, 12, "Preparation")]


@given(st.lists(st.sampled_from("ABC"), min_size=2, max_size=40), st.sampled_from([1, 5, 25]))
def test_each_run_of_frames_is_a_segment_of_its_length(saved, labels, step):
    text = "Frame\tPhase\n" + "".join(f"{index * step}\t{label}\n" for index, label in enumerate(labels))
    found = [(one.label, round((one.end - one.start) * 25 / step)) for one in read_labels(saved(text))]
    assert found == [(label, len(list(run))) for label, run in groupby(labels)]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_multibypass_has_phases_and_steps_in_milliseconds_and_its_events_are_no_phases(saved, encoding):
    phases = [(420, 9000, "preparation"), (2000, 3000, "out_of_body"), (8000, 9500, "severe_index")]
    path = saved(multibypass(phases=phases, steps=[(420, 5000, "s2_trocar_placement")]), encoding)
    assert read_labels(path) == [Segment(0.42, 9, "preparation")]
    assert read_label_file(path).timelines["step"] == [Segment(0.42, 5, "s2_trocar_placement")]


def test_all_of_multibypass140_is_read_with_the_published_phases_and_steps(datasets):
    folder = datasets / "phases/multibypass140"
    files = [read_label_file(path) for path in folder.glob("*/*.json")]
    assert len(files) == 140
    for name, count in (("phase", 12), ("step", 46)):
        published = [line.split(",")[1].strip() for line in (folder / f"{name}.csv").read_text().splitlines()[1:]]
        segments = [segment for file in files for segment in file.timelines[name]]
        assert {segment.label for segment in segments} == set(published[:count])
        assert sum(one.end - one.start for one in segments) / 3600 == pytest.approx(216, rel=0.01)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Frame\tPhase\n", "no labels"),
        ("Frame\tPhase\n0\tA\n1\tA\n1\tB\n", "Rows 3 and 4 give frame 1 two labels"),
        ("Frame\tPhase\n0\tA\n0.5\tA\n", "Row 3 has no whole frame"),
        ("Frame\tPhase\n0\tA\n525\tB\n9000\tC\n", "not where the last one ends"),
        ("Frame\tGrasper\tHook\n0\t1\t0\n25\t1\t1\n", "two columns Frame and Phase"),
        ('{"phases": [{"start": 0, "end": 5', "damaged or cut off"),
        ('{"phases": [{"start": 0, "end": 5}]}', "label_name"),
        ('{"shapes": []}', "no labels"),
        ('{"a":' * 5000, "damaged"),
        (multibypass(phases=[(0, float("nan"), "a")]), "lacks a start or an end"),
        (multibypass(phases=[(0, 5, "a\0")]), "not text"),
        (multibypass(steps=[(0, 5000, "a"), (4000, 6000, "b")]), '"steps": Rows 1 and 2 overlap'),
    ],
    ids=lambda value: value[:24],
)
def test_a_bad_file_gets_its_cause(saved, text, message):
    with pytest.raises(BadInputError, match=message):
        read_labels(saved(text))


def test_labels_are_cut_to_their_recording_and_refused_for_another(saved):
    file = read_label_file(saved(cholec80(range(1500))))
    assert fit_labels(file, 59.5)[-1] == Segment(21, 59.5, "CalotTriangleDissection")
    for duration in (50, 1500):  # frames counted at 30 a second, and at 1
        with pytest.raises(BadInputError, match=r"0\.0 to 60\.0 s.*25 a second"):
            fit_labels(file, duration)
