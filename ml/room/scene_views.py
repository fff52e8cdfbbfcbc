"""Turns a scene's cameras into views. Only a video brings in FFmpeg and torch."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from ml.errors import BadInputError, naming
from ml.progress import Progress, ignore_progress, part_of
from ml.room.calibration import Calibration, check, check_people
from ml.room.calibration.lens import Size
from ml.room.reading import read_sightings
from ml.room.scene import View
from ml.room.scene_file import SceneCamera
from ml.room.sightings import RATE, Sightings, size_ratio

if TYPE_CHECKING:
    from ml.room.poses import PoseModel


def load_views(
    cameras: list[SceneCamera],
    pose_model: Path | None = None,
    *,
    rate: float = RATE,
    progress: Progress = ignore_progress,
) -> list[View]:
    """Every calibration and detections file is checked before the first video, which takes long."""
    calibrations = {camera.name: _calibrate(camera) for camera in cameras}
    _check_hands(calibrations)
    filmed = [camera for camera in cameras if camera.video is not None]
    if filmed and pose_model is None:
        raise BadInputError("A video needs a pose model. Run `maneuvra fetch-weights`, or give one with --pose-model.")
    views = {}
    model = None
    ordered = [camera for camera in cameras if camera.video is None] + filmed
    for index, camera in enumerate(ordered):
        if camera.video is not None and pose_model is not None and model is None:
            from ml.room.poses import load_pose_model

            model = load_pose_model(pose_model)
        calibration, step = calibrations[camera.name], part_of(progress, index, len(ordered))
        with _about(camera):
            sightings = _sight(camera, calibration.image_size or (0, 0), model, rate, step)
            check_people(calibration, sightings)
        views[camera.name] = View(camera.name, sightings, calibration, camera.offset)
        step(1.0)
    return [views[camera.name] for camera in cameras]


@contextmanager
def _about(camera: SceneCamera) -> Iterator[None]:
    try:
        yield
    except BadInputError as error:
        raise BadInputError(f"Camera {camera.name}: {error}") from error


def _calibrate(camera: SceneCamera) -> Calibration:
    with _about(camera):
        size = _video_size(Path(camera.video), camera.image_size) if camera.video else camera.image_size
        assert size is not None  # `read_scene` sees to it
        calibration = camera.calibrate(camera.image_size or size).resized(size)
        check(calibration, size, either_hand=True)
    return calibration


def _video_size(video: Path, stated: Size | None) -> Size:
    """Where pixels are not square, calibration tools count the stored ones, unless `stated` has the shown shape."""
    from ml.video.decoding import first_frame
    from ml.video.source import open_video
    from ml.video.views import find_view

    with naming(video), open_video(video) as source:
        frame = first_frame(source)
        view = find_view(source, frame)
    shown = view.width, view.height
    if stated is not None and size_ratio(stated, shown) is not None:
        return shown
    return (frame.height, frame.width) if "transpose" in view.turns else (frame.width, frame.height)


def _check_hands(calibrations: dict[str, Calibration]) -> None:
    """With no plan to match, a mirrored floor is harmless, as long as it is every camera's."""
    mirrored = [name for name, calibration in calibrations.items() if calibration.mirrored]
    others = [name for name in calibrations if name not in mirrored]
    if mirrored and others:
        odd, rest = (mirrored, others) if len(mirrored) <= len(others) else (others, mirrored)
        raise BadInputError(
            f"The floor of {', '.join(odd)} is a mirror image of that of {', '.join(rest)}. "
            "Its x and y may be swapped, or one of them reversed, or the camera may flip its picture."
        )


def _sight(camera: SceneCamera, size: Size, model: "PoseModel | None", rate: float, progress: Progress) -> Sightings:
    path = Path(camera.video or camera.detections or "")
    with naming(path):
        if camera.video is None or model is None:
            return read_sightings(path, fps=camera.fps or 0, image_size=size)
        from ml.room.poses import detect_people

        return detect_people(path, model, rate=rate, progress=progress).stretched(size)
