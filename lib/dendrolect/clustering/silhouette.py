"""How well each variety sits in its cluster, and the count that this suggests."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

MOST_SUGGESTED = 12


def mean_by_cluster(values: NDArray, membership: NDArray[np.int64]) -> NDArray[np.float64]:
    """Each variety's mean value to the members of each cluster, itself aside. NaN where there are none."""
    member = np.eye(membership.max() + 1)[membership]
    others = member.sum(axis=0) - member
    sums = values @ member - member * np.diag(values)[:, None]
    return np.divide(sums, others, out=np.full(sums.shape, np.nan), where=others > 0)


def silhouettes(distances: NDArray[np.float64], membership: NDArray[np.int64]) -> NDArray[np.float64]:
    """(b - a) / max(a, b), from the mean distance to its own cluster (a) and to the nearest other (b).

    It is 0 in a cluster of one, and where there is only one cluster.
    """
    means, rows = mean_by_cluster(distances, membership), np.arange(len(membership))
    own = means[rows, membership]
    means[rows, membership] = np.inf
    other = means.min(axis=1)
    scale = np.maximum(own, other)
    return np.divide(other - own, scale, out=np.zeros(len(rows)), where=np.isfinite(scale) & (scale > 0))


def suggested_count(scores: Mapping[int, float], largest: Mapping[int, int], varieties: int) -> int:
    """The best mean silhouette, passing over counts that only peel off outliers, unless all do."""
    counts = [count for count in scores if 10 * largest[count] <= 9 * varieties] or list(scores)
    return max(counts, key=lambda count: round(scores[count], 12), default=2)
