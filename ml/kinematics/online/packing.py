"""A stream's state as bytes, for a database. Nothing is pickled."""

from typing import Any, TypeVar

import msgspec
import numpy as np

from ml.kinematics.online.recognition import Memory, Tail

State = TypeVar("State", Memory, Tail)


def pack(state: Memory | Tail) -> bytes:
    return msgspec.msgpack.encode(state, enc_hook=lambda array: (array.dtype.str, array.shape, array.tobytes()))


def unpack(packed: bytes | memoryview, kind: type[State]) -> State:
    return msgspec.msgpack.decode(packed, type=kind, dec_hook=_to_array)


def _to_array(_: type, parts: Any) -> Any:
    dtype, shape, content = parts
    return np.frombuffer(content, dtype).reshape(shape)
