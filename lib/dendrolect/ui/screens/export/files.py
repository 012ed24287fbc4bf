"""The report, the tables and the files for other tools: singly, or in one zip."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from dendrolect import durations
from dendrolect.analysis import Analysis
from dendrolect.export.bundle import FILES, PROJECT, REPORT, Bundle
from dendrolect.jobs.progress import Progress, forecast
from dendrolect.ui import controls, text
from dendrolect.ui.progress import allow_all, progress_bar

# Seconds. Behind a download button a job shows no progress, takes no turn and cannot be stopped.
_LONGEST_UNSEEN = 4


def _made(label: str, make: Callable[[Progress], bytes], expected: float, with_report: Analysis | None) -> bytes:
    if with_report:
        # The report's longest part has a bar of its own.
        _ = with_report.alpha
    with progress_bar(label, expected) as progress:
        return make(progress)


def _zip(bundle: Bundle, analysis: Analysis) -> None:
    expected = durations.of_export(analysis.distances)
    is_asked = st.button("Make one zip of everything", icon=":material/folder_zip:", on_click=allow_all)
    if warning := forecast("This", expected):
        st.caption(warning)
    if is_asked:
        packed = _made("Writing the files", bundle.zipped, expected, analysis)
        controls.project_download("Download the zip", lambda: packed, "dendrolect.zip", type="primary")
        text.notices(bundle.warnings())


def _file(bundle: Bundle, analysis: Analysis, name: str, expected: float) -> None:
    if expected <= _LONGEST_UNSEEN:
        offer = controls.project_download if name == PROJECT else controls.download
        offer(name, partial(bundle.file, name), name, type="tertiary")
    elif (place := st.empty()).button(
        f"Make {name}", icon=":material/play_arrow:", on_click=allow_all, type="tertiary"
    ):
        content = _made(f"Writing {name}", partial(bundle.file, name), expected, analysis if name == REPORT else None)
        with place:
            controls.download(name, lambda: content, name, type="primary")


def show(bundle: Bundle, analysis: Analysis) -> None:
    """`analysis` is the bundle's own, but shows its progress."""
    with st.container(horizontal=True, vertical_alignment="center"):
        _zip(bundle, analysis)
    slow = durations.of_files(analysis.distances)
    with st.container(gap=None):
        for name in bundle.files:
            with st.container(horizontal=True, vertical_alignment="center", wrap=False):
                button, (about, _), expected = st.container(width=230), FILES[name], slow.get(name, 0)
                text.small(". ".join(filter(None, [about, forecast("This", expected)])))
                with button:
                    _file(bundle, analysis, name, expected)
