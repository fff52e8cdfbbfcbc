"""Both methods, on simulated rooms whose truth is known."""

import csv
from dataclasses import replace
from functools import cache

import numpy as np
import pytest

from ml.errors import BadInputError
from ml.room.calibration import from_homography, from_projection
from ml.room.following import follow
from ml.room.observations import observe
from ml.room.paper_options import PaperOptions
from ml.room.scoring import normalized_mutual_information
from ml.room.tracking import track_people
from ml.room.tracks import load_tracks, write_csv, write_tracks
from ml.room.viewpoints import find_viewpoint
from ml.simulation.room import simulate_room

# Only one person at a time is out of this room: two who are alike could return as each other.
ROOM = simulate_room(24, people=6, seconds=60)
VIEWS, TRUTH = ROOM.views, ROOM.truth


@cache
def tracked():
    return track_people(VIEWS)


def edited(view, **changes):
    return replace(view, sightings=replace(view.sightings, **changes))


def only_boxes(views):
    return [edited(view, joints=None, source="mot") for view in views]


def only_homographies(views, floor=None):
    floor = np.eye(3) if floor is None else floor
    return [replace(v, calibration=from_homography(floor @ v.calibration.homography, (1920, 1080))) for v in views]


def without(view, dropped):
    return replace(view, sightings=view.sightings.take(~dropped))


def nmi(tracks, truth=TRUTH.people):
    pairs = np.concatenate([np.column_stack([truth[name], found]) for name, found in tracks.people.items()])
    real = pairs[pairs[:, 0] > 0]
    return normalized_mutual_information(real[real[:, 1] > 0]) * np.mean(real[:, 1] > 0)


def errors(tracks):
    """Metres from each position to the nearest true one."""
    moment = np.rint(tracks.time * 5).astype(int)
    return np.fmin.reduce(np.linalg.norm(TRUTH.position[:, moment] - tracks.position, axis=2))


def headcount(tracks):
    return np.bincount(np.rint(tracks.time * 5).astype(int), minlength=len(TRUTH.time))


TRUE_HEADCOUNT = np.isfinite(TRUTH.position[:, :, 0]).sum(axis=0)


def test_everyone_gets_one_track_and_no_position_while_outside():
    tracks = tracked()
    assert any(passage.entering for passage in TRUTH.passages)
    assert set(tracks.person) == {1, 2, 3, 4, 5, 6}
    assert nmi(tracks) > 0.99
    assert np.quantile(errors(tracks), 0.95) < 0.06
    assert np.mean(headcount(tracks) == TRUE_HEADCOUNT) > 0.97
    assert (tracks.step, tracks.covered, tracks.warnings) == (0.2, [(0, pytest.approx(60))], [])
    assert np.array_equal(np.lexsort((tracks.person, tracks.time)), np.arange(len(tracks.time)))


@pytest.mark.parametrize(
    ("views", "error"),
    [
        (only_homographies(VIEWS), 0.05),
        (only_homographies(only_boxes(VIEWS)), 0.12),
        (VIEWS[:1], 0.08),
        (only_homographies(only_boxes(VIEWS[:1])), 0.3),
    ],
    ids=["homographies", "boxes and homographies", "one camera", "one camera's boxes and homography"],
)
def test_less_is_enough(views, error):
    tracks = track_people(views)
    assert nmi(tracks) > 0.95
    assert np.median(errors(tracks)) < error
    assert tracks.warnings == []


def test_a_mirrored_floor_far_from_the_origin_gives_the_same_tracks():
    tracks = track_people(only_homographies(VIEWS[:2], np.array([[1, 0, 500], [0, -1, -300], [0, 0, 1]])))
    assert np.median(errors(replace(tracks, position=(tracks.position - [500, -300]) * [1, -1]))) < 0.05


def test_cameras_may_differ_in_rate_and_start():
    views, truth = [], {}
    for view, every, late in zip(VIEWS[:3], (1, 2, 3), (0, 7, 31), strict=True):
        frame = view.sightings.frame
        kept = (frame >= late) & ((frame - late) % every == 0)
        times = view.sightings.frame_times[late::every]
        view = edited(without(view, ~kept), frame=(frame[kept] - late) // every, frame_times=times - times[0])
        views.append(replace(view, offset=times[0]))
        truth[view.name] = TRUTH.people[view.name][kept]
    tracks = track_people(views)
    assert nmi(tracks, truth) > 0.98
    assert (tracks.step, tracks.warnings) == (0.2, [])


def test_vague_boxes_at_a_high_rate_are_followed_from_frame_to_frame():
    views = only_boxes(simulate_room(24, people=6, seconds=3, cameras=1, rate=60).views)
    track = follow(observe(views, [find_viewpoint(views[0])]))
    assert np.sort(np.bincount(track[track >= 0]))[-6:].sum() > 0.97 * len(track)


def test_someone_hidden_from_every_camera_keeps_their_track():
    hidden = [(TRUTH.people[view.name] == 1) & (np.abs(view.sightings.time - 30) < 15) for view in VIEWS[:2]]
    tracks = track_people([without(view, rows) for view, rows in zip(VIEWS[:2], hidden, strict=True)])
    (person,) = set(tracks.people[VIEWS[0].name][TRUTH.people[VIEWS[0].name][~hidden[0]] == 1])
    assert np.abs(tracks.position[tracks.person == person] - TRUTH.position[0]).max() < 0.25


def test_nobody_has_a_position_while_no_camera_records():
    views = []
    for view in VIEWS[:2]:
        view = without(view, np.abs(view.sightings.frame - 124.5) < 25)
        frame = view.sightings.frame
        views.append(edited(view, frame=frame - 50 * (frame > 100), frame_times=np.delete(TRUTH.time, range(100, 150))))
    tracks = track_people(views)
    assert np.allclose(tracks.covered, [(0, 20), (30, 60)])
    assert not headcount(tracks)[100:150].any()
    assert headcount(tracks)[[99, 150]].all()


def test_a_gown_that_one_camera_takes_for_a_person_is_nobody():
    other = simulate_room(24, people=12, seconds=60)
    gown = other.truth.people["Camera 1"] == 11
    assert np.ptp(other.truth.position[10], axis=0).max() < 0.5
    first, extra = VIEWS[0].sightings, other.views[0].sightings.take(gown)
    names = "frame", "box", "score", "joints", "raw_score"
    both = edited(VIEWS[0], **{name: np.concatenate([getattr(first, name), getattr(extra, name)]) for name in names})
    both = replace(both, sightings=both.sightings.take(np.argsort(both.sightings.frame, kind="stable")))
    assert track_people([both, *VIEWS[1:]]).person.max() == 6


def test_small_errors_of_calibration_split_nobody():
    nudges = [(0.25, 0), (-0.2, 0.15), (0, -0.25), (-0.05, 0.1)]
    floors = [np.array([[1, 0, x], [0, 1, y], [0, 0, 1]]) for x, y in nudges]
    tracks = track_people([only_homographies([view], floor)[0] for view, floor in zip(VIEWS, floors, strict=True)])
    assert nmi(tracks) > 0.98
    assert np.median(errors(tracks)) < 0.1


def test_a_floor_measured_at_the_wrong_height_is_found():
    raised = np.eye(4)
    raised[2, 3] = 0.25
    tracks = track_people([replace(v, calibration=from_projection(v.calibration.projection @ raised)) for v in VIEWS])
    assert np.median(errors(tracks)) < 0.04


def coloured(views, people, *, spread):
    rng = np.random.default_rng(0)
    clothes = rng.gamma(2, size=(2, 12)) * np.exp(spread * rng.normal(size=(13, 2, 12)))
    for view, person in zip(views, people, strict=True):
        counts = clothes[person] * rng.gamma(8, size=(len(person), 2, 12)) * rng.uniform(0.5, 2, 12)
        yield edited(view, appearance=(counts / counts.sum(axis=2, keepdims=True)).reshape(-1, 24))


@pytest.mark.parametrize(("spread", "people"), [(0.8, 7), (0, 6)], ids=["own clothes", "the same scrubs"])
def test_colours_tell_a_newcomer_from_someone_who_returns_only_if_they_differ(spread, people):
    back = next(passage for passage in TRUTH.passages if passage.entering)
    wearers = [
        np.where((TRUTH.people[v.name] == back.person) & (v.sightings.time >= back.time), 12, TRUTH.people[v.name])
        for v in VIEWS
    ]
    assert track_people(list(coloured(VIEWS, wearers, spread=spread))).person.max() == people


def test_a_box_is_interpolated_where_a_camera_lost_a_walker():
    view, people = VIEWS[0], TRUTH.people["Camera 1"]
    moving = np.linalg.norm(np.gradient(TRUTH.position, axis=1), axis=2)[people - 1, view.sightings.frame] > 0.15
    lost = moving & (people > 0) & (view.sightings.frame % 10 >= 8)
    missed = track_people([without(view, lost), VIEWS[1]]).missed[view.name]
    apart = np.abs(view.sightings.box[lost, None] - missed.box).max(axis=2)
    nearest = np.where(np.isclose(view.sightings.time[lost, None], missed.time), apart, np.inf).min(axis=1)
    assert np.median(nearest) < 15


@pytest.mark.parametrize("method", ["default", "paper"])
def test_an_empty_room_a_blind_camera_and_a_single_frame(method):
    empty = [without(view, view.sightings.frame >= 0) for view in VIEWS[:2]]
    assert not len(track_people(only_homographies(empty), method=method).time)
    frameless = edited(empty[1], frame_times=np.empty(0))
    still = [edited(without(view, view.sightings.frame > 0), frame_times=np.zeros(1)) for view in VIEWS]
    tracks = track_people([still[0], frameless, *still[2:]], method=method)
    assert 5 <= len(tracks.time) <= 7
    assert not tracks.time.any()


@pytest.mark.parametrize("seed", range(4))
def test_any_boxes_give_well_formed_tracks(seed):
    rng = np.random.default_rng(seed)
    views = []
    for view in VIEWS[:2]:
        view = without(view, view.sightings.frame >= 30)
        count = len(view.sightings)
        corners = np.sort(rng.integers(0, 5, (count, 2, 2)) * [480.0, 270], axis=1).reshape(-1, 4)
        joints = None if seed % 2 else rng.random((count, 17, 3)) * [1920, 1080, 1]
        views.append(edited(view, box=corners, joints=joints, score=rng.random(count) * (seed > 0)))
    tracks = track_people(only_homographies(views) if seed > 1 else views)
    assert np.isfinite(tracks.position).all()
    assert len(set(zip(tracks.time, tracks.person, strict=True))) == len(tracks.time)
    for name in tracks.boxes:
        boxes = tracks.all_boxes(name)
        assert len(set(zip(boxes.time, boxes.person, strict=True))) == len(boxes.time)
        assert set(boxes.person) <= set(tracks.person)


@pytest.mark.parametrize(
    ("late", "advice"), [(0.8, "lower it by 0.8 s"), (-25, "raise it by 25.0 s"), (3600, "3600.0")]
)
def test_a_wrong_offset_is_named(late, advice):
    views = [replace(VIEWS[0], offset=late), *VIEWS[1:3]]
    (warning,) = track_people(views, method="paper").warnings
    assert warning.startswith("Camera 1 is out of step")
    assert advice in warning


@pytest.mark.parametrize("floor", [[[1, 0, 0.9], [0, 1, 0.6], [0, 0, 1]], [[0, -1, 6.5], [1, 0, -0.5], [0, 0, 1]]])
def test_a_wrong_calibration_is_named(floor):
    views = [VIEWS[0], *only_homographies(VIEWS[1:2], np.array(floor)), VIEWS[2]]
    (warning,) = track_people(views, method="paper").warnings
    assert "Check the calibration of Camera 2," in warning


def test_tracks_survive_their_file_and_are_written_as_csv(tmp_path):
    tracks = tracked()
    with (tmp_path / "tracks").open("wb") as file:
        write_tracks(tracks, file)
    write_csv(load_tracks(tmp_path / "tracks"), tmp_path)
    table = np.genfromtxt(tmp_path / "tracks.csv", delimiter=",", names=True)
    assert table.dtype.names == ("time", "person", "x", "y")
    assert np.allclose(table.tolist(), np.column_stack([tracks.time, tracks.person, tracks.position]), atol=1e-3)
    header, *rows = csv.reader((tmp_path / "boxes.csv").read_text().splitlines())
    assert header == ["camera", "time", "person", "left", "top", "width", "height"]
    assert len(rows) == sum(len(boxes.time) for boxes in (*tracks.boxes.values(), *tracks.missed.values()))
    left, top, width, height = map(float, rows[0][3:])
    assert np.abs(VIEWS[0].sightings.box[:6] - [left, top, left + width, top + height]).max(axis=1).min() < 0.11
    with pytest.raises(BadInputError, match="damaged"):
        load_tracks(tmp_path / "boxes.csv")


def test_the_paper_finds_those_whose_ankles_show():
    tracks = track_people(VIEWS, method="paper")
    assert np.median(errors(tracks)) < 0.15
    assert 0.6 < nmi(tracks) < nmi(tracked())
    for view in VIEWS:
        found = tracks.people[view.name] > 0
        assert np.array_equal(
            found, (view.sightings.joints[:, 15:, 2].max(axis=1) >= 0.6) & (view.sightings.score >= 0.5)
        )
        assert len(set(zip(view.sightings.frame[found], tracks.people[view.name][found], strict=True))) == found.sum()


def test_what_cannot_be_tracked_is_refused():
    with pytest.raises(BadInputError, match="needs ankles"):
        track_people(only_boxes(VIEWS[:1]), method="paper")
    with pytest.raises(BadInputError, match="same name"):
        track_people([VIEWS[0], VIEWS[0]])
    with pytest.raises(BadInputError, match="any frame"):
        track_people([])
    with pytest.raises(BadInputError, match="memory cannot be negative"):
        PaperOptions(memory=-1)
