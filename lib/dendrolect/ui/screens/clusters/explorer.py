"""The tree, the list and the picture beside them, which move together."""

from itertools import compress

import numpy as np
import streamlit as st

from dendrolect.analysis import Analysis
from dendrolect.evaluation.sounds import Group
from dendrolect.figures import colourings, dendrogram
from dendrolect.figures import tree as trees
from dendrolect.figures.cuts import MOST_MATCHED
from dendrolect.figures.figure import Figure
from dendrolect.figures.maps import on_screen
from dendrolect.figures.phylogram import phylogram
from dendrolect.figures.plane import place_map
from dendrolect.ui import charts, components, controls, heatmap, resampling
from dendrolect.ui.screens.clusters import saved_cuts
from dendrolect.ui.session import state
from dendrolect.ui.session.view import BESIDE

# Pixels of the window's height that the settings and the figures' own margins take.
_SPARE = 315
_BESIDE = 440, 480


def selected(analysis: Analysis) -> Group | None:
    """The varieties under the selected fork, or in the selected cluster."""
    view, own, membership = state.work().view, analysis.tree, analysis.partition.membership
    if (step := own.fork_of(view.selected, view.fork_with)) is not None:
        return np.isin(own.labels, own.members(step))
    return membership == membership[own.labels.index(view.selected)] if view.selected in own.labels else None


def tree(analysis: Analysis) -> Figure:
    project, partition, n = analysis.project, analysis.partition, len(analysis.tree.labels)
    figure = trees.trees([trees.Panel(partition)], min(44 * n, 2000))
    figure = trees.with_groups(figure, partition, project.known_groups)
    figure.values["savedRoom"] = trees.saved_room(len(project.saved_cuts))
    options = {"follows": True, "draggable": True, "selects": True, "tools": True}
    charts.show_trees(analysis, figure, "clusters", spare=_SPARE + (45 if project.saved_cuts else 0), **options)
    return figure


def add_to_tree(analysis: Analysis, figure: Figure) -> None:
    project, own = analysis.project, analysis.tree
    tables = {
        "names": trees.with_names(figure, own, project).tables["names"],
        "ties": trees.ties_table(figure, [analysis.ties(own)]),
        **trees.saved_tables(own, saved_cuts.partitions(analysis), len(project.saved_cuts)),
    }
    charts.add(analysis, "clusters", tables, disagrees=figure.values.get("disagrees"))


def _marks(analysis: Analysis, group: Group) -> list[str]:
    evidence = analysis.evidence(group)
    lines = evidence.lines() or ["No item sets it apart."] * bool(analysis.distances.words)
    return [*lines, f"Most typical: {evidence.typical}"]


def listing(analysis: Analysis) -> None:
    own, partition, group = analysis.tree, analysis.partition, selected(analysis)

    def span(members: frozenset[str]) -> str | None:
        found = dendrogram.span_of(own, members)
        return found and f"{found[0]} {found[1]}"

    names = analysis.project.cluster_names.items()
    data = {
        "of": charts.tree_key(analysis),
        "work": state.work().key,
        "done": state.session().done,
        "cut": charts.cut_key(partition),
        "names": [{"name": name, "members": sorted(members), "span": span(members)} for members, name in names],
        "verdicts": resampling.verdicts(analysis),
        "marks": None
        if group is None
        else {"span": span(frozenset(compress(own.labels, group))), "lines": _marks(analysis, group)},
    }
    components.mount("cluster_list", data, key="cluster-list")


def _plane(analysis: Analysis, shown: str) -> Figure:
    own, size = analysis.tree, _BESIDE
    counts = {*range(1, min(len(own.labels), MOST_MATCHED) + 1), analysis.partition.count}
    memberships = {count: own.cut(count=count).membership for count in sorted(counts)}
    memberships[analysis.partition.count] = analysis.partition.membership
    if shown == "map":
        return place_map(on_screen(analysis, size), own.labels, memberships)
    return colourings.scaling_plot(analysis.scaling, memberships, size)


def beside(analysis: Analysis) -> None:
    view = state.work().view
    possible = {"map": len(analysis.places.rows), "lengths": analysis.tree.joined}
    choices = {name: title for name, title in BESIDE.items() if possible.get(name, True)}
    shown = view.beside if view.beside in choices else next(iter(choices))
    controls.segmented("Beside", choices, shown, view.setter("beside"), "beside", label_visibility="collapsed")
    if shown == "heatmap":
        heatmap.show(analysis, analysis.distances.values, analysis.distances.unit, click="select", spare=_SPARE)
        return
    if shown == "lengths":
        figure = phylogram(analysis.partition, (440, min(44 * len(analysis.tree.labels), 2000)))
        charts.show(analysis, figure, "lengths", "lengths", follows=True, spare=_SPARE - 20)
        return
    key = (
        shown,
        analysis.tree.method,
        analysis.tree.outgroup,
        analysis.places_key,
        charts.cut_key(analysis.partition)
        if analysis.partition.changes
        else max(analysis.partition.count, MOST_MATCHED),
    )
    figure = analysis.once(key, "Drawing", lambda _: _plane(analysis, shown))
    charts.show(analysis, figure, "beside", "plane", follows=True, spare=_SPARE - 35)
    if shown == "map" and (lacking := len(analysis.tree.labels) - len(analysis.places.rows)):
        st.caption(f"{lacking:,} with no place {'is' if lacking == 1 else 'are'} not shown.")
