"""Gives the decoder of a drill's workers a flaw, since no file is known that crashes the real one.

Python loads this because the drill puts its folder on PYTHONPATH.
"""

import ctypes
import resource
import sys
from typing import Any

MARK = b"this file crashes the decoder"

if __name__ == "sitecustomize" and "celery" in sys.orig_argv:
    import av

    sound_open = av.open

    def fragile_open(file: Any, *args: Any, **kwargs: Any) -> Any:
        if hasattr(file, "read"):
            if MARK in file.read():
                resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
                ctypes.string_at(0)  # a real segmentation fault
            file.seek(0)
        return sound_open(file, *args, **kwargs)

    av.open = fragile_open
