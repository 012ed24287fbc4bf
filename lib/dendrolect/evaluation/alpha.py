"""Cronbach's α (1951), as Heeringa (2004) applies it: whether the items tell the same story about who is near whom."""

from collections.abc import Sequence
from itertools import combinations_with_replacement

import numpy as np
from numpy.typing import NDArray

from dendrolect.distance import DistanceMatrix
from dendrolect.distance.words import ItemDistances
from dendrolect.evaluation.strips import Strips
from dendrolect.jobs.progress import Progress, part, silent

ENOUGH = 0.7
# Items are taken so many at a time, and their distances in blocks of so many entries, which bounds the memory.
_ITEMS, _ENTRIES, _WIDTH = 1_000, 2_000_000, 32


def _sums(tables: Sequence[ItemDistances], recorded: NDArray[np.bool_]) -> NDArray[np.float64]:
    """Each item's distances, summed over the pairs that have each of the `recorded` items as well."""
    from scipy.sparse import csr_array

    have, sums = np.ascontiguousarray(recorded.T, float), []
    for item in tables:
        index, table = item.words.index, item.table / item.per_edit
        if (table == table.T).all():
            times = csr_array((np.ones(len(index)), (index, np.arange(len(index)))), (len(table), len(index))) @ have
            sums.append((table @ times * times).sum(axis=0) / 2)
        else:
            sums.append((np.triu(table[np.ix_(index, index)]) @ have * have).sum(axis=0))
    return np.array(sums)


def _products(first: Strips, second: Strips, progress: Progress) -> NDArray[np.float64]:
    """For every two items, the sum over all pairs of the product of their distances."""
    n, sides = len(first.rows), [first] if first is second else [first, second]
    products, step = np.zeros((len(first.tables), len(second.tables))), max(1, _ENTRIES // _WIDTH // len(first.tables))
    # Single precision takes half the time, and is exact for whole numbers below 2²⁴.
    dtype: type = np.float32 if max(side.largest for side in sides) ** 2 * step * _WIDTH < 2**24 else np.float64
    for start, end in first.runs(_WIDTH):
        strips: list[NDArray] = [side.strip(start, end).astype(dtype, copy=False) for side in sides]
        for top in range(0, end, step):
            rows = np.arange(top, min(top + step, end))
            blocks = [strip.take(side.rows[rows].T, axis=0) for strip, side in zip(strips, sides, strict=True)]
            for block in blocks if rows[-1] >= start else ():
                block *= rows[:, None] < np.arange(start, end)
            flat = [block.reshape(len(block), -1) for block in blocks]
            products += flat[0] @ flat[-1].T
        progress((end / n) ** 2)
    return products / first.per_edit / second.per_edit


def _covariances(first: Strips, second: Strips, progress: Progress) -> NDArray[np.float64]:
    """NaN for two items that under two pairs of varieties have."""
    sums = _sums(first.tables, second.recorded)
    others = sums if first is second else _sums(second.tables, first.recorded)
    both = first.recorded.astype(float) @ second.recorded.T
    pairs = np.where(both > 2, both * (both - 1) / 2, np.nan)
    return (_products(first, second, progress) - sums * others.T / pairs) / (pairs - 1)


def cronbach_alpha(distances: DistanceMatrix, progress: Progress = silent) -> float:
    """k·c ÷ (v + (k - 1)·c), from the items' mean variance v and mean covariance c. NaN where undefined.

    Each is taken over the pairs of varieties that have the item, or both items.
    """
    if not distances.words or (k := len(distances.words.items)) < 2:
        return float("nan")
    groups = [Strips(distances.words.tables[at : at + _ITEMS]) for at in range(0, k, _ITEMS)]
    jobs, variances, total, count = list(combinations_with_replacement(groups, 2)), list[float](), 0.0, 0
    for done, (first, second) in enumerate(jobs):
        covariances = _covariances(first, second, part(progress, done / len(jobs), (done + 1) / len(jobs)))
        if first is second:
            variances += np.diag(covariances).tolist()
            covariances = covariances[np.triu_indices(len(covariances), 1)]
        total, count = total + np.nansum(covariances), count + int(np.isfinite(covariances).sum())
    if not count:
        return float("nan")
    whole = np.nanmean(variances) + (k - 1) * total / count
    return float(k * total / count / whole) if whole > 1e-12 else float("nan")
