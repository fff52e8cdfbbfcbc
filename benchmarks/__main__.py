"""Runs benchmarks and prints their figures."""

import argparse
import json
import sys
from importlib import import_module

from benchmarks.figures import Figure
from ml.errors import BadInputError

BENCHMARKS = (
    "kinematics",
    "learning",
    "validity",
    "cohort",
    "alignment",
    "reading",
    "metrics",
    "api",
    "drills",
    "browser",
    "video",
    "blanking",
    "room",
    "tremor",
)
# Of "video", "room" and "api"
PARTS = ("video_speed", "phases", "tools", "room_length", "room_speed", "load", "online")


def as_json(figure: Figure) -> str:
    fields = {"name": figure.name, "value": figure.value, "unit": figure.unit, "target": figure.target}
    return json.dumps(fields | {"met": figure.met})


def as_text(figure: Figure) -> str:
    line = f"{figure.name:<72} {figure.value:>10.4g} {figure.unit:<12}"
    if figure.target is None:
        return line.rstrip()
    bound = "at most" if figure.lower_is_better else "at least"
    return f"{line} {'met' if figure.met else 'MISSED'}: {bound} {figure.target:g}"


def main() -> None:
    parser = argparse.ArgumentParser("./run bench", description="Measures Maneuvra on this machine.")
    parser.add_argument("name", nargs="?", choices=BENCHMARKS + PARTS, help="one benchmark; by default, all")
    parser.add_argument("--json", action="store_true", help="print one object for each figure")
    options = parser.parse_args()
    status = 0
    for name in [options.name] if options.name else BENCHMARKS:
        try:
            for figure in import_module(f"benchmarks.{name}").figures():
                print(as_json(figure) if options.json else as_text(figure), flush=True)
        except BadInputError as error:
            print(f"{name}: {error}", file=sys.stderr)
            status = 2
    sys.exit(status)


main()
