"""Recordings of a hand whose tremor is a known sine."""

import io
import math

import numpy as np


def hold(micrometres=20.0, *, seconds=20, rate=100, hertz=9.0, speed=0.0, sides=("",)):
    """A table in which each instrument shakes along x with this RMS, and travels along y at `speed` mm a second.

    The second instrument shakes twice as much as the first.
    """
    time = np.arange(round(seconds * rate)) / rate
    noise = np.random.default_rng(round(micrometres * seconds))
    names, columns = ["time"], [time]
    for factor, side in enumerate(sides, 1):
        shake = factor * micrometres / 1000 * math.sqrt(2) * np.sin(2 * np.pi * hertz * time)
        position = 5 + np.column_stack([shake, speed * time, 0 * time]) + noise.normal(0, 1e-4, (len(time), 3))
        names += [f"{side}_{axis}_mm".lstrip("_") for axis in "xyz"]
        columns += list(position.T)
    file = io.BytesIO()
    np.savetxt(file, np.column_stack(columns), fmt="%.6f", delimiter=",", header=",".join(names), comments="")
    return file.getvalue()


def add_hold(user, procedure, content, condition="", *, stream="hand", **fields):
    case = user.create("cases/", procedure=procedure["id"], **fields)
    user.upload(case, content, stream=stream)
    user.change(f"cases/{case['id']}/steadiness/", condition=condition)
    return case


def steadiness(user, case, **query):
    return user.read(f"cases/{case['id']}/steadiness/", **query)


def micrometres(report, figure="band_rms"):
    return report["figures"]["steadiness"][figure] * 1e6
