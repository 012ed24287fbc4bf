"""What are my data, and are they clean?"""

import streamlit as st

from dendrolect.clustering import LINKAGES
from dendrolect.figures import tree as trees
from dendrolect.ui import charts, results, screen, settings, text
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
        tree = analysis.tree
        charts.share(analysis)
        height = trees.tree_height(len(tree.labels), fit=340 if len(tree.labels) < 25 else 450)
        axis = LINKAGES[tree.method].heading
        figure = trees.trees([trees.Panel(analysis.partition)], min(height, 450), label_room=120, axis=axis)
        charts.show_trees(analysis, figure, "grid", follows=True)
        charts.add_ties(analysis, figure, "grid")

text.notices([*grid.notices, *(analysis.distances.notices if analysis else ())])
if analysis and analysis.distances.words:
    transcription.signs(analysis.distances.words)
if grid.kind == "words":
    transcription.panels()
elif grid.kind == "numbers":
    settings.standardise()
if grid.source:
    text.small(f"Source: {grid.source}")
st.caption(screen.where_data_go())
