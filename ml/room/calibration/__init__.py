"""How a camera's pixels lie on the floor. The web process may use all of it.

The floor is z = 0, in metres, with z up. Seen from above, x runs to the right and y up the plan.
"""

from ml.room.calibration.camera import Calibration, from_homography, from_projection
from ml.room.calibration.checks import check
from ml.room.calibration.files import Unit, read_calibration
from ml.room.calibration.grid import floor_grid
from ml.room.calibration.lens import Lens
from ml.room.calibration.people import check_people
from ml.room.calibration.points import Fit, from_points

__all__ = [
    "Calibration",
    "Fit",
    "Lens",
    "Unit",
    "check",
    "check_people",
    "floor_grid",
    "from_homography",
    "from_points",
    "from_projection",
    "read_calibration",
]
