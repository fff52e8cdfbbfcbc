"""A stream, however it is cut, against the same samples read as a file by the torch networks."""

from dataclasses import replace

import msgspec
import numpy as np
import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from ml.errors import BadInputError
from ml.kinematics.online.chunks import Chunk
from ml.kinematics.online.packing import pack, unpack
from ml.kinematics.online.recognition import Memory, Tail, begin, hear
from ml.kinematics.reading import read_motion
from ml.kinematics.recognition import Example, recognize, save_model, train
from ml.segmentation import model as whole
from ml.segmentation import recipes, stepping
from ml.segmentation.following import Follower
from ml.simulation.files import write_kinematics
from ml.simulation.suturing import simulate_trial
from tests.chunks import assert_same_timeline, chunks_of, timeline_of

POSITIONS = [1, 2, 3, 9, 10, 11]


class Bench:
    def __init__(self, folder):
        trials = [simulate_trial(seed, skill=0.3 + 0.2 * seed, throws=2) for seed in range(4)]
        with pytest.MonkeyPatch.context() as patch:
            short = replace(recipes.ONLINE, networks=2, units=24, updates=100, batch=8, crop=48)
            patch.setattr(recipes, "ONLINE", short)
            examples = [Example(str(seed), str(seed), one.motion, one.gestures) for seed, one in enumerate(trials)]
            self.model = train(examples, online=True)
        save_model(self.model, folder)
        self.follower = Follower(self.model.card, (folder / "weights.safetensors").read_bytes())
        self.path = folder / "motion.csv"
        write_kinematics(simulate_trial(12, skill=0.5, throws=6), self.path)
        self.header = self.path.read_text().partition("\n")[0]
        self.table = np.loadtxt(self.path, delimiter=",", skiprows=1)

    def as_file(self, table):
        np.savetxt(self.path, table, "%.17g", ",", header=self.header, comments="")
        return msgspec.to_builtins(recognize(self.model, read_motion(self.path), guarded=False))

    def as_stream(self, table, cuts):
        memory, tail, answers = pack(begin(self.follower)), None, []
        for chunk in chunks_of(table, cuts):
            state = unpack(memory, Memory), tail and unpack(tail, Tail)
            *state, answer = hear(self.follower, *state, msgspec.convert(chunk, Chunk))
            memory, tail = map(pack, state)
            answers.append(msgspec.to_builtins(answer) | {"bytes": len(memory) + len(tail)})
        return answers


@pytest.fixture(scope="module")
def bench(tmp_path_factory):
    return Bench(tmp_path_factory.mktemp("online"))


def spoil(table, fault, first, length, hand):
    rows, own = slice(first, first + length), 1 + 8 * hand
    if fault == "pause":
        table[first:, 0] += length / 29
    elif fault == "standstill":
        table[rows, 1:] = table[first, 1:]
    elif fault == "spike":
        table[first : first + 1 + length % 3, own] += 0.2
    elif fault == "repeated":
        table[first] = table[first - 1]
    elif fault == "no orientation or grip":
        table[rows, own + 3 : own + 8] = np.nan
    else:
        table[rows, own : own + 3] = fault


FAULTS = ["pause", "standstill", "spike", "repeated", "no orientation or grip", 0, np.nan, 9999, -3.7e28]
faults = st.tuples(
    st.sampled_from(FAULTS), st.integers(30, 150), st.sampled_from([1, 2, 5, 20, 33, 45, 230]), st.integers(0, 1)
)


@settings(max_examples=25, phases=[Phase.generate])
@given(
    faults=st.lists(faults, min_size=1, max_size=3),
    jitter=st.sampled_from([0, 0.3]),
    kept=st.sampled_from([1, 0.9]),
    origin=st.sampled_from([0, 17.31, 1.8e9]),
    seed=st.integers(0, 1000),
)
def test_however_it_is_cut_a_stream_gets_the_files_timeline(bench, faults, jitter, kept, origin, seed):
    random = np.random.default_rng(seed)
    table = bench.table[random.random(len(bench.table)) < kept][:1400]
    table[:, 0] += origin + random.uniform(0, jitter / 30, len(table))
    row = 0
    for fault, wait, length, hand in faults:
        spoil(table, fault, row + wait, length, hand)
        row += wait + length
    table = table[: row + 150]
    one, other = (bench.as_stream(table, [*random.integers(len(table), size=count), 700 % row]) for count in (1, 14))
    assert timeline_of(one) == timeline_of(other)
    assert_same_timeline(timeline_of(one), bench.as_file(table))


def test_each_answer_is_the_last_label_of_a_file_that_ends_there(bench):
    cuts = [*range(1, 20), *range(20, 500, 17)]
    answers = bench.as_stream(bench.table[:500], cuts)
    assert (answers[0]["state"], answers[0]["label"]) == ("unseen", None)
    for stop, answer in list(zip(cuts, answers, strict=False))[3::3]:
        current = [one["label"] for one in bench.as_file(bench.table[:stop]) if one["end"] > answer["time"]]
        assert [answer["label"]] == (current or [None])
    assert len({answer["label"] for answer in answers}) > 3


def test_a_long_stream_is_read_in_the_files_blocks_and_its_state_stops_growing(bench, monkeypatch):
    for module in (whole, stepping):
        monkeypatch.setattr(module, "BLOCK", 100)
        monkeypatch.setattr(module, "CONTEXT", 3)
    table = np.vstack([bench.table] * 3)[: 200 * 30]
    table[:, 0] = np.arange(len(table)) / 30
    answers = bench.as_stream(table, range(0, len(table), 600))
    assert_same_timeline(timeline_of(answers), bench.as_file(table))
    assert answers[-1]["bytes"] == pytest.approx(answers[-3]["bytes"], rel=0.001)


@pytest.mark.parametrize(("factor", "cause"), [(1000, "far faster"), (0.001, "hardly move")])
def test_wrong_units_are_reported_and_not_labelled(bench, factor, cause):
    table = bench.table[:600].copy()
    table[:, POSITIONS] *= factor
    answers = bench.as_stream(table, range(0, 600, 30))
    assert (answers[-1]["state"], answers[-1]["label"]) == ("unfamiliar", None)
    assert cause in answers[-1]["message"]
    assert not [one for one in timeline_of(answers) if one["end"] > 4]  # a standstill takes 3 s to show


def test_a_lost_instrument_is_said_to_be_unseen(bench):
    table = bench.table[:400].copy()
    table[150:, 1:4] = np.nan
    assert [answer["state"] for answer in bench.as_stream(table, [150, 160])] == ["recognized", "recognized", "unseen"]


@pytest.mark.parametrize(
    ("times", "cause"),
    [(lambda t: t * 1000, "in seconds"), (lambda t: t % 2, "goes back"), (lambda t: t / 3600, "samples a second")],
)
def test_a_wrong_clock_is_refused(bench, times, cause):
    table = bench.table[:2100].copy()
    table[:, 0] = times(table[:, 0])
    with pytest.raises(BadInputError, match=cause):
        bench.as_stream(table, range(0, len(table), 700))
