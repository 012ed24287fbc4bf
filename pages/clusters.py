"""What are the groups at this height?"""

import streamlit as st

from dendrolect.clustering import LINKAGES, Cut
from dendrolect.export.csv_file import write_csv
from dendrolect.export.tables import cluster_entries, cluster_table
from dendrolect.figures import captions, marked_trees
from dendrolect.figures.tree import one_tree, tree_height
from dendrolect.ui import controls, fields, resampling, screen, text
from dendrolect.ui.screens.clusters import tabs
from dendrolect.ui.session import state

analysis = screen.begin_with_clusters(height=True)
partition = analysis.partition
project, tree = analysis.project, partition.tree
names, work = analysis.names, state.work()


def dragged() -> None:
    if points := st.session_state["tree"]["selection"].get("cut"):
        work.adjust(cut=Cut(height=float(points[0].get("height") or 0)))


with st.container(horizontal=True, vertical_alignment="center"):
    text.plain(partition.describe())
    if project.cut != Cut():
        fields.button("Suggest a cut", {"kind": "suggested cut"}, "auto_fix", "quiet")

left, right = st.columns([2, 1], gap="medium")
with left:
    found, every_name = controls.finder(tree.labels)
    ties, height = analysis.ties(tree), tree_height(len(tree.labels), every_name)
    drawn = marked_trees.annotated_tree(project, partition, ties, found=found)
    with controls.room_for(height):
        figure = one_tree(drawn, captions.height_title(tree), height, turn=work.changes)
        controls.chart(figure, key="tree", on_select=dragged, selection_mode="cut")
    notes = ["Drag the dashed line to move the cut.", captions.height_meaning(tree), captions.TIE_NOTE if ties else ""]
    if LINKAGES[tree.method].assumes_euclidean:
        notes.append(captions.euclidean_note(analysis.scaling))
    st.caption(" ".join(notes))
with right:
    with st.container(height=620 if partition.count > 9 else "content", border=False):
        text.template("clusters", clusters=cluster_entries(partition, names, resampling.verdicts(analysis)), fold=True)
    controls.download("CSV", lambda: write_csv(cluster_table(partition, names)), "clusters.csv")

good_cut, what_marks = st.tabs(["Is this a good cut?", "What makes each group?"], key="cluster_tab", on_change="rerun")
if good_cut.open:
    with good_cut:
        tabs.good_cut(analysis)
else:
    with what_marks:
        tabs.what_marks(analysis)
