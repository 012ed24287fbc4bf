"""What are my data, and are they clean?"""

import streamlit as st

from dendrolect.analysis import Analysis
from dendrolect.clustering import LINKAGES
from dendrolect.figures import tree as trees
from dendrolect.figures.figure import Figure
from dendrolect.ui import charts, fields, results, screen, text
from dendrolect.ui.screens.grid import editor, importing, tools, transcription
from dendrolect.ui.session import state

screen.begin()
grid = state.grid()

top = st.container(key="grid-tools")
left, right = st.columns([2, 1], gap="medium")


def grid_with_tools() -> None:
    with top:
        tools.header()
        importing.panel()
        screen.messages()
        wants_palette = tools.toolbar()
    with left:
        editor.show()
        if wants_palette:
            editor.palette()
        if grid.kind == "distances":
            st.caption("A ready distance matrix. Its heatmap is on Distances.")
        else:
            st.caption(
                "Click a cell or a name and type, or paste a block from a spreadsheet. The tree follows each edit."
            )


def small_tree(analysis: Analysis) -> Figure:
    charts.share(analysis)
    tree = analysis.tree
    height = trees.tree_height(len(tree.labels), fit=340 if len(tree.labels) < 25 else 450)
    axis = LINKAGES[tree.method].heading
    figure = trees.trees([trees.Panel(analysis.partition)], min(height, 450), label_room=120, axis=axis)
    charts.show_trees(analysis, figure, "grid", follows=True)
    return figure


# After an edit the grid is on the page already, and the user is waiting for the tree.
is_tree_first = state.work().analysis.follows_an_edit
if not is_tree_first:
    grid_with_tools()
with right:
    analysis = results.clustered()
    figure = analysis and small_tree(analysis)
if is_tree_first:
    grid_with_tools()
if analysis and figure:
    with right:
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
