"""The controls that several screens share. Each shows the visitor's state and writes back to it."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

import pandas as pd
import streamlit as st

from dendrolect.clustering import LINKAGES, Cut, Partition
from dendrolect.distance import measures_for, with_settings
from dendrolect.export import images
from dendrolect.export.tables import Table
from dendrolect.figures.figure import Figure
from dendrolect.figures.tree import MOST_NAMED
from dendrolect.grid import Grid
from dendrolect.messages import InputError, counted
from dendrolect.ui import results, text
from dendrolect.ui.session import state


def bound(name: str, value: Any, changed: Callable[[Any], object]) -> dict[str, Any]:
    """Arguments for a widget that shows `value` and reports a new one.

    If the labels of its options change, so must its name: the browser would answer with an old label.
    """
    key = f"{state.session().screen}-{name}"
    if key not in st.session_state or st.session_state[key] != value:
        st.session_state[key] = value
    return {"key": key, "on_change": lambda: changed(st.session_state[key])}


def keep_count() -> None:
    """Heights do not carry over to another linkage or measure, so the count does."""
    with suppress(InputError):
        state.adjust(cut=Cut(count=results.analysis().partition.count))


def remeasure(change: Callable[[Grid], Grid]) -> None:
    keep_count()
    state.edit(change, on_screen=True)


def set_linkage(linkage: str) -> None:
    keep_count()
    state.adjust(linkage=linkage)


def title() -> None:
    grid = state.grid()
    shape = counted(len(grid.varieties), "variety")
    if grid.kind != "distances":
        shape += f" × {counted(len(grid.items), 'item' if grid.kind == 'words' else 'variable')}"
    with st.container(width="stretch", gap=None):
        text.plain(grid.title, "title")
        text.small(shape)


def measure() -> None:
    grid = state.grid()
    if advice := measures_for(grid):
        st.selectbox(
            "Measure",
            advice,
            width=190,
            filter_mode=None,
            help="\n".join(f"- **{name}**: {line}" for name, line in advice.items()),
            **bound("measure", grid.comparison.measure, lambda new: remeasure(lambda g: with_settings(g, None, new))),
        )


def standardise() -> None:
    def changed(on: bool) -> None:
        remeasure(lambda grid: replace(grid, comparison=replace(grid.comparison, standardise=on)))

    st.toggle(
        "Standardise each variable",
        help="Subtracts its mean and divides by its population standard deviation.",
        **bound("standardise", state.grid().comparison.standardise, changed),
    )


def linkage() -> None:
    st.selectbox(
        "Linkage",
        LINKAGES,
        format_func=lambda name: LINKAGES[name].title,
        width=150,
        filter_mode=None,
        help="\n".join(f"- **{linkage.title}**: a height is {linkage.height}." for linkage in LINKAGES.values()),
        **bound("linkage", state.project().linkage, set_linkage),
    )


def count(partition: Partition) -> None:
    changed = bound("count", partition.count, lambda count: state.adjust(cut=Cut(count=count)))
    st.number_input("Clusters", 1, len(partition.tree.labels), width=140, **changed)


def height(partition: Partition) -> None:
    step = float(f"1e{int(f'{partition.tree.heights.max() / 5 or 1:e}'.split('e')[1])}")
    changed = bound("height", partition.height, lambda height: state.adjust(cut=Cut(height=height)))
    st.number_input("Height", 0.0, step=step, format="%g", width=160, **changed)


def finder(varieties: tuple[str, ...]) -> tuple[str | None, bool]:
    """Where names cannot all fit: the variety to mark, and whether to show every name all the same."""
    if len(varieties) <= MOST_NAMED:
        return None, False
    with st.container(horizontal=True, vertical_alignment="center"):
        found = st.selectbox(
            "Find a variety", varieties, None, placeholder="Find a variety", label_visibility="collapsed", width=300
        )
        return found, st.toggle("Show every name")


def room_for(height: int, name: str = "room") -> "st.delta_generator.DeltaGenerator":
    """Room for a chart of this height, kept free so that nothing jumps when it is drawn. A tall one scrolls."""
    if height > 1_500:
        return st.container(height=700, border=False)
    st.html(f"<style>.st-key-{name} {{ min-height: {height + 70}px; }}</style>")
    return st.container(key=name)


def chart(figure: Figure, **options: Any) -> None:
    st.vega_lite_chart(figure.spec(), **options)


def table(rows: Table) -> None:
    """A long table, to scroll and sort. The first row is its header."""
    st.dataframe(pd.DataFrame(rows[1:], columns=list(rows[0])), hide_index=True)


def download(label: str, make: Callable[[], bytes], name: str, **options: Any) -> None:
    """The file is made only when it is asked for."""
    st.download_button(label, make, name, icon=":material/download:", on_click="ignore", **options)


def image_downloads(make: Callable[[], Figure], name: str) -> None:
    def file(kind: str) -> bytes:
        return images.converted(images.as_svg(make()), kind)

    for kind in images.KINDS:
        download(kind.upper(), partial(file, kind), f"{name}.{kind}", key=f"{name}.{kind}")
