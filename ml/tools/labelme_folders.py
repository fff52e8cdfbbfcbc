"""Reads LabelMe's files: JSON, or CVAT's XML, for each labelled image. An image without one is not labelled yet."""

from collections import defaultdict
from pathlib import Path, PureWindowsPath
from xml.etree import ElementTree

import msgspec
import numpy as np
from PIL import ExifTags

from ml.errors import BadInputError
from ml.kinematics.motion import Floats
from ml.tools.dataset_files import IMAGE_SUFFIXES, clean_label, read_text, video_of
from ml.tools.labelled import Dataset, make_image
from ml.tools.pictures import open_image

_WITHOUT_AREA = {"point", "points", "line", "linestrip"}
_NO_TOOL = {"_background_", "__ignore__"}
_SIDEWAYS = (5, 6, 7, 8)  # EXIF's orientations


class _Shape(msgspec.Struct):
    label: str
    points: list[tuple[float, float]]
    shape_type: str | None = None
    group_id: int | str | None = None


class _File(msgspec.Struct, rename="camel"):
    shapes: list[_Shape] | None = None
    image_path: str | None = None
    image_data: str | None = None
    image_width: float | None = None
    image_height: float | None = None


def read_labelme(folder: Path, files: list[Path]) -> Dataset:
    """`files` are relative to `folder`. Labels are in alphabetical order, and their case does not matter."""
    images = defaultdict(list)
    for path in files:
        if path.suffix.lower() in IMAGE_SUFFIXES:
            images[path.stem.casefold()].append(path)
    spellings: dict[str, str] = {}
    read = []
    for path in files:
        reader = {".json": _read_json, ".xml": _read_xml}.get(path.suffix.lower())
        content = reader(folder, path) if reader else _File()
        if content.shapes is not None:
            image = _find_image(path, content, images)
            size = _size(folder / image, content)
            outlines = [
                (spellings.setdefault(name.casefold(), name), points / size) for name, points in _tools(content, path)
            ]
            read.append((image, outlines))
    labels = sorted(spellings.values(), key=str.casefold)
    number = {name: index for index, name in enumerate(labels)}
    numbered = [(image, [(number[name], points) for name, points in outlines]) for image, outlines in read]
    return Dataset(labels, [make_image(folder / image, video_of(image), outlines) for image, outlines in numbered])


def _read_json(folder: Path, path: Path) -> _File:
    """Empty for the JSON of other programs."""
    try:
        content = msgspec.json.decode(read_text(folder, path))
        is_labelme = isinstance(content, dict) and "shapes" in content
        return msgspec.convert(content, _File, strict=False) if is_labelme else _File()
    except (msgspec.DecodeError, RecursionError) as error:
        raise BadInputError(f"{path} is not a valid LabelMe file: {error}.") from error


def _read_xml(folder: Path, path: Path) -> _File:
    """LabelMe 3.0, which is what CVAT exports under that name. Empty for the XML of other programs."""
    try:
        root = ElementTree.fromstring(read_text(folder, path))  # it fetches no entity, and expat limits their growth
        if root.find("imagesize") is None:
            return _File()
        shapes = [_xml_shape(one) for one in root.iterfind("object") if one.findtext("deleted", "").strip() != "1"]
        width, height = (float(root.findtext(f"imagesize/{name}") or 0) for name in ("ncols", "nrows"))
    except (ElementTree.ParseError, ValueError) as error:
        raise BadInputError(f"{path} is not a valid LabelMe file: {error}.") from error
    return _File(shapes, root.findtext("filename"), image_width=width, image_height=height)


def _xml_shape(element: ElementTree.Element) -> _Shape:
    """A mask is kept in a picture of its own, and counts as its box."""
    corners = [(point, "x", "y") for point in element.iterfind("polygon/pt")]
    corners += [(box, f"x{end}", f"y{end}") for box in element.iterfind("segm/box") for end in ("min", "max")]
    points = [(float(place.findtext(x, "")), float(place.findtext(y, ""))) for place, x, y in corners]
    if not np.isfinite(points).all():
        raise ValueError("a point is not a number")
    return _Shape(element.findtext("name", ""), points)


def _find_image(path: Path, content: _File, images: dict[str, list[Path]]) -> Path:
    """Only ever among the dataset's own files. `imagePath` goes stale when files are moved or renamed."""
    stated = PureWindowsPath(content.image_path or "")
    candidates = images.get(path.stem.casefold()) or images.get(stated.stem.casefold(), [])
    # Of namesakes in the folders of several videos, the one that shares the most folders is meant.
    shared = {image: len(set(image.parent.parts) & set(path.parent.parts)) for image in candidates}
    nearest = [image for image in candidates if shared[image] == max(shared.values())]
    beside = [image for image in nearest if image.parent == path.parent]
    if beside:
        return next((image for image in beside if image.name == stated.name), beside[0])
    if content.image_data:
        return path
    if len(nearest) != 1:
        cause = "could be any of several" if nearest else "is missing"
        raise BadInputError(f"The image of {path} {cause}. Put it beside that file, under the same name.")
    return nearest[0]


def _size(image: Path, content: _File) -> tuple[float, float]:
    """The one in which the points were drawn."""
    if content.image_width and content.image_height and min(content.image_width, content.image_height) >= 1:
        return content.image_width, content.image_height
    with open_image(image) as opened:
        is_sideways = opened.getexif().get(ExifTags.Base.Orientation) in _SIDEWAYS
        return (opened.height, opened.width) if is_sideways else opened.size


def _tools(content: _File, path: Path) -> list[tuple[str, Floats]]:
    """Each tool's label and points. Shapes with one label and one group are parts of a tool that is partly hidden."""
    parts = defaultdict(list)
    names = {}
    for index, shape in enumerate(content.shapes or []):
        name, points = clean_label(shape.label, path), np.array(shape.points)
        if name in _NO_TOOL or shape.shape_type in _WITHOUT_AREA or len(points) < 2:
            continue
        if shape.shape_type == "circle":
            points = points[0] + np.linalg.norm(points[1] - points[0]) * np.array([[-1], [1]])
        tool = (name.casefold(), shape.group_id, index if shape.group_id is None else None)
        parts[tool].append(points)
        names[tool] = name
    return [(names[tool], np.concatenate(points)) for tool, points in parts.items()]
