"""Choosing the varieties and items that take part: one by one, by group, or by a pasted list."""

from collections.abc import Callable
from dataclasses import replace

import streamlit as st

from dendrolect.grid import Grid, subset
from dendrolect.grid.about import group_columns, groups_column, known_groups
from dendrolect.messages import InputError
from dendrolect.ui import controls
from dendrolect.ui.session import state
from dendrolect.ui.session.work import Work


def _apply(work: Work, change: Callable[..., Grid], members: dict[str, list[str]], keys: tuple[str, str]) -> None:
    groups, pasted = st.session_state.get(keys[0], []), st.session_state.get(keys[1], "")

    def changed(grid: Grid) -> Grid:
        items = () if grid.kind == "distances" else grid.items
        named = set(subset.names_in([pasted], (*items, *grid.varieties))).union(*(members[group] for group in groups))
        if not named:
            raise InputError("Choose a group, or paste some names, first.")
        return change(grid, named.intersection(grid.varieties), named.intersection(items).difference(grid.varieties))

    work.edit(changed)


def panel() -> None:
    work, grid = state.work(), state.grid()
    whole, members = replace(grid, left_out_varieties=frozenset()), dict[str, list[str]]()
    keys = f"only-groups-{work.key}", f"only-names-{work.key}"
    if columns := group_columns(whole):
        own = groups_column(whole, work.project.groups_column)
        with st.container(horizontal=True):
            column = st.selectbox("By", columns, columns.index(own) if own in columns else 0, width=140)
            for variety, group in known_groups(whole, column).items():
                members.setdefault(group, []).append(variety)
            st.multiselect("Groups", members, key=keys[0], width=280)
    st.text_area("Names of varieties or items, one a line", key=keys[1], height=80, width=435)
    with st.container(horizontal=True):
        for label, change in (("Keep only these", subset.keeping), ("Leave these out", subset.leaving_out)):
            st.button(label, f"{label}-{work.key}", on_click=_apply, args=(work, change, members, keys))

    def varieties(new: list[str]) -> None:
        work.edit(lambda grid: replace(grid, left_out_varieties=frozenset(new)))

    def items(new: list[str]) -> None:
        work.edit(lambda grid: replace(grid, left_out_items=frozenset(new)))

    controls.several("Varieties left out", grid.varieties, grid.left_out_varieties, varieties, width=435)
    if grid.kind != "distances":
        controls.several("Items left out", grid.items, grid.left_out_items, items, width=435)
