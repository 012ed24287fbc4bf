"""Merges as plain arrays, for one tree or for thousands."""

from collections.abc import Collection

import numpy as np
from numpy.typing import NDArray

from dendrolect.clustering.agglomerative import merge_loop
from dendrolect.clustering.divisive import splits_as_merges
from dendrolect.clustering.joining import joined
from dendrolect.clustering.linkages import DIVISIVE, JOINING, LINKAGES, Linkage
from dendrolect.jobs.compiled import Kernel


def reordered(d: NDArray, rows: NDArray[np.int64]) -> NDArray:
    """The distances among these rows. A few are taken at a time, which then stay in the processor's cache."""
    among = np.empty((len(rows),) * 2, d.dtype)
    for start in range(0, len(rows), 64):
        d.take(rows[start : start + 64], axis=0).take(rows, axis=1, out=among[start : start + 64], mode="clip")
    return among


def merges_of(d: NDArray, linkage: Linkage, runs: int = 1) -> NDArray[np.float64]:
    """Each merge as (lower row, higher row, height), a cluster going by its first row. `d` is used up.

    `runs` is how many trees of this size the caller is about to build.
    """
    if linkage.formula == DIVISIVE:
        return splits_as_merges(d)
    if linkage.formula == JOINING:
        return joined(d, runs=runs).merges
    if linkage.squared:
        d *= d
    merges = merge_loop.sized(runs * len(d) ** 2)(d, linkage.formula, len(d) - 1)
    if linkage.squared:
        merges[:, 2] = np.sqrt(merges[:, 2])
    return merges


def merges_of_draw(d: NDArray, name: str, outgroup: Collection[int], draws: int, is_large: bool) -> NDArray[np.float64]:
    """The tree of shuffled rows. Ties fall by chance there anyway, so SciPy's loop can spare us compiling ours."""
    if name == "nj":
        return joined(d, outgroup, draws).merges
    if name == "divisive":
        return splits_as_merges(d.astype(float))
    if is_large:
        return merges_of(d, LINKAGES[name], draws)
    from scipy.cluster.hierarchy import linkage

    condensed = d[~np.tri(len(d), dtype=bool)].astype(float, copy=False)
    # SciPy's Ward squares the distances, and Ward.D does not.
    return linkage(np.sqrt(condensed), "ward") if name == "ward_d" else linkage(condensed, name)


@Kernel
def lay_out(merges: NDArray[np.float64], marks: NDArray[np.int64]) -> tuple[NDArray, NDArray, NDArray]:
    """The rows in leaf order, the merge that joins each leaf to the next, and each merge's fingerprint.

    `merges` may be ours or SciPy's. A fingerprint is the exclusive or of the members' `marks`,
    so equal clusters have equal ones in any tree.
    """
    n = len(merges) + 1
    first, last, after, joined_by = np.arange(2 * n - 1), np.arange(n), np.zeros(n, np.int64), np.zeros(n, np.int64)
    held, fingerprints = marks.copy(), np.empty(n - 1, np.int64)
    for step in range(n - 1):
        i, j = first[int(merges[step, 0])], first[int(merges[step, 1])]
        first[n + step] = i
        after[last[i]], joined_by[last[i]], last[i] = j, step, last[j]
        held[i] ^= held[j]
        fingerprints[step] = held[i]
    order = np.full(n, first[-1])
    for place in range(1, n):
        order[place] = after[order[place - 1]]
    return order, joined_by[order[:-1]], fingerprints


def random_marks(count: int) -> NDArray[np.int64]:
    return np.random.default_rng(0).integers(0, 2**63, count)


def with_other_sides(fingerprints: NDArray[np.int64], marks: NDArray[np.int64]) -> NDArray[np.int64]:
    """Where the root is no part of the tree, a branch stands for the varieties on either of its sides."""
    return np.concatenate([fingerprints, fingerprints ^ fingerprints[-1], marks ^ fingerprints[-1]])
