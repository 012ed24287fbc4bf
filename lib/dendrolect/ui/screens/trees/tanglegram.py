"""Two trees face to face, by any two linkages or measures."""

import streamlit as st

from dendrolect.clustering import LINKAGES, Partition, Tree, cluster
from dendrolect.clustering.ties import tied_merges
from dendrolect.distance import measures_for, with_settings
from dendrolect.evaluation.agreement import adjusted_rand
from dendrolect.evaluation.scaling import mds
from dendrolect.evaluation.tanglegram import untangled
from dendrolect.figures import captions, marked_trees
from dendrolect.figures.tree import tanglegram, tree_height
from dendrolect.messages import InputError, counted
from dendrolect.ui import controls, results, text
from dendrolect.ui.session import cache, state


def _side(side: str, linkage: str) -> tuple[str, Tree, frozenset[int]]:
    grid = state.grid()
    linkage = st.selectbox(
        f"{side} linkage", LINKAGES, list(LINKAGES).index(linkage), lambda name: LINKAGES[name].title
    )
    title = LINKAGES[linkage].title
    if measures := list(measures_for(grid)):
        measure = st.selectbox(f"{side} measure", measures, measures.index(grid.comparison.measure))
        grid, title = with_settings(grid, None, measure), f"{title}, {measure}"
    distances = results.distances_of(grid)
    tree = cache.remember(grid.digest, ("tree", linkage), lambda: cluster(distances, linkage))
    if LINKAGES[linkage].assumes_euclidean:
        st.caption(captions.euclidean_note(cache.remember(grid.digest, "scaling", lambda: mds(distances, 3))))
    return title, tree, cache.remember(grid.digest, ("ties", linkage), lambda: tied_merges(tree))


def show(partition: Partition, found: str | None, every_name: bool) -> None:
    own, sides = partition.tree.method, []
    try:
        for column, side, linkage in zip(
            st.columns(2), ("Left", "Right"), (own, "single" if own != "single" else "ward"), strict=True
        ):
            with column, st.container(horizontal=True):
                sides.append(_side(side, linkage))
    except InputError as error:
        text.note(str(error), "error")
        return
    *orders, crossings = untangled(sides[0][1], sides[1][1])
    cuts = [tree.cut(count=partition.count) for _, tree, _ in sides]
    trees = [
        (title, marked_trees.matched_tree(cut, partition, ties, found, order))
        for (title, _, ties), cut, order in zip(sides, cuts, orders, strict=True)
    ]
    rand = adjusted_rand(*(cut.membership.tolist() for cut in cuts))
    st.caption(
        f"The branches are turned to untangle the lines, which leaves {counted(crossings, 'crossing')}. "
        f"Adjusted Rand index of the two cuts: {rand:.3f}."
    )
    height = tree_height(len(partition.tree.labels), every_name, 420)
    with controls.room_for(height, "tanglegram_room"):
        controls.chart(tanglegram(trees, height))
