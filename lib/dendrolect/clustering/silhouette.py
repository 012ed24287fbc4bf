"""How well each variety sits in its cluster, and the count that this suggests."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

MOST_SUGGESTED = 12


def means_by_cluster(values: NDArray, memberships: Sequence[NDArray[np.int64]]) -> Iterator[NDArray[np.float64]]:
    """For each cut, each variety's mean value to the members of each cluster, itself aside, or else NaN."""
    if not memberships:
        return
    members = [np.eye(membership.max() + 1)[membership] for membership in memberships]
    # One product serves all cuts, since each must wait for every core.
    products = np.hsplit(values @ np.hstack(members), np.cumsum([member.shape[1] for member in members]))
    for member, product in zip(members, products, strict=False):
        sums, others = product - member * np.diag(values)[:, None], member.sum(axis=0) - member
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
