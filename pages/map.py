"""Do the groups make sense on the ground?"""

import streamlit as st

from dendrolect.figures import colourings
from dendrolect.figures.plane import coloured
from dendrolect.ui import charts, controls, resampling, screen, subject, text
from dendrolect.ui.screens.map import places
from dendrolect.ui.session import state

analysis = screen.begin_with_clusters()
placed = analysis.places

name, tab = controls.tabs("map_tab")
if name == "map":
    left, right = tab.columns([2, 1], gap="medium")
    if len(placed.rows):
        with right:
            kinds = st.container()
            colouring = places.chosen_colouring(analysis)
        with left:
            places.show_map(analysis, colouring or places.by_cluster(analysis))
        with kinds:
            places.kind_chooser(analysis)
    elif not placed.impossible:
        with left:
            text.note(
                "No variety has a place yet. Load a KML file here, or add latitude and longitude on Grid, under "
                "Rows and columns. The MDS plot needs no places."
            )
    with right if len(placed.rows) else left:
        places.missing(placed)
    with right:
        controls.upload("Places and outline from a KML file", "load places")
elif name == "mds":
    with tab:
        scaling = analysis.scaling
        st.caption(
            "Near on the page is near in the data, as far as two axes allow: "
            f"they explain {sum(scaling.explained[:2]):.0%}."
        )
        clusters = places.by_cluster(analysis)
        figure = coloured(colourings.scaling_plot(scaling, clusters.memberships), clusters)
        charts.show(analysis, figure, "mds", "plane", spare=300)
        subject.export_button("mds")
else:
    with tab:
        places.against_geography(analysis)
if name == "mds" or (name == "map" and len(placed.rows) and state.work().view.colour == "clusters"):
    resampling.finish_verdicts(analysis)
