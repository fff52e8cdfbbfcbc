import base64
import json
import shutil
import zipfile
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from ml.errors import BadInputError
from ml.tools import archives
from ml.tools.archives import unpack_dataset
from ml.tools.dataset_files import video_of
from ml.tools.datasets import choose_held_out, read_dataset
from ml.tools.pictures import load_picture

ROW = "1 0.3 0.4 0.2 0.4\n"
NAMES = "Grasper\nHook\n"
HOOK = [("Hook", 0.2, 0.2, 0.4, 0.6)]
CORNERS = [[40, 20], [80, 60]]
IMAGE = object()


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        if content is IMAGE:
            Image.new("RGB", (200, 100), "salmon").save(folder / name)
        else:
            (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def boxes(folder):
    dataset = read_dataset(folder)
    return [
        [
            (dataset.labels[label], *box)
            for label, box in zip(image.label, image.box.astype(float).round(4).tolist(), strict=True)
        ]
        for image in dataset.images
    ]


def labelme(*shapes, **fields):
    shapes = [{"label": "Hook", "points": CORNERS, "shape_type": "rectangle"} | shape for shape in shapes or [{}]]
    return json.dumps({"shapes": shapes, "imageWidth": 200, "imageHeight": 100, "imageData": None} | fields)


@pytest.mark.parametrize(
    "files",
    [
        {"images/a.jpg": IMAGE, "labels/a.txt": ROW, "classes.txt": NAMES, "labels.cache": b"\x80"},
        {"set/images/val/a.PNG": IMAGE, "set/labels/val/a.txt": ROW, "set/data.yaml": "names: [Grasper, Hook]"},
        {"valid/images/a.jpg": IMAGE, "valid/labels/a.txt": ROW, "d.yml": "names:\n  1: Hook\n  0: no\ndownload: x"},
        {"a.jpg": IMAGE, "a.txt": ROW, "classes.txt": NAMES, "._a.jpg": "", "README.txt": "Read me"},
        {"v1_1.jpg": IMAGE, "v1_1.txt": ROW, "classes.txt": NAMES, "v2_1.jpg": IMAGE, "test/v1_2.jpg": IMAGE},
        {"a.jpg": IMAGE, "a.txt": ROW, "classes.txt": NAMES, "notes.json": "{}"},
        {"obj_train_data/a.jpg": IMAGE, "obj_train_data/a.txt": ROW, "obj.names": NAMES, "train.txt": "a.jpg"},
        {"frames/a.jpg": IMAGE, "yolo/a.txt": ROW, "yolo/classes.txt": "\ufeff0: Grasper\r\n1: Hook \r\n\r\n"},
        {"a.jpg": IMAGE, "a.txt": ROW.encode("utf-16"), "classes.txt": NAMES.encode("utf-16")},
        {"a.jpg": IMAGE, "a.txt": "\n1.0\t0,3 0,4  0,2 0,4 0,9\n" + ROW, "classes.txt": NAMES},
        {"a.jpg": IMAGE, "a.txt": "1 0.2 0.3 0.3 0.2 0.4 0.5 0.25 0.6", "classes.txt": NAMES},
        {"a.jpg": IMAGE, "a.json": labelme(imagePath="old name.jpg"), "b.jpg": IMAGE, "notes.json": "[]"},
        {"a.jpg": IMAGE, "a.json": labelme(), "yolo/images/a.jpg": IMAGE, "yolo/labels/a.txt": ROW},
        {"pictures/x.jpg": IMAGE, "json/a.json": labelme(imagePath="..\\pictures\\x.jpg")},
        {"a.jpg": IMAGE, "a.json": labelme({"points": CORNERS[::-1]}, imageWidth=None, imageHeight=None)},
        {"a.jpg": IMAGE, "a.json": labelme({"points": [[40, 30], [60, 20], [80, 60]], "shape_type": "polygon"})},
        {"a.jpg": IMAGE, "a.json": labelme({"points": [[60, 40], [60, 60]], "shape_type": "circle"})},
        {"a.jpg": IMAGE, "a.json": labelme({}, {"shape_type": "line"}, {"label": "__ignore__"})},
        {
            "a.jpg": IMAGE,
            "a.json": labelme(
                {"points": [[40, 20], [50, 30]], "group_id": 0},
                {"points": [[70, 50], [80, 60]], "group_id": 0, "label": "Hook\0 "},
            ),
        },
    ],
)
def test_folders_as_labelling_programs_save_them(tmp_path, files):
    assert boxes(write(tmp_path, files)) == [HOOK]


POINTS = "<pt><x>40</x><y>20</y></pt><pt><x>80.00</x><y>60</y></pt>"
CVAT_XML = f"""<?xml version="1.0" encoding="UTF-8"?><annotation><filename>v1_1.jpg</filename>
<imagesize><nrows>100</nrows><ncols>200</ncols></imagesize>
<object><name>Hook</name><deleted>0</deleted><type>bounding_box</type><polygon>{POINTS}</polygon></object>
<object><name>Gone</name><deleted>1</deleted><polygon>{POINTS}</polygon></object></annotation>"""
EXPORTED = "v1_1_jpg.rf.0a1b2c3d"
LAYOUTS = {
    "Roboflow": {
        f"train/images/{EXPORTED}.jpg": IMAGE,
        f"train/labels/{EXPORTED}.txt": ROW.strip(),
        "data.yaml": "train: ../train/images\nnc: 2\nnames: ['Grasper', 'Hook']\nroboflow:\n  url: https://x/y",
        "README.roboflow.txt": "Tools - v1",
    },
    "Roboflow for Darknet, exported twice": {
        f"valid/{EXPORTED}_jpg.rf.Zx81KqpW2m.jpg": IMAGE,
        f"valid/{EXPORTED}_jpg.rf.Zx81KqpW2m.txt": ROW,
        "valid/_darknet.labels": NAMES,
    },
    "CVAT": {
        "obj_Train_data/v1_1.PNG": IMAGE,
        "obj_Train_data/v1_1.txt": ROW,
        "obj.names": NAMES,
        "obj.data": "classes = 2",
        "Train.txt": "data/obj_Train_data/v1_1.PNG",
    },
    "CVAT for Ultralytics, with track ids": {
        "images/train/v1_1.png": IMAGE,
        "labels/train/v1_1.txt": ROW.strip() + " 17",
        "data.yaml": "names:\n  0: Grasper\n  1: Hook\npath: .\ntrain: train.txt",
    },
    "CVAT for LabelMe": {"default/v1_1.jpg": IMAGE, "default/v1_1.xml": CVAT_XML, "annotations.xml": "<other/>"},
    "Ultralytics poses": {
        "images/val/v1_1.jpg": IMAGE,
        "labels/val/v1_1.txt": ROW.strip() + " 0.25 0.3 0.35 0.5",
        "tools.yaml": "kpt_shape: [2, 2]\nnames: [Grasper, Hook]",
    },
    "Darknet": {"obj/v1_1.jpg": IMAGE, "obj/v1_1.txt": ROW, "tools.names": NAMES},
    "LabelMe": {"v1_1.jpg": IMAGE, "v1_1.json": labelme(), "labels.txt": "__ignore__\n_background_\nHook"},
}


@pytest.mark.parametrize("program", LAYOUTS)
def test_exports_zipped_in_nested_folders_on_a_mac(tmp_path, program):
    files = {f"Mes données/export 2/{name}": content for name, content in LAYOUTS[program].items()}
    forks = {f"__MACOSX/{Path(name).with_name('._' + Path(name).name)}": b"\0\5\x16\7" for name in files}
    write(tmp_path / "set", files | forks | {"Mes données/.DS_Store": b"\0"})
    unpack_dataset(Path(shutil.make_archive(tmp_path / "set", "zip", tmp_path / "set")), tmp_path / "out")
    assert boxes(tmp_path / "out") == [HOOK]
    assert read_dataset(tmp_path / "out").videos == ["v1"]


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"obj_train_data/a.txt": ROW, "obj.names": NAMES}, "Save images"),
        ({"task 1.zip": "PK", "task 2.zip": "PK"}, "other zip files"),
        ({"v1_1.jpg": IMAGE, "v1_1.xml": CVAT_XML[:-9]}, "not a valid LabelMe file"),
        ({"v1_1.jpg": IMAGE, "v1_1.xml": CVAT_XML.replace("<x>40", "<x>nan")}, "not a valid LabelMe file"),
    ],
)
def test_an_export_that_cannot_be_used_gets_its_cause(tmp_path, files, message):
    def read():
        unpack_dataset(Path(shutil.make_archive(tmp_path / "a", "zip", write(tmp_path / "a", files))), tmp_path / "b")
        read_dataset(tmp_path / "b")

    with pytest.raises(BadInputError, match=message):
        read()


def test_an_image_inside_a_labelme_file(tmp_path):
    data = base64.b64encode((write(tmp_path, {"a.png": IMAGE}) / "a.png").read_bytes()).decode()
    folder = write(tmp_path / "set", {"a.json": labelme(imageData=data)})
    assert boxes(folder) == [HOOK]
    assert load_picture(read_dataset(folder).images[0], 50).pixels.shape == (25, 50, 3)


def test_namesakes_in_the_folders_of_two_videos_keep_their_own_labels(tmp_path):
    images = {f"images/{frame}.jpg": IMAGE for frame in ("a/1", "b/1", "b/2")}
    write(tmp_path, images | {"labels/a/1.txt": "", "labels/b/1.txt": ROW, "classes.txt": NAMES})
    assert boxes(tmp_path) == [[], HOOK, []]


def test_a_labelme_label_has_one_spelling(tmp_path):
    write(tmp_path, {"a.jpg": IMAGE, "a.json": labelme(), "b.jpg": IMAGE, "b.json": labelme({"label": "hook"})})
    assert boxes(tmp_path) == [HOOK, HOOK]


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"a.txt": "2 0.3 0.4 0.2 0.4"}, "a.txt, line 1: there is no class 2"),
        ({"a.txt": ROW + "1 60 40 40 40"}, "line 2: .* not pixels"),
        ({"a.txt": "Hook 0.3 0.4 0.2 0.4"}, "a class's number"),
        ({"a.txt": "1 nan 0.4 0.2 0.4"}, "a class's number"),
        ({"a.txt": ""}, "No image .* has a box"),
        ({"classes.txt": ""}, "names are missing"),
        ({"classes.txt": "Hook\nhook"}, "twice"),
        ({"classes.txt": b"Pin\xe7a\nHook"}, "not UTF-8"),
        ({"data.yaml": "names: [Hook, Grasper]"}, "name the classes differently"),
        ({"data.yaml": "names: {1: Grasper, 2: Hook}"}, "numbered from 0"),
        ({"a.jpg": "not an image"}, "a.jpg is damaged"),
        ({"a_1.jpg": IMAGE, "a_2.jpg": IMAGE}, "2 of the 3 images have no label file"),
    ],
)
def test_a_fault_is_named(tmp_path, files, message):
    with pytest.raises(BadInputError, match=message):
        read_dataset(write(tmp_path, {"a.jpg": IMAGE, "a.txt": ROW, "classes.txt": NAMES} | files))


def test_a_labelme_file_cannot_name_an_image_outside_the_dataset(tmp_path):
    write(tmp_path, {"other.jpg": IMAGE, "set/a.json": labelme(imagePath="../other.jpg")})
    with pytest.raises(BadInputError, match="is missing"):
        read_dataset(tmp_path / "set")


@pytest.mark.parametrize(
    ("path", "video"),
    [
        ("images/train/v01_002075.jpg", "v01"),
        ("valid/images/v01_002075_jpg.rf.0a1b2c.jpg", "v01"),
        ("images/3fa85f64-v01_002075.jpg", "v01"),
        ("v01_002075 - Copy (2).jpg", "v01"),
        ("second batch/v01_002075.jpg", "v01"),
        ("v01/frame_2075.png", "v01"),
        ("images/v01/2075.png", "v01"),
        ("case 7-frame12.png", "case 7"),
        ("left12.png", "left"),
        ("20240131-case_12.5s.png", "20240131-case"),
        ("20240201_0001.png", "20240201"),
        ("000123.png", "unnamed"),
    ],
)
def test_the_video_is_read_from_the_path(path, video):
    assert video_of(Path(path)) == video


def labelled(folder, names):
    files = {f"{name}.{kind}": content for name in names for kind, content in [("jpg", IMAGE), ("txt", ROW)]}
    return write(folder, files | {"classes.txt": NAMES})


def test_whole_videos_are_held_out_but_never_a_labels_only_one(tmp_path):
    labelled(tmp_path, [f"v{video}_{frame}" for video in range(5) for frame in range(3)])
    dataset = read_dataset(write(tmp_path, {"v2_0.txt": "0 0.5 0.5 0.1 0.1"}))
    assert {tuple(choose_held_out(dataset, seed)) for seed in range(30)} == {("v0",), ("v1",), ("v3",), ("v4",)}


@pytest.mark.parametrize("name", ["frame_{}", "{}_v01"])
def test_nothing_is_held_out_where_the_names_tell_no_videos_apart(tmp_path, name):
    assert choose_held_out(read_dataset(labelled(tmp_path, map(name.format, range(10))))) == []


def test_the_border_is_cut_off_and_the_boxes_follow(tmp_path):
    pixels = np.zeros((100, 200, 3), np.uint8)
    pixels[:, 20:120] = (200, 90, 80)
    Image.fromarray(pixels).save(write(tmp_path, {"a.txt": ROW, "classes.txt": NAMES}) / "a.png")
    picture = load_picture(read_dataset(tmp_path).images[0], 64)
    assert picture.pixels.shape[:2] == pytest.approx((64, 64), abs=2)
    assert picture.box[0] == pytest.approx([0.2, 0.2, 0.6, 0.6], abs=0.02)


def test_the_public_set(datasets):
    dataset = read_dataset(datasets / "tools")
    assert dataset.videos == ["v01", "v02", "v03", "v04", "v05", "v06", "v07", "v09", "v10"]
    assert len(dataset.images) == len(list((datasets / "tools/images").iterdir()))
    assert dataset.labels[2] == "Hook"


def test_only_images_and_labels_come_out_of_a_zip_file(tmp_path):
    write(tmp_path / "set", {"images/a.jpg": IMAGE, "labels/a.txt": ROW, "best.pt": "", "labels.cache": ""})
    archive = Path(shutil.make_archive(tmp_path / "set", "zip", tmp_path / "set"))
    with zipfile.ZipFile(archive, "a") as opened:
        for name in ("more\\classes.txt", "../outside.txt", "__MACOSX/images/a.jpg"):
            opened.writestr(name, NAMES)
    unpack_dataset(archive, tmp_path / "out")
    assert {path.name for path in (tmp_path / "out").rglob("*.*")} == {"a.jpg", "a.txt", "classes.txt"}
    assert not (tmp_path / "outside.txt").exists()
    assert boxes(tmp_path / "out") == [HOOK]


def test_a_zip_file_that_is_too_large_or_cut_off_is_refused(tmp_path, monkeypatch):
    archive = Path(shutil.make_archive(tmp_path / "set", "zip", labelled(tmp_path / "set", ["a"])))
    monkeypatch.setattr(archives, "MOST_BYTES", 100)
    with pytest.raises(BadInputError, match="at most"):
        unpack_dataset(archive, tmp_path / "out")
    archive.write_bytes(archive.read_bytes()[:-40])
    with pytest.raises(BadInputError, match="damaged"):
        unpack_dataset(archive, tmp_path / "out")
    assert not (tmp_path / "out").exists()
