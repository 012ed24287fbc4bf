"""What goes into the paper?"""

from dataclasses import replace

from dendrolect.export.bundle import Bundle
from dendrolect.jobs.progress import unwatched
from dendrolect.ui import controls, resampling, screen
from dendrolect.ui.screens.export import figure, files
from dendrolect.ui.session import state

analysis, view = screen.begin_with_clusters(), state.work().view
analysis, _ = resampling.needed(
    analysis, "Test the clusters first, and the tree and the report will say how far they hold."
)
name, tab = controls.tabs("export_tab")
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
        files.show(bundle, analysis)
