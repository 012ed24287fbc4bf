"""A host may replace the code under a running server. New pages would then run on the library of before."""

import os
import sys
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

import streamlit as st

_PACKAGE = Path(__file__).resolve().parents[1]
_CODE = (".py", ".js", ".css", ".html", ".R", ".json")


def _stamps(package: Path) -> frozenset[tuple[str, int]]:
    """Each file of code, with the time of its last change. With os.scandir this takes under a millisecond."""
    folders, stamps = [str(package)], set()
    for folder in folders:
        for entry in os.scandir(folder):
            if entry.is_dir() and entry.name != "__pycache__":
                folders.append(entry.path)
            elif entry.name.endswith(_CODE) and not entry.name.startswith("."):
                stamps.add((entry.path, entry.stat().st_mtime_ns))
    return frozenset(stamps)


@lru_cache(maxsize=1)
def _contents(stamps: frozenset[tuple[str, int]]) -> int:
    return hash(frozenset((path, Path(path).read_bytes()) for path, _ in stamps))


def code_in(package: Path) -> int:
    """Changes with the code, but not when a file is only written anew."""
    return _contents(_stamps(package))


_AT_START = code_in(_PACKAGE)


def restart_if_upgraded() -> None:
    """Visitors lose nothing: their browsers hold their work, and bring it back when they connect again."""
    if code_in(_PACKAGE) == _AT_START:
        return
    if sys.platform == "win32":
        # There os.execv starts a second process, cut off from the terminal, and garbles a path with spaces.
        st.warning("Dendrolect has been upgraded. Stop it and start it again. This browser keeps your work.")
        st.stop()
    # Uvicorn hands its socket on, which would keep the port taken.
    for descriptor in range(3, 1024):
        with suppress(OSError):
            os.set_inheritable(descriptor, False)
    os.execv(sys.executable, [sys.executable, *sys.orig_argv[1:]])
