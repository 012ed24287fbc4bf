"""The chosen tree face to face with one by any linkage and measure."""

import streamlit as st

from dendrolect.analysis import Analysis
from dendrolect.clustering import LINKAGES
from dendrolect.figures import captions
from dendrolect.figures import tree as trees
from dendrolect.figures.tanglegram import facing
from dendrolect.messages import InputError
from dendrolect.ui import charts, subject, text
from dendrolect.ui.session import state


def show(analysis: Analysis) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        subject.chooser(analysis, ("linkage", "measure"))
        subject.export_button("tanglegram")
    try:
        analyses, panels, sentence = facing(analysis, state.work().view.subject)
    except InputError as error:
        text.note(str(error), "error")
        return
    sides = [(own, panel.cut.tree) for own, panel in zip(analyses, panels, strict=True)]
    notes = (
        f"{LINKAGES[tree.method].title}: {note}"
        for own, tree in sides
        if (note := captions.euclidean_note(own, tree.method))
    )
    st.caption(" ".join([sentence, *notes]))
    figure = trees.trees(panels, trees.tree_height(len(analysis.tree.labels), fit=460), analysis.tree, facing=True)
    figure = trees.with_tables(figure, ties=trees.ties_table(figure, [own.ties(tree) for own, tree in sides]))
    charts.show_trees(analysis, figure, "tanglegram", facing=True)
