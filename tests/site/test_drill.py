"""A small form of `./run bench drills`."""

from benchmarks.drills.drill import run_drill
from benchmarks.drills.one_machine import one_machine


def test_killed_processes_and_a_crashing_decoder_lose_nothing(tmp_path):
    with one_machine(tmp_path, lease_seconds=6) as stage:
        del stage.faults["workers killed"], stage.faults["everything killed"]  # each would import torch again
        figures = list(run_drill(stage, uploads=32, seed=0))
    assert [figure for figure in figures if figure.met is False] == []
    assert {"jobs' processes killed: running jobs hit", "uploads acknowledged"} < {
        one.name for one in figures if one.met
    }
