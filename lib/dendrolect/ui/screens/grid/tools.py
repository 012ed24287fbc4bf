"""The buttons round the grid."""

from dataclasses import replace

import streamlit as st

from dendrolect.export.grid_csv import write_grid
from dendrolect.grid import edits
from dendrolect.grid.about import heading_for
from dendrolect.messages import InputError
from dendrolect.project.examples import EXAMPLES, empty
from dendrolect.project.file import write_project
from dendrolect.read.catalogue import CATALOGUE
from dendrolect.ui import controls
from dendrolect.ui.session import address, state

_EMPTY = "empty"


def start_menu() -> None:
    titles = {_EMPTY: "Empty grid"} | {name: entry["title"] for name, entry in EXAMPLES.items()}
    titles |= {name: f":material/cloud_download: {entry.title}" for name, entry in CATALOGUE.items()}
    name = st.menu_button("New or example", titles, format_func=titles.__getitem__, icon=":material/library_books:")
    if name:
        try:
            state.open_project(empty() if name == _EMPTY else address.load(name))
        except InputError as error:
            state.say(str(error))
        st.rerun()


def downloads() -> None:
    project = state.project()
    with st.popover("Download", icon=":material/download:"):
        controls.download("Project", lambda: write_project(project), "project.dendrolect.json", width="stretch")
        st.caption("The grid with its settings, rules, cut and names.")
        controls.download("Grid as CSV", lambda: write_grid(project.grid), "grid.csv", width="stretch")
        st.caption("Every cell, also those left out, for a spreadsheet.")


def _add_variety() -> None:
    if state.edit(edits.add_varieties):
        state.show_cells([(state.grid().varieties[-1], None)])


def _add_item() -> None:
    if state.edit(edits.add_items) and state.grid().varieties:
        state.show_cells([(state.grid().varieties[0], state.grid().items[-1])])


def add_about(*headings: str) -> None:
    if state.edit(lambda grid: edits.add_about(grid, *headings)) and state.grid().varieties:
        state.show_cells([(state.grid().varieties[0], headings[-1])])


def _delete() -> None:
    varieties, headings = st.session_state["delete_varieties"], st.session_state["delete_headings"]
    state.edit(lambda grid: edits.delete(grid, varieties, headings))
    st.session_state.update(delete_varieties=[], delete_headings=[])


def _leave_out(label: str, names: tuple[str, ...], field: str) -> None:
    def changed(chosen: list[str]) -> None:
        state.edit(lambda grid: replace(grid, **{field: frozenset(chosen)}))  # type: ignore[arg-type]

    out = getattr(state.grid(), field)
    shown = st.session_state.get(f"Grid-{field}", [])
    st.multiselect(label, names, **controls.bound(field, shown if set(shown) == out else sorted(out), changed))


def _rows_and_columns() -> None:
    grid = state.grid()
    st.caption("To rename a variety or an item, type over its name in the grid.")
    _leave_out("Varieties left out of the analysis", grid.varieties, "left_out_varieties")
    if grid.kind != "distances":
        _leave_out("Items left out of the analysis", grid.items, "left_out_items")
    with st.container(horizontal=True, vertical_alignment="bottom"):
        varieties = st.multiselect("Varieties to delete", grid.varieties, key="delete_varieties", width=190)
        deletable = grid.headings[len(grid.items) * (grid.kind == "distances") :]
        headings = st.multiselect("Columns to delete", deletable, key="delete_headings", width=190)
        st.button("Delete", on_click=_delete, disabled=not (varieties or headings))
    with st.container(horizontal=True):
        if not heading_for(grid, "group"):
            st.button("Add known groups", on_click=add_about, args=("group",))
        if lacking := [role for role in ("latitude", "longitude") if not heading_for(grid, role)]:
            st.button("Add latitude and longitude", on_click=add_about, args=tuple(lacking))


def toolbar() -> bool:
    """Returns whether the IPA palette is wanted."""
    visit, locked = state.session(), state.grid().kind == "distances"
    with st.container(horizontal=True, vertical_alignment="center"):
        st.button("Variety", icon=":material/add:", on_click=_add_variety, disabled=locked)
        st.button("Item", icon=":material/add:", on_click=_add_item, disabled=locked)
        with st.popover("Rows and columns"):
            _rows_and_columns()
        st.button("Undo", icon=":material/undo:", on_click=state.undo, disabled=not visit.past)
        st.button("Redo", icon=":material/redo:", on_click=state.redo, disabled=not visit.future)
        return state.grid().kind == "words" and st.toggle("IPA letters")
