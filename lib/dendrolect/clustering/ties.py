"""Clusters that rest on a tie: some other order of the rows would not produce them."""

import numpy as np

from dendrolect.clustering.linkages import DIVISIVE, LINKAGES
from dendrolect.clustering.merges import lay_out, merges_of, random_marks
from dendrolect.clustering.tree import Tree


def tied_merges(tree: Tree) -> frozenset[int]:
    """Found by seeded shuffles: 40 of them, or 10 where a tree is slow to build."""
    n, linkage, values = len(tree.labels), LINKAGES[tree.method], tree.distances.values
    shuffles = 10 if n > (100 if linkage.formula == DIVISIVE else 500) else 40
    random, marks, always = np.random.default_rng(0), random_marks(n), np.ones(n - 1, bool)
    for shuffle in range(shuffles):
        # The reverse order undoes every choice between two, so it goes first.
        order = random.permutation(n) if shuffle else np.arange(n)[::-1]
        merges = merges_of(values.take(order, axis=0).take(order, axis=1), linkage, shuffles)
        always &= np.isin(tree.fingerprints, lay_out.sized(shuffles * n * 4)(merges, marks[order])[2])
    return frozenset(np.flatnonzero(~always).tolist())
