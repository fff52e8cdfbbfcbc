"""A seeded two-handed suturing exercise: a running suture across a wound, finished with a knot."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import replace
from math import cos, sin

import numpy as np

from ml.errors import BadInputError
from ml.kinematics.motion import Floats, Motion
from ml.segmentation.segments import Segment
from ml.simulation.performer import CLOSED, OPEN, Performer, Pose
from ml.simulation.trial import (
    NEEDLE_RADIUS,
    NEEDLE_REST,
    RATE,
    WOUND_LENGTH,
    Scene,
    Stage,
    Trial,
    loose_tail,
)

__all__ = ["GESTURES", "MANEUVERS", "Trial", "simulate_trial"]

MANEUVERS = {
    "Needle pickup": "Take the needle from the pad",
    "Suture throw": "Aim the needle and drive it across the wound",
    "Pull suture": "Take the needle on the far side and draw the suture through",
    "Needle transfer": "Pass the needle back and load it for the next throw",
    "Knot tying": "Finish with an instrument tie",
}
GESTURES = {
    "Reach for needle": "The dominant hand goes to the needle and grasps it",
    "Position needle": "The needle's point is brought to the entry mark",
    "Drive needle": "The wrist turns the needle through the tissue",
    "Grasp needle point": "The other hand takes the needle as it comes out",
    "Draw suture through": "The other hand pulls the suture taut",
    "Hand over needle": "The needle passes back to the dominant hand",
    "Orient needle": "The needle is turned to the angle for the next throw",
    "Wrap suture": "The suture is looped around the dominant instrument",
    "Grasp tail": "The dominant hand takes the suture's short end",
    "Tighten knot": "Both hands pull apart",
}

DOMINANT_HOME = Pose(0.046, -0.016, 0.016)
OTHER_HOME = Pose(-0.046, -0.016, 0.016)
ENTRY_TURN = 2.4  # the needle's turn when its point touches the tissue, in radians
HANDOVER_TURN = 0.3


def simulate_trial(seed: int, skill: float, *, throws: int = 3, left_handed: bool = False) -> Trial:
    """One trial at a skill from 0 (a beginner) to 1. The same arguments give the same trial."""
    if not 0 <= skill <= 1:
        raise BadInputError(f"Skill must be from 0 to 1, not {skill}.")
    if throws < 1:
        raise BadInputError(f"A trial needs at least one throw, not {throws}.")
    stitch_y = WOUND_LENGTH * (0.5 - np.arange(1, throws + 1) / (throws + 1))
    performer = Performer(seed, skill, DOMINANT_HOME, OTHER_HOME)
    exercise = _Exercise(performer)
    exercise.perform(stitch_y.tolist())

    poses = performer.poses()
    dominant = performer.record(poses[:, 0], tilt=0.7, mirrored=left_handed)
    other = performer.record(poses[:, 1], tilt=-0.7, mirrored=left_handed)
    left, right = (dominant, other) if left_handed else (other, dominant)
    stage, stitches = np.array(performer.states()).T
    held_turn = np.where(stage == Stage.NEEDLE_IN_DOMINANT, poses[:, 0, 3], poses[:, 1, 3])
    needle_turn = np.where(stage == Stage.NEEDLE_ON_PAD, np.pi, held_turn)
    return Trial(
        Motion({"left": left, "right": right}, duration=len(poses) / RATE),
        exercise.gestures,
        exercise.maneuvers,
        Scene(left_handed, stitch_y, stage, stitches, needle_turn),
    )


def _on_needle(y: float, turn: float, *, height: float = 0.002) -> Pose:
    """The hand that holds the blunt end of a needle which is centred over the wound."""
    return Pose(NEEDLE_RADIUS * cos(turn), y, height + NEEDLE_RADIUS * sin(turn), turn, 0.3, CLOSED)


def _two_loops(progress: Floats) -> Floats:
    angle = 4 * np.pi * progress
    offset: Floats = 0.009 * np.hstack([1 - np.cos(angle), np.sin(angle), 0.5 * np.sin(angle)])
    return offset


class _Exercise:
    """The script, which notes its own labels as it is played."""

    def __init__(self, performer: Performer) -> None:
        self.hands = performer
        self.faults = performer.faults
        self.gestures: list[Segment] = []
        self.maneuvers: list[Segment] = []
        self._difficulty = {label: performer.random.uniform(0.3, 1.7) for label in MANEUVERS}

    def perform(self, stitch_y: list[float]) -> None:
        self._wait()
        self._pick_up_needle()
        for index, y in enumerate(stitch_y):
            if index:
                self._transfer_needle(y)
            self._throw(y)
            self._pull_suture(y)
        self._tie_knot(stitch_y[-1])
        self._wait()

    @contextmanager
    def _noted(self, track: list[Segment], label: str) -> Iterator[None]:
        start = self.hands.samples
        yield
        track.append(Segment(start / RATE, self.hands.samples / RATE, label))

    @contextmanager
    def _maneuver(self, label: str) -> Iterator[None]:
        self.hands.pace = 0.9 + 0.25 * self.faults.slowness * self._difficulty[label]
        with self._noted(self.maneuvers, label):
            yield

    def _gesture(self, label: str) -> AbstractContextManager[None]:
        return self._noted(self.gestures, label)

    def _wait(self) -> None:
        self.hands.pace = 1
        self.hands.move(self.hands.random.uniform(2, 3))

    def _fails(self) -> bool:
        return self.hands.happens(0.4 * self.faults.retries)

    def _if_two_handed(self, pose: Pose) -> Pose | None:
        """A helpful move, which a performer who forgets the second hand leaves out."""
        return None if self.hands.happens(self.faults.one_handedness) else pose

    def _pick_up_needle(self) -> None:
        hands = self.hands
        with self._maneuver("Needle pickup"), self._gesture("Reach for needle"):
            hands.move(1.5, Pose(*NEEDLE_REST, roll=np.pi, pitch=0.6))
            hands.hesitate()
            hands.set_jaws(dominant=CLOSED)
            hands.stage = Stage.NEEDLE_IN_DOMINANT
            hands.move(0.8, replace(hands.dominant, x=0.016, z=0.018, roll=ENTRY_TURN))

    def _throw(self, y: float) -> None:
        hands = self.hands
        steadying = self._if_two_handed(Pose(-0.026, y - 0.004, 0.006, pitch=0.4))
        with self._maneuver("Suture throw"):
            if self._fails():
                self._position_needle(y + 0.003, steadying)
                with self._gesture("Drive needle"):
                    hands.move(0.8, _on_needle(y + 0.003, 1.6))
                    hands.move(0.6, _on_needle(y + 0.003, ENTRY_TURN, height=0.008))
            self._position_needle(y, steadying)
            with self._gesture("Drive needle"):
                pressing = steadying and replace(steadying, x=-0.014, z=0.001)
                hands.move(1.2, _on_needle(y, ENTRY_TURN / 2), pressing)
                hands.hesitate()
                hands.move(1.2, _on_needle(y, 0), steadying and replace(steadying, x=-0.018, z=0.012))

    def _position_needle(self, y: float, steadying: Pose | None) -> None:
        with self._gesture("Position needle"):
            self.hands.move(1.1, _on_needle(y, ENTRY_TURN, height=0.012), steadying)
            self.hands.hesitate()
            self.hands.move(0.7, _on_needle(y, ENTRY_TURN))

    def _pull_suture(self, y: float) -> None:
        hands = self.hands
        with self._maneuver("Pull suture"):
            with self._gesture("Grasp needle point"):
                hands.move(1.1, other=Pose(-NEEDLE_RADIUS, y, 0.002, pitch=0.4))
                hands.hesitate()
                hands.set_jaws(dominant=OPEN, other=CLOSED)
                hands.stage = Stage.NEEDLE_IN_OTHER
                hands.stitches += 1
            with self._gesture("Draw suture through"):
                clear = self._if_two_handed(Pose(0.028, y - 0.008, 0.014))
                hands.move(2.2, clear, Pose(-0.052, y + 0.002, 0.026, -0.9, -0.4, CLOSED))

    def _transfer_needle(self, y: float) -> None:
        hands = self.hands
        with self._maneuver("Needle transfer"):
            for _ in range(1 + self._fails()):
                with self._gesture("Hand over needle"):
                    taking = _on_needle(y, HANDOVER_TURN, height=0.024)
                    giving = replace(_on_needle(y, HANDOVER_TURN + np.pi, height=0.024), roll=HANDOVER_TURN)
                    self._meet(taking, giving)
                with self._gesture("Orient needle"):
                    away = replace(hands.other, x=-0.036, y=y - 0.01, z=0.016)
                    hands.move(1.5, Pose(0.014, y, 0.024, ENTRY_TURN, -0.3, CLOSED), away)

    def _meet(self, taking: Pose, giving: Pose) -> None:
        hands = self.hands
        if hands.stage == Stage.NEEDLE_IN_DOMINANT:  # it sits badly, so the other hand takes it back
            hands.move(0.8, taking, replace(giving, grip=OPEN))
            hands.set_jaws(dominant=OPEN, other=CLOSED)
            hands.stage = Stage.NEEDLE_IN_OTHER
        else:
            hands.move(1.7, replace(taking, grip=OPEN), giving)
            hands.hesitate()
        hands.set_jaws(dominant=CLOSED, other=OPEN)
        hands.stage = Stage.NEEDLE_IN_DOMINANT

    def _tie_knot(self, y: float) -> None:
        hands = self.hands
        tail = Pose(*loose_tail(y), pitch=0.7)
        with self._maneuver("Knot tying"):
            if self._fails():
                self._wrap_suture(y)
                with self._gesture("Grasp tail"):
                    hands.move(0.9, replace(tail, z=0.008))
            self._wrap_suture(y)
            with self._gesture("Grasp tail"):
                hands.move(1.3, tail, self._if_two_handed(replace(hands.other, x=0.002, z=0.016)))
                hands.hesitate()
                hands.set_jaws(dominant=CLOSED)
                hands.stage = Stage.TAIL_IN_DOMINANT
            with self._gesture("Tighten knot"):
                apart = Pose(0.048, y, 0.012, -0.5, 0, CLOSED)
                hands.move(2.2, apart, replace(apart, x=-0.052, roll=0.5))
                hands.stage = Stage.KNOT_TIED
                hands.set_jaws(dominant=OPEN)

    def _wrap_suture(self, y: float) -> None:
        with self._gesture("Wrap suture"):
            self.hands.move(1.0, Pose(0.0, y, 0.022), Pose(-0.010, y, 0.022, grip=CLOSED))
            self.hands.move(2.6, flourish=_two_loops)
