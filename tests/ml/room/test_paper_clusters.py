import numpy as np

from ml.room.paper_clusters import Trajectory, cluster
from ml.room.paper_options import PaperOptions

BLUE, GREEN = [0.8, 0.1, 0.1], [0.1, 0.8, 0.1]


def standing(camera, start, end, x, colour=None):
    time = np.arange(start, end + 1.0)
    histograms = None if colour is None else np.tile(colour, (len(time), 1))
    return Trajectory(camera, np.arange(len(time)), time, np.tile([x, 0.0], (len(time), 1)), histograms)


def groups(*trajectories):
    labels = cluster(list(trajectories), 50, PaperOptions())
    return sorted(np.flatnonzero(labels == label).tolist() for label in set(labels))


def test_a_long_trajectory_joins_the_pieces_of_another_camera():
    pieces = standing(1, 0, 30, 0.5), standing(1, 40, 70, 0.4), standing(1, 75, 90, 1.3)
    assert groups(standing(0, 0, 100, 0), *pieces) == [[0, 1, 2], [3]]


def test_one_camera_never_shows_a_person_twice():
    assert groups(standing(0, 0, 100, 0), standing(1, 0, 40, 0.6), standing(1, 30, 60, 0.2)) == [[0, 2], [1]]


def test_colours_outweigh_a_little_distance():
    near, alike = standing(1, 0, 40, 0.1, GREEN), standing(1, 0, 40, 0.7, BLUE)
    assert groups(standing(0, 0, 100, 0, BLUE), near, alike) == [[0, 2], [1]]


def test_noise_goes_to_the_likeliest_cluster():
    cores = standing(0, 0, 100, 0, BLUE), standing(0, 0, 100, 1.5, BLUE)
    assert groups(*cores, standing(1, 0, 20, 1, GREEN)) == [[0], [1, 2]]
