"""Starting the app, and loading its code."""

import gc
import threading
from collections.abc import Callable
from functools import cache
from pathlib import Path

from dendrolect.jobs import memory
from dendrolect.ui.streamlit_insides import run_server

_LOADING = threading.Lock()


@cache
def _load() -> Callable[[], None]:
    # Before pandas is loaded, which reads one of these settings.
    memory.keep_little()
    # Freeze imported objects, so that the collector skips them. It would take a tenth of a second each time.
    gc.disable()
    try:
        from dendrolect.ui.screen import run_app
    finally:
        gc.freeze()
        gc.enable()
    return run_app


def loaded_app() -> Callable[[], None]:
    with _LOADING:
        return _load()


def launch(script: Path) -> None:
    """Streamlit takes its settings from the .streamlit folder beside the script. Our code loads meanwhile."""
    threading.Timer(0.3, loaded_app).start()
    run_server(script)
