"""Does the method matter?"""

import streamlit as st

from dendrolect.charts.tree import side_by_side, tree_height
from dendrolect.clustering import FOUR, LINKAGES
from dendrolect.clustering.colours import matched_colours
from dendrolect.clustering.dendrogram import dendrogram
from dendrolect.ui import controls, results, screen

partition = screen.begin_with_clusters()
distances = partition.tree.distances
cuts = {name: results.tree(name).cut(count=partition.count) for name in FOUR}

st.caption("The same distances under four linkages, each cut at the same count. Point at a variety to find it in all.")
found, every_name = controls.finder(distances.labels)
trees = {
    LINKAGES[name].title: dendrogram(cut, matched_colours(cut, partition), ties=results.ties(cut.tree), found=found)
    for name, cut in cuts.items()
}
controls.chart(
    side_by_side(trees, f"Height ({distances.unit})", tree_height(len(distances.labels), every_name, 380), 298)
)
