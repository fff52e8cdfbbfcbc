"""As much of H.264's syntax, as an MP4 holds it, as it takes to join the pictures of two encoders."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Self

IDR, SEI, SPS, PPS, DELIMITER = 5, 6, 7, 8, 9  # kinds of NAL unit (H.264, table 7-1)


def kind_of(unit: bytes | memoryview) -> int:
    return unit[0] & 0x1F


def split_at_start_codes(data: bytes) -> list[bytes]:
    """The units of an encoder's packet."""
    return [unit.rstrip(b"\0") for unit in data.split(b"\0\0\1")[1:]]


@dataclass(frozen=True)
class Header:
    """An AVCDecoderConfigurationRecord (ISO 14496-15), which holds the parameter sets that pictures refer to."""

    head: bytes
    sets: tuple[bytes, ...]
    tail: bytes

    @classmethod
    def read(cls, record: bytes) -> Self:
        sets, at = [], 5
        for count_mask in (0x1F, 0xFF):
            count, at = record[at] & count_mask, at + 1
            for _ in range(count):
                end = at + 2 + int.from_bytes(record[at : at + 2])
                sets.append(record[at + 2 : end])
                at = end
        return cls(record[:5], tuple(sets), record[at:])

    def with_sets(self, more: Iterable[bytes]) -> bytes:
        record = self.head
        for kind, reserved in ((SPS, 0xE0), (PPS, 0)):
            sets = [one for one in dict.fromkeys([*self.sets, *more]) if kind_of(one) == kind]
            record += bytes([reserved | len(sets)]) + b"".join(len(one).to_bytes(2) + one for one in sets)
        return record + self.tail

    @property
    def length_size(self) -> int:
        return (self.head[4] & 3) + 1

    def units(self, packet: memoryview) -> Iterator[memoryview]:
        size = self.length_size
        while (length := int.from_bytes(packet[:size])) and len(packet) > size:
            yield packet[size : size + length]
            packet = packet[size + length :]

    def join(self, units: Iterable[bytes | memoryview]) -> bytes:
        return b"".join(len(unit).to_bytes(self.length_size) + unit for unit in units)
