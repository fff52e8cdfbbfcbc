"""What was measured of one person's work in one case. docs/feedback.md defines each metric."""

from dataclasses import dataclass


@dataclass(frozen=True)
class HandMetrics:
    """One instrument over a stretch of time. None means that the recording cannot tell."""

    path_length_m: float
    idle_share: float  # of the tracked time, from 0 to 1
    wrist_rotation_rad: float | None
    grip_actions: int | None  # openings and closings
    movements: int
    sparc: float | None  # the mean over the movements; negative, and smoother nearer 0
    log_dimensionless_jerk: float | None  # likewise
    tracked_share: float = 1.0  # of the time, outside breaks in the recording


@dataclass(frozen=True)
class Metrics:
    """A whole case or one occurrence of a maneuver."""

    duration_s: float
    hands: dict[str, HandMetrics]  # by side; an instrument that was not tracked in this time is absent
    both_hands_share: float | None  # of the time in which either hand moves
    repeated_attempts: int | None  # None without a gesture timeline
    pause_share: float | None = None  # of the tracked time, with every instrument idle


@dataclass(frozen=True)
class Occurrence:
    """One stretch of the maneuver timeline, within the person's own time."""

    label: str
    start: float
    end: float
    metrics: Metrics
    complete: bool = True  # False where the person did only a part of it


@dataclass(frozen=True)
class Performance:
    """The whole of a person's time, and each maneuver in it in order."""

    whole: Metrics
    occurrences: list[Occurrence]
    complete: bool = True  # False where some of the maneuver timeline is outside the person's time
