"""One figure as it will be printed, with its choices and its caption."""

import time
from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from dendrolect.analysis import Analysis
from dendrolect.export.bundle import Bundle
from dendrolect.export.figures import FIGURES, figures_for
from dendrolect.export.page import COLUMNS, MILLIMETRES_PER_PIXEL, NARROWEST, WIDEST
from dendrolect.messages import InputError
from dendrolect.ui import controls, subject, text
from dendrolect.ui.progress import progress_bar
from dendrolect.ui.session import state
from dendrolect.ui.session.view import View

_WIDTHS = {COLUMNS["one"]: "One column", COLUMNS["two"]: "Two columns"}
_SWITCHES = {"is_grey": "Black and white", "has_title": "Title", "has_caption": "Caption"}
_SCREEN_DOTS = 96


def _shown(analysis: Analysis) -> str:
    offered = figures_for(analysis)
    return next(name for name in (state.work().view.figure, "branch-lengths", "dendrogram") if name in offered)


def choices(analysis: Analysis) -> None:
    view, titles = state.work().view, {name: FIGURES[name].title for name in figures_for(analysis)}
    name = _shown(analysis)

    def change(part: str, value: Any) -> None:
        view.page = replace(view.page, **{part: value or False})

    controls.select("Figure", titles, name, view.setter("figure"), format_func=titles.get)
    subject.chooser(analysis, FIGURES[name].asks)
    width, resize = int(view.page.millimetres), partial(change, "millimetres")
    with st.container(horizontal=True, vertical_alignment="bottom"):
        controls.segmented("Width", _WIDTHS, width if width in _WIDTHS else None, resize, "columns")
        controls.whole_number("mm", width, WIDEST, resize, "millimetres", NARROWEST, width=90)
    with st.container(horizontal=True):
        for part, label in _SWITCHES.items():
            controls.checkbox(label, getattr(view.page, part), partial(change, part))


def _file(bundle: Bundle, view: View, name: str) -> bytes:
    """The click also ends any typing, and what was typed is given a moment to arrive."""
    time.sleep(0.3)
    is_same = (bundle.page, bundle.subject) == (view.page, view.subject)
    return (bundle if is_same else Bundle(bundle.analysis, bundle.pair, view.page, view.subject)).file(name)


def show(bundle: Bundle, beside: "st.delta_generator.DeltaGenerator") -> None:
    name, shown = _shown(bundle.analysis), st.empty()
    try:
        with shown.container(), progress_bar("Drawing the figure") as progress:
            layout, printed = bundle.drawn(name, progress)
            first, *further = printed.pages
            picture = printed.png(first, 2 * _SCREEN_DOTS)
    except InputError as error:
        with shown:
            text.note(str(error))
        return
    width, height = (pixels * MILLIMETRES_PER_PIXEL for pixels in printed.size(first))
    with shown.container(key="printed"):
        for warning in layout.warnings:
            text.note(warning, "warning")
        pages = f"; page 1 of {1 + len(further)} in the PDF" if further else ""
        text.small(f"{width:.0f} × {height:.0f} mm{pages}. No text is under 7 pt.")
        st.image(picture, width=round(width / 25.4 * _SCREEN_DOTS), output_format="PNG")
    with beside:
        with st.container(horizontal=True):
            for kind in FIGURES[name].kinds:
                controls.download(
                    kind.upper(),
                    partial(_file, bundle, state.work().view, f"{name}.{kind}"),
                    f"{name}.{kind}",
                    key=f"{name}.{kind}",
                )
        st.caption("The caption, to copy:")
        st.code(layout.caption, language=None, wrap_lines=True)
