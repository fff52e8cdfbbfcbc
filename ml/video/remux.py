"""Copies an H.264 stream into a new MP4 without decoding it."""

import re
from typing import cast

import av
from av.container import OutputContainer

from ml.errors import BadInputError
from ml.progress import Progress
from ml.video.source import MAX_HOURS, TOO_LONG, Packet, VideoSource

_SEI = 6  # the NAL unit that carries messages beside the pictures (H.264, 7.3.2.3)
_USER_DATA = (4, 5)  # the messages in which cameras keep dates, places and captions
_ORIENTATION = 47  # a message that FFmpeg obeys and browsers do not
_START_CODE = re.compile(b"(?=\0\0\1)")


class CannotCopyError(Exception):
    """The stream has damage or timestamps that browsers would stumble on, so it has to be transcoded."""


def remux(source: VideoSource, output: OutputContainer, first_pts: int, progress: Progress) -> float:
    """Returns the duration in seconds. `first_pts` is the first picture's timestamp, which becomes 0."""
    stream = output.add_stream_from_template(source.stream)
    stream.time_base = source.time_base
    extradata = source.stream.codec_context.extradata or b""
    length_size = (extradata[4] & 3) + 1 if extradata[:1] == b"\1" else None
    usual_duration = max(1, round(source.frame_seconds / source.time_base))
    end, longest = 0, int(MAX_HOURS * 3600 / source.time_base)
    started = damaged = False
    for original in source.packets(progress):
        started = started or original.is_keyframe
        if not started:
            continue
        packet = None if original.is_corrupt else _without_user_data(original, length_size)
        if packet is None:
            damaged = source.partial = True
            continue
        if damaged or original.pts is None:
            raise CannotCopyError
        packet.pts = original.pts - first_pts
        packet.dts = None if original.dts is None else original.dts - first_pts
        packet.duration = original.duration or usual_duration
        packet.stream = stream
        end = max(end, packet.pts + packet.duration)
        if packet.pts > longest:  # some files state no length
            raise BadInputError(TOO_LONG)
        try:
            output.mux_one(packet)
        except av.error.ArgumentError as error:  # timestamps out of order
            raise CannotCopyError from error
    if not end:
        raise CannotCopyError
    return float(end * source.time_base)


def _without_user_data(packet: Packet, length_size: int | None) -> "Packet | None":
    """None if the packet is damaged. Each unit follows its length or, without `length_size`, a start code."""
    data = memoryview(packet)
    if length_size is None:
        units = [memoryview(unit) for unit in _START_CODE.split(bytes(data))]
    else:
        units = []
        while length := int.from_bytes(data[:length_size]):
            if length_size + length > len(data):
                return None
            units.append(data[: length_size + length])
            data = data[length_size + length :]
    kept = [unit for unit in units if not _holds_user_data(unit[length_size or 3 :])]
    if not kept:
        return None
    if len(kept) == len(units):
        return packet
    stripped = cast("Packet", av.Packet(b"".join(kept)))
    stripped.time_base = packet.time_base
    stripped.is_keyframe = packet.is_keyframe
    return stripped


def _holds_user_data(unit: memoryview) -> bool:
    if not unit or unit[0] & 0x1F != _SEI:
        return False
    messages = bytes(unit[1:]).replace(b"\0\0\3", b"\0\0").rstrip(b"\0")
    while len(messages) > 2:
        kind, size = messages[:2]
        if kind in (*_USER_DATA, _ORIENTATION) or 0xFF in (kind, size):  # no message that playback needs is that long
            return True
        messages = messages[2 + size :]
    return False
