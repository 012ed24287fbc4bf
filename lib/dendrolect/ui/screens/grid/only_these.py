"""Choosing the varieties and items that take part: one by one, by group, or by a pasted list."""

from dataclasses import replace
from functools import partial

import streamlit as st

from dendrolect.grid.about import group_columns, groups_column, known_groups
from dendrolect.ui import controls, fields
from dendrolect.ui.session import state
from dendrolect.ui.session.acts import Act


def panel() -> None:
    work, grid = state.work(), state.grid()
    whole, members = replace(grid, left_out_varieties=frozenset()), dict[str, list[str]]()
    groups_key, names_key = f"only-groups-{work.key}", f"only-names-{work.key}"
    if columns := group_columns(whole):
        own = groups_column(whole, work.project.groups_column)
        with st.container(horizontal=True):
            column = st.selectbox("By", columns, columns.index(own) if own in columns else 0, width=140)
            for variety, group in known_groups(whole, column).items():
                members.setdefault(group, []).append(variety)
            st.multiselect("Groups", members, key=groups_key, width=280)
    st.text_area("Names of varieties or items, one a line", key=names_key, height=80, width=435)

    def act(keep: bool) -> Act:
        grouped = (variety for group in st.session_state.get(groups_key, []) for variety in members[group])
        return {"kind": "only these", "names": [st.session_state.get(names_key, ""), *grouped], "keep": keep}

    with st.container(horizontal=True):
        controls.act_button("Keep only these", partial(act, True))
        controls.act_button("Leave these out", partial(act, False))
    varieties, items = ({"kind": "left out", "part": part} for part in ("varieties", "items"))
    fields.several("Varieties left out", varieties, grid.varieties, grid.left_out_varieties, 435)
    if grid.kind != "distances":
        fields.several("Items left out", items, grid.items, grid.left_out_items, 435)
