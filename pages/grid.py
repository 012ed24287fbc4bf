"""What are my data, and are they clean?"""

import streamlit as st

from dendrolect.clustering import LINKAGES
from dendrolect.figures import tree as trees
from dendrolect.ui import charts, fields, results, screen, text
from dendrolect.ui.screens.grid import editor, importing, tools, transcription
from dendrolect.ui.session import state

screen.begin()
grid = state.grid()

tools.header()
importing.panel()
screen.messages()
wants_palette = tools.toolbar()

left, right = st.columns([3, 1] if grid.sentences else [2, 1], gap="medium")
with left:
    # Always there, so that the grid's frame keeps its place.
    with st.container(key="slots", gap="xsmall"):
        tools.slots()
    editor.show()
    if wants_palette:
        editor.palette()
    if grid.kind == "distances":
        st.caption("A ready distance matrix. Its heatmap is on Distances.")
    elif grid.sentences:
        st.caption(
            "Drag a word to another slot of its row, or press Alt with ← or →. Hold Shift as you drop it to join two "
            "words. To add a sentence, paste “Name: sentence”."
        )
    else:
        st.caption("Click a cell or a name and type, or paste a block from a spreadsheet. The tree follows each edit.")
with right:
    if analysis := results.clustered():
        charts.share(analysis)
        leaves, axis = len(analysis.tree.labels), LINKAGES[analysis.tree.method].heading
        height = min(trees.tree_height(leaves, fit=340 if leaves < 25 else 450), 450)
        figure = trees.trees([trees.Panel(analysis.partition)], height, label_room=120, axis=axis)
        charts.show_trees(analysis, figure, "grid", follows=True)
        charts.add_ties(analysis, figure, "grid")

text.notices([*grid.notices, *(analysis.distances.notices if analysis else ())])
if analysis and analysis.distances.words:
    transcription.signs(analysis.distances.words)
if grid.kind == "words":
    transcription.panels()
elif grid.kind == "numbers":
    fields.switch("standardise")
if grid.source:
    text.small(f"Source: {grid.source}")
st.caption(screen.where_data_go())
