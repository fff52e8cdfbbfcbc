"""Reads a folder of labelled images, and splits it by video."""

import os
from collections import Counter
from pathlib import Path

import numpy as np

from ml.errors import BadInputError
from ml.tools.dataset_files import IMAGE_SUFFIXES, MOST_FILES, is_wanted
from ml.tools.labelled import MOST_LABELS, Dataset
from ml.tools.labelme_folders import read_labelme
from ml.tools.pictures import open_image
from ml.tools.yolo_folders import label_files, read_yolo

__all__ = ["Dataset", "choose_held_out", "read_dataset"]

HELD_OUT = 0.2  # share of the images
FEWEST_FRAMES = 3  # with fewer, a “video” may be just a frame whose name doesn't tell where it belongs


def read_dataset(folder: Path) -> Dataset:
    """In YOLO's form or LabelMe's. Nothing is written, and nothing outside the folder is read on a file's word."""
    files = _list_files(folder)
    # Converters from LabelMe leave their YOLO files in a subfolder, so a folder may have both.
    yolo_images = sum(label_file is not None for label_file in label_files(files).values())
    is_yolo = yolo_images > sum(path.suffix.lower() == ".json" for path in files)
    dataset = read_yolo(folder, files) if is_yolo else read_labelme(folder, files)
    if yolo_images and not dataset.images:  # the JSON was another program's
        dataset = read_yolo(folder, files)
    if not dataset.images and files and not any(path.suffix.lower() in IMAGE_SUFFIXES for path in files):
        raise BadInputError('The dataset has no images. Export it with them: in CVAT, choose "Save images".')
    if not dataset.images:
        raise BadInputError(
            "The dataset has no labelled images. It needs images/, labels/ and classes.txt in YOLO form, with a label "
            "file named like each image, or LabelMe's JSON or XML files."
        )
    if len(dataset.labels) > MOST_LABELS:
        raise BadInputError(f"The dataset has {len(dataset.labels)} labels, and the limit is {MOST_LABELS}.")
    if not dataset.box_counts().any():
        raise BadInputError("No image of the dataset has a box or a polygon.")
    for image in dataset.images:
        with open_image(image.path):  # so that a wrong file is reported now, and not during the training
            pass
    return dataset


def choose_held_out(dataset: Dataset, seed: int = 0) -> list[str]:
    """Whole videos with about a fifth of the images, since neighbouring frames are near copies.

    Every label keeps at least half of its boxes for training. Empty where no video can be spared.
    """
    frames = Counter(image.video for image in dataset.images)
    boxes = {video: np.zeros(len(dataset.labels), np.int64) for video in frames}
    for image in dataset.images:
        np.add.at(boxes[image.video], image.label, 1)
    spare = dataset.box_counts() // 2
    missing = HELD_OUT * len(dataset.images)
    chosen: list[str] = []
    for video in np.random.default_rng(seed).permutation(dataset.videos).tolist():
        is_spare = frames[video] >= FEWEST_FRAMES and boxes[video].any() and (boxes[video] <= spare).all()
        if is_spare and (not chosen or frames[video] < 2 * missing):
            chosen.append(video)
            spare -= boxes[video]
            missing -= frames[video]
    return sorted(chosen)


def _list_files(folder: Path) -> list[Path]:
    if not folder.is_dir():
        raise BadInputError(f"{folder} is not a folder.")
    files = []
    visited = set()
    for place, subfolders, names in os.walk(folder, followlinks=True):
        visited.add(os.path.realpath(place))
        subfolders[:] = sorted(name for name in subfolders if os.path.realpath(Path(place, name)) not in visited)
        files += [path for name in names if is_wanted(path := Path(place, name).relative_to(folder))]
        if len(files) > MOST_FILES:
            raise BadInputError(f"The dataset has more than {MOST_FILES:,} files.")
    return sorted(files)
