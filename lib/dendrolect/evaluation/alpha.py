"""Cronbach's α: whether the items tell the same story about who is near whom."""

import numpy as np

from dendrolect.distance import DistanceMatrix
from dendrolect.evaluation.item_blocks import item_block, row_blocks
from dendrolect.progress import Progress, silent

ENOUGH = 0.7


def cronbach_alpha(distances: DistanceMatrix, progress: Progress = silent) -> float:
    """k·c ÷ (v + (k - 1)·c), from the items' mean variance v and mean covariance c. NaN where undefined.

    Each is taken over the pairs of varieties that have the item, or both items.
    """
    words = distances.words
    if not words or len(words.items) < 2:
        return float("nan")
    k, n = len(words.items), len(words.varieties)
    products, sums = np.zeros((k, k)), np.zeros((k, k))
    recorded = np.array([item.words.recorded for item in words.tables], float)
    for rows in row_blocks(n, k):
        block, have = (
            item_block(words.tables, rows, 1, np.float64),
            recorded[:, rows, None] * recorded[:, None, rows.start :],
        )
        block[:, np.tri(block.shape[1], block.shape[2], dtype=bool)] = 0
        flat = block.reshape(k, -1)
        products += flat @ flat.T
        sums += flat.sum(axis=1)[:, None] if recorded.all() else flat @ have.reshape(k, -1).T
        progress(1 - (1 - rows.stop / n) ** 2)
    pairs = recorded @ recorded.T
    pairs *= (pairs - 1) / 2
    defined = pairs > 1
    covariances = np.divide(
        products - sums * sums.T / np.maximum(pairs, 1), pairs - 1, out=np.zeros((k, k)), where=defined
    )
    variances = np.diag(covariances)[np.diag(defined)]
    if not (others := defined.sum() - len(variances)):
        return float("nan")
    c = (covariances.sum() - variances.sum()) / others
    whole = variances.mean() + (k - 1) * c
    return float(k * c / whole) if whole > 1e-12 else float("nan")
