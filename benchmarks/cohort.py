"""The cohort and a trainee's progress for 200 simulated trainees of 20 cases each, through the API in one process."""

import tempfile
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path

from benchmarks.figures import Figure
from maneuvra.site import open_site


def figures() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as folder:
        open_site(Path(folder))
        yield from import_module("benchmarks.cohort_site").figures()  # its models need an open site
