"""Saved cuts: restoring, naming and comparing them."""

from contextlib import suppress

import streamlit as st

from dendrolect.analysis import Analysis
from dendrolect.clustering import LINKAGES, Partition
from dendrolect.evaluation import agreement
from dendrolect.evaluation.stability import cluster_labels
from dendrolect.messages import InputError, counted, format_number
from dendrolect.project import SavedCut
from dendrolect.ui import fields, text
from dendrolect.ui.session import state

_NOW = "now"


def partitions(analysis: Analysis) -> dict[str, Partition]:
    """By their letters. A cut whose measure cannot take the data as they are now is missing."""
    found = {}
    for saved in analysis.project.saved_cuts:
        with suppress(InputError):
            found[saved.letter] = analysis.at(saved).partition
    return found


def chips(analysis: Analysis) -> None:
    project = analysis.project
    with st.container(horizontal=True, gap="xsmall", key="saved-cuts"):
        for saved in project.saved_cuts:
            style = "chip current" if saved == project.saved_as(saved.letter, saved.name, project.cut) else "chip"
            act = {"kind": "restore cut", "letter": saved.letter}
            fields.button(f"{saved.letter} · {saved.name}", act, style=style, key=f"chip-{saved.letter}")


def _rule(saved: SavedCut, analysis: Analysis) -> str:
    cut = (
        f"at height {format_number(saved.cut.height)}"
        if saved.cut.height is not None
        else counted(saved.cut.count or 0, "cluster")
    )
    measure = "" if analysis.project.grid.kind == "distances" else f"{saved.measure}, "
    return f"{measure}{LINKAGES[saved.linkage].method}, {cut}" + (", then by hand" if saved.cut.by_hand else "")


def _compared(analysis: Analysis) -> None:
    view, cuts = state.work().view, partitions(analysis) | {_NOW: analysis.partition}
    titles = {saved.letter: f"{saved.letter} · {saved.name}" for saved in analysis.project.saved_cuts}
    titles = {letter: titles.get(letter, "The cut on screen") for letter in cuts}
    first = view.compared_from if view.compared_from in cuts else next(iter(cuts))
    second = view.compared_to if view.compared_to in cuts else list(cuts)[:2][-1]
    with st.container(horizontal=True):
        for label, part, value in (("From", "compared_from", first), ("To", "compared_to", second)):
            fields.choice(label, {"kind": "look", "name": part}, titles, value, "stretch")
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
        for saved in analysis.project.saved_cuts:
            with st.container(horizontal=True, vertical_alignment="bottom", wrap=False):
                label = f"{saved.letter}: {_rule(saved, analysis)}"
                fields.text(label, {"kind": "rename cut", "letter": saved.letter}, saved.name, "stretch")
                fields.button("Delete", {"kind": "delete cut", "letter": saved.letter}, key=f"delete-{saved.letter}")
    with right:
        _compared(analysis)
