"""All that our Python takes from Streamlit beyond its documented API. tests/test_insides.py checks each."""

import threading
from pathlib import Path
from typing import Any

import streamlit as st
from streamlit.components.v1 import declare_component
from streamlit.runtime.scriptrunner import add_script_run_ctx
from streamlit.web import cli


def run_server(script: Path) -> None:
    cli.main(["run", str(script)], prog_name="streamlit")


def served(name: str, folder: Path) -> str:
    """The address of this folder. Declaring a `components.v1` component is the one way to have Streamlit serve it."""
    return f"component/{declare_component(name, folder).name}"


def may_draw(thread: threading.Thread) -> threading.Thread:
    """Lets another thread draw on this visitor's page."""
    return add_script_run_ctx(thread)


def begin_run() -> None:
    """Called before any `unchanged_since`."""
    state = st.session_state
    state["run"], state["sent_before"], state["sent"] = state.get("run", 0) + 1, state.get("sent", {}), {}


def unchanged_since(key: str, data: dict[str, Any]) -> int:
    """The first of the unbroken series of runs that have sent these data. An element that holds it is safe to cache.

    Streamlit sends only a reference to a large element that the browser has had lately. If the browser drops the
    element meanwhile, it cuts the connection. It never drops what the last run has sent.
    """
    state = st.session_state
    before, since = state["sent_before"].get(key, (None, 0))
    state["sent"][key] = data, since if before == data else state["run"]
    return int(state["sent"][key][1])
