"""Clusters that rest on a tie: some other order of the rows would not produce them."""

import numpy as np

from dendrolect.clustering.linkages import DIVISIVE, JOINING, LINKAGES
from dendrolect.clustering.merges import lay_out, merges_of, random_marks, reordered, with_other_sides
from dendrolect.clustering.tree import Tree
from dendrolect.jobs.progress import Progress, silent


def tied_merges(tree: Tree, progress: Progress = silent) -> frozenset[int]:
    """Found by seeded shuffles: 40 of them, or fewer where a tree is slow to build."""
    n, linkage, values = len(tree.labels), LINKAGES[tree.method], tree.distances.values
    shuffles = 10 if n > (100 if linkage.formula in (DIVISIVE, JOINING) else 500) else 40
    if linkage.formula == JOINING and n > 1000:
        shuffles = 1
    random, marks, always = np.random.default_rng(0), random_marks(n), np.ones(n - 1, bool)
    for shuffle in range(shuffles):
        # The reverse order undoes every choice between two, so it goes first.
        order = random.permutation(n) if shuffle else np.arange(n)[::-1]
        merges = merges_of(reordered(values, order), linkage, shuffles)
        found = lay_out.sized(shuffles * n * 4)(merges, marks[order])[2]
        always &= np.isin(tree.fingerprints, with_other_sides(found, marks) if tree.joined else found)
        progress((shuffle + 1) / shuffles)
    return frozenset(np.flatnonzero(~always).tolist())
