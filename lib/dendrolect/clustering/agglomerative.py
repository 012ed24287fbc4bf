"""The merge loop.

Edit distances are full of ties, and ties decide the tree. SciPy breaks them its own way, so this loop does
what R and hand work do: merge the first closest pair in row order, and give the new cluster the lower row.
"""

import numpy as np
from numpy.typing import NDArray

from dendrolect.clustering.linkages import AVERAGE, COMPLETE, SINGLE, WARD, WEIGHTED
from dendrolect.jobs.compiled import Kernel


@Kernel
def merge_loop(d: NDArray[np.float64], formula: int, merges: int) -> NDArray[np.float64]:
    """Make so many merges in the upper triangle of `d`, in place, and return each as (row, row, height).

    The update of Lance and Williams (1967) for cluster k, when i and j merge:
      single    min(ik, jk)                   complete  max(ik, jk)
      average   (ni·ik + nj·jk) / (ni + nj)   weighted  (ik + jk) / 2
      Ward      ((ni + nk)·ik + (nj + nk)·jk - nk·ij) / (ni + nj + nk)
      centroid  (ni·ik + nj·jk - ni·nj·ij / (ni + nj)) / (ni + nj)
    """
    n = len(d)
    made = np.empty((merges, 3))
    size = np.ones(n)
    live = np.arange(n)
    # Each row's first nearest row below it. Where that is unknown (-1), `least` is a lower bound.
    nearest = np.full(n, -1)
    least = np.full(n, -np.inf)
    for step in range(merges):
        left = n - step
        while True:
            at, low = 0, np.inf
            for place in range(left - 1):
                if least[live[place]] < low:
                    at, low = place, least[live[place]]
                    if low == -np.inf:
                        break
            i = live[at]
            if nearest[i] >= 0:
                break
            j, low = -1, np.inf
            for place in range(at + 1, left):
                if d[i, live[place]] < low:
                    j, low = live[place], d[i, live[place]]
            nearest[i], least[i] = j, low

        j, ij = nearest[i], least[i]
        made[step, 0], made[step, 1], made[step, 2] = i, j, ij
        ni, nj, kept = size[i], size[j], 0
        nearest[i], least[i] = -1, np.inf
        for place in range(left):
            k = live[place]
            if k == j:
                continue
            live[kept] = k
            kept += 1
            if k == i:
                continue
            ik = d[k, i] if k < i else d[i, k]
            jk = d[k, j] if k < j else d[j, k]
            if formula == SINGLE:
                new = min(ik, jk)
            elif formula == COMPLETE:
                new = max(ik, jk)
            elif formula == AVERAGE:
                new = (ni * ik + nj * jk) / (ni + nj)
            elif formula == WEIGHTED:
                new = (ik + jk) / 2
            elif formula == WARD:
                new = ((ni + size[k]) * ik + (nj + size[k]) * jk - size[k] * ij) / (ni + nj + size[k])
            else:
                new = (ni * ik + nj * jk - ni * nj * ij / (ni + nj)) / (ni + nj)
            if k > i:
                d[i, k] = new
                if new < least[i]:
                    nearest[i], least[i] = k, new
                if nearest[k] == j:
                    nearest[k] = -1
                continue
            d[k, i] = new
            if new < least[k] or (new == least[k] and nearest[k] >= i):
                nearest[k], least[k] = i, new
            elif nearest[k] == i or nearest[k] == j:
                nearest[k] = -1
        size[i] = ni + nj
    return made
