"""Streamlit's widgets as the screens use them: for what is looked at, and for what goes into an act."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, TypeVar

import pandas as pd
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from dendrolect.export.tables import Table
from dendrolect.ui.session import state
from dendrolect.ui.session.acts import Act, perform
from dendrolect.ui.session.view import TABS

Changed = Callable[[Any], object]
T = TypeVar("T")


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


def segmented(label: str, options: Mapping[Any, str], value: Any, changed: Changed, name: str, **rest: Any) -> None:
    """`options` are the values with their labels."""
    bound = _bound(name, value, changed)
    st.segmented_control(
        label, list(options), default=value, required=True, format_func=options.__getitem__, **bound, **rest
    )


def radio(label: str, options: Iterable[Any], value: Any, changed: Changed, **rest: Any) -> None:
    options = list(options)
    st.radio(label, options, options.index(value), **_bound(label, value, changed), **rest)


def checkbox(label: str, value: bool, changed: Changed) -> None:
    st.checkbox(label, value, **_bound(label, value, changed))


def text_field(label: str, value: str, changed: Changed, **rest: Any) -> None:
    st.text_input(label, value, **_bound(label, value, changed), **rest)


def toggle(label: str, value: bool, changed: Changed) -> bool:
    st.toggle(label, value, **_bound(label, value, changed))
    return value


def tabs(part: str) -> tuple[str, DeltaGenerator]:
    """`part` is the view's field for them. Gives the name of the open tab, and its container."""
    view, titles = state.work().view, TABS[part]
    name, names = getattr(view, part), {title: name for name, title in titles.items()}
    bound = _bound(part, titles[name], lambda title: setattr(view, part, names[title]))
    return name, st.tabs(list(names), default=titles[name], **bound)[list(titles).index(name)]


def panel(label: str, part: str, **rest: Any) -> DeltaGenerator | None:
    """A panel that folds, by the view's field for it. Gives its container while it is open."""
    view = state.work().view
    is_open = getattr(view, part)
    container = st.expander(label, is_open, **_bound(part, is_open, view.setter(part)), **rest)
    return container if is_open else None


def page_of(entries: Sequence[T], per_page: int, part: str) -> Sequence[T]:
    """Those on the page that the view's field names, with the buttons for the other pages."""
    view, pages = state.work().view, -(-len(entries) // per_page)
    page = max(1, min(getattr(view, part), pages))
    if pages > 1:
        st.pagination(pages, default=page, max_visible_pages=5, **_bound(part, page, view.setter(part)))
    return entries[(page - 1) * per_page : page * per_page]


def act_button(label: str, act: Callable[[], Act], **rest: Any) -> None:
    """For an act that takes its values from other widgets, as they are at the click."""
    work = state.work()
    st.button(label, f"{label}-{work.key}", on_click=lambda: perform(work, act()), **rest)


def upload(label: str, kind: str) -> None:
    """A file becomes an act of this kind, with its `name` and its `data`."""
    work = state.work()
    # Under a new key the widget is empty again.
    key = f"{kind}-{work.key}-{work.changes}"

    def arrived() -> None:
        if file := st.session_state[key]:
            perform(work, {"kind": kind, "name": file.name, "data": file.getvalue()})

    st.file_uploader(label, key=key, on_change=arrived)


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
