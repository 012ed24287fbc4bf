"""Who is near whom, and why?"""

import streamlit as st

from dendrolect.distance import measures_for
from dendrolect.export.csv_file import write_csv
from dendrolect.export.tables import distance_table
from dendrolect.ui import controls, heatmap, screen, text
from dendrolect.ui.screens.distances import pair
from dendrolect.ui.session import state
from dendrolect.ui.session.view import ORDERS

analysis = screen.begin_with_clusters()
partition = analysis.partition
project, distances = analysis.project, partition.tree.distances
view = state.work().view
# The pair stays while the measure changes.
view.first, view.second = view.pair_among(distances)

left, right = st.columns([6, 5], gap="large")
with left:
    st.caption("Light is near and dark is far; the clusters are outlined. Click a cell to see the working behind it.")
    heatmap.show(analysis, distances.values, distances.unit, view.order == "tree", click="pair")
    with st.container(horizontal=True, vertical_alignment="center"):
        controls.segmented("Order", ORDERS, view.order, view.setter("order"), "order", label_visibility="collapsed")
        controls.download("CSV", lambda: write_csv(distance_table(distances)), "distances.csv")
    measure = project.grid.comparison.measure
    advice = measures_for(project.grid).get(measure)
    text.notices([*([f"Measure {measure}: {advice}"] if advice else []), *distances.notices])
    pair.any_two_words(distances)
with right:
    pair.show(analysis, view.first, view.second)
