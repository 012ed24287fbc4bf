"""A piece of work: everything that the user has put in, and nothing computed from it."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from dendrolect.clustering import LINKAGES, Cut, Partition, Tree
from dendrolect.grid import Grid
from dendrolect.messages import check_choice


@dataclass(frozen=True)
class Project:
    grid: Grid
    linkage: str = "complete"
    cut: Cut = field(default_factory=Cut)
    # A name belongs to its members, whatever the tree or cut that brings them together.
    cluster_names: Mapping[frozenset[str], str] = field(default_factory=dict)

    def __post_init__(self) -> None:
        check_choice(self.linkage, LINKAGES, "linkage")

    def partition(self, tree: Tree) -> Partition:
        """The cut in force. A count outlives the deletion of varieties as the most that is left."""
        return tree.cut(self.cut.height, self.cut.count and min(self.cut.count, len(tree.labels)))

    def names_in(self, partition: Partition) -> list[str]:
        """Each cluster's name, or nothing where it has none."""
        return [self.cluster_names.get(frozenset(members), "") for members in partition.clusters]
