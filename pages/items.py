"""What do the varieties say for this meaning?"""

import streamlit as st

from dendrolect.figures import colourings
from dendrolect.figures import tree as trees
from dendrolect.figures.maps import coloured_map
from dendrolect.ui import charts, fields, screen, text
from dendrolect.ui.screens.items import forms, judging

analysis = screen.begin_with_clusters()

if not (words := analysis.distances.words):
    text.note("Cognate sets need words, and these data have none.")
else:
    left, right = st.columns([3, 2], gap="medium")
    with left:
        if analysis.can_have_sets:
            item, numbers = judging.show(analysis, analysis.cognates)
            colouring = colourings.by_set(analysis.tree.labels, item, analysis.cognates.of(item), numbers)
        else:
            colouring = colourings.by_forms(words.slots, forms.show(words))
    with right:
        if analysis.can_have_sets and not analysis.distances.basis:
            text.small(f"Under {analysis.project.grid.comparison.measure}, the sets do not move the tree.")
            fields.button("Compare by cognate sets", {"kind": "measure", "value": "cognate"}, style="quiet link")
        if has_map := len(analysis.places.rows):
            charts.show(analysis, coloured_map(analysis, colouring, (460, 330)), "item-map", "plane")
        height = min(trees.tree_height(len(analysis.tree.labels), fit=300 if has_map else 460), 460)
        figure = trees.trees([trees.Panel(analysis.partition)], height, label_room=120)
        charts.show_trees(analysis, figure, "items", follows=True, draggable=True)
