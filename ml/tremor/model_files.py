"""A tremor model as a JSON file of its coefficients."""

from pathlib import Path

import msgspec
import numpy as np

from ml.errors import BadInputError
from ml.tremor.results import MAX_ORDER, RATE, TremorModel
from ml.tremor.stability import is_stable

MOST_BYTES = 100_000


def write_model(model: TremorModel, path: Path) -> None:
    try:
        path.write_bytes(msgspec.json.format(msgspec.json.encode(model)) + b"\n")
    except OSError as error:
        raise BadInputError(f"The model cannot be saved: {error.strerror}.") from error


def read_model(path: Path) -> TremorModel:
    try:
        with path.open(encoding="utf-8-sig") as file:
            model = msgspec.json.decode(file.read(MOST_BYTES), type=TremorModel, strict=False)
    except OSError as error:
        raise BadInputError(f"The model cannot be read: {error.strerror}.") from error
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise BadInputError(f"This is not a tremor model, as JSON in UTF-8: {error}.") from error
    if (model.format, model.rate) != (TremorModel.format, RATE):
        raise BadInputError(
            f"This version of Maneuvra reads tremor models of format {TremorModel.format}, at {RATE} Hz."
        )
    if len({(len(axis.ar), len(axis.ma)) for axis in model.axes}) > 1 or not 1 <= len(model.x.ar) <= MAX_ORDER:
        raise BadInputError(f"The model's three axes must have one order, from 1 to {MAX_ORDER}.")
    for axis in model.axes:
        if len(axis.ma) > MAX_ORDER or not 0 <= axis.noise < 1:
            raise BadInputError(f"An axis has up to {MAX_ORDER} `ma` coefficients, and a `noise` from 0 to 1 metre.")
        if not (is_stable(-np.array(axis.ar)) and is_stable(np.array(axis.ma))):
            raise BadInputError("The model is unstable or not invertible, so its output would grow without bound.")
    return model
