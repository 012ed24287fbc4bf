"""Streamlit's widgets as the screens use them. Settings of the work are in settings.py."""

from collections.abc import Callable, Iterable
from typing import Any

import pandas as pd
import streamlit as st

from dendrolect.export.tables import Table
from dendrolect.ui.session import state
from dendrolect.ui.session.view import TABS

Changed = Callable[[Any], object]


def _bound(name: str, value: Any, changed: Changed) -> dict[str, Any]:
    """Arguments for a widget whose default is `value`, and which reports another.

    Nothing is ever written to a widget: one that is mounted late, or anew, would answer with its default. It gets a
    new key instead. If the labels of its options change, so must its name: the browser would answer with an old one.
    """
    editions = st.session_state.setdefault("editions", {})
    stem = f"{state.work().key}-{name}"
    if st.session_state.get(f"{stem}-{editions.setdefault(name, 0)}", value) != value:
        editions[name] += 1
    key = f"{stem}-{editions[name]}"
    return {"key": key, "on_change": lambda: changed(st.session_state[key])}


def select(label: str, options: Iterable[Any], value: Any, changed: Changed, name: str = "", **rest: Any) -> None:
    options = list(options)
    at = options.index(value) if value in options else None
    st.selectbox(label, options, at, **_bound(name or label, None if at is None else value, changed), **rest)


def several(
    label: str, options: Iterable[Any], values: Iterable[Any], changed: Changed, name: str = "", **rest: Any
) -> None:
    options, name = list(options), name or label
    chosen = set(values).intersection(options)
    # They stay in the order in which they were picked.
    shown = st.session_state.get(f"picked-{name}", [])
    shown = shown if set(shown) == chosen else [option for option in options if option in chosen]

    def picked(new: list[Any]) -> None:
        st.session_state[f"picked-{name}"] = new
        changed(new)

    st.multiselect(label, options, shown, **_bound(name, shown, picked), **rest)


def segmented(label: str, options: Iterable[Any], value: Any, changed: Changed, name: str, **rest: Any) -> None:
    st.segmented_control(label, list(options), default=value, required=True, **_bound(name, value, changed), **rest)


def radio(label: str, options: Iterable[Any], value: Any, changed: Changed, **rest: Any) -> None:
    options = list(options)
    st.radio(label, options, options.index(value), **_bound(label, value, changed), **rest)


def checkbox(label: str, value: bool, changed: Changed) -> None:
    st.checkbox(label, value, **_bound(label, value, changed))


def text_field(label: str, value: str, changed: Changed, **rest: Any) -> None:
    st.text_input(label, value, **_bound(label, value, changed), **rest)


def tabs(screen: str) -> tuple[str, "st.delta_generator.DeltaGenerator"]:
    """The screen's tabs. Gives the name of the open one, and its container."""
    view, titles = state.work().view, TABS[screen]
    names = {title: name for name, title in titles.items()}
    name = view.tabs.get(screen, next(iter(titles)))
    bound = _bound(f"tabs-{screen}", titles[name], lambda title: view.tabs.update({screen: names[title]}))
    return name, st.tabs(list(names), default=titles[name], **bound)[list(titles).index(name)]


def whole_number(label: str, value: int, most: int, changed: Changed, name: str, least: int = 1, **rest: Any) -> None:
    st.number_input(label, least, most, value, **_bound(name, value, changed), **rest)


def table(rows: Table) -> None:
    """A long table, to scroll and sort. The first row is its header."""
    st.dataframe(pd.DataFrame(rows[1:], columns=list(rows[0])), hide_index=True)


def download(label: str, make: Callable[[], bytes], name: str, **options: Any) -> None:
    """The file is made only when it is asked for."""
    st.download_button(label, make, name, icon=":material/download:", on_click="ignore", **options)


def project_download(label: str, make: Callable[[], bytes], name: str, **options: Any) -> None:
    """A file that holds the whole project. By its key, web/downloads.js notes that the work was downloaded."""
    download(label, make, name, key=f"holds-project-{name}", **options)
