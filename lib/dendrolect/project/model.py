"""A piece of work: everything that the user has put in. changes.py has what one change means for the rest."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from dendrolect.clustering import LINKAGES, Cut, Partition, Tree
from dendrolect.distance import with_settings
from dendrolect.evaluation.resampling import check_run
from dendrolect.grid import Grid
from dendrolect.grid.about import known_groups
from dendrolect.messages import InputError, check_choice
from dendrolect.project.result import Result


@dataclass(frozen=True)
class Run:
    """A resampling run, as all that it takes to repeat it. It counts only for the linkage and data it was made for."""

    method: str
    draws: int
    seed: int
    linkage: str
    grid_digest: str

    def __post_init__(self) -> None:
        check_run(self.draws, self.seed)


@dataclass(frozen=True)
class SavedCut:
    # It keeps its letter for good, whatever is renamed or deleted.
    letter: str
    name: str
    measure: str
    linkage: str
    cut: Cut
    left_out_varieties: frozenset[str] = frozenset()
    left_out_items: frozenset[str] = frozenset()
    outgroup: frozenset[str] = frozenset()

    def __post_init__(self) -> None:
        check_choice(self.linkage, LINKAGES, "linkage")


@dataclass(frozen=True)
class SubsetCut:
    """The cut that was in force while just these varieties were left out. It comes back when they are again."""

    left_out_varieties: frozenset[str]
    cut: Cut
    # How many clusters it gave, for when its height has lost its meaning.
    count: int | None = None


@dataclass(frozen=True)
class Project:
    grid: Grid
    linkage: str = "complete"
    cut: Cut = field(default_factory=Cut)
    # A name belongs to its members, whatever the tree or cut that brings them together.
    cluster_names: Mapping[frozenset[str], str] = field(default_factory=dict)
    runs: tuple[Run, ...] = ()
    saved_cuts: tuple[SavedCut, ...] = ()
    # The column that holds the known groups: None leaves that to the headings, and "" says that none does.
    groups_column: str | None = None
    # Where a neighbour-joining tree is rooted. Those that take no part in the analysis are passed over.
    outgroup: frozenset[str] = frozenset()
    subset_cuts: tuple[SubsetCut, ...] = ()
    # The result that was last shown or exported.
    result: Result | None = field(default=None, compare=False)

    def __post_init__(self) -> None:
        check_choice(self.linkage, LINKAGES, "linkage")

    def partition(self, tree: Tree) -> Partition:
        """The cut in force. A count outlives the deletion of varieties as the most that is left."""
        line = tree.cut(self.cut.height, self.cut.count and min(self.cut.count, len(tree.labels)))
        return line.changed(*self.cut.by_hand)

    def names_in(self, partition: Partition) -> list[str]:
        """Each cluster's name, or nothing where it has none."""
        return [self.cluster_names.get(frozenset(members), "") for members in partition.clusters]

    @property
    def known_groups(self) -> dict[str, str]:
        return known_groups(self.grid, self.groups_column)

    @property
    def wider_subset(self) -> frozenset[str] | None:
        """The varieties that were left out before the analysis was narrowed to one cluster."""
        earlier = (one.left_out_varieties.intersection(self.grid.varieties) for one in reversed(self.subset_cuts))
        return next((left_out for left_out in earlier if left_out < self.grid.left_out_varieties), None)

    def saved_cut(self, letter: str) -> SavedCut:
        if not (found := next((saved for saved in self.saved_cuts if saved.letter == letter), None)):
            raise InputError(f"There is no saved cut {letter} any more.")
        return found

    def saved_as(self, letter: str, name: str, cut: Cut) -> SavedCut:
        grid = self.grid
        taking_part = grid.left_out_varieties, grid.left_out_items
        return SavedCut(letter, name, grid.comparison.measure, self.linkage, cut, *taking_part, self.outgroup)

    def at(self, saved: SavedCut) -> "Project":
        """With the measure, linkage and cut that were saved, and the varieties and items that took part."""
        grid = self.grid if self.grid.kind == "distances" else with_settings(self.grid, None, saved.measure)
        varieties = saved.left_out_varieties.intersection(grid.varieties)
        items = saved.left_out_items.intersection(grid.items)
        if (varieties, items) != (grid.left_out_varieties, grid.left_out_items):
            grid = replace(grid, left_out_varieties=varieties, left_out_items=items)
        return replace(self, grid=grid, linkage=saved.linkage, cut=saved.cut, outgroup=saved.outgroup)

    def run_by(self, method: str) -> Run | None:
        """The run that counts for the tree as it is now."""
        now = method, self.linkage, self.grid.digest
        return next((run for run in self.runs if (run.method, run.linkage, run.grid_digest) == now), None)

    def with_run(self, method: str, draws: int, seed: int) -> "Project":
        """It takes the place of an earlier run by the same method and linkage."""
        others = (run for run in self.runs if (run.method, run.linkage) != (method, self.linkage))
        return replace(self, runs=(*others, Run(method, draws, seed, self.linkage, self.grid.digest)))
