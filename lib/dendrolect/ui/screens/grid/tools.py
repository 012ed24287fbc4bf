"""The controls round the grid."""

import streamlit as st

from dendrolect.export.grid_csv import write_grid
from dendrolect.grid.about import heading_for
from dendrolect.project.examples import EXAMPLES
from dendrolect.project.file import write_project
from dendrolect.read.catalogue import CATALOGUE
from dendrolect.ui import components, controls, fields, settings, text
from dendrolect.ui.screens.grid import editor, only_these
from dendrolect.ui.session import state
from dendrolect.ui.session.acts import Act


def header() -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        with st.container(width="stretch", gap=None, key="title"):
            fields.text("Title", {"kind": "title"}, state.grid().title, "stretch", style="title")
            with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
                components.mount("my_work", {"part": "status"}, key="status", width="content")
                settings.way_back()
        components.mount("my_work", {"part": "list"}, key="my-work", width="content")
        _start_menu()
        _downloads()


def _start_menu() -> None:
    def link(name: str) -> Act:
        return {"kind": "open", "link": {"data": name}}

    entries = [("Empty grid", "", {"kind": "open", "new": "empty"})]
    entries += [(entry["title"], "", link(name)) for name, entry in EXAMPLES.items()]
    entries += [(entry.title, "cloud_download", link(name)) for name, entry in CATALOGUE.items()]
    fields.menu("New or example", entries, "library_books")


def _downloads() -> None:
    work = state.work()
    with st.popover("Download", icon=":material/download:"):
        controls.project_download(
            "Project", lambda: write_project(work.project), "project.dendrolect.json", width="stretch"
        )
        st.caption("The grid with its settings, rules, cut, names and resampling runs.")
        controls.download("Grid as CSV", lambda: write_grid(work.grid), "grid.csv", width="stretch")
        st.caption("Every cell, also those left out, for a spreadsheet.")


def _rows_and_columns() -> None:
    work, grid = state.work(), state.grid()

    st.caption("To rename a variety or an item, type over its name in the grid.")
    about = grid.headings[len(grid.items) :]
    if grid.kind != "distances":
        label = "Columns about the variety, which are not compared"
        fields.several(label, {"kind": "about"}, grid.headings, about, 480)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        # New names give new keys, so that nothing stays picked after a deletion.
        stem = f"{work.key}-{hash((grid.varieties, grid.headings))}"
        keys = f"delete-varieties-{stem}", f"delete-columns-{stem}"
        varieties = st.multiselect("Varieties to delete", grid.varieties, key=keys[0], width=190)
        deletable = about if grid.kind == "distances" else grid.headings
        headings = st.multiselect("Columns to delete", deletable, key=keys[1], width=190)

        def act() -> Act:
            return {
                "kind": "delete",
                "varieties": st.session_state.get(keys[0], []),
                "headings": st.session_state.get(keys[1], []),
            }

        controls.act_button("Delete", act, disabled=not (varieties or headings))
    with st.container(horizontal=True):
        if not heading_for(grid, "group"):
            fields.button("Add known groups", {"kind": "add about", "headings": ["group"]})
        if lacking := [role for role in ("latitude", "longitude") if not heading_for(grid, role)]:
            fields.button("Add latitude and longitude", {"kind": "add about", "headings": lacking})


def toolbar() -> bool:
    """Returns whether the IPA palette is wanted."""
    with st.container(horizontal=True, vertical_alignment="center"):
        editor.buttons("add")
        with st.popover("Rows and columns"):
            _rows_and_columns()
        with st.popover("Only these"):
            only_these.panel()
        editor.buttons("history")
        view = state.work().view
        wanted = state.grid().kind == "words" and controls.toggle("IPA letters", view.palette, view.setter("palette"))
        editor.buttons("search")
    return wanted


def slots() -> None:
    """For work on sentences: how it is compared, and the means to mend its slots."""
    grid = state.grid()
    is_whole = grid.comparison.measure == "sentence"
    if not (grid.sentences or is_whole):
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        how = "as whole sentences, with their words in the order of the slots" if is_whole else "slot by slot"
        text.plain(f"Compared {how}.", width="content")
        label, measure = (
            ("Compare slot by slot", "levenshtein") if is_whole else ("Compare whole sentences", "sentence")
        )
        fields.button(label, {"kind": "measure", "value": measure}, key="whole-sentences", style="quiet link")
    if grid.sentences:
        editor.buttons("slots")
