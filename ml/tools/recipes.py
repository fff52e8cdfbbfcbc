"""How a detector is trained, for the hardware and the time at hand."""

from dataclasses import dataclass, replace

DEFAULT_ARCHITECTURE = "yolo11n"
SHORT_MINUTES = 2.5


@dataclass(frozen=True)
class Recipe:
    size: int = 256  # the long side of a frame, in pixels
    window: tuple[int, int] = (192, 160)  # the width and height of a training view
    batch: int = 16
    rate: float = 1e-3
    decay: float = 0.05
    frozen: int = 2  # the first layers of pretrained weights, which cost the most and have the least to learn
    mosaic: float = 0.3  # share of the views that show two images side by side
    distortion: float = 1.0  # scales the zooms, turns and changes of colour
    one_core: bool = False  # small views gain little from more, and lose much where another program has one


def plan_recipe(minutes: float, *, cuda: bool, pretrained: bool) -> Recipe:
    recipe = Recipe() if pretrained else Recipe(frozen=0, rate=4e-3)
    if cuda:
        return replace(recipe, size=448, window=(320, 256), batch=32, frozen=0)
    if minutes < SHORT_MINUTES:  # many small updates on easy views get the furthest
        return replace(recipe, window=(128, 96), batch=12, mosaic=0, distortion=0.4, one_core=True)
    return recipe
