"""What a benchmark reports."""

import os
import timeit
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from ml.errors import BadInputError


@dataclass(frozen=True)
class Figure:
    name: str
    value: float
    unit: str
    target: float | None = None
    lower_is_better: bool = False

    @property
    def met(self) -> bool | None:
        if self.target is None:
            return None
        return bool(self.value <= self.target if self.lower_is_better else self.value >= self.target)


def seconds_for(work: Callable[[], object]) -> float:
    return timeit.timeit(work, number=1)


def datasets() -> Path:
    """The folder of public data."""
    folder = os.environ.get("MANEUVRA_DATASETS")
    if not folder:
        raise BadInputError("This benchmark needs the public data: set MANEUVRA_DATASETS (see docs/development.md).")
    return Path(folder)
