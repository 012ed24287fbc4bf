"""What are my data, and are they clean?"""

import streamlit as st

from dendrolect.clustering import LINKAGES
from dendrolect.figures.dendrogram import dendrogram
from dendrolect.figures.tree import one_tree, tree_height
from dendrolect.ui import controls, results, screen, settings, text
from dendrolect.ui.screens.grid import editor, importing, tools, transcription
from dendrolect.ui.session import state

screen.begin()
grid = state.grid()

tools.header()
importing.panel()
screen.messages()

wants_palette = tools.toolbar()
left, right = st.columns([2, 1], gap="medium")
with left:
    editor.show()
    if wants_palette:
        editor.palette()
    if grid.kind == "distances":
        st.caption("A ready distance matrix. Its heatmap is on Distances.")
    else:
        st.caption("Click a cell or a name and type, or paste a block from a spreadsheet. The tree follows each edit.")
with right:
    analysis = results.clustered()
    if analysis:
        partition, tree = analysis.partition, analysis.tree
        drawn = dendrogram(partition, ties=analysis.ties(tree))
        height = tree_height(len(tree.labels), fit=340 if len(tree.labels) < 25 else 480)
        with st.container(height=580 if height > 520 else "content", border=False):
            controls.chart(one_tree(drawn, f"{LINKAGES[tree.method].title} linkage", height, label_room=110))

text.notices([*grid.notices, *(analysis.distances.notices if analysis else ())])
if grid.kind == "words":
    transcription.panels()
elif grid.kind == "numbers":
    settings.standardise()
if grid.source:
    text.small(f"Source: {grid.source}")
st.caption(screen.where_data_go())
