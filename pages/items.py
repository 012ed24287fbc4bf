"""What do the varieties say for this meaning?"""

import streamlit as st

from dendrolect.figures import colourings
from dendrolect.figures import tree as trees
from dendrolect.figures.maps import coloured_map
from dendrolect.messages import InputError
from dendrolect.ui import charts, fields, screen, text
from dendrolect.ui.screens.items import judging

analysis = screen.begin_with_clusters()

try:
    sets = analysis.cognates
except InputError as error:
    text.note(str(error))
else:
    left, right = st.columns([3, 2], gap="medium")
    with left:
        item, numbers = judging.show(analysis, sets)
    with right:
        if not analysis.distances.basis:
            text.small(f"Under {analysis.project.grid.comparison.measure}, the sets do not move the tree.")
            fields.button("Compare by cognate sets", {"kind": "measure", "value": "cognate"}, style="quiet link")
        if has_map := len(analysis.places.rows):
            figure = coloured_map(
                analysis, colourings.by_set(analysis.tree.labels, item, sets.of(item), numbers), (460, 330)
            )
            charts.show(analysis, figure, "item-map", "plane")
        height = min(trees.tree_height(len(analysis.tree.labels), fit=300 if has_map else 460), 460)
        figure = trees.trees([trees.Panel(analysis.partition)], height, label_room=120)
        charts.show_trees(analysis, figure, "items", follows=True, draggable=True)
