"""Distance matrices as they might have come out with other data. Each draw is its rows, shuffled, and their matrix.

Without the shuffle a tie would fall the same way in every draw, and count as evidence.
"""

from collections.abc import Iterator

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from dendrolect.distance import DistanceMatrix
from dendrolect.distance.words import WordDistances
from dendrolect.evaluation.item_blocks import item_blocks

# None stands for a draw that has no tree, and must be drawn again.
Draws = Iterator[tuple[NDArray[np.int64], NDArray] | None]
_BATCH_BYTES = 96 * 2**20


def _among(values: NDArray, rows: NDArray[np.int64]) -> tuple[NDArray[np.int64], NDArray]:
    return rows, values.take(rows, axis=0).take(rows, axis=1)


def over_rows(distances: DistanceMatrix, random: Generator, wanted: int) -> Draws:
    n = len(distances.labels)
    while True:
        rows = random.permutation(np.unique(random.integers(n, size=n)))
        yield _among(distances.values, rows) if len(rows) > 1 else None


def with_noise(distances: DistanceMatrix, random: Generator, wanted: int) -> Draws:
    n, most = len(distances.labels), distances.condensed.std() / 2
    while True:
        noise = np.triu(random.uniform(0, most, (n, n)), 1)
        yield _among(distances.values + noise + noise.T, random.permutation(n))


def over_items(distances: DistanceMatrix, random: Generator, wanted: int) -> Draws:
    assert distances.words
    n, k = len(distances.labels), len(distances.words.items)
    choosing, shuffling = random.spawn(2)
    batch = int(np.clip(_BATCH_BYTES // (2 * n * n + 16 * k), 1, wanted))
    values = np.empty((n, n), np.float32)
    while True:
        blocks = _weighted(distances.words, choosing.multinomial(k, np.full(k, 1 / k), batch))
        for draw in range(batch):
            for rows, block in blocks:
                values[rows, rows.start :], values[rows.start :, rows] = block[draw], block[draw].T
            yield None if np.isnan(values.max()) else _among(values, shuffling.permutation(n))
        del blocks


def _weighted(words: WordDistances, weights: NDArray[np.int64]) -> list[tuple[slice, NDArray[np.float32]]]:
    """Many draws at once, as a product of matrices. The sums are of whole numbers and exact, so ties stay ties."""
    k, per_edit = len(words.items), max(item.per_edit for item in words.tables)
    dtype = (
        np.float32 if per_edit == 1 and k * max(int(item.table.max()) for item in words.tables) < 2**24 else np.float64
    )
    scale, blocks = (1 if words.measure.averaged else k), []
    for rows, block, have in item_blocks(words, per_edit, dtype):
        values = weights.astype(dtype) @ block.reshape(k, -1)
        if per_edit > 1:
            values /= per_edit
        values *= scale
        with np.errstate(invalid="ignore"):
            values /= k if have.all() else weights.astype(np.float32) @ have.reshape(k, -1).astype(np.float32)
        shaped = values.astype(np.float32, copy=False).reshape(len(weights), *block.shape[1:])
        among = np.triu(shaped[:, :, : block.shape[1]], 1)
        shaped[:, :, : block.shape[1]] = among + among.transpose(0, 2, 1)
        blocks.append((rows, shaped))
    return blocks
