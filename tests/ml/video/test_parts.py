from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ml.video.parts import group_parts

PARTS = [
    "op_part1.mp4|op_part2.mp4|op_part10.mp4",
    "Case 7 - Part 1.mov|case 7 - part 2.MOV",
    "cholePart01.avi|cholePart03.avi",
    "a/segment_000.ts|a/segment_001.ts",
    "op (1 of 2).mp4|op (2 of 2).mp4",
    "case 3 part 1 of 2.mp4|case 3 part 2 of 2.mp4",
    "2024-03-01_083012_001.mp4|2024-03-01_083012_002.mp4",
    "ch1_video_001.mpg|ch1_video_002.mpg",
    "GH010042.MP4|GH020042.MP4",
    "GOPR0042.MP4|GP010042.MP4",
    "VTS_01_1.VOB|VTS_01_2.VOB",
]
SEPARATE = [
    "video01.mp4|video02.mp4",
    "case_1.mp4|case_2.mp4",
    "pt1.mp4|pt2.mp4",
    "20240301_001.mp4|20240301_002.mp4",
    "VID_20240301_083012.mp4|VID_20240301_113012.mp4",
    "case1_part1.mp4|case2_part2.mp4",
    "a/part1.mp4|b/part2.mp4",
    "x_part1.mp4|x_part2.avi",
    "y_part1.mp4|y_part01.mp4|y_part2.mp4",
    "liver segment 2.mp4|liver segment 3.mp4",
    "segment 6 resection.mp4|segment 7 resection.mp4",
    "participant1.mp4|participant2.mp4",
    "Lampart 1.mp4|Lampart 2.mp4",
    "case 1 of 2.mp4|case 2 of 2.mp4",
    "c/ch1_video_01.mpg|c/ch2_video_02.mpg",
    "GH010050.MP4|GH010051.MP4",
    "VTS_02_0.VOB|VTS_02_1.VOB|VTS_03_2.VOB",
]


def paths(names):
    return [Path(name) for name in names.split("|")]


@pytest.mark.parametrize("names", PARTS)
def test_a_recorders_parts_join_in_order(names):
    assert group_parts(paths(names)[::-1]) == [paths(names)]


@pytest.mark.parametrize("names", SEPARATE)
def test_a_number_alone_joins_nothing(names):
    assert sorted(group_parts(paths(names))) == sorted([path] for path in paths(names))


@given(st.permutations(paths("|".join(PARTS + SEPARATE))))
def test_neither_the_order_nor_the_other_files_change_the_groups(shuffled):
    alone = [[path] for names in SEPARATE for path in paths(names)]
    assert sorted(group_parts(shuffled)) == sorted([*map(paths, PARTS), *alone])
