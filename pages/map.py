"""Do the groups make sense on the ground?"""

import streamlit as st

from dendrolect.figures import colourings
from dendrolect.ui import controls, screen, text
from dendrolect.ui.screens.map import places

analysis = screen.begin_with_clusters()
placed = analysis.places

on_map, scaled, against = st.tabs(["Map", "Without a tree: MDS", "Against geography"], key="map_tab", on_change="rerun")
if on_map.open:
    left, right = on_map.columns([2, 1], gap="medium")
    with right:
        if len(placed.rows):
            colouring, clickable = places.colour_chooser(analysis)
        places.missing(placed)
        places.kml_uploader()
    with left:
        if len(placed.rows):
            places.show_map(analysis, colouring, clickable)
        else:
            text.note(
                "No variety has a place yet. Load a KML file here, or add latitude and longitude on Grid, under "
                "Rows and columns. The MDS plot needs no places."
            )
elif scaled.open:
    with scaled:
        scaling = analysis.scaling
        st.caption(
            "Near on the page is near in the data, as far as two axes allow: "
            f"they explain {sum(scaling.explained[:2]):.0%}."
        )
        controls.chart(colourings.scaling_plot(scaling, places.by_cluster(analysis)), width="content")
else:
    with against:
        places.against_geography(analysis)
