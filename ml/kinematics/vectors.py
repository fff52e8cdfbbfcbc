"""Arithmetic on arrays whose rows are vectors. einsum is several times quicker at it than numpy.linalg."""

import numpy as np

from ml.kinematics.motion import Floats


def dots(first: Floats, second: Floats) -> Floats:
    products: Floats = np.einsum("ij,ij->i", first, second)
    return products


def lengths(vectors: Floats) -> Floats:
    return np.sqrt(dots(vectors, vectors))
