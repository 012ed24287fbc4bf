"""What are the groups at this height?"""

import streamlit as st

from dendrolect.charts.tree import one_tree, tree_height
from dendrolect.clustering import Cut
from dendrolect.clustering.dendrogram import dendrogram
from dendrolect.formats.tables import cluster_entries
from dendrolect.ui import controls, results, screen, state, text

partition = screen.begin_with_clusters(height=True)
tree = partition.tree


def dragged() -> None:
    if points := st.session_state["tree"]["selection"].get("cut"):
        state.adjust(cut=Cut(height=float(points[0]["height"])))


text.plain(partition.describe())
left, right = st.columns([2, 1], gap="medium")
with left:
    found, every_name = controls.finder(tree.labels)
    drawn = dendrogram(partition, ties=results.ties(tree), found=found)
    figure = one_tree(drawn, "Height", tree_height(len(tree.labels), every_name), turn=state.visit().turn)
    controls.chart(figure, key="tree", on_select=dragged, selection_mode="cut")
with right:
    text.template("clusters", clusters=cluster_entries(partition, state.project().names_in(partition)), fold=True)
