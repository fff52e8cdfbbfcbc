"""Files that may lie on another machine, of which a reader takes only what it needs."""

import math
from typing import Any, BinaryIO, Literal, Protocol

import msgspec
import numpy as np
from numpy.typing import NDArray

_TYPES = {"BOOL": "?", "U8": "u1", "I8": "i1", "I16": "<i2", "I32": "<i4", "I64": "<i8", "F32": "<f4", "F64": "<f8"}
_MAX_HEADER_BYTES = 1 << 24


class Source(Protocol):
    """A Path is one."""

    def open(self, mode: Literal["rb"], /) -> BinaryIO: ...

    def __hash__(self) -> int: ...


class _Array(msgspec.Struct):
    dtype: str
    shape: list[int]
    data_offsets: tuple[int, int]


class ArrayFile:
    """A safetensors file, read by rows; its own library needs a local file for that. A damaged one is a ValueError."""

    def __init__(self, source: Source) -> None:
        self._source = source
        with source.open("rb") as file:
            header_bytes = int.from_bytes(file.read(8), "little")
            if header_bytes > _MAX_HEADER_BYTES:
                raise ValueError("This is no safetensors file.")
            self._arrays = msgspec.json.decode(file.read(header_bytes), type=dict[str, _Array])
        self._start = 8 + header_bytes

    def length(self, name: str) -> int:
        return self._arrays[name].shape[0]

    def read(self, name: str, rows: slice = slice(None)) -> NDArray[Any]:
        """`rows` has no step."""
        array = self._arrays[name]
        first, stop, _ = rows.indices(array.shape[0])
        values = np.empty((max(stop - first, 0), *array.shape[1:]), _TYPES[array.dtype])
        with self._source.open("rb") as file:
            file.seek(self._start + array.data_offsets[0] + first * math.prod(array.shape[1:]) * values.itemsize)
            if file.readinto(values.reshape(-1).view(np.uint8)) != values.nbytes:  # type: ignore[attr-defined]
                raise ValueError("The file is cut off.")
        return values
