"""Placing, on exact projections of someone 1.70 m tall."""

import numpy as np
import pytest

from ml.room.calibration import from_homography, from_projection
from ml.room.placing import place
from ml.room.scene import View
from ml.room.sightings import Sightings
from ml.room.viewpoints import find_viewpoint

FEET = np.array([(x, y) for x in (-1.0, 0, 1) for y in (3.0, 4, 5)])
SIZE = (1280, 960)
# Shares of stature, from Drillis and Contini's table of body segments, for COCO's joints.
HEIGHTS = 1.7 * np.array([0.92, 0.936, 0.936, 0.93, 0.93, *np.repeat([0.818, 0.63, 0.485, 0.53, 0.285, 0.05], 2)])


def filmed(camera_height, *, lowest=0.0, tilt=25):
    sine, cosine = np.sin(np.radians(tilt)), np.cos(np.radians(tilt))
    rotation = np.array([[1, 0, 0], [0, -sine, -cosine], [0, cosine, -sine]])
    lens = np.array([[700, 0, 640], [0, 700, 480], [0, 0, 1]])
    projection = lens @ np.column_stack([rotation, -rotation @ [0, 0, camera_height]])
    points = np.array([[[x, y, z, 1] for z in HEIGHTS] for x, y in FEET]) @ projection.T
    pixels, half_width = points[:, :, :2] / points[:, :, 2:], 700 * 0.27 / points[:, 11, 2:]
    joints = np.dstack([pixels, np.tile(lowest < HEIGHTS, (len(FEET), 1))])
    shown = pixels[:, lowest < HEIGHTS]
    box = np.hstack([shown.min(axis=1) - half_width * [1, 0.4], shown.max(axis=1) + half_width * [1, 0.3]])
    ones = np.ones(len(FEET))
    sightings = Sightings(np.zeros(1), np.zeros(len(FEET), int), box, ones, joints, None, SIZE, "yolo", ones)
    return View("camera", sightings, from_projection(projection, SIZE))


def placed(view):
    return place(view.sightings, find_viewpoint(view))


@pytest.mark.parametrize(("lowest", "error"), [(0, 0.04), (0.8, 0.06), (1.2, 0.1)], ids=["ankles", "hips", "shoulders"])
def test_each_joint_is_placed_at_its_own_height(lowest, error):
    assert np.abs(placed(filmed(2.8, lowest=lowest)).position - FEET).max() < error


def test_uncertainty_is_long_along_the_line_of_sight_and_grows_as_less_is_seen():
    whole, torso, bust = (placed(filmed(2.8, lowest=lowest)) for lowest in (0, 0.8, 1.2))
    assert np.allclose(whole.outward, FEET / np.linalg.norm(FEET, axis=1, keepdims=True), atol=0.01)
    assert (whole.variance[:, 0] < whole.depth_variance).all()
    assert (whole.depth_variance < torso.depth_variance).all()
    assert (torso.depth_variance < bust.depth_variance).all()


def test_a_camera_at_shoulder_height_places_people_by_their_size():
    assert np.abs(placed(filmed(1.4, lowest=0.8, tilt=5)).position - FEET).max() < 0.15


@pytest.mark.parametrize(("height", "tilt"), [(2, 10), (2.8, 25), (5, 55)])
def test_a_homography_gives_away_where_the_camera_hangs(height, tilt):
    view = filmed(height, tilt=tilt)
    flat = View("camera", view.sightings, from_homography(view.calibration.homography, SIZE))
    assert find_viewpoint(flat).centre == pytest.approx([0, 0, height], abs=0.12)
