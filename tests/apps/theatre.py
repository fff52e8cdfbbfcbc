"""The simulated operating room, as an admin sets it up over the API."""

import io
import tempfile
from dataclasses import asdict
from functools import cache
from pathlib import Path

from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from ml.simulation.room import IMAGE_SIZE, simulate_room
from ml.simulation.room_files import write_alphapose
from ml.simulation.room_staff import SIZE, ZONES


@cache
def simulated(seconds=6):
    return simulate_room(4, people=4, seconds=seconds, cameras=2)


@cache
def detections(index=0, seconds=6):
    with tempfile.TemporaryDirectory() as folder:
        write_alphapose(simulated(seconds).views[index].sightings, Path(folder, "people.json"))
        return Path(folder, "people.json").read_bytes()


def add_room(admin, name="Theatre 1"):
    return admin.create("rooms/", name=name, width=SIZE[0], length=SIZE[1], zones=[asdict(zone) for zone in ZONES])


def add_camera(admin, room, index=0, *, calibrated=True):
    camera = admin.create("cameras/", room=room["id"], name=f"Camera {index + 1}")
    if calibrated:
        calibrate(admin, camera, index)
    return camera


def calibrate(admin, camera, index=0, **options):
    said = {"projection": simulated().views[index].calibration.projection, "image_size": IMAGE_SIZE, **options}
    return admin.create(f"cameras/{camera['id']}/calibration/", **said)


def picture(size=(160, 90), **options):
    encoded = io.BytesIO()
    Image.new("RGB", size, "teal").save(encoded, "JPEG", **options)
    return encoded.getvalue()


def put_picture(user, path, content):
    return user.put(path, {"file": SimpleUploadedFile("picture.jpg", content)}, format="multipart")
