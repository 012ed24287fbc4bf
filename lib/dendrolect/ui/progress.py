"""Long jobs on screen: their progress, their turns, and the button that stops them."""

import threading
import time
from collections.abc import Hashable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from secrets import token_hex

import streamlit as st

from dendrolect.jobs.progress import Pace, Progress
from dendrolect.ui.streamlit_insides import may_draw

# In seconds. Heavy jobs go on one at a time, since all at once would be as slow and take more memory.
_BAR_AFTER, _STOP_AFTER, _HEAVY_AFTER = 0.3, 0.6, 3
_TURN = threading.RLock()
_WATCHERS = ThreadPoolExecutor(16)


class StoppedError(Exception):
    """The user has stopped this job. It does not start again until they say so."""


def make_room() -> None:
    """Progress is shown in one place, so that it never shifts the elements of a screen, which would redraw them."""
    with st.container(key="progress_area"):
        st.session_state["progress_places"] = st.empty(), st.empty(), st.empty()


def allow_all() -> None:
    st.session_state["stopped"] = set()


@contextmanager
def progress_bar(label: str, expected: float = 0, of: Hashable = None) -> Iterator[Progress]:
    """`of` names the data that the job is for. Any click ends a job, but only Stop keeps it from starting again."""
    (notice, bar, button), stopped = st.session_state["progress_places"], st.session_state.setdefault("stopped", set())
    if (label, of) in stopped:
        with notice.container(horizontal=True, vertical_alignment="center"):
            st.caption(f"Stopped: {label[0].lower()}{label[1:]}.")
            st.button("Start again", token_hex(), on_click=allow_all)
        raise StoppedError
    began, is_shown, has_button, has_turn = time.monotonic(), False, False, False
    due, pace = began + (0 if expected > _HEAVY_AFTER else _BAR_AFTER), Pace(label, expected)

    def show(share: float, text: str = "") -> None:
        nonlocal is_shown
        is_shown = True
        bar.progress(min(share, 1.0), text or pace.in_words(share))

    def report(share: float) -> None:
        nonlocal due, has_button, has_turn
        if (now := time.monotonic()) < due:
            return
        if max(now - began, expected) > _STOP_AFTER and not has_button:
            button.button("Stop", token_hex(), icon=":material/stop:", on_click=stopped.add, args=((label, of),))
            has_button = True
        while max(now - began, expected / 2) > _HEAVY_AFTER and not (
            has_turn := has_turn or _TURN.acquire(timeout=0.2)
        ):
            show(share, f"{label}: waiting for another visitor's long job to end…")
            pace.start = None
        due = time.monotonic() + 0.2
        show(share)

    def show_unless_ended() -> None:
        with showing:
            if not (ended.is_set() or is_shown):
                show(0)

    # Most jobs end before they are shown, and so send the page nothing. Some of the others cannot report a share.
    # A thread is started only for those, since that can take longer than a small job does.
    ended, showing = threading.Event(), threading.Lock()
    late = may_draw(threading.Thread(target=show_unless_ended))
    _WATCHERS.submit(lambda: None if ended.wait(_BAR_AFTER) else late.start())
    try:
        report(0)
        yield report
    finally:
        with showing:
            ended.set()
        if has_turn:
            _TURN.release()
        if is_shown:
            bar.empty()
        if has_button:
            button.empty()
