"""A labelled image as a detector will meet it in a scan: upright, without its dark border, and small."""

import base64
import io
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import cv2
import msgspec
import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps

from ml.errors import BadInputError
from ml.tools.labelled import Boxes, Indices, LabelledImage

Pixels = NDArray[np.uint8]

MOST_PIXELS = 8192 * 8192
_FORMATS = ["JPEG", "PNG", "BMP", "WEBP", "TIFF"]


@dataclass(frozen=True)
class Picture:
    pixels: Pixels  # (height, width, 3), RGB
    label: Indices
    box: Boxes  # as shares of `pixels`


class _Embedded(msgspec.Struct, rename="camel"):
    image_data: str


@contextmanager
def open_image(path: Path) -> Iterator[Image.Image]:
    """Reads only the header, until pixels are asked for."""
    try:
        source: Path | io.BytesIO = path
        if path.suffix.lower() == ".json":
            embedded = msgspec.json.decode(path.read_text(encoding="utf-8-sig"), type=_Embedded)
            source = io.BytesIO(base64.b64decode(embedded.image_data))
        with Image.open(source, formats=_FORMATS) as image:
            if image.width * image.height > MOST_PIXELS:
                raise Image.DecompressionBombError
            yield image
    except Image.DecompressionBombError as error:
        raise BadInputError(f"{path.name} has more than {MOST_PIXELS // 10**6} million pixels.") from error
    except (OSError, ValueError, SyntaxError, msgspec.DecodeError) as error:
        raise BadInputError(f"The image {path.name} is damaged, or is no JPEG, PNG, BMP, WebP or TIFF.") from error


def load_picture(image: LabelledImage, size: int) -> Picture:
    """With a long side of at most `size` pixels."""
    with open_image(image.path) as opened:
        opened.draft("RGB", (size, size))  # a JPEG decodes much faster at a fraction of its size
        upright = ImageOps.exif_transpose(opened)
        if upright.mode.startswith("I;16"):  # which `convert` would clip to white
            upright = Image.fromarray((np.asarray(upright) >> 8).astype(np.uint8))
        pixels = np.asarray(upright.convert("RGB"))
    height, width = pixels.shape[:2]
    left, top, right, bottom = _lit_area(pixels)
    pixels = pixels[top:bottom, left:right]
    box = (image.box * ([width, height] * 2) - [left, top] * 2) / ([right - left, bottom - top] * 2)
    scale = size / max(pixels.shape[:2])
    if scale < 1:
        shape = [max(1, round(side * scale)) for side in pixels.shape[1::-1]]
        pixels = np.asarray(cv2.resize(pixels, shape, interpolation=cv2.INTER_AREA))
    return Picture(pixels, image.label, box.clip(0, 1).astype(np.float32))


def _lit_area(pixels: Pixels) -> tuple[int, int, int, int]:
    lit = cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY) > 24
    columns, rows = np.flatnonzero(lit.mean(0) > 0.03), np.flatnonzero(lit.mean(1) > 0.03)
    if len(columns) < lit.shape[1] / 3 or len(rows) < lit.shape[0] / 3:
        return 0, 0, lit.shape[1], lit.shape[0]
    return columns[0], rows[0], columns[-1] + 1, rows[-1] + 1
