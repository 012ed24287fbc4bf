"""A host may replace the files under a running server. New pages would then run on the library of before."""

import os
import sys
from contextlib import suppress
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parents[1]


def _stamps() -> set[tuple[str, int]]:
    """With os.scandir this takes under a millisecond."""
    folders, stamps = [str(_PACKAGE)], set()
    for folder in folders:
        for entry in os.scandir(folder):
            if entry.is_file():
                stamps.add((entry.path, entry.stat().st_mtime_ns))
            elif entry.name != "__pycache__":
                folders.append(entry.path)
    return stamps


_AT_START = _stamps()


def restart_if_replaced() -> None:
    """Visitors lose nothing: their browsers hold their work, and bring it back when they connect again."""
    if _stamps() != _AT_START:
        # Uvicorn hands its socket on, which would keep the port taken.
        for descriptor in range(3, 1024):
            with suppress(OSError):
                os.set_inheritable(descriptor, False)
        os.execv(sys.executable, [sys.executable, *sys.orig_argv[1:]])
