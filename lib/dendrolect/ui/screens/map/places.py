"""The parts of the Map screen."""

import numpy as np
import pandas as pd
import streamlit as st

from dendrolect.analysis import Analysis
from dendrolect.export.figures import map_name
from dendrolect.figures import colourings
from dendrolect.figures.curves import against_kilometres
from dendrolect.figures.maps import MAPS, coloured_map, maps_for
from dendrolect.figures.plane import Colouring
from dendrolect.geography.map_geometry import MOST_POINTS
from dendrolect.geography.places import SWAPPED, Places
from dendrolect.messages import format_number, listing
from dendrolect.ui import charts, controls, fields, resampling, subject, text
from dendrolect.ui.session import state


def kind_chooser(analysis: Analysis) -> None:
    view, titles = state.work().view, {name: MAPS[name].title for name in maps_for(analysis)}
    controls.radio("The map shows", titles, view.colour, view.setter("colour"), format_func=titles.get)


def chosen_colouring(analysis: Analysis) -> Colouring | None:
    """With the controls for whatever else this kind of map needs."""
    view = state.work().view
    view.colour = view.colour if view.colour in maps_for(analysis) else "clusters"
    kind = MAPS[view.colour]
    subject.chooser(analysis, kind.asks)
    if "reference" in kind.asks:
        text.small("Or click the map.")
    if kind.needs_run:
        analysis, has_run = resampling.needed(analysis, "This map needs a resampling run.")
        return kind.colouring(analysis, view.subject) if has_run else None
    return by_cluster(analysis) if kind.is_of_cut else kind.colouring(analysis, view.subject)


def show_map(analysis: Analysis, colouring: Colouring) -> None:
    # Many names need a map that is taller than the window.
    crowded = 25 < len(analysis.places.rows) <= MOST_POINTS
    click = "reference" if "reference" in MAPS[state.work().view.colour].asks else None
    charts.show(
        analysis,
        coloured_map(analysis, colouring),
        "map",
        "plane",
        click=click,
        spare=None if crowded else 260,
    )
    subject.export_button(map_name(state.work().view.colour))
    if source := analysis.project.grid.source:
        text.small(f"Source: {source}")


def missing(places: Places) -> None:
    if places.unplaced and len(places.rows):
        text.small(f"No place, but still in the analysis: {listing(places.unplaced, 200)}.")
    if places.seem_swapped:
        text.note(SWAPPED, "warning")
        fields.button("Swap them", {"kind": "swap coordinates"}, style="primary")
    elif places.impossible:
        text.note(f"Impossible latitude or longitude: {listing(places.impossible, 200)}. Mend them on Grid.", "warning")


def by_cluster(analysis: Analysis) -> Colouring:
    return colourings.by_cluster(analysis.partition, analysis.names, resampling.verdicts_at_hand(analysis))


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
        charts.show(analysis, against_kilometres(found.dots, found.trend, surprising, distances.unit), "decay")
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
