"""Small files for tests, from the demo's simulator or with a known answer."""

import io
from dataclasses import asdict

import av
import numpy as np

from ml.simulation.files import write_kinematics
from ml.simulation.suturing import GESTURES, MANEUVERS, simulate_trial

SUTURING_TRACKS = [
    {"name": kind, "kind": kind, "labels": [{"name": name} for name in labels]}
    for kind, labels in (("maneuver", MANEUVERS), ("gesture", GESTURES))
]


def simulated(folder, seed, skill=0.9):
    """A simulated trial's kinematics file, and its maneuvers as the API takes them."""
    trial = simulate_trial(seed, skill)
    path = folder / f"trial-{seed}.csv"
    write_kinematics(trial, path)
    return path, [asdict(segment) for segment in trial.maneuvers]


def straight_line(seconds=4, *, header="time,left_x_m,left_y_m,left_z_m", start=0.0):
    """A table of one instrument moving at 1 cm a second, sampled at 50 Hz."""
    rows = [f"{start + step / 50:.2f},{0.1 + step / 5000:.4f},0.2,0.3" for step in range(seconds * 50)]
    return "\n".join([header, *rows] if header else rows).encode()


def video(seconds=2, *, codec="libx264", container="mp4"):
    buffer = io.BytesIO()
    with av.open(buffer, "w", format=container) as output:
        output.metadata["title"] = "A private title"
        stream = output.add_stream(codec, rate=10, width=64, height=48, pix_fmt="yuv420p")
        for index in range(seconds * 10):
            picture = np.full((48, 64, 3), index % 256, np.uint8)
            output.mux(stream.encode(av.VideoFrame.from_ndarray(picture, format="rgb24")))
        output.mux(stream.encode())
    return buffer.getvalue()


def labels_at(segments, times):
    return np.array(
        [next((one["label"] for one in segments if one["start"] <= time < one["end"]), "") for time in times]
    )
