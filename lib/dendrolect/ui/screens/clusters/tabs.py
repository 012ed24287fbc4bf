"""Two of the tabs under the clusters: is this a good cut, and what makes each group."""

import numpy as np
import pandas as pd
import streamlit as st

from dendrolect.analysis import Analysis
from dendrolect.evaluation import agreement, profiles
from dendrolect.evaluation.stability import cluster_titles
from dendrolect.figures import colourings
from dendrolect.figures.colours import colour_code, colours
from dendrolect.figures.curves import by_count, silhouette_bars, spreads
from dendrolect.grid.about import group_columns, groups_column
from dendrolect.ui import charts, controls, fields, text
from dendrolect.ui.screens.clusters import explorer
from dendrolect.ui.session import state

_MOST_COUNTS = 30


def good_cut(analysis: Analysis) -> None:
    partition, tree = analysis.partition, analysis.tree
    count, n, gap = partition.count, len(tree.labels), agreement.widest_gap(tree)
    if n < 3:
        st.caption("With two varieties there is no cut to judge.")
        return
    scores = dict(tree.silhouette_by_count)
    values = partition.silhouettes
    if 1 < count < n:
        scores[count] = float(values.mean())
    left, middle, right = st.columns(3, gap="medium")
    with left:
        heights = dict(enumerate(tree.heights[::-1][: max(_MOST_COUNTS, count + 5, (gap or 0) + 2)].tolist(), 1))
        figure = by_count(heights, "Height of the last merge", {gap: "widest gap"} if gap else {}, with_height=True)
        charts.show(analysis, figure, "heights", "curve")
        st.caption("The height at which each count is reached. The widest gap between merges suggests a count.")
    with middle:
        if scores:
            figure = by_count(scores, "Mean silhouette", {max(scores, key=scores.__getitem__): "best"})
            charts.show(analysis, figure, "scores", "curve")
            st.caption("Higher is better. Like the gap, it is a suggestion, not a test.")
    with right:
        rows = colourings.by_cluster(partition, [""] * count).varieties[["name", "colour"]]
        rows = rows.assign(cluster=partition.membership + 1, value=values)
        charts.show(analysis, silhouette_bars(rows.sort_values(["cluster", "value"], ascending=[True, False])), "bars")
        st.caption("Near 1 a variety sits well in its cluster; below 0 it is nearer another.")
    _known_groups(analysis)


def _known_groups(analysis: Analysis) -> None:
    project = analysis.project
    if not (columns := group_columns(project.grid)):
        st.caption("To set the clusters against a classification, add known groups on Grid, under Rows and columns.")
        return
    chosen, groups = groups_column(project.grid, project.groups_column), project.known_groups
    options = {"": "None"} | {column: column for column in columns}
    fields.choice("Known groups", {"kind": "groups column"}, options, chosen if chosen in options else "", 240)
    if found := agreement.against_groups(analysis.partition, groups):
        for sentence in found.sentences(groups):
            text.plain(sentence)


def what_marks(analysis: Analysis) -> None:
    partition, distances, view = analysis.partition, analysis.distances, state.work().view
    titles, at = cluster_titles(partition, analysis.names), explorer.selected(analysis) or 0

    def choose(cluster: int) -> None:
        view.selected = partition.clusters[cluster][0]

    name = f"cluster-{hash(tuple(titles))}"
    controls.select("Look at", range(partition.count), at, choose, name, format_func=titles.__getitem__, width=380)
    text.plain(f"Its most typical member is {profiles.typical_member(partition, at)}.")

    def forms(counted_forms: list[tuple[str, int]], whole: int) -> str:
        return ", ".join(f"{form} ({times} of {whole})" for form, times in counted_forms)

    if distances.variables:
        sides = np.where(partition.membership == at, "inside", "outside")
        shown_variables = list(distances.variables.items())[:24]
        values = pd.concat(
            pd.DataFrame({"name": distances.labels, "side": sides, "variable": v, "value": x})
            for v, x in shown_variables
        )
        figure = spreads(values.dropna().reset_index(drop=True), colour_code(colours(partition)[at]))
        charts.show(analysis, figure, "spreads")
        st.caption(
            "Each tick is a record." + (" The first 24 variables are shown." if len(distances.variables) > 24 else "")
        )
    elif found := analysis.markers(at):
        rows = [
            (
                marker.item,
                f"{marker.score:.2f}",
                forms(marker.inside, marker.members),
                forms(marker.outside, marker.others),
            )
            for marker in found
        ]
        text.template(
            "table", headings=["Item that marks it", "Strength", "Commonest inside", "Commonest outside"], rows=rows
        )
        st.caption("Strength is how much farther members are from others than from each other, in standard deviations.")
    else:
        has_items = distances.words and distances.words.measure.has_items
        st.caption(
            "No item sets this cluster apart." if has_items else "These distances have no items that could mark it."
        )
