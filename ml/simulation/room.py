"""A simulated operating room: what a pose model would find in each camera, and the truth behind it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ml.room.calibration import from_projection
from ml.room.figures.stays import Passage
from ml.room.scene import View
from ml.room.sightings import Sightings
from ml.room.zones import Zone
from ml.simulation.room_staff import CENTRE, SIZE, TABLE_HEIGHT, TABLE_REACH, ZONES, Floats, move_staff

Singles = NDArray[np.float32]

IMAGE_SIZE = (1920, 1080)
FOCAL_LENGTH = 900.0  # pixels
CAMERA_HEIGHT = 2.9
CAMERA_PLACES = [(0.1, 0.1), (6.9, 5.9), (6.9, 0.1), (0.1, 5.9), (3.5, 0.1), (3.5, 5.9), (0.1, 3.0), (6.9, 3.0)]
# COCO's joints from the eyes to the ankles, as shares of stature: how far to the side, and how high.
_PAIRS = [
    (0.02, 0.94),
    (0.045, 0.93),
    (0.11, 0.82),
    (0.14, 0.63),
    (0.12, 0.5),
    (0.06, 0.53),
    (0.06, 0.285),
    (0.06, 0.05),
]
SKELETON = np.array([(0, 0.92), *((sign * side, up) for side, up in _PAIRS for sign in (1, -1))], dtype=np.float32)
JOINT_NOISE = 0.015  # metres, for a joint in plain sight
HIDDEN_JOINT_NOISE = 0.12
MISSED = 0.04
MISSED_BEHIND_SOMEONE = 0.7
FALSE_BOXES = 0.02  # in each frame


@dataclass(frozen=True)
class Truth:
    time: Floats  # (moments,), on the room's clock
    position: Floats  # (people, moments, 2), NaN outside the room; row 0 is person 1
    people: dict[str, NDArray[np.int64]]  # for each camera, the person of each sighting; 0 for a false box
    passages: list[Passage]


@dataclass(frozen=True)
class SimulatedRoom:
    views: list[View]
    truth: Truth
    zones: list[Zone]
    size: tuple[float, float]


def simulate_room(
    seed: int,
    *,
    people: int = 6,
    seconds: float = 120,
    cameras: int = 4,
    rate: float = 5,
    offsets: Sequence[float] | None = None,
) -> SimulatedRoom:
    """Up to 12 people and 8 cameras. A camera with an offset starts recording that many seconds late."""
    rng = np.random.default_rng(seed)
    times = np.arange(round(seconds * rate)) / rate
    positions, passages = move_staff(rng, people, times)
    statures = rng.uniform(1.58, 1.88, people)
    views, seen = [], {}
    for index, offset in enumerate(offsets or [0.0] * cameras):
        name = f"Camera {index + 1}"
        camera = np.array(CAMERA_PLACES[index])
        recorded = times >= offset
        sightings, seen[name] = _film(rng, camera, times[recorded] - offset, positions[:, recorded], statures)
        views.append(View(name, sightings, from_projection(_projection(camera).tolist()), offset))
    return SimulatedRoom(views, Truth(times, positions, seen, passages), ZONES, SIZE)


def _projection(camera: Floats) -> Floats:
    """The 3x4 matrix of a camera under the ceiling that looks towards the table."""
    eye = np.array([*camera, CAMERA_HEIGHT])
    forward = np.array([*CENTRE, 0.3]) - eye
    forward /= np.linalg.norm(forward)
    right = np.cross(forward, [0, 0, 1])
    right /= np.linalg.norm(right)
    rotation = np.array([right, np.cross(forward, right), forward])
    lens = np.array([[FOCAL_LENGTH, 0, IMAGE_SIZE[0] / 2], [0, FOCAL_LENGTH, IMAGE_SIZE[1] / 2], [0, 0, 1]])
    return np.asarray(lens @ np.column_stack([rotation, -rotation @ eye]))


def _film(
    rng: np.random.Generator, camera: Floats, times: Floats, positions: Floats, statures: Floats
) -> tuple[Sightings, NDArray[np.int64]]:
    # The extra first row is nobody: a drip stand or a hanging gown that is now and then taken for a person.
    phantom = rng.uniform((0.5, 0.5), np.array(SIZE) - 0.5, (1, len(times), 2))
    missed = np.where(_behind_someone(camera, positions), MISSED_BEHIND_SOMEONE, MISSED)
    missed = np.vstack([np.full(len(times), 1 - FALSE_BOXES), missed])
    positions = np.concatenate([phantom, positions])
    found = (rng.random(missed.shape) > missed) & (np.linalg.norm(positions - camera, axis=2) > 1.3)
    frame, person = np.nonzero(found.T)
    order = np.argsort(frame + rng.random(len(frame)) / 2)  # a detector lists people in no particular order
    frame, person = frame[order], person[order]
    joints, box = _pose(rng, camera, positions[person, frame], np.array([1.6, *statures])[person])
    in_sight = (joints[:, :, 2] > 0.5).mean(axis=1)
    score = np.where(person > 0, 0.55 + 0.35 * in_sight, 0.35) + rng.uniform(-0.08, 0.08, len(person))
    kept = in_sight > 0.25
    sightings = Sightings(
        frame_times=times,
        frame=frame[kept],
        box=box[kept],
        score=score[kept].astype(np.float32),
        joints=joints[kept],
        appearance=None,
        image_size=IMAGE_SIZE,
        source="yolo",
        raw_score=score[kept].astype(np.float32),
    )
    return sightings, person[kept]


def _behind_someone(camera: Floats, positions: Floats) -> NDArray[np.bool_]:
    x, y = np.moveaxis(positions - camera, 2, 0).astype(np.float32)
    distance = np.hypot(x, y)
    behind = np.zeros(distance.shape, dtype=bool)
    for other in range(len(positions)):
        in_line = np.abs(x * y[other] - y * x[other]) < 0.2 * distance
        behind |= in_line & (distance > distance[other]) & (distance < distance[other] + 1.2)
    return behind


def _hidden_height(camera: Floats, feet: Floats) -> Floats:
    """Up to what height the table hides each person."""
    with np.errstate(divide="ignore", invalid="ignore"):
        edges = np.stack([(CENTRE + sign * TABLE_REACH - feet) / (camera - feet) for sign in (-1, 1)])
    enters, leaves = edges.min(axis=0).max(axis=1), edges.max(axis=0).min(axis=1)
    share = np.clip(enters, 0, 0.9)
    height = (TABLE_HEIGHT - share * CAMERA_HEIGHT) / (1 - share)
    return np.where((enters < leaves) & (leaves > 0), np.maximum(height, 0), 0)


def _pose(rng: np.random.Generator, camera: Floats, feet: Floats, statures: Floats) -> tuple[Singles, Singles]:
    """The joints (n, 17, 3) and boxes (n, 4) of people who face the table."""
    projection = _projection(camera)
    facing = np.arctan2(*(CENTRE - feet).T[::-1])
    base = (feet @ projection[:, :2].T + projection[:, 3]).astype(np.float32)
    sideways = np.column_stack([-np.sin(facing), np.cos(facing)]) @ projection[:, :2].T
    axes = np.stack([sideways, np.broadcast_to(projection[:, 2], base.shape)], axis=2) * statures[:, None, None]
    u, v, depth = (base[:, row, None] + axes[:, row].astype(np.float32) @ SKELETON.T for row in range(3))
    x, y = u / depth, v / depth

    hidden_height = _hidden_height(camera, feet)
    hidden = SKELETON[:, 1] < (hidden_height / statures)[:, None]
    hidden |= (x < 0) | (x > IMAGE_SIZE[0]) | (y < 0) | (y > IMAGE_SIZE[1])
    spread = np.where(hidden, np.float32(HIDDEN_JOINT_NOISE), np.float32(JOINT_NOISE)) * FOCAL_LENGTH / depth
    joints = np.empty((*x.shape, 3), dtype=np.float32)
    joints[:, :, 0] = x + spread * rng.standard_normal(x.shape, dtype=np.float32)
    joints[:, :, 1] = y + spread * rng.standard_normal(x.shape, dtype=np.float32)
    joints[:, :, 2] = np.where(hidden, np.float32(0.02), np.float32(0.72)) + 0.26 * rng.random(x.shape, np.float32)

    # A box holds what can be seen, from the crown down to the floor or the table's edge.
    crown, lowest = (base + height[:, None] * projection[:, 2] for height in (statures, hidden_height))
    pixels_a_metre = FOCAL_LENGTH / depth[:, 11]
    left = np.where(hidden, x[:, :1], x).min(axis=1) - 0.1 * pixels_a_metre
    right = np.where(hidden, x[:, :1], x).max(axis=1) + 0.1 * pixels_a_metre
    box = np.column_stack([left, crown[:, 1] / crown[:, 2], right, lowest[:, 1] / lowest[:, 2]])
    box += JOINT_NOISE * pixels_a_metre[:, None] * rng.standard_normal(box.shape)
    return joints, np.clip(box, 0, IMAGE_SIZE * 2).astype(np.float32)
