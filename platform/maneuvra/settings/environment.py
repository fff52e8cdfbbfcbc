"""What all the other settings read."""

from pathlib import Path

import environ

from maneuvra.folders import DEFAULT_DATA

env = environ.Env()

DATA_FOLDER = Path(env.str("MANEUVRA_DATA", str(DEFAULT_DATA)))
SCRATCH_FOLDER = DATA_FOLDER / "scratch"
