"""What goes into the paper?"""

from dataclasses import replace
from functools import partial

import streamlit as st

from dendrolect import durations
from dendrolect.export.bundle import FILES, PROJECT, Bundle
from dendrolect.progress import forecast, unwatched
from dendrolect.ui import controls, resampling, screen, text
from dendrolect.ui.progress import allow_all, progress_bar
from dendrolect.ui.screens.export import figure
from dendrolect.ui.session import state

analysis, view = screen.begin_with_clusters(), state.work().view
analysis, _ = resampling.needed(
    analysis, "Test the clusters first, and the tree and the report will say how far they hold."
)
name, tab = controls.tabs("Export")
left, right = tab.columns([1, 2], gap="medium") if name == "figures" else (tab, tab)
if name == "figures":
    with left:
        figure.choices(analysis)
# Files are made apart from the script, where no progress can be shown.
bundle = Bundle(replace(analysis, watch=unwatched), view.pair_among(analysis.distances), view.page, view.subject)

with right:
    if name == "figures":
        figure.show(bundle, left)
    else:
        # The zip takes a while, so it is made here, with a progress bar, and not behind a download button.
        with st.container(horizontal=True, vertical_alignment="center"):
            expected = durations.of_export(analysis.distances)
            is_asked = st.button("Make one zip of everything", icon=":material/folder_zip:", on_click=allow_all)
            if warning := forecast("This", expected):
                st.caption(warning)
            if is_asked:
                with progress_bar("Writing the files", expected) as progress:
                    packed = bundle.zipped(progress)
                controls.project_download("Download the zip", lambda: packed, "dendrolect.zip", type="primary")
                text.notices(bundle.warnings())
        with st.container(gap=None):
            for file in bundle.files:
                with st.container(horizontal=True, vertical_alignment="center", wrap=False):
                    offer = controls.project_download if file == PROJECT else controls.download
                    with st.container(width=230):
                        offer(file, partial(bundle.file, file), file, type="tertiary")
                    text.small(FILES[file][0])
