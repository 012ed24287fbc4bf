"""The controls for what a map or a tanglegram is of. Map, Trees and Export share them, and their values."""

from collections.abc import Collection

import streamlit as st

from dendrolect.analysis import Analysis
from dendrolect.clustering import LINKAGES
from dendrolect.distance import measures_for
from dendrolect.figures.maps import differences
from dendrolect.figures.tanglegram import other_side
from dendrolect.resources import HOME
from dendrolect.ui import controls
from dendrolect.ui.session import state


def chooser(analysis: Analysis, asks: Collection[str]) -> None:
    view, distances = state.work().view, analysis.distances
    subject, (linkage, measure) = view.subject, other_side(analysis, view.subject)
    if "reference" in asks:
        controls.select("Variety", distances.labels, subject.reference_in(analysis), view.setter("reference"))
    if "item" in asks:
        controls.select("Item", distances.items, subject.item_in(analysis), view.setter("item"))
    if "sounds" in asks and distances.words:
        changed = view.setter("sounds")
        controls.text_field(
            "Only whether a form holds these sounds", subject.sounds, changed, max_chars=40, placeholder="r, ʀ"
        )
    if "difference" in asks and (chosen := subject.difference_in(analysis)):
        offered = list(dict.fromkeys(" for ".join(pair) for pair in (*differences(analysis), chosen)))
        controls.select(
            "Sound", offered, " for ".join(chosen), view.setter("difference"), f"sound-{hash(frozenset(offered))}"
        )
    if "linkage" in asks:
        titles = {name: own.title for name, own in LINKAGES.items()}
        controls.select(
            "The other tree's linkage", titles, linkage, view.setter("other_linkage"), format_func=titles.get
        )
    if "measure" in asks and (measures := measures_for(analysis.project.grid)):
        controls.select("The other tree's measure", measures, measure, view.setter("other_measure"))


def export_button(figure: str) -> None:
    if st.button("Export this figure", f"export-{figure}", icon=":material/download:", type="tertiary"):
        state.work().view.figure = figure
        st.switch_page(HOME / "pages" / "export.py")


def map_button(sounds: tuple[str, str], key: str) -> None:
    if st.button("Map", f"map-{key}", icon=":material/map:", type="tertiary"):
        view = state.work().view
        view.map_tab, view.colour, view.difference = "map", "sound", " for ".join(sounds)
        st.switch_page(HOME / "pages" / "map.py")
