"""The tab under the clusters on whether this is a good cut."""

import streamlit as st

from dendrolect.analysis import Analysis
from dendrolect.evaluation import agreement
from dendrolect.figures import colourings
from dendrolect.figures.curves import by_count, silhouette_bars
from dendrolect.grid.about import group_columns, groups_column
from dendrolect.ui import charts, fields, text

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
