"""Orientations, as recorders write them, to unit quaternions."""

import numpy as np

from ml.kinematics.motion import Floats
from ml.kinematics.vectors import dots, lengths


def to_quaternions(columns: list[Floats]) -> Floats:
    """(samples, 4) from four columns (w, x, y, z) or nine (a matrix, row by row), at any scale.

    A row that is empty, all zeros or no rotation is NaN.
    """
    with np.errstate(invalid="ignore", divide="ignore", over="ignore"):
        quaternions = np.column_stack(columns) if len(columns) == 4 else _from_matrices(np.array(columns))
        quaternions /= lengths(quaternions)[:, None]
    return quaternions


def align_signs(quaternions: Floats) -> None:
    """q and -q are one rotation. Choose the signs, in place, so that neighbours are close."""
    flips = dots(quaternions[1:], quaternions[:-1]) < 0
    if flips.any():
        quaternions[1:][np.logical_xor.accumulate(flips)] *= -1


def _from_matrices(cells: Floats) -> Floats:
    """Shepperd's method. scipy's refuses a whole array for one bad matrix, and recordings have them."""
    xx, xy, xz, yx, yy, yz, zx, zy, zz = cells / np.sqrt(np.einsum("ij,ij->j", cells, cells) / 3)
    candidates = np.array(
        [
            [1 + xx + yy + zz, zy - yz, xz - zx, yx - xy],
            [zy - yz, 1 + xx - yy - zz, xy + yx, xz + zx],
            [xz - zx, xy + yx, 1 - xx + yy - zz, yz + zy],
            [yx - xy, xz + zx, yz + zy, 1 - xx - yy + zz],
        ]
    )
    steadiest = np.argmax(np.einsum("iij->ij", candidates), axis=0)
    quaternions: Floats = candidates[steadiest, :, np.arange(len(xx))]
    # At this scale, only a rotation has a determinant of 1.
    determinant = xx * (yy * zz - yz * zy) - xy * (yx * zz - yz * zx) + xz * (yx * zy - yy * zx)
    quaternions[~(determinant > 0.98)] = np.nan
    return quaternions
