"""Saved cuts: restoring, naming and comparing them."""

from contextlib import suppress

import streamlit as st

from dendrolect.analysis import Analysis
from dendrolect.clustering import LINKAGES, Partition
from dendrolect.evaluation import agreement
from dendrolect.evaluation.stability import cluster_labels
from dendrolect.figures.tree import saved_letter
from dendrolect.messages import InputError, counted, format_number
from dendrolect.project import SavedCut
from dendrolect.ui import fields, text

_NOW = "The cut on screen"


def partitions(analysis: Analysis) -> dict[int, Partition]:
    """By their place in the project. A cut whose measure cannot take the data as they are now is missing."""
    found = {}
    for at, saved in enumerate(analysis.project.saved_cuts):
        with suppress(InputError):
            found[at] = analysis.at(saved).partition
    return found


def chips(analysis: Analysis) -> None:
    project = analysis.project
    with st.container(horizontal=True, gap="xsmall", key="saved-cuts"):
        for at, saved in enumerate(project.saved_cuts):
            style = "chip current" if saved == project.saved_as(saved.name, project.cut) else "chip"
            fields.button(
                f"{saved_letter(at)} · {saved.name}", {"kind": "restore cut", "name": saved.name}, style=style
            )


def _rule(saved: SavedCut, analysis: Analysis) -> str:
    cut = (
        f"at height {format_number(saved.cut.height)}"
        if saved.cut.height is not None
        else counted(saved.cut.count or 0, "cluster")
    )
    measure = "" if analysis.project.grid.kind == "distances" else f"{saved.measure}, "
    return f"{measure}{LINKAGES[saved.linkage].method}, {cut}"


def _compared(analysis: Analysis) -> None:
    saved = analysis.project.saved_cuts
    cuts = {f"{saved_letter(at)} · {saved[at].name}": cut for at, cut in partitions(analysis).items()}
    cuts[_NOW] = analysis.partition
    with st.container(horizontal=True):
        first, second = st.selectbox("From", cuts), st.selectbox("To", cuts, min(1, len(cuts) - 1))
    before, after = cuts[first], cuts[second]
    moves = agreement.moves(after, before)
    names, *clusters = agreement.in_both(before, after)
    if before.tree.labels != after.tree.labels:
        text.small(f"These cuts are of different varieties. They are compared on the {len(names):,} that both have.")
    rand = agreement.adjusted_rand(*clusters)
    moved = sum(map(len, moves.values()))
    text.plain(f"{counted(moved, 'variety')} move{'s' if moved == 1 else ''}. The adjusted Rand index is {rand:.3f}.")
    # Clusters go by their members, since one number can mean another cluster in each cut.
    left, joined = (cluster_labels(cut, analysis.project.names_in(cut)) for cut in (before, after))
    sizes = list(map(len, after.clusters))
    rows = [
        (
            names,
            left[there],
            joined[here]
            if sizes[here] > len(names)
            else "a cluster of their own"
            if len(names) > 1
            else "a cluster of its own",
        )
        for (there, here), names in sorted(moves.items())
    ]
    if rows:
        text.template("moves", rows=rows)


def tab(analysis: Analysis) -> None:
    if not analysis.project.saved_cuts:
        st.caption(
            "Press “Save this cut”, above the tree, to keep a cut with its measure and linkage, and compare it later."
        )
        return
    left, right = st.columns([2, 3], gap="large")
    with left:
        for at, saved in enumerate(analysis.project.saved_cuts):
            with st.container(horizontal=True, vertical_alignment="bottom", wrap=False):
                label = f"{saved_letter(at)}: {_rule(saved, analysis)}"
                fields.text(label, {"kind": "rename cut", "name": saved.name}, saved.name, "stretch")
                fields.button("Delete", {"kind": "delete cut", "name": saved.name})
    with right:
        _compared(analysis)
