"""Who is near whom, and why?"""

import streamlit as st

from dendrolect.formats.delimited import write_csv
from dendrolect.formats.tables import distance_table
from dendrolect.ui import controls, heatmap, screen, text

partition = screen.begin_with_clusters()
distances = partition.tree.distances

with st.container(horizontal=True, vertical_alignment="center"):
    order = st.segmented_control(
        "Order", ["Tree order", "Grid order"], default="Tree order", required=True, label_visibility="collapsed"
    )
    controls.download("CSV", lambda: write_csv(distance_table(distances)), "distances.csv")
heatmap.show(distances.values, partition, distances.unit, tree_order=order == "Tree order")
text.notices(distances.notices)
