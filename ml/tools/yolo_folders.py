"""Reads labels in YOLO form: a text file for each image, and a list of the classes' names."""

import re
from collections import defaultdict
from pathlib import Path

import numpy as np
import yaml

from ml.errors import BadInputError
from ml.kinematics.motion import Floats
from ml.tools.dataset_files import IMAGE_SUFFIXES, clean_label, read_text, video_of
from ml.tools.labelled import Dataset, LabelledImage, make_image

_NAME_LIST = re.compile(r"(_?classes|labels)\.txt|.*\.(names|labels|ya?ml)")
_KINDS = {"images", "image", "jpegimages", "labels", "label", "annotations"}  # folders that mirror each other
_OVERSHOOT = 0.5  # how far outside the image a share may lie before it is taken for pixels


def _is_name_list(path: Path) -> bool:
    return _NAME_LIST.fullmatch(path.name.lower()) is not None


def _is_yaml(path: Path) -> bool:
    return path.suffix.lower() in (".yaml", ".yml")


def label_files(files: list[Path]) -> dict[Path, Path | None]:
    """Each image's label file, which lies beside it, or in the same place under labels/ as it does under images/."""
    by_place = {_place(path): path for path in files if path.suffix.lower() == ".txt"}
    images = [path for path in files if path.suffix.lower() in IMAGE_SUFFIXES]
    namesakes = defaultdict(list)
    for path in images:
        namesakes[_place(path)[-1]].append(path)
    # Where names are unique, they pair the files however the folders are laid out.
    by_name = {place[-1]: path for place, path in by_place.items() if len(namesakes[place[-1]]) == 1}
    return {path: by_place.get(_place(path)) or by_name.get(_place(path)[-1]) for path in images}


def read_yolo(folder: Path, files: list[Path]) -> Dataset:
    """`files` are relative to `folder`.

    As in Ultralytics, an image without a label file shows no tool. A folder or a video without any is not labelled yet.
    """
    labels = _read_names(folder, files)
    pairs = label_files(files)
    begun = {(image.parent, video_of(image)) for image, label_file in pairs.items() if label_file}
    pairs = {image: label_file for image, label_file in pairs.items() if (image.parent, video_of(image)) in begun}
    bare = [image for image, label_file in pairs.items() if label_file is None]
    if len(bare) > len(pairs) / 2:
        raise BadInputError(
            f"{len(bare)} of the {len(pairs)} images have no label file, such as {bare[0]}. Take out those that are "
            "not labelled yet, and give those that show no tool an empty label file."
        )
    # A pose's row is a box and then key points, which would pass for a polygon's corners.
    is_pose = any("kpt_shape" in _read_yaml(folder, path) for path in files if _is_yaml(path))
    return Dataset(labels, [_read_image(folder, *pair, labels, is_pose) for pair in pairs.items()])


def _place(path: Path) -> tuple[str, ...]:
    parts = [part.casefold() for part in path.with_suffix("").parts]
    return (*(part for part in parts[:-1] if part not in _KINDS), parts[-1])


def _read_image(folder: Path, image: Path, label_file: Path | None, labels: list[str], is_pose: bool) -> LabelledImage:
    outlines = []
    for number, line in enumerate(read_text(folder, label_file).splitlines() if label_file else [], 1):
        if words := line.partition("#")[0].split():
            try:
                outlines.append(_read_row(words[:5] if is_pose else words, len(labels)))
            except BadInputError as error:
                raise BadInputError(f"{label_file}, line {number}: {error}") from error
    return make_image(folder / image, video_of(image), outlines)


def _read_row(words: list[str], classes: int) -> tuple[int, Floats]:
    """A class and the points of its outline."""
    try:
        values = np.array([word.rstrip(",").replace(",", ".") for word in words], np.float64)
    except ValueError:
        values = np.empty(0)
    is_box = len(values) in (5, 6)  # a detector's own output has a score as well
    if not (is_box or (len(values) > 6 and len(values) % 2)) or not np.isfinite(values).all():
        raise BadInputError(
            "a row is a class's number and then a box (x, y, width, height) or a polygon, with spaces between "
            f"the numbers, but this one is “{' '.join(words)[:60]}”."
        )
    label, shares = values[0], values[1:5] if is_box else values[1:]
    if label != round(label) or not 0 <= label < classes:
        raise BadInputError(f"there is no class {words[0]}: the {classes} names are numbered from 0 to {classes - 1}.")
    if np.abs(shares - 0.5).max() > 0.5 + _OVERSHOOT or (is_box and shares[2:].min() < 0):
        raise BadInputError("places and sizes must be shares of the image from 0 to 1, and not pixels.")
    points = np.array([shares[:2] - shares[2:] / 2, shares[:2] + shares[2:] / 2]) if is_box else shares.reshape(-1, 2)
    return round(label), points


def _read_names(folder: Path, files: list[Path]) -> list[str]:
    lists = {path: names for path in files if _is_name_list(path) and (names := _names_in(folder, path))}
    if not lists:
        raise BadInputError("The classes' names are missing. Add a classes.txt with one name a line, class 0 first.")
    # labelImg leaves a list in each folder, with the names that it knew by then.
    longest, names = max(lists.items(), key=lambda item: len(item[1]))
    folded = [name.casefold() for name in names]
    for path, others in lists.items():
        if [name.casefold() for name in others] != folded[: len(others)]:
            raise BadInputError(f"{path} and {longest} name the classes differently. Keep the right one.")
    if len(set(folded)) < len(names):
        twice = next(name for name in names if folded.count(name.casefold()) > 1)
        raise BadInputError(f"{longest} names “{twice}” twice.")
    return names


def _names_in(folder: Path, path: Path) -> list[str]:
    if _is_yaml(path):
        return _yaml_names(_read_yaml(folder, path).get("names"), path)
    text = read_text(folder, path)
    lines = [line.strip() for line in text.splitlines() if line.strip() and not line.lstrip().startswith("#")]
    numbered = [re.fullmatch(rf"{index}[\s:,.]+(.+)", line) for index, line in enumerate(lines)]
    names = [match[1] for match in numbered if match] if all(numbered) else lines
    return [clean_label(name.strip('"'), path) for name in names]


def _read_yaml(folder: Path, path: Path) -> dict[str, object]:
    """Ultralytics would follow its paths, and execute `download`."""
    try:
        content = yaml.load(read_text(folder, path), yaml.BaseLoader)  # nothing but text, lists and mappings
    except (yaml.YAMLError, RecursionError) as error:
        raise BadInputError(f"{path} is not valid YAML: {error}") from error
    return content if isinstance(content, dict) else {}


def _yaml_names(names: object, path: Path) -> list[str]:
    if names is None:
        return []
    if isinstance(names, dict):
        names = [names.get(str(index)) for index in range(len(names))]
    if not isinstance(names, list) or not all(isinstance(name, str) for name in names):
        raise BadInputError(f"In {path}, `names` must be a list of names, or names numbered from 0 without a gap.")
    return [clean_label(name, path) for name in names]
