"""What are the groups at this height?"""

import streamlit as st

from dendrolect.clustering import Cut
from dendrolect.export.csv_file import write_csv
from dendrolect.export.tables import cluster_table
from dendrolect.figures import captions
from dendrolect.messages import counted
from dendrolect.ui import charts, controls, fields, screen, text
from dendrolect.ui.screens.clusters import evidence, explorer, saved_cuts, tabs

analysis = screen.begin_with_clusters(height=True)
tree = analysis.tree

with st.container(horizontal=True, vertical_alignment="center", wrap=False, key="cut-bar"):
    charts.cut_in_words()
    if analysis.partition.line.rule != Cut():
        fields.button("Suggest a cut", {"kind": "suggested cut"}, "auto_fix", "quiet")
    fields.button("Save this cut", {"kind": "save cut"}, "bookmark_add", "quiet")
    table = analysis.partition, analysis.names
    controls.download("CSV", lambda: write_csv(cluster_table(*table)), "clusters.csv", type="tertiary")
if resting := len(analysis.project.cut.by_hand) - len(analysis.partition.changes):
    with st.container(horizontal=True, vertical_alignment="center"):
        text.note(f"No branch of this tree fits {counted(resting, 'change')} by hand, kept for the earlier tree.")
        fields.button("Clear all changes by hand", {"kind": "undo by hand", "everything": True}, style="quiet")
saved_cuts.chips(analysis)

left, middle, right = st.columns([9, 5, 8], gap="small")
with left:
    figure = explorer.tree(analysis)
with middle:
    explorer.listing(analysis)
with right:
    explorer.beside(analysis)
explorer.add_to_tree(analysis, figure)

if changes := analysis.partition.changes:
    text.small(f"By hand, {'; '.join(change.in_words() for change, _ in changes)}.")
notes = [
    "Drag the dashed line, or click it and use the arrow keys. Click a cluster or a fork to see what marks it, "
    "and to cut there by hand. Double-click a branch to zoom in.",
    captions.height_meaning(tree),
    captions.TIE_NOTE if analysis.ties(tree) else "",
    captions.euclidean_note(analysis, tree.method),
]
st.caption(" ".join(notes))

name, tab = controls.tabs("clusters_tab")
with tab:
    {"cut": tabs.good_cut, "groups": evidence.tab, "saved": saved_cuts.tab}[name](analysis)
