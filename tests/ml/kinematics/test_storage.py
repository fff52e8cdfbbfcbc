import io
from dataclasses import asdict

import numpy as np
import polars as pl
import pytest

from ml.errors import BadInputError
from ml.kinematics.motion import Hand, LeftOut, Motion
from ml.kinematics.storage import load_motion, write_motion


def test_motion_comes_back_exactly():
    random = np.random.default_rng(0).random
    left = Hand(np.sort(random(9)), random((9, 3)), random((9, 4)), random(9))
    left.position[4] = left.orientation[4] = left.grip[4] = np.nan
    hands = {"right": Hand(np.sort(random(5)), random((5, 3))), "left": left}
    motion = Motion(hands, np.float64(1.25), [LeftOut("pause", None, 0.25, 0.5, 0)], started_at=1.7e9)
    file = io.BytesIO()
    write_motion(motion, file)
    file.seek(0)
    np.testing.assert_equal(asdict(load_motion(file)), asdict(motion))


def test_a_file_of_another_version_is_not_misread():
    file = io.BytesIO()
    pl.DataFrame({"time": [0.0]}).write_parquet(file, metadata={"maneuvra.motion.v0": "{}"})
    file.seek(0)
    with pytest.raises(BadInputError, match="another version"):
        load_motion(file)
