"""The one owner of a visitor's state. It holds inputs only; what is computed from them is in the cache."""

import threading
from dataclasses import dataclass, field
from secrets import token_hex
from typing import Any

import streamlit as st

from dendrolect.grid import Grid
from dendrolect.ui.session.work import Work


@dataclass
class Session:
    # The view that the address asked for when the page was loaded.
    link: dict[str, str]
    # A new token tells the browser that this session has none of its work yet.
    token: str = field(default_factory=token_hex)
    # None until the browser has said what to open.
    work: Work | None = None
    # The number of the last act that was carried out.
    done: int = 0
    runs: int = 0
    screen: str = ""
    lock: Any = field(default_factory=threading.RLock)


def session() -> Session:
    current: Session = st.session_state["session"]
    return current


def work() -> Work:
    current = session().work
    assert current, "No screen is drawn before the work is open."
    return current


def grid() -> Grid:
    return work().grid
