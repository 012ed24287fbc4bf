"""Two trees face to face, by any two linkages or measures."""

import streamlit as st

from dendrolect.analysis import Analysis
from dendrolect.clustering import LINKAGES, Tree
from dendrolect.distance import measures_for
from dendrolect.evaluation.agreement import adjusted_rand
from dendrolect.evaluation.tanglegram import untangled
from dendrolect.figures import captions
from dendrolect.figures import tree as trees
from dendrolect.messages import InputError, counted
from dendrolect.ui import charts, text


def _side(analysis: Analysis, side: str, linkage: str) -> tuple[str, Tree, frozenset[int]]:
    grid = analysis.project.grid
    linkage = st.selectbox(
        f"{side} linkage", LINKAGES, list(LINKAGES).index(linkage), lambda name: LINKAGES[name].title
    )
    title = LINKAGES[linkage].title
    if measures := list(measures_for(grid)):
        measure = st.selectbox(f"{side} measure", measures, measures.index(grid.comparison.measure))
        analysis, title = analysis.with_measure(measure), f"{title}, {measure}"
    tree = analysis.tree_by(linkage)
    if LINKAGES[linkage].assumes_euclidean:
        st.caption(captions.euclidean_note(analysis.scaling))
    return title, tree, analysis.ties(tree)


def show(analysis: Analysis) -> None:
    partition = analysis.partition
    own, sides = partition.tree.method, []
    try:
        for column, side, linkage in zip(
            st.columns(2), ("Left", "Right"), (own, "single" if own != "single" else "ward"), strict=True
        ):
            with column, st.container(horizontal=True):
                sides.append(_side(analysis, side, linkage))
    except InputError as error:
        text.note(str(error), "error")
        return
    *orders, crossings = untangled(sides[0][1], sides[1][1])
    cuts = [tree.cut(count=partition.count) for _, tree, _ in sides]
    rand = adjusted_rand(*(cut.membership.tolist() for cut in cuts))
    st.caption(
        f"The branches are turned to untangle the lines, which leaves {counted(crossings, 'crossing')}. "
        f"Adjusted Rand index of the two cuts: {rand:.3f}."
    )
    panels = [trees.Panel(cut, title, order) for (title, *_), cut, order in zip(sides, cuts, orders, strict=True)]
    figure = trees.trees(panels, trees.tree_height(len(analysis.tree.labels), fit=460), analysis.tree, facing=True)
    figure = trees.with_tables(figure, ties=trees.ties_table(figure, [ties for *_, ties in sides]))
    charts.show_trees(analysis, figure, "tanglegram", facing=True)
