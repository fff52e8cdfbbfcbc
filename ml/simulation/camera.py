"""The simulated camera, and the bench as it sees it. Colours are blue, green, red."""

from collections.abc import Sequence

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

from ml.kinematics.motion import Floats
from ml.simulation.trial import NEEDLE_RADIUS, WOUND_LENGTH

WIDTH = 640
HEIGHT = 360
PIXELS_PER_METRE = 4600
SUBPIXEL_BITS = 4  # without them, slow movement would show as steps

Image = NDArray[np.uint8]
Colour = tuple[int, int, int]


def project(points: ArrayLike) -> Floats:
    """(..., 3) metres to (..., 2) pixels, looking down on the pad at an angle."""
    view = PIXELS_PER_METRE * np.array([[1, 0], [0, -0.8], [0, -0.6]])
    pixels: Floats = np.asarray(points) @ view + (WIDTH / 2, HEIGHT * 0.55)
    return pixels


def to_subpixels(pixels: Floats) -> NDArray[np.int32]:
    return np.rint(pixels * (1 << SUBPIXEL_BITS)).astype(np.int32)


def stroke(image: Image, line: NDArray[np.int32], colour: Colour, width: int) -> None:
    """Draws a line through (points, 2) subpixels."""
    cv2.polylines(image, [line], False, colour, width, cv2.LINE_AA, SUBPIXEL_BITS)


def fill(image: Image, outline: NDArray[np.int32], colour: Colour) -> None:
    """Fills a convex outline of (points, 2) subpixels."""
    cv2.fillConvexPoly(image, outline, colour, cv2.LINE_AA, SUBPIXEL_BITS)


def draw_bench(stitch_y: Sequence[float]) -> Image:
    """The tissue pad on a drape, with its wound and a pair of marks for each stitch."""
    image = np.full((HEIGHT, WIDTH, 3), (98, 84, 30), np.uint8)
    fill(image, _pad_outline(depth=0.011), (70, 58, 20))
    image[:] = cv2.GaussianBlur(image, (0, 0), 7)
    for depth, colour in ((0.007, (78, 74, 176)), (0.0035, (140, 205, 236)), (0.0, (160, 180, 232))):
        fill(image, _pad_outline(depth), colour)

    along = np.linspace(-0.5, 0.5, 40)
    for half_width, colour in ((0.0032, (142, 156, 222)), (0.0020, (84, 82, 190)), (0.0008, (48, 40, 128))):
        edge = np.column_stack([half_width * np.cos(np.pi * along), WOUND_LENGTH * along, 0 * along])
        fill(image, to_subpixels(project(np.vstack([edge, -edge]))), colour)
    for y in stitch_y:
        for x in (-NEEDLE_RADIUS, NEEDLE_RADIUS):
            stroke(image, to_subpixels(project([[x, y, 0]] * 2)), (120, 50, 84), 6)
    return _lit(image)


def draw_notice(image: Image) -> None:
    cv2.rectangle(image, (12, 12), (108, 38), (36, 30, 14), cv2.FILLED)
    cv2.putText(image, "Simulated", (20, 30), cv2.FONT_HERSHEY_SIMPLEX, 0.52, (240, 240, 240), 1, cv2.LINE_AA)


def _pad_outline(depth: float) -> NDArray[np.int32]:
    """A rectangle with round corners, `depth` below the pad's surface."""
    angle = np.linspace(0, 2 * np.pi, 160)
    around = np.column_stack([np.cos(angle), np.sin(angle)])
    outline = np.sign(around) * np.abs(around) ** 0.22 * (0.049, 0.035)
    return to_subpixels(project(np.column_stack([outline, np.full(len(angle), -depth)])))


def _lit(image: Image) -> Image:
    """Adds a lamp's falloff and a faint texture."""
    row, column = np.ogrid[-1 : 1 : HEIGHT * 1j, -1 : 1 : WIDTH * 1j]
    grain = cv2.GaussianBlur(np.random.default_rng(0).normal(size=(HEIGHT, WIDTH)), (0, 0), 2.5)
    light = 1.04 - 0.26 * column**2 - 0.14 * (row + 0.15) ** 2 + 0.07 * grain
    lit: Image = np.clip(image * light[..., None], 0, 255).astype(np.uint8)
    return lit
