"""From distances to a tree, and from a tree to clusters."""

from dendrolect.clustering.linkages import FOUR, LINKAGES
from dendrolect.clustering.tree import ByHand, Cut, Partition, Tree, cluster

__all__ = ["FOUR", "LINKAGES", "ByHand", "Cut", "Partition", "Tree", "cluster"]
