"""How well each variety sits in its cluster, and the count that this suggests."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

MOST_SUGGESTED = 12


def _sums_by_group(rows: NDArray, groups: NDArray[np.int64]) -> NDArray[np.float64]:
    """A product of matrices would do, but its threads keep the other cores busy while a browser wants to draw."""
    return np.array([rows[groups == group].sum(axis=0, dtype=float) for group in range(groups.max() + 1)])


def means_by_cluster(values: NDArray, memberships: Sequence[NDArray[np.int64]]) -> Iterator[NDArray[np.float64]]:
    """For each cut, each variety's mean value to the members of each cluster, itself aside, or else NaN.

    `values` are symmetric, and each cut only splits clusters of the one before.
    """
    if not memberships:
        return
    finest = _sums_by_group(values, memberships[-1])
    firsts = np.unique(memberships[-1], return_index=True)[1]
    for membership in memberships:
        member = membership[:, None] == np.arange(membership.max() + 1)
        sums = _sums_by_group(finest, membership[firsts]).T - member * np.diag(values)[:, None]
        others = member.sum(axis=0) - member
        yield np.divide(sums, others, out=np.full(sums.shape, np.nan), where=others > 0)


def silhouettes(distances: NDArray[np.float64], *memberships: NDArray[np.int64]) -> Iterator[NDArray[np.float64]]:
    """For each cut, (b - a) / max(a, b), from the mean distance to its own cluster (a) and to the nearest other (b).

    It is 0 in a cluster of one, and where there is only one cluster (Rousseeuw 1987).
    """
    rows = np.arange(len(distances))
    for membership, means in zip(memberships, means_by_cluster(distances, memberships), strict=True):
        own = means[rows, membership]
        means[rows, membership] = np.inf
        other = means.min(axis=1)
        scale = np.maximum(own, other)
        yield np.divide(other - own, scale, out=np.zeros(len(rows)), where=np.isfinite(scale) & (scale > 0))


def suggested_count(scores: Mapping[int, float], largest: Mapping[int, int], varieties: int) -> int:
    """The best mean silhouette, passing over counts that only peel off outliers, unless all do."""
    counts = [count for count in scores if 10 * largest[count] <= 9 * varieties] or list(scores)
    return max(counts, key=lambda count: round(scores[count], 12), default=2)
