"""Uploads and jobs under faults, on a hospital's set-up and on one machine. docs/drills.md describes it."""

import os
import signal
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from benchmarks.drills.drill import run_drill
from benchmarks.drills.hospital import hospital
from benchmarks.drills.one_machine import one_machine
from benchmarks.figures import Figure
from ml.errors import BadInputError
from tests.cluster import missing_programs

UPLOADS = 200
LEASE_SECONDS = 10


def figures() -> Iterator[Figure]:
    seed = int(os.environ.get("MANEUVRA_DRILL_SEED", "0"))
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))  # so that its servers are stopped
    for name, open_stage in (("one machine", one_machine), ("hospital", hospital)):
        if open_stage is hospital and (missing := missing_programs()):
            raise BadInputError(f"The hospital's drill needs {', '.join(missing)} on PATH (see docs/drills.md).")
        with tempfile.TemporaryDirectory() as folder, open_stage(Path(folder), LEASE_SECONDS) as stage:
            for figure in run_drill(stage, UPLOADS, seed):
                yield replace(figure, name=f"{name}: {figure.name}")
