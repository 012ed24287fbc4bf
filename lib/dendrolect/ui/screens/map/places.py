"""The parts of the Map screen."""

import numpy as np
import pandas as pd
import streamlit as st

from dendrolect.analysis import Analysis
from dendrolect.export.figures import map_notes, on_paper
from dendrolect.figures import colourings
from dendrolect.figures.curves import against_kilometres
from dendrolect.figures.plane import Colouring, place_map
from dendrolect.geography.places import Places
from dendrolect.messages import format_number, listing
from dendrolect.read.kml import with_places
from dendrolect.read.source import Source
from dendrolect.ui import controls, resampling, text
from dendrolect.ui.session import state
from dendrolect.ui.session.work import Work

_CLUSTERS, _CONTINUUM, _DISTANCE, _ITEM = "Clusters", "Continuum", "Distance from one variety", "One item"


def _refer_to(variety: str) -> None:
    state.work().view.reference = variety


def colour_chooser(analysis: Analysis) -> tuple[Colouring, bool]:
    """The colours, and whether a click on the map is wanted."""
    distances = analysis.distances
    choices = [_CLUSTERS, _CONTINUUM, _DISTANCE, *([_ITEM] if distances.items else [])]
    choice = st.radio("The colour shows", choices, key="map_colour", persist_state="session")
    if choice == _CONTINUUM:
        return colourings.by_continuum(analysis.scaling), False
    if choice == _DISTANCE:
        reference = (
            state.work().view.reference if state.work().view.reference in distances.labels else distances.labels[0]
        )
        controls.select("Click the map, or choose", distances.labels, reference, _refer_to)
        return colourings.by_distance(distances, reference), True
    if choice == _ITEM:
        return colourings.by_item(distances, st.selectbox("Item", distances.items)), False
    return by_cluster(analysis), False


def show_map(analysis: Analysis, colouring: Colouring, clickable: bool) -> None:
    def clicked() -> None:
        if points := st.session_state["map"]["selection"].get("site"):
            _refer_to(points[0]["name"])

    geometry, places = analysis.map_geometry, analysis.places
    options = {"key": "map", "on_select": clicked} if clickable else {}
    controls.chart(place_map(geometry, colouring, clickable), width="content", **options)
    project = analysis.project
    with st.container(horizontal=True):
        controls.image_downloads(
            lambda: on_paper(place_map(geometry, colouring), project, map_notes(project.grid, places)), "map"
        )
    if project.grid.source:
        text.small(f"Source: {project.grid.source}")


def missing(places: Places) -> None:
    if places.unplaced and len(places.rows):
        text.small(f"No place, but still in the analysis: {listing(places.unplaced, 200)}.")
    if places.impossible:
        text.note(f"Impossible latitude or longitude: {listing(places.impossible, 200)}. Mend them on Grid.", "warning")


def _load_kml(work: Work, key: str) -> None:
    if upload := st.session_state[key]:
        with work.changing():
            grid, notices = with_places(work.grid, Source(upload.name, upload.getvalue()))
            work.edit(lambda _: grid)
            work.say(" ".join(notices), "warning" if any(notice.kind == "warning" for notice in notices) else "info")


def kml_uploader() -> None:
    work = state.work()
    key = f"kml-{work.key}-{work.changes}"
    st.file_uploader("Places and outline from a KML file", key=key, on_change=_load_kml, args=(work, key))


def by_cluster(analysis: Analysis) -> Colouring:
    return colourings.by_cluster(analysis.partition, analysis.names, resampling.verdicts(analysis))


def against_geography(analysis: Analysis) -> None:
    distances, places = analysis.distances, analysis.places
    if len(places.rows) < 3 or not np.ptp(places.points, axis=0).any():
        text.note("This needs at least three varieties with a place, and not all at one spot.")
        return
    found = analysis.decay
    if pd.notna(found.correlation):
        text.plain(
            f"Over {found.pairs:,} pairs, linguistic distance correlates {found.correlation:.2f} with kilometres, and "
            f"{found.log_correlation:.2f} with their logarithm, which the line follows."
        )
    left, right = st.columns([3, 2], gap="medium")
    with left:
        surprising = pd.concat([found.more_alike, found.less_alike], ignore_index=True)
        controls.chart(against_kilometres(found.dots, found.trend, surprising, distances.unit))
    with right:
        for heading, pairs in (
            ("Far more alike than expected", found.more_alike),
            ("Far less alike than expected", found.less_alike),
        ):
            rows = [
                (p, f"{km:,.0f}", format_number(d, 2), format_number(e, 2))
                for p, km, d, e in pairs.itertuples(index=False)
            ]
            text.template("table", headings=[heading, "km", "Distance", "Line"], rows=rows or [("No pair", "", "", "")])
        st.caption("Ringed: the pairs farthest from the line, if by two standard deviations or more.")
