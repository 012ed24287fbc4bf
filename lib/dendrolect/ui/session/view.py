"""What the user is looking at. None of it is part of the work. Each field says here how it stands in the address."""

from collections.abc import Callable, Collection
from dataclasses import astuple, dataclass, field, fields
from functools import partial
from typing import Any, Literal, NamedTuple

from dendrolect.clustering import LINKAGES, ByHand
from dendrolect.distance import DistanceMatrix
from dendrolect.distance.measures import MEASURES
from dendrolect.distance.numbers import METRICS
from dendrolect.distance.pair import telling_pair
from dendrolect.export.figures import FIGURES
from dendrolect.export.page import Page
from dendrolect.figures.maps import MAPS, Subject
from dendrolect.grid import Grid
from dendrolect.grid.edits import Renaming
from dendrolect.messages import InputError, check_choice

TABS = {
    "clusters_tab": {"cut": "Is this a good cut?", "groups": "What makes each group?", "saved": "Saved cuts"},
    "map_tab": {"map": "Map", "mds": "Without a tree: MDS", "geography": "Against geography"},
    "export_tab": {"figures": "Figures", "files": "Report, tables and files for other tools"},
}
ORDERS = {"tree": "Tree order", "grid": "Grid order"}
BESIDE = {"map": "Map", "mds": "MDS", "heatmap": "Heatmap", "lengths": "Branch lengths"}

Holds = Literal["choice", "variety", "item", "text"]


class ViewPart(NamedTuple):
    default: Any
    # Its name in the addresses of these screens.
    key: str
    screens: list[str]
    choices: Collection[str]
    # Anything but a choice may be the visitor's own data, which stay out of the address.
    holds: Holds


def _part(default: Any, key: str, screens: str, choices: Collection[str] = (), holds: Holds = "choice") -> Any:
    return field(default=default, metadata={"part": ViewPart(default, key, screens.split(), choices, holds)})


@dataclass
class View:
    """An empty name or choice leaves it to the screen."""

    clusters_tab: str = _part("cut", "tab", "Clusters", TABS["clusters_tab"])
    map_tab: str = _part("map", "tab", "Map", TABS["map_tab"])
    export_tab: str = _part("figures", "tab", "Export", TABS["export_tab"])

    # What the map's colours show, the figure on Export, and what such figures are of.
    colour: str = _part("clusters", "colour", "Map", MAPS)
    figure: str = _part("", "figure", "Export", FIGURES)
    page: Page = _part(Page(), "page", "Export")  # noqa: RUF009
    reference: str = _part("", "from", "Map Export", holds="variety")
    item: str = _part("", "item", "Grid Items Map Export", holds="item")
    sounds: str = _part("", "sounds", "Map Export", holds="text")
    difference: str = _part("", "sound", "Map Export", holds="text")
    tanglegram: bool = _part(False, "tanglegram", "Trees")
    other_linkage: str = _part("", "against", "Trees Export", LINKAGES)
    other_measure: str = _part("", "against-measure", "Trees Export", (*MEASURES, *METRICS))

    # The pair whose working is shown, and which is in the workbook.
    first: str = _part("", "first", "Distances Steps Export", holds="variety")
    second: str = _part("", "second", "Distances Steps Export", holds="variety")
    order: str = _part("tree", "order", "Distances", ORDERS)
    items_by: str = _part("", "items-by", "Distances", ("distance", "grid"))
    items_page: int = _part(1, "items-page", "Distances")
    correspondences: bool = _part(False, "correspondences", "Distances")
    learnt_costs: bool = _part(False, "costs", "Distances")
    two_words: bool = _part(False, "words", "Distances")
    first_word: str = _part("", "first-word", "Distances", holds="text")
    second_word: str = _part("", "second-word", "Distances", holds="text")

    # A member of the selected cluster, the picture beside the list, and the letters of two saved cuts to compare.
    selected: str = _part("", "selected", "Clusters", holds="variety")
    # With a second variety, the fork where the two meet is selected; and a member of the cluster to set it against.
    fork_with: str = _part("", "fork-with", "Clusters", holds="variety")
    opposed: str = _part("", "opposed", "Clusters", holds="variety")
    beside: str = _part("", "beside", "Clusters", BESIDE)
    compared_from: str = _part("", "", "")
    compared_to: str = _part("", "", "")

    rows_test: bool = _part(False, "rows-test", "Stability")
    noise_test: bool = _part(False, "noise-test", "Stability")
    step: int = _part(1, "step", "Steps")
    all_steps: bool = _part(False, "all-steps", "Steps")

    palette: bool = _part(False, "letters", "Grid")
    checks: bool = _part(False, "checks", "Grid")
    checks_page: int = _part(1, "checks-page", "Grid")
    reading: bool = _part(False, "reading", "Grid")
    reading_parts: bool = _part(False, "parts", "Grid")
    rules: bool = _part(False, "rules", "Grid")

    # The changes to the cut that were last cleared, so that they can be brought back.
    cleared_by_hand: tuple[ByHand, ...] = ()
    # The method of a run that is to start.
    starting: str = ""
    # Cells for the grid to show, as (variety, heading), and how often that was asked.
    sought: list[tuple[str, str | None]] = field(default_factory=list)
    times_sought: int = 0
    # By item, variety and place in the cell: the number of the set under which each of its forms was last shown.
    set_numbers: dict[tuple[str, str, int], int] = field(default_factory=dict)
    # The same for whole sets, so that an undo brings back their letters.
    sets_seen: dict[frozenset[tuple[str, str, int]], int] = field(default_factory=dict)

    @property
    def subject(self) -> Subject:
        return Subject(self.reference, self.item, self.sounds, self.other_linkage, self.other_measure, self.difference)

    def setter(self, name: str) -> Callable[[Any], None]:
        return partial(setattr, self, name)

    def texts(self) -> dict[str, str]:
        """The VIEW_PARTS that are not at their default, as text."""
        return {
            name: _as_text(own) for name, part in VIEW_PARTS.items() if (own := getattr(self, name)) != part.default
        }

    def take_text(self, name: str, text: str, grid: Grid) -> None:
        """Raises a ValueError for what the part cannot hold."""
        check_choice(name, VIEW_PARTS, "part of a view")
        default, _, _, choices, holds = VIEW_PARTS[name]
        known = {"variety": grid.varieties, "item": grid.items}.get(holds, choices)
        if known and text != default and text not in known:
            raise InputError(f"There is no “{text}” to show.")
        setattr(self, name, _from_text(text, type(default)))

    def follow(self, renaming: Renaming) -> None:
        for name, part in VIEW_PARTS.items():
            names = {"variety": renaming.varieties, "item": renaming.headings}.get(part.holds, {})
            if getattr(self, name) in names:
                setattr(self, name, names[getattr(self, name)])

    def show_cells(self, cells: list[tuple[str, str | None]]) -> None:
        self.sought = cells
        self.times_sought += 1

    def choose_pair(self, first: str, second: str) -> None:
        self.first, self.second, self.items_page = first, second, 1

    def pair_among(self, distances: DistanceMatrix) -> tuple[str, str]:
        if self.first in distances.labels and self.second in distances.labels:
            return self.first, self.second
        return telling_pair(distances)


VIEW_PARTS: dict[str, ViewPart] = {one.name: one.metadata["part"] for one in fields(View) if one.metadata}


def _as_text(value: Any) -> str:
    """A page is as 85-1-0-0: its millimetres, and whether it is grey, has a title and has a caption."""
    if isinstance(value, Page):
        return "-".join(map(_as_text, astuple(value)))
    return value if isinstance(value, str) else str(int(value))


def _from_text(text: str, kind: type) -> Any:
    if kind is Page:
        millimetres, is_grey, has_title, has_caption = map(int, text.split("-"))
        return Page(millimetres, bool(is_grey), bool(has_title), bool(has_caption))
    if kind is int:
        return max(int(text), 1)
    return bool(int(text)) if kind is bool else text[:200]
