"""Against the simulator's truth, and against walks whose figures are plain."""

from dataclasses import replace

import numpy as np
import pytest
from scipy.ndimage import gaussian_filter1d

from ml.errors import BadInputError
from ml.room.figures.replay import heat_map, trails
from ml.room.figures.stays import find_presence
from ml.room.figures.summing import room_figures
from ml.room.tracking import track_people
from ml.room.tracks import RoomTracks
from ml.room.zones import Floor, Zone, check_floor
from ml.segmentation.segments import Segment
from ml.simulation.room import simulate_room
from ml.simulation.room_staff import SIZE, ZONES, move_staff

FLOOR = Floor((0, 0, *SIZE), tuple(ZONES))
STEP = 0.2
DOOR, MIDDLE = (0.1, 1.5), (3.1, 1.5)


def tracks_of(positions, covered=None):
    """`positions`: (people, moments, 2), NaN for no row."""
    moment, index = np.nonzero(np.isfinite(positions[..., 0]).T)
    covered = covered or [(0.0, positions.shape[1] * STEP)]
    return RoomTracks(moment * STEP, index + 1, positions[index, moment], STEP, covered)


def walk(*stops, seconds=120, unseen=()):
    """Through (time, place) stops, and absent before the first and after the last."""
    times, places = zip(*stops, strict=True)
    moments = np.arange(round(seconds / STEP)) * STEP
    path = np.column_stack([np.interp(moments, times, axis, np.nan, np.nan) for axis in np.transpose(places)])
    for start, end in unseen:
        path[(moments > start) & (moments < end)] = np.nan
    return path


def figures_of(*paths, floor=FLOOR, covered=None, **options):
    return room_figures(find_presence(tracks_of(np.array(paths), covered), floor), floor, **options)


def jitter(rng, shape, metres):
    """Partly slow, as after a tracker's smoothing."""
    return metres * (0.7 * rng.normal(size=shape) + 2 * gaussian_filter1d(rng.normal(size=shape), 2.5, axis=-2))


def true_distances(positions):
    return np.nansum(np.linalg.norm(np.diff(positions, axis=1), axis=2), axis=1)


@pytest.mark.parametrize("seed", range(3))
def test_noisy_tracks_with_holes_give_the_simulated_truth(seed):
    rng = np.random.default_rng(seed)
    times = np.arange(6000) * STEP
    truth, passages = move_staff(rng, 8, times)
    noisy = truth + jitter(rng, truth.shape, 0.05)
    for person, start in zip(rng.integers(8, size=60), rng.integers(20, 5900, size=60), strict=True):
        if np.ptp(truth[person, start - 15 : start + 65], axis=0).max() < 0.1:  # hidden while they stand
            noisy[person, start : start + rng.integers(2, 50)] = np.nan
    figures = figures_of(*noisy)

    expected = sorted((one.person, one.time, one.door, one.entering) for one in passages if 2.2 < one.time < 1197.8)
    found = sorted((one.person, one.time, one.door, one.entering) for one in figures.passages)
    assert len(expected) > 30
    assert found == [(person, pytest.approx(time, abs=0.5), *rest) for person, time, *rest in expected]
    present = np.isfinite(truth[..., 0])
    assert [one.seconds for one in figures.people] == pytest.approx(present.sum(axis=1) * STEP, rel=0.01)
    assert [one.distance for one in figures.people] == pytest.approx(true_distances(truth), rel=0.07, abs=2)
    sterile = ((truth > (1.8, 1.9)) & (truth < (5.2, 4.1))).all(axis=2).sum(axis=1) * STEP
    assert [one.zone_seconds[0] for one in figures.people] == pytest.approx(sterile, rel=0.02, abs=3)
    steps = np.searchsorted([one.time for one in figures.headcount], times + 0.01) - 1
    assert np.mean([figures.headcount[step].count for step in steps] == present.sum(axis=0)) > 0.99
    assert figures.notices == []


def test_the_trackers_own_tracks_give_the_simulated_truth():
    room = simulate_room(4, seconds=200)
    figures = room_figures(find_presence(track_people(room.views), FLOOR), FLOOR)
    expected = [(one.door, one.entering, pytest.approx(one.time, abs=2)) for one in room.truth.passages]
    assert len(expected) >= 4
    assert [(one.door, one.entering, one.time) for one in figures.passages] == expected
    assert figures.mean_headcount == pytest.approx(
        np.isfinite(room.truth.position[..., 0]).sum(axis=0).mean(), rel=0.02
    )
    assert sum(one.distance for one in figures.people) == pytest.approx(
        true_distances(room.truth.position).sum(), rel=0.1
    )


@pytest.mark.parametrize("place", [(1.8, 3.0), (0.7, 1.5), (0.3, 1.5), (0.0, 1.5)])
def test_standing_at_an_edge_and_being_hidden_is_no_entry_and_no_walk(place):
    path = walk((0, place), (1200, place), seconds=1200, unseen=[(50, 51), (100, 110), (300, 325)])
    figures = figures_of(path + jitter(np.random.default_rng(0), path.shape, 0.04))
    assert figures.passages == []
    assert sum(zone.entries for zone in figures.zones) == 0
    assert [(one.time, one.count) for one in figures.headcount] == [(0, 1), (1200, None)]
    assert figures.people[0].distance == 0


def test_nothing_is_walked_across_a_gap():
    stops = (0, (1, 5)), (3, (4, 5)), (10, (4, 5)), (13, (4, 2)), (120, (4, 2))
    assert figures_of(walk(*stops)).people[0].distance == pytest.approx(6, abs=0.2)
    hidden = figures_of(walk(*stops, unseen=[(9, 14)]))
    assert (hidden.people[0].distance, hidden.people[0].seconds) == pytest.approx((3, 120), abs=0.15)


def test_doors_are_counted_by_hour_and_by_phase():
    visit = walk((3000, DOOR), (3003, MIDDLE), (3997, MIDDLE), (4000, DOOR), seconds=5400)
    phases = [Segment(0, 3500, "Opening"), Segment(3500, 3900, "Work"), Segment(3900, 9000, "Opening")]
    figures = figures_of(visit, phases=[*phases, Segment(9000, 9900, "Unrecorded")])
    assert [(one.door, one.entries, one.exits) for one in figures.doors] == [
        ("Corridor door", 1, 1),
        ("Scrub room door", 0, 0),
    ]
    hours = [(one.name, one.seconds, one.entries, one.exits, one.per_hour) for one in figures.hours]
    assert hours == [("Hour 1", 3600, 1, 0, 1), ("Hour 2", 1800, 0, 1, 2)]
    by_phase = [(one.name, one.seconds, one.entries, one.exits, round(one.mean_headcount, 2)) for one in figures.phases]
    assert by_phase == [("Opening", 5000, 1, 1, 0.12), ("Work", 400, 0, 0, 1)]


def test_a_pause_in_the_recording_is_unknown_and_no_exit():
    figures = figures_of(walk((0, DOOR), (120, DOOR), unseen=[(39.9, 79.9)]), covered=[(0.0, 40.0), (80.0, 120.0)])
    assert [(one.time, one.count) for one in figures.headcount] == [(0, 1), (40, None), (80, 1), (120, None)]
    assert (figures.passages, figures.mean_headcount) == ([], pytest.approx(1))


def test_a_track_that_changes_its_number_at_a_door_passes_nothing():
    figures = figures_of(walk((0, DOOR), (50, DOOR)), walk((58, DOOR), (120, DOOR)))
    assert (figures.passages, figures.notices) == ([], [])


def test_two_who_pass_each_other_in_a_doorway_both_count():
    figures = figures_of(walk((0, MIDDLE), (47, MIDDLE), (50, DOOR)), walk((50.2, DOOR), (53, MIDDLE), (120, MIDDLE)))
    assert [(one.person, one.entering) for one in figures.passages] == [(1, False), (2, True)]


def test_someone_seen_through_the_open_door_has_left():
    corridor = (-2, 1.5)
    figures = figures_of(walk((0, MIDDLE), (10, MIDDLE), (15, corridor), (60, corridor), (65, MIDDLE), (120, MIDDLE)))
    assert [(round(one.time), one.entering) for one in figures.passages] == [(13, False), (62, True)]


def test_what_cannot_be_counted_is_said():
    appearing = walk((30, MIDDLE), (120, MIDDLE))
    assert "away from every door: 1" in figures_of(appearing).notices[0]
    assert "no door zones" in figures_of(appearing, floor=replace(FLOOR, zones=())).notices[0]
    assert "100% of the tracked positions lie outside" in figures_of(appearing + 20).notices[0]
    assert figures_of(appearing * np.nan).people == []


def test_the_heat_map_and_the_trails_show_where_someone_stood():
    presence = find_presence(tracks_of(np.array([walk((0, (1.25, 4.55)), (120, (1.25, 4.55)))])), FLOOR)
    seconds = np.array(heat_map(presence, FLOOR).seconds)
    assert (seconds.shape, seconds[45, 12], seconds.sum()) == ((60, 70), 120, 120)
    assert not np.any(heat_map(presence, FLOOR, person=2).seconds)
    [trail] = trails(presence, 10, 11).trails
    assert (trail.time, set(trail.x), set(trail.y)) == ([10, 10.2, 10.4, 10.6, 10.8], {1.25}, {4.55})


def test_distance_to_a_zone_that_is_not_convex():
    ell = Zone("L", "other", ((0, 0), (4, 0), (4, 1), (1, 1), (1, 4), (0, 4), (0, 0)))
    check_floor(replace(FLOOR, zones=(ell,)))
    assert ell.distance(np.array([[0.25, 3], [3, 2], [7, 5]])) == pytest.approx([-0.25, 1, 5])


@pytest.mark.parametrize(
    ("outline", "cause"),
    [
        (((0, 0), (2, 2), (2, 0), (0, 3)), "crosses itself"),
        (((0, 0), (1, 1), (2, 2)), "no area"),
        (((100, 100), (200, 100), (200, 200)), "in metres"),
    ],
)
def test_an_impossible_zone_is_refused(outline, cause):
    with pytest.raises(BadInputError, match=cause):
        check_floor(replace(FLOOR, zones=(Zone("Zone", "other", outline),)))
