"""What do I take away?"""

from dataclasses import replace
from functools import partial

import streamlit as st

from dendrolect.evaluation.resampling import METHODS
from dendrolect.export.bundle import FIGURES, FILES, PROJECT, Bundle
from dendrolect.progress import unwatched
from dendrolect.ui import controls, resampling, screen, text
from dendrolect.ui.progress import progress_bar
from dendrolect.ui.session import state

analysis = screen.begin_with_clusters()
partition = analysis.partition
method = analysis.methods[0]
resampled = resampling.with_quick_run(analysis)
if stability := resampling.restored(resampled, method):
    analysis = resampled
# Files are made apart from the script, where no progress can be shown.
bundle = Bundle(replace(analysis, watch=unwatched), state.work().view.pair_among(analysis.distances))

text.plain(partition.describe())
if not stability:
    st.caption("Test the clusters first, and the tree and the report will say how far they hold.")
    resampling.run_controls(analysis, method, f"Run the {METHODS[method]}")

# The zip takes a while, so it is made here, with a progress bar, and not behind a download button.
with st.container(horizontal=True, vertical_alignment="center"):
    if st.button("Make one zip of everything", icon=":material/folder_zip:"):
        with progress_bar("Writing the files") as progress:
            packed = bundle.zipped(progress)
        controls.project_download("Download the zip", lambda: packed, "dendrolect.zip", type="primary")

left, right = st.columns(2, gap="large")
with left:
    st.subheader("Figures", anchor=False)
    for name in bundle.figures:
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            text.plain(FIGURES[name][0])
            controls.image_downloads(partial(FIGURES[name][1], bundle.analysis), name)
with right:
    st.subheader("Report, tables and other tools", anchor=False)
    for name in bundle.files:
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            offer = controls.project_download if name == PROJECT else controls.download
            offer(name, partial(bundle.file, name), name, width=230)
            text.small(FILES[name][0])
