"""The analysis of the visitor's work, with its progress on screen."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st

from dendrolect.analysis import Analysis
from dendrolect.cache import Cache
from dendrolect.distance.gaps import NothingSharedError
from dendrolect.messages import InputError
from dendrolect.progress import Progress
from dendrolect.ui import text
from dendrolect.ui.session import state

CACHE = Cache()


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


def analysis() -> Analysis:
    session = state.session()
    return Analysis(session.project, CACHE, progress_bar, session.last_digest)


def clustered() -> Analysis | None:
    """The analysis, if it has clusters. Else says why not, with the remedy if there is a plain one."""
    found = analysis()
    try:
        _ = found.partition
    except InputError as error:
        sparse = isinstance(error, NothingSharedError)
        text.note(str(error), "error" if sparse else "info")
        if isinstance(error, NothingSharedError):
            st.button("Leave the sparser one out", on_click=state.leave_out, args=(error.sparser,))
        return None
    state.session().last_digest = found.project.grid.digest
    return found
