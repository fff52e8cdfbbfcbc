"""Small videos for tests: simulated tissue, written in any form."""

import io
from fractions import Fraction

import av
import cv2
import numpy as np
from pydicom import Dataset, FileMetaDataset, uid
from pydicom.encaps import encapsulate

SECRET = "Patient-4711"


def tissue(shift=0.0, size=(160, 120)):
    """A reddish texture, moved to the right by `shift` pixels."""
    width, height = size
    coarse = np.random.default_rng(1).integers((90, 30, 30), (250, 150, 130), (16, 16, 3), np.uint8)
    matrix = np.array([[8, 0, shift], [0, 8, 0]], float)
    return cv2.warpAffine(coarse, matrix, (width, height), flags=cv2.INTER_CUBIC, borderMode=cv2.BORDER_WRAP)


def drifting(count, step=1.0, size=(160, 120), start=0):
    return [tissue(step * index, size) for index in range(start, start + count)]


def write_video(
    path,
    pictures,
    *,
    rate=25,
    times=None,
    codec="libx264",
    options=None,
    container=None,
    container_options=None,
    prepare=None,
):
    """`prepare` may change the stream before it is opened."""
    options = {"g": "25", **({"preset": "veryfast", "crf": "20"} if codec == "libx264" else {}), **(options or {})}
    tick = Fraction(1, 1000) if times is not None else 1 / Fraction(rate)
    with av.open(str(path), "w", format=container, container_options=container_options) as output:
        stream = output.add_stream(codec, rate=rate, options=options)
        stream.height, stream.width = pictures[0].shape[:2]
        stream.pix_fmt = "yuvj420p" if codec == "mjpeg" else "yuv420p"
        stream.codec_context.time_base = tick
        stream.codec_context.thread_count = 1
        if codec not in ("libx264", "libx265"):
            stream.bit_rate = 2_000_000
        if prepare:
            prepare(stream)
        for index, picture in enumerate(pictures):
            frame = av.VideoFrame.from_ndarray(picture, format="rgb24")
            frame.pts, frame.time_base = index if times is None else round(times[index] * 1000), tick
            output.mux(stream.encode(frame))
        output.mux(stream.encode(None))
    return path


def wrap_in_dicom(path, fragments, syntax, **tags):
    """With a name in its tags and a thumbnail that has pixel data of its own."""
    file = Dataset()
    file.file_meta = FileMetaDataset()
    file.file_meta.TransferSyntaxUID = syntax
    file.SOPClassUID, file.SOPInstanceUID = uid.VideoEndoscopicImageStorage, "1.2.3"
    file.PatientName = file.PatientID = SECRET
    icon = Dataset()
    icon.add_new("PixelData", "OB", bytes(64))
    file.IconImageSequence = [icon]
    file.update(tags)
    file.add_new("PixelData", "OB", encapsulate(fragments) if syntax.is_encapsulated else b"".join(fragments))
    content = io.BytesIO()
    file.save_as(content, enforce_file_format=True)
    path.write_bytes(content.getvalue())
    return path


def with_secret(picture, left=0.0, top=0.0, right=1.0, bottom=1.0):
    """With a green patch, a colour that tissue never has. Its edges are shares of the picture."""
    height, width = picture.shape[:2]
    marked = picture.copy()
    marked[round(top * height) : round(bottom * height), round(left * width) : round(right * width)] = (0, 255, 0)
    return marked


def shows_secret(picture):
    red, green, _ = np.moveaxis(np.asarray(picture, int), 2, 0)
    return bool((green - red > 90).any())


def decoded(content, **options):
    """The time and the RGB picture of each frame of a video's bytes, as they are coded."""
    with av.open(io.BytesIO(content), options=options) as container:
        return [(frame.time, frame.to_ndarray(format="rgb24")) for frame in container.decode(video=0)]
