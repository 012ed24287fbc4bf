"""The two tabs under the clusters: is this a good cut, and what makes each group."""

from functools import partial

import numpy as np
import pandas as pd
import streamlit as st

from dendrolect.analysis import Analysis
from dendrolect.clustering import Cut
from dendrolect.clustering.silhouette import silhouettes
from dendrolect.evaluation import agreement, profiles
from dendrolect.evaluation.stability import cluster_titles
from dendrolect.figures import colourings
from dendrolect.figures.colours import colour_code, colours
from dendrolect.figures.curves import by_count, silhouette_bars, spreads
from dendrolect.grid.about import known_groups
from dendrolect.messages import counted, listing
from dendrolect.ui import controls, fields, text
from dendrolect.ui.session import state

_MOST_COUNTS = 30


def good_cut(analysis: Analysis) -> None:
    partition = analysis.partition
    tree, count, n = partition.tree, partition.count, len(partition.tree.labels)
    gap = agreement.widest_gap(tree)
    counts = np.arange(1, min(n - 1, max(_MOST_COUNTS, count + 5, (gap or 0) + 2)) + 1)
    scores = (
        {**tree.silhouette_by_count, count: agreement.mean_silhouette(partition)}
        if 1 < count < n
        else tree.silhouette_by_count
    )
    left, middle, right = st.columns(3, gap="medium")
    with left:
        heights = pd.DataFrame({"count": counts, "value": tree.heights[::-1][counts - 1]})
        controls.chart(
            by_count(heights, "Height of the last merge", count, {gap: "widest gap"} if gap else {}, partition.height)
        )
        st.caption("The height at which each count is reached. The widest gap between merges suggests a count.")
    with middle:
        if scores:
            values = pd.DataFrame({"count": scores.keys(), "value": scores.values()})
            controls.chart(by_count(values, "Mean silhouette", count, {max(scores, key=scores.__getitem__): "best"}))
            st.caption("Higher is better. Like the gap, it is a suggestion, not a test.")
    with right:
        rows = colourings.by_cluster(partition, [""] * count).varieties[["name", "colour"]]
        rows = rows.assign(
            cluster=partition.membership + 1, value=silhouettes(tree.distances.values, partition.membership)
        )
        controls.chart(silhouette_bars(rows.sort_values(["cluster", "value"], ascending=[True, False])))
        st.caption("Near 1 a variety sits well in its cluster; below 0 it is nearer another.")
    left, right = st.columns(2, gap="medium")
    with left:
        _pinned(analysis)
    with right:
        _known_groups(analysis)


def _pinned(analysis: Analysis) -> None:
    partition = analysis.partition
    view = state.work().view
    st.subheader("Compare two cuts", anchor=False)
    with st.container(horizontal=True):
        here = partition.tree.method, Cut(count=partition.count)
        st.button("Pin this cut", icon=":material/push_pin:", on_click=setattr, args=(view, "pinned", here))
        if view.pinned:
            st.button("Unpin", on_click=setattr, args=(view, "pinned", None))
    if not view.pinned:
        st.caption("Pin this cut, then change the cut or the linkage, to see who changes cluster.")
        return
    linkage, cut = view.pinned
    pinned = analysis.tree_by(linkage).cut(count=min(cut.count or 1, len(partition.tree.labels)))
    moves = agreement.moves(partition, pinned)
    moved = counted(sum(map(len, moves.values())), "variety")
    text.plain(f"Pinned: {linkage} linkage, {counted(pinned.count, 'cluster')}. Since then, {moved} changed cluster.")
    then, now = (cluster_titles(one, analysis.project.names_in(one)) for one in (pinned, partition))
    if rows := [(listing(names, 40), then[there], now[here]) for (there, here), names in sorted(moves.items())]:
        text.template("table", headings=["Varieties", "In the pinned cut", "Now"], rows=rows)


def _known_groups(analysis: Analysis) -> None:
    partition = analysis.partition
    st.subheader("Known groups", anchor=False)
    groups = known_groups(state.grid())
    if not (found := agreement.against_groups(partition, groups)):
        st.caption("To set the clusters against a classification, add known groups on Grid, under Rows and columns.")
        return
    for sentence in found.sentences(groups):
        text.plain(sentence)


def what_marks(analysis: Analysis) -> None:
    partition = analysis.partition
    names, distances = analysis.names, partition.tree.distances
    titles = cluster_titles(partition, [""] * partition.count)
    with st.container(horizontal=True):
        view = state.work().view
        at, choose = min(view.cluster, partition.count - 1), partial(setattr, view, "cluster")
        name = f"cluster-{hash(tuple(titles))}"
        controls.select("Look at", range(partition.count), at, choose, name, format_func=titles.__getitem__, width=380)
        fields.text("Its name", {"kind": "cluster name", "members": partition.clusters[at]}, names[at], 300)
    text.plain(f"Its most typical member is {profiles.typical_member(partition, at)}.")

    def forms(counted_forms: list[tuple[str, int]]) -> str:
        return ", ".join(f"{form} ({times})" for form, times in counted_forms)

    if distances.variables:
        sides = np.where(partition.membership == at, "inside", "outside")
        shown_variables = list(distances.variables.items())[:24]
        values = pd.concat(
            pd.DataFrame({"name": distances.labels, "side": sides, "variable": v, "value": x})
            for v, x in shown_variables
        )
        controls.chart(spreads(values.dropna().reset_index(drop=True), colour_code(colours(partition)[at])))
        st.caption(
            "Each tick is a record." + (" The first 24 variables are shown." if len(distances.variables) > 24 else "")
        )
    elif found := analysis.markers(at):
        rows = [(marker.item, f"{marker.score:.2f}", forms(marker.inside), forms(marker.outside)) for marker in found]
        text.template(
            "table", headings=["Item that marks it", "Strength", "Commonest inside", "Commonest outside"], rows=rows
        )
        st.caption("Strength is how much farther members are from others than from each other, in standard deviations.")
    else:
        has_items = distances.words and distances.words.measure.has_items
        st.caption(
            "No item sets this cluster apart." if has_items else "These distances have no items that could mark it."
        )
