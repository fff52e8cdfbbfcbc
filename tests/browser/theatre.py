"""A simulated operating room on a running site, and how its plan and pictures are clicked and read."""

import uuid
from dataclasses import asdict, dataclass

import av
import numpy as np
from PIL import Image, ImageDraw

from ml.simulation.room import IMAGE_SIZE, SimulatedRoom
from ml.simulation.room_files import write_alphapose
from tests.running_site import Api

RATE = 5
# Where the axes of a plan have their numbers, which is how a user finds a place on it.
SCALE_MARKS = """plan => ["middle", "end"].map(anchor => [...plan.querySelectorAll(`text[text-anchor=${anchor}]`)]
    .map(text => [parseFloat(text.textContent), text[anchor === "end" ? "y" : "x"].baseVal[0].value]))"""


@dataclass(frozen=True)
class Theatre:
    api: Api  # an admin's
    simulated: SimulatedRoom

    @property
    def site(self):
        return self.api.site

    def add_room(self, name=None):
        """With its zones and calibrated cameras."""
        width, length = self.simulated.size
        zones = [asdict(zone) for zone in self.simulated.zones]
        name = name or f"Simulated room {uuid.uuid4().hex[:4]}"
        room = self.api.create("rooms/", name=name, width=width, length=length, zones=zones)
        for view in self.simulated.views:
            camera = self.api.create("cameras/", room=room["id"], name=view.name)
            projection = view.calibration.projection
            self.api.create(f"cameras/{camera['id']}/calibration/", projection=projection, image_size=IMAGE_SIZE)
        return self.api.json(f"rooms/{room['id']}/")

    def write_detections(self, folder):
        paths = [folder / f"simulated_cam{number}.json" for number in range(1, len(self.simulated.views) + 1)]
        for view, path in zip(self.simulated.views, paths, strict=True):
            write_alphapose(view.sightings, path)
        return paths


def project(view, floor):
    *pixel, depth = np.array(view.calibration.projection) @ [*floor, 0, 1]
    return np.array(pixel) / depth


def draw_floor(view, size):
    """The camera's picture of an empty room with tiles of half a metre."""
    picture = Image.new("RGB", IMAGE_SIZE, "#aab7b8")
    pen = ImageDraw.Draw(picture)
    for column, row in np.ndindex(round(2 * size[0]), round(2 * size[1])):
        corners = [((column + x) / 2, (row + y) / 2) for x, y in ((0, 0), (1, 0), (1, 1), (0, 1))]
        pen.polygon([tuple(project(view, corner)) for corner in corners], ("#5d7a72", "#7f9a90")[(column + row) % 2])
    return picture


def film(picture, path, seconds):
    with av.open(path, "w") as container:
        stream = container.add_stream("libx264", rate=1, width=640, height=360, pix_fmt="yuv420p")
        for _ in range(seconds):
            container.mux(stream.encode(av.VideoFrame.from_image(picture.resize((640, 360)))))
        container.mux(stream.encode())
    return path


def floor_plan(page):
    return page.get_by_role("group", name="Floor plan")


def on_plan(page, floor):
    """The position of a place on the floor within the plan, read from its scale."""
    axes = floor_plan(page).evaluate(SCALE_MARKS)
    x, y = (np.polyval(np.polyfit(*np.transpose(marks), 1), metres) for marks, metres in zip(axes, floor, strict=True))
    return {"x": float(x), "y": float(y)}


def picture_frame(page):
    """The scale and the top left corner of a camera's picture, within the box that letterboxes it."""
    box = page.get_by_role("group", name="picture").bounding_box()
    size = np.array([box["width"], box["height"]])
    scale = min(size / IMAGE_SIZE)
    return scale, (size - scale * np.array(IMAGE_SIZE)) / 2


def in_picture(page, pixel):
    scale, corner = picture_frame(page)
    x, y = corner + scale * pixel
    return {"x": float(x), "y": float(y)}
