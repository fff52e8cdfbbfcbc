"""A room's plan and a camera's still. Each is encoded again, so what is served is a picture and nothing more."""

import io
import uuid
from typing import IO

from django.core.files.base import ContentFile
from django.db import transaction
from PIL import Image, ImageOps

from apps.core import files
from apps.rooms.models import Camera, Room
from ml.errors import BadInputError

MAX_PIXELS = 40_000_000
WANTED = f"Send a JPEG or a PNG of up to {MAX_PIXELS // 10**6} megapixels."


def as_jpeg(picture: Image.Image) -> "ContentFile[bytes]":
    """On white, since plans are often black lines on nothing."""
    encoded = io.BytesIO()
    paper = Image.new("RGBA", picture.size, "white")
    Image.alpha_composite(paper, picture.convert("RGBA")).convert("RGB").save(encoded, "JPEG", quality=92)
    return ContentFile(encoded.getvalue())


def set_plan(room: Room, file: IO[bytes] | None) -> None:
    _replace(room, "plan", _read(file) if file else None)


def set_still(camera: Camera, file: IO[bytes] | None) -> None:
    picture = _read(file) if file else None
    _replace(camera, "still", picture, still_size=picture.size if picture else None)


def _read(file: IO[bytes]) -> Image.Image:
    try:
        picture = Image.open(file, formats=["JPEG", "PNG", "WEBP", "BMP", "GIF"])
        if picture.width * picture.height <= MAX_PIXELS:
            return ImageOps.exif_transpose(picture)
    except Exception as error:  # each of Pillow's decoders has errors of its own
        raise BadInputError(f"This picture cannot be read. {WANTED}") from error
    raise BadInputError(f"This picture is too large. {WANTED}")


def _replace(owner: Room | Camera, field: str, picture: Image.Image | None, **others: object) -> None:
    with files.NewFiles() as new_files:
        name = new_files.save(f"{owner.folder}/{uuid.uuid4().hex}.jpg", as_jpeg(picture)) if picture else ""
        with transaction.atomic():
            row = type(owner).objects.select_for_update().filter(pk=owner.pk)
            files.delete_on_commit(row.values_list(field, flat=True).first() or "")
            if row.update(**{field: name}, **others):  # unless it was deleted meanwhile
                new_files.confirm()
