"""Vega for the browser, taken from vl-convert so that the app needs no network."""

import atexit
import os
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import Future, ThreadPoolExecutor, wait
from functools import cache
from importlib.metadata import version
from pathlib import Path

from dendrolect.ui.progress import progress_bar
from dendrolect.ui.streamlit_insides import served

_NAME = f"vega-{version('vl-convert-python')}"
_WRITE = "import sys, vl_convert; open(sys.argv[1], 'wb').write(vl_convert.javascript_bundle().encode())"


def _made() -> Path:
    try:
        folder = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "dendrolect" / _NAME
        if (folder / "vega.js").exists():
            return folder
        folder.mkdir(parents=True, exist_ok=True)
        (part := folder / f"{os.getpid()}.part").touch()
    except (OSError, RuntimeError):
        folder = Path(tempfile.mkdtemp())
        atexit.register(shutil.rmtree, folder)
        part = folder / "vega.part"
    # In a process of its own, since it takes 150 MB that the server would never give back.
    subprocess.run([sys.executable, "-c", _WRITE, part], check=True)
    part.replace(folder / "vega.js")
    return folder


@cache
def prepare() -> Future[Path]:
    """Start on it, so that it is ready by the first figure. It takes seconds, once for each installation."""
    return ThreadPoolExecutor(1).submit(_made)


def is_ready() -> bool:
    """It is there at once, unless it has to be made."""
    return bool(wait([prepare()], timeout=0.05).done)


def address() -> str:
    if not is_ready():
        with progress_bar("Preparing the charts"):
            prepare().result()
    return f"{served(_NAME, prepare().result())}/vega.js"
