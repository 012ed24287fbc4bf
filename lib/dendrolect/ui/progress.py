"""Long jobs on screen."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st

from dendrolect.progress import Progress, in_words

# Jobs that take over so many seconds go on one at a time, since all at once would be as slow and take more memory.
_HEAVY = 3
_TURN = threading.RLock()


def progress_area() -> "st.delta_generator.DeltaGenerator":
    """Progress is shown in one place, so that it never shifts the elements of a screen, which would redraw them."""
    area: st.delta_generator.DeltaGenerator = st.session_state["progress_area"]
    return area


@contextmanager
def progress_bar(label: str) -> Iterator[Progress]:
    """page.css hides the bar until the job has taken a moment. Any click ends the job, also while it waits."""
    place, began, has_turn = progress_area().empty(), time.monotonic(), False
    place.progress(0.0, f"{label}…")
    due = began + 0.2

    def report(share: float) -> None:
        nonlocal began, due, has_turn
        if (now := time.monotonic()) < due:
            return
        is_heavy = now - began > _HEAVY
        while is_heavy and not (has_turn := has_turn or _TURN.acquire(timeout=0.2)):
            place.progress(min(share, 1.0), f"{label}: waiting for another visitor's long job to end…")
        began, due = began + time.monotonic() - now, time.monotonic() + 0.2
        place.progress(min(share, 1.0), in_words(label, share, time.monotonic() - began))

    try:
        yield report
    finally:
        if has_turn:
            _TURN.release()
        place.empty()
