"""The simulated files that a drill uploads."""

import tempfile
from dataclasses import dataclass
from pathlib import Path
from random import Random

from benchmarks.drills.fragile.sitecustomize import MARK
from tests.samples import simulated
from tests.videos import drifting, write_video

SPOOLED_BYTES = 3 * 1024**2  # a multipart file of this size waits on the scratch disk


@dataclass
class Parcel:
    filename: str
    content: bytes
    chunks: int = 0  # by tus; 0 for multipart
    failure: str = ""  # words of the one failure that it must end in
    case: str = ""
    recording: str = ""  # once the upload is acknowledged

    @property
    def is_video(self) -> bool:
        return self.filename.endswith(".mp4")


def make_parcels(count: int, random: Random) -> tuple[list[Parcel], list[Parcel]]:
    """A sound file of each kind to compare with, and `count` for the drill. No two have the same bytes."""
    with tempfile.TemporaryDirectory() as folder:
        footage = write_video(Path(folder, "tissue.mp4"), drifting(20), rate=10).read_bytes()

        def kinematics(chunks: int = 0) -> Parcel:
            path, _ = simulated(Path(folder), random.randrange(2**31))
            return Parcel("motion.csv", path.read_bytes(), chunks)

        def video(padding: bytes, chunks: int = 0, failure: str = "") -> Parcel:
            free_box = (len(padding) + 8).to_bytes(4) + b"free" + padding
            return Parcel("endoscope.mp4", footage + free_box, chunks, failure)

        parcels = [
            video(MARK, failure="crashed 3 times"),
            Parcel("noise.mp4", b"noise" + random.randbytes(5000), 2, "not a video"),
        ]
        for index in range(count - len(parcels)):
            chunks = (0, 3, 0, 1, 5)[index % 5]
            padding = 100 if chunks else SPOOLED_BYTES
            parcels.append(kinematics(chunks) if index % 3 else video(random.randbytes(padding), chunks))
        return [kinematics(), video(b"sound")], parcels
