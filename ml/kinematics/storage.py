"""Clean motion as one Parquet file: a row for each sample of each hand, and the rest in the file's metadata."""

import io
from dataclasses import dataclass
from typing import BinaryIO

import msgspec
import numpy as np
import polars as pl

from ml.errors import BadInputError
from ml.kinematics.layout import POSITION, QUATERNION
from ml.kinematics.motion import Floats, Hand, LeftOut, Motion, Side

VERSION = 1
_KEY = f"maneuvra.motion.v{VERSION}"


@dataclass(frozen=True)
class _StoredHand:
    side: Side
    samples: int
    has_orientation: bool
    has_grip: bool


@dataclass(frozen=True)
class _Contents:
    hands: list[_StoredHand]  # in the order of their rows
    duration: float
    left_out: list[LeftOut]
    started_at: float | None


def write_motion(motion: Motion, file: BinaryIO) -> None:
    hands = [
        _StoredHand(side, len(hand.time), hand.orientation is not None, hand.grip is not None)
        for side, hand in motion.hands.items()
    ]
    contents = _Contents(hands, motion.duration, motion.left_out, motion.started_at)
    frame = pl.concat([_to_frame(side, hand) for side, hand in motion.hands.items()], how="diagonal")
    metadata = {_KEY: msgspec.json.encode(contents, enc_hook=float).decode()}
    frame.write_parquet(file, compression="lz4", statistics=False, metadata=metadata)


def load_motion(file: BinaryIO) -> Motion:
    data = file.read()  # polars reads only real files and buffers, and this may come from object storage
    stored = pl.read_parquet_metadata(io.BytesIO(data)).get(_KEY)
    if stored is None:
        raise BadInputError("These signals were stored by another version of Maneuvra. Process the recording again.")
    contents = msgspec.json.decode(stored, type=_Contents)
    frame = pl.read_parquet(io.BytesIO(data))
    del data  # gigabytes, for a long recording
    hands = {}
    offset = 0
    for hand in contents.hands:
        hands[hand.side] = _from_frame(frame.slice(offset, hand.samples), hand)
        offset += hand.samples
    return Motion(hands, contents.duration, contents.left_out, contents.started_at)


def _to_frame(side: Side, hand: Hand) -> pl.DataFrame:
    columns = {"time": hand.time, **dict(zip(POSITION, hand.position.T, strict=True))}
    if hand.orientation is not None:
        columns.update(zip(QUATERNION, hand.orientation.T, strict=True))
    if hand.grip is not None:
        columns["grip"] = hand.grip
    frame = pl.DataFrame(columns).cast(pl.Float64)
    return frame.with_columns(side=pl.lit(side, dtype=pl.Enum(["left", "right", "single"])))


def _from_frame(frame: pl.DataFrame, stored: _StoredHand) -> Hand:
    def take(*names: str) -> Floats:
        return np.asarray(frame.select(names).to_numpy(order="c", writable=True))

    return Hand(
        time=take("time")[:, 0],
        position=take(*POSITION),
        orientation=take(*QUATERNION) if stored.has_orientation else None,
        grip=take("grip")[:, 0] if stored.has_grip else None,
    )
