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
from ml.tools.labelled import Boxes, LabelledImage
from ml.video.areas import Area
from ml.video.borders import area_within_border

Pixels = NDArray[np.uint8]

MOST_PIXELS = 8192 * 8192
_BORDER_SIZE = 320  # the long side at which a scan looks for the border
_FORMATS = ["JPEG", "PNG", "BMP", "WEBP", "TIFF"]


@dataclass(frozen=True)
class Picture:
    pixels: Pixels  # (height, width, 3), RGB
    area: Area  # of the image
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
    # Ultralytics patches Image.open to import a HEIF reader for whatever it cannot read.
    except (OSError, ValueError, SyntaxError, ImportError, msgspec.DecodeError) as error:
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
    area = area_within_border(_shrunk(pixels, _BORDER_SIZE)[None])
    left, top, right, bottom = np.rint(np.multiply(area, [width, height] * 2)).astype(int).tolist()
    area = Area(left / width, top / height, right / width, bottom / height)
    box = (image.box - np.tile([area.left, area.top], 2)) / np.tile([area.width, area.height], 2)
    return Picture(_shrunk(pixels[top:bottom, left:right], size), area, box.clip(0, 1).astype(np.float32))


def _shrunk(pixels: Pixels, size: int) -> Pixels:
    scale = min(1, size / max(pixels.shape[:2]))
    shape = [max(2, round(side * scale)) for side in pixels.shape[1::-1]]
    return np.asarray(cv2.resize(pixels, shape, interpolation=cv2.INTER_AREA), np.uint8)
