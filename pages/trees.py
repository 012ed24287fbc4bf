"""Does the method matter?"""

import streamlit as st

from dendrolect.clustering import FOUR, LINKAGES
from dendrolect.figures import captions, marked_trees
from dendrolect.figures.tree import side_by_side, tree_height
from dendrolect.ui import controls, screen, text
from dendrolect.ui.screens.trees import tanglegram

PANEL = 298

analysis = screen.begin_with_clusters()
partition = analysis.partition
distances = partition.tree.distances
cuts = analysis.four_cuts

st.caption("Four linkages, cut at the same count. Point at a variety to find it in all. Leaf order means nothing.")
if partition.tree.method not in FOUR:
    st.caption(
        f"{LINKAGES[partition.tree.method].title} linkage sets the colours, and is in the table and the tanglegram."
    )
found, every_name = controls.finder(distances.labels)
trees = marked_trees.matched_trees(cuts, partition, analysis.ties, found)
height = tree_height(len(distances.labels), every_name, 380)
with controls.room_for(height):
    controls.chart(side_by_side(trees, captions.height_title(partition.tree), height, PANEL))
with st.container(horizontal=True, gap=None, wrap=False):
    for name, cut in cuts.items():
        with st.container(width=PANEL - 5, gap=None):
            st.caption(captions.height_meaning(cut.tree), width=PANEL - 30)
            if LINKAGES[name].assumes_euclidean:
                st.caption(captions.euclidean_note(analysis.scaling), width=PANEL - 30)
            if not cut.has_height:
                st.caption(f"No height gives exactly {cut.count} clusters here.", width=PANEL - 30)
if any(analysis.ties(cut.tree) for cut in cuts.values()):
    st.caption(captions.TIE_NOTE)

st.subheader("Does the method matter?", anchor=False)
table = analysis.linkage_table
with st.container(gap="xxsmall"):
    for sentence in table.sentences:
        text.plain(sentence)
text.template("table", headings=table.headings, rows=table.rows)
st.caption(captions.TABLE_NOTE)

with st.expander("Tanglegram: set any two trees face to face", key="tanglegram", on_change="rerun") as panel:
    if panel.open:
        tanglegram.show(analysis, found, every_name)
