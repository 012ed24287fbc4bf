"""What the user is looking at. None of it is part of the work, though the address holds some."""

from dataclasses import dataclass, field, replace

from dendrolect.clustering import Cut
from dendrolect.distance import DistanceMatrix
from dendrolect.distance.pair import telling_pair
from dendrolect.export.page import Page
from dendrolect.figures.maps import Subject
from dendrolect.grid import Grid

# By screen, and by their names in the address.
TABS = {
    "Clusters": {"cut": "Is this a good cut?", "groups": "What makes each group?", "saved": "Saved cuts"},
    "Map": {"map": "Map", "mds": "Without a tree: MDS", "geography": "Against geography"},
    "Export": {"figures": "Figures", "files": "Report, tables and files for other tools"},
}


@dataclass
class View:
    # Cells for the grid to show, as (variety, heading), and how often that was asked.
    sought: list[tuple[str, str | None]] = field(default_factory=list)
    times_sought: int = 0
    tabs: dict[str, str] = field(default_factory=dict)
    pair: tuple[str, str] | None = None
    order: str = "Tree order"
    # A member of the selected cluster, and the picture beside the list.
    selected: str = ""
    beside: str = ""
    # What the map's colours show, and what maps and the tanglegram are of.
    colour: str = "clusters"
    subject: Subject = field(default_factory=Subject)
    # The figure on Export, and its page.
    figure: str = ""
    page: Page = field(default_factory=Page)
    # Each time that one cluster was analysed alone: the varieties left out before, and the cut.
    wider: list[tuple[frozenset[str], Cut]] = field(default_factory=list)
    step: int = 1
    # The item whose sets are shown.
    judging: str = ""
    # By item, variety and place in the cell: the number of the set under which each of its forms was last shown.
    set_numbers: dict[tuple[str, str, int], int] = field(default_factory=dict)
    # The same for whole sets, so that an undo brings back their letters.
    sets_seen: dict[frozenset[tuple[str, str, int]], int] = field(default_factory=dict)
    # The method of a run that is to start.
    starting: str = ""

    def show(self, part: str, value: str) -> None:
        self.subject = replace(self.subject, **{part: value})

    def way_back(self, grid: Grid) -> tuple[frozenset[str], Cut] | None:
        return next((before for before in reversed(self.wider) if before[0] < grid.left_out_varieties), None)

    def pair_among(self, distances: DistanceMatrix) -> tuple[str, str]:
        """The pair whose working is shown."""
        if not (self.pair and set(self.pair) <= set(distances.labels)):
            self.pair = telling_pair(distances)
        return self.pair
