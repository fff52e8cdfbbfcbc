"""Keeps freed memory for the next update.

glibc hands large blocks back to the system at once. Training then spends a third of its time faulting the same pages in
again.
"""

import ctypes
import platform
from collections.abc import Iterator
from contextlib import contextmanager

_TRIM_THRESHOLD, _TOP_PAD, _MMAP_THRESHOLD = -1, -2, -3  # from malloc.h
_MEGABYTE = 2**20
_KEEPING = {_TRIM_THRESHOLD: 1024 * _MEGABYTE, _TOP_PAD: 64 * _MEGABYTE, _MMAP_THRESHOLD: 32 * _MEGABYTE}
_AFTERWARDS = {_TRIM_THRESHOLD: 64 * _MEGABYTE, _TOP_PAD: _MEGABYTE // 8}  # where glibc's own tuning ends up


@contextmanager
def keeping_freed_memory() -> Iterator[None]:
    if platform.libc_ver()[0] != "glibc":
        yield
        return
    libc = ctypes.CDLL(None)
    for setting in _KEEPING.items():
        libc.mallopt(*setting)
    try:
        yield
    finally:
        for setting in _AFTERWARDS.items():
            libc.mallopt(*setting)
        libc.malloc_trim(0)
