"""Keeping a process small. On Linux, freed memory would stay in a pool for each thread, and each visitor has one."""

import ctypes
import os
import sys

_C = ctypes.CDLL(None) if sys.platform == "linux" else None
_GLIBC = _C if hasattr(_C, "malloc_trim") else None
# From malloc.h.
_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_ARENA_MAX = -1, -3, -8


def keep_little() -> None:
    """All threads share one pool, and a large array goes back to the system as soon as it is freed."""
    os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")
    if _GLIBC:
        for setting, value in ((_M_ARENA_MAX, 1), (_M_MMAP_THRESHOLD, 4 * 2**20), (_M_TRIM_THRESHOLD, 16 * 2**20)):
            _GLIBC.mallopt(setting, value)


def give_back() -> None:
    """It takes milliseconds, so it is for the end of a large job."""
    if _GLIBC:
        _GLIBC.malloc_trim(0)
