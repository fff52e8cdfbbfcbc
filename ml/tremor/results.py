"""What the tremor analyses give. Lengths are metres, and an amplitude is the RMS of the three-axis vector's length."""

from dataclasses import dataclass
from typing import Literal

from ml.errors import BadInputError

RATE = 40  # Hz, as in the tremor paper
BAND = (6.0, 14.0)  # Hz: physiological tremor
SHORTEST_SECONDS = 2.5  # of an unbroken stretch: one window of the spectrum
TOO_SHORT = f"This is too short to measure tremor: that needs {SHORTEST_SECONDS:g} s without a dropout."
DEFAULT_ORDER = 6
MAX_ORDER = 40

Family = Literal["ar", "arma", "var", "wavelet"]


def check_order(order: int) -> None:
    if not 1 <= order <= MAX_ORDER:
        raise BadInputError(f"The order must be from 1 to {MAX_ORDER}.")


@dataclass(frozen=True)
class Axes:
    x: float
    y: float
    z: float


@dataclass(frozen=True)
class Curve:
    """Values at `start`, `start + step` and so on. None is a gap."""

    start: float
    step: float
    values: list[float | None]


@dataclass(frozen=True)
class Steadiness:
    """One instrument's tremor. Where it was moved on purpose, only the band says how steady it was."""

    seconds: float  # that the figures rest on
    moving: bool
    rms: float | None
    axis_rms: Axes | None
    band_rms: float
    axis_band_rms: Axes
    peak_hz: float | None  # None if the band has no peak
    spectrum: Curve  # over Hz, in metres per root hertz
    band_over_time: Curve  # over seconds


@dataclass(frozen=True)
class Arma:
    """x[n] = sum of ar[k] x[n-1-k] + sum of ma[k] e[n-1-k] + e[n], where e is white with the RMS `noise`."""

    ar: list[float]
    ma: list[float]
    noise: float
    repaired: bool = False  # it had a root on or outside the unit circle, which was moved inside

    @property
    def numerator(self) -> list[float]:
        """Of the filter from e to x."""
        return [1.0, *self.ma]

    @property
    def denominator(self) -> list[float]:
        return [1.0, *(-weight for weight in self.ar)]


@dataclass(frozen=True)
class TremorModel:
    """A model for each axis, at RATE. As JSON, this is the exported file."""

    x: Arma
    y: Arma
    z: Arma
    rate: float = RATE
    format: int = 1

    @property
    def axes(self) -> list[Arma]:
        return [self.x, self.y, self.z]


@dataclass(frozen=True)
class Score:
    """The error of predicting the next sample, on data that the predictor was not fitted to."""

    order: int
    rmse: float | None  # None with a `problem`
    improvement_pct: float | None  # over the last value
    repaired: bool = False
    problem: str | None = None


@dataclass(frozen=True)
class Bode:
    """The response of one axis's model, from its noise to the tremor, over Hz."""

    gain_db: Curve
    phase_degrees: Curve


@dataclass(frozen=True)
class Modelling:
    scored_on: Literal["second half", "second recording"]
    fitted_seconds: float
    scored_seconds: float
    last_value_rmse: float
    scores: dict[Family, Score]  # at the chosen order
    sweep: dict[Family, list[Score]]  # at orders 1 to MAX_ORDER; empty unless asked for
    model: TremorModel  # the ARMA model that was scored
    bode: list[Bode]  # x, y and z
    whiteness: Axes  # the Ljung-Box p-value of its errors: below 0.05, it has left a pattern in them


@dataclass(frozen=True)
class Generalised:
    model: TremorModel
    gains_pct: dict[str, float]  # over the last value, for each person, by the average of the others; none for just one
