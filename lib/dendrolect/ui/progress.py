"""Long jobs on screen."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st

from dendrolect.progress import Progress


def progress_area() -> "st.delta_generator.DeltaGenerator":
    """Progress is shown in one place, so that it never shifts the elements of a screen, which would redraw them."""
    area: st.delta_generator.DeltaGenerator = st.session_state["progress_area"]
    return area


@contextmanager
def progress_bar(label: str) -> Iterator[Progress]:
    """page.css hides the bar until the job has taken a moment."""
    place, due = progress_area().empty(), time.monotonic() + 0.2
    place.progress(0.0, f"{label}…")

    def report(share: float) -> None:
        nonlocal due
        if time.monotonic() >= due:
            due = time.monotonic() + 0.2
            place.progress(min(share, 1.0), f"{label}… {share:.0%}")

    try:
        yield report
    finally:
        place.empty()
