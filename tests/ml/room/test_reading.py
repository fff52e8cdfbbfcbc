"""Detections in each format, against values that are known from the format's own description."""

import io
import json
import zipfile

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ml.errors import BadInputError
from ml.room import detections
from ml.room.reading import looks_like_detections, read_sightings
from ml.room.sightings import join_sightings, load_sightings, write_sightings

COCO = "Nose LEye REye LEar REar LShoulder RShoulder LElbow RElbow LWrist RWrist LHip RHip LKnee RKnee LAnkle RAnkle"
ARMS = "Nose Neck RShoulder RElbow RWrist LShoulder LElbow LWrist"
LEGS = "RHip RKnee RAnkle LHip LKnee LAnkle REye LEye REar LEar"
COCO_18, BODY_25 = f"{ARMS} {LEGS}", f"{ARMS} MidHip {LEGS} LBigToe LSmallToe LHeel RBigToe RSmallToe RHeel"
PLACES = {name: [100 + 3 * index, 50 + 20 * index, 0.75] for index, name in enumerate(COCO.split())}
JOINTS = list(PLACES.values())


def skeleton(names=COCO):
    return [value for name in names.split() for value in PLACES.get(name, [1, 1, 0.5])]


@pytest.fixture
def read(tmp_path):
    def read(content, fps=10, size=(640, 480)):
        content = content if isinstance(content, str | bytes) else json.dumps(content)
        (tmp_path / "file").write_bytes(content.encode() if isinstance(content, str) else content)
        return read_sightings(tmp_path / "file", fps=fps, image_size=size)

    return read


def zipped(files, compression=zipfile.ZIP_DEFLATED):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", compression) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


@pytest.mark.parametrize(
    "text",
    [
        "1,7,10,20,30,80,0.9,-1,-1,-1\n3,7,12.5,20,30,80,0.4,-1,-1,-1\n",
        "3 -1 12.5 20 30 80 0.4\r\n1  -1 10 20 30 80 0.9\r\n",
        "frame;id;bb_left;bb_top;bb_width;bb_height;conf\n1;7;10;20;30;80;0,9\n3;7;12,5;20;30;80;0,4\n",
        "Score,Frame,x1,y1,x2,y2\n0.9,1,10,20,40,100\n0.4,3,12.5,20,42.5,100\n",
        "x,y,frame,bb_left,bb_top,bb_width,bb_height,conf\n-1,-1,1,10,20,30,80,0.9\n-1,-1,3,12.5,20,30,80,0.4\n",
        "0,7,10,20,30,80,0.9\n2,7,12.5,20,30,80,0.4\n",
    ],
)
def test_mot_boxes(read, text):
    for content in (text, text.encode("utf-16"), zipped({"det/det.txt": text})):
        sightings = read(content)
        assert sightings.frame_times == pytest.approx([0, 0.1, 0.2])
        assert sightings.frame.tolist() == [0, 2]
        assert sightings.box.tolist() == [[10, 20, 40, 100], [12.5, 20, 42.5, 100]]
        assert sightings.score == pytest.approx([0.9, 0.4])
        assert (sightings.source, sightings.joints) == ("mot", None)


@pytest.mark.parametrize(
    ("endings", "scores"),
    [
        (["", ""], [1, 1]),
        ([",-1,-1,-1,-1"] * 2, [1, 1]),
        ([",0", ",0"], [1, 1]),
        ([",1,1,0.5", ",0,7,1"], [1]),
        ([",100", ",40"], [1, 0.4]),
        ([",2", ",-0.5"], [0.8808, 0.3775]),
    ],
    ids=["none", "minus one", "zeros", "labels to ignore", "percent", "logits"],
)
def test_mot_scores_on_any_scale(read, endings, scores):
    sightings = read("".join(f"{frame},1,10,20,30,80{ending}\n" for frame, ending in enumerate(endings, 1)))
    assert sightings.score == pytest.approx(scores, abs=1e-4)


def test_frames_that_the_detector_skipped_are_not_empty_frames(read):
    sightings = read("".join(f"{frame},1,10,20,30,80\n" for frame in range(11, 102, 5) if frame != 51), fps=25)
    assert sightings.frame_times == pytest.approx(np.arange(21) / 5)


@pytest.mark.parametrize("box", [{}, {"box": [90, 40, 70, 350], "idx": [0.0]}])
def test_alphapose_frames_sort_as_numbers(read, box):
    people = [{"image_id": f"{n}.jpg", "category_id": 1, "keypoints": skeleton(), "score": 2.4, **box} for n in (10, 9)]
    for content in (people, json.dumps(people, indent=2).encode("utf-8-sig")):
        sightings = read(content)
        assert sightings.time == pytest.approx([0.9, 1])
        assert sightings.joints.tolist() == [JOINTS] * 2
        assert (sightings.source, sightings.raw_score[0], sightings.score[0]) == (
            "alphapose",
            np.float32(2.4),
            pytest.approx(0.8),
        )
        np.testing.assert_allclose(sightings.box[0], [90, 40, 160, 390], atol=0 if box else 20)


def test_coco_labels_name_their_frames_and_their_people(read):
    visible = np.array(JOINTS) * [1, 1, 0] + [0, 0, 2]
    visible[15:] = 0
    sightings = read(
        {
            "images": [{"id": 70 - n, "file_name": f"day2/cam1_{n:06}.jp2"} for n in (1, 2, 4)],
            "categories": [{"id": 5, "name": "person"}, {"id": 1, "name": "trolley"}],
            "annotations": [
                {"image_id": 66, "category_id": 5, "bbox": [1, 2, 30, 40], "keypoints": visible.ravel().tolist()},
                {"image_id": 69, "category_id": 5, "bbox": [5, 6, 30, 40]},
                {"image_id": 69, "category_id": 1, "bbox": [5, 6, 90, 40]},
                {"image_id": 69, "category_id": 5, "bbox": [5, 6, 90, 40], "iscrowd": 1},
            ],
        }
    )
    assert sightings.frame_times == pytest.approx([0, 0.1, 0.3])
    assert sightings.box.tolist() == [[5, 6, 35, 46], [1, 2, 31, 42]]
    assert sightings.joints[..., 2].tolist() == [[0] * 17, [1] * 15 + [0, 0]]
    assert (sightings.source, sightings.score.tolist()) == ("coco", [1, 1])


@pytest.mark.parametrize("names", [BODY_25, COCO_18])
def test_openpose_as_a_folder_a_zip_or_one_file(read, tmp_path, names):
    frames = {2: {"people": [{"pose_keypoints_2d": skeleton(names)}]}, 0: {"people": []}, 10: {"people": []}}
    files = {f"cam3_{number}_keypoints.json": json.dumps(frame) for number, frame in frames.items()}
    for name, content in files.items():
        (tmp_path / name).write_text(content)
    packed = {f"out/{name}": text for name, text in files.items()} | {"__MACOSX/._cam3_0_keypoints.json": "\0"}
    folder = read_sightings(tmp_path, fps=10, image_size=(640, 480))
    for sightings in (folder, read(zipped(packed)), read({f"{n}.jpg": frame for n, frame in frames.items()})):
        assert (sightings.frame_times.tolist(), sightings.frame.tolist()) == ([0, 0.2, 1], [1])
        assert sightings.joints.tolist() == [JOINTS]
        assert (sightings.source, sightings.score[0]) == ("openpose", 0.75)


EMPTY = '{"people": []}'


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "empty"),
        ("[]", "no detections"),
        (b"\0\0\0\x18ftypmp42\0\0\0\0\x01", "Is it a video"),
        ('[{"image_id": 1, "keypo', "cut off"),
        ({"cameras": []}, "not from AlphaPose"),
        ([{"image_id": 1, "bbox": [1, 2, 30, 40]}, {"image_id": 1, "bbox": [1]}], "entry 2"),
        ([{"image_id": "door.jpg", "keypoints": skeleton()}], "no frame number"),
        ([{"image_id": 10010000001, "keypoints": skeleton()}], "ids or timestamps"),
        ([{"image_id": 1, "keypoints": [1, 2, 0.5] * 15}], "45 numbers"),
        ("1,2,3\n4,5,6\n", "a row has 3 values"),
        ("1,1,10,20,30,80\n2,1,10,,30,80\n", "Row 2 lacks a number"),
        ("0.04,1,10,20,30,80\n", "frame's number"),
        ("1,1,0.1,0.2,0.1,0.4\n", "shares of the picture"),
        ("1,1,1500,700,100,300\n", "outside a picture of 640 by 480"),
        ("".join(f"{n},1,{n},20,{n + 30},100\n" for n in range(1, 99)), "left, top, right and bottom"),
        (zipped({"a/a_0_keypoints.json": EMPTY, "b/b_0_keypoints.json": EMPTY}), "one camera's files"),
        (zipped({"a_0_keypoints.json": EMPTY, "a_1_keypoints.json": "{"}), "a_1_keypoints.json: The JSON is damaged"),
        (zipped({"picture.png": ""}), "must hold OpenPose's"),
        (zipped({"det.txt": "1"}, zipfile.ZIP_BZIP2), "unusual compression"),
        (zipped({"det.txt": "1"})[:-9], "zip file is damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 35 else "",
)
def test_a_bad_file_is_explained(read, content, cause):
    with pytest.raises(BadInputError, match=cause):
        read(content)


def test_limits(read, monkeypatch):
    monkeypatch.setattr(detections, "MOST_ROWS", 1)
    with pytest.raises(BadInputError, match="over 1 detections"):
        read([{}, {}])
    monkeypatch.setattr(detections, "MOST_MEGABYTES", 1)
    with pytest.raises(BadInputError, match="over 1 MB"):
        read(zipped({"det.txt": " " * 1_000_001}))
    with pytest.raises(BadInputError, match="frame rate"):
        read("[]", fps=0)


def test_the_public_files(datasets):
    counts = {"poses/alphapose_no_box.json": 100, "poses/alphapose_with_box.json": 25, "mot/TUD-Campus/gt.txt": 359}
    files = (datasets / "shelf/openpose/0").iterdir()
    counts["shelf/openpose/0"] = sum(len(json.loads(file.read_text())["people"]) for file in files)
    for name, count in counts.items():
        assert looks_like_detections(datasets / name)
        assert len(read_sightings(datasets / name, fps=25, image_size=(1280, 776))) == count
    assert not looks_like_detections(datasets / "terrace/video/c0.mp4")


def test_sightings_come_back_as_they_were_stored(read, tmp_path):
    sightings = read([{"image_id": 3, "keypoints": skeleton(), "score": 0.5}])
    with (tmp_path / "stored").open("wb") as file:
        write_sightings(sightings, file)
    np.testing.assert_equal(vars(load_sightings(tmp_path / "stored")), vars(sightings))
    with pytest.raises(BadInputError, match="another version"):
        load_sightings(tmp_path / "file")


def test_parts_join_in_order_of_time_and_in_the_first_ones_pixels(read):
    first = read("1,1,10,20,30,80\n3,1,10,20,30,80\n", fps=1)
    later = read([{"image_id": n, "keypoints": skeleton(), "bbox": [2, 4, 6, 8]} for n in (0, 2)], 1, (1280, 960))
    joined = join_sightings([(later, 12), (first, 10)])
    assert (joined.frame_times.tolist(), joined.time.tolist()) == ([10, 11, 12, 13, 14], [10, 12, 14])
    assert joined.box[2].tolist() == [1, 2, 4, 6]
    assert joined.joints[:, 0].tolist() == [[0, 0, 0], [0, 0, 0], [50, 25, 0.75]]


@given(st.lists(st.tuples(st.integers(0, 7), *[st.integers(1, 200)] * 4), min_size=1, max_size=15))
def test_every_box_reaches_its_own_frame(tmp_path_factory, rows):
    path = tmp_path_factory.getbasetemp() / "boxes.json"
    path.write_text(json.dumps([{"image_id": n, "bbox": [x, y, w, h + 1]} for n, x, y, w, h in rows]))
    sightings = read_sightings(path, fps=1, image_size=(640, 480))
    expected = sorted([[n, x, y, x + w, y + h + 1] for n, x, y, w, h in rows], key=lambda row: row[0])
    assert np.column_stack([sightings.time, sightings.box]).tolist() == expected
