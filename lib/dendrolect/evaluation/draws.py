"""Distance matrices as they might have come out with other data. Each draw is its rows, shuffled, and their matrix.

Without the shuffle a tie would fall the same way in every draw, and count as evidence.
"""

import operator
from collections.abc import Iterator
from functools import reduce

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from dendrolect.distance import DistanceMatrix
from dendrolect.distance.words import WordDistances
from dendrolect.evaluation.item_blocks import item_block, row_blocks

# None stands for a draw that has no tree, and must be drawn again.
Draws = Iterator[tuple[NDArray[np.int64], NDArray] | None]
_BATCH_BYTES = 96 * 2**20
# A block holds so many items for each draw that is made from it.
_ITEMS_PER_DRAW = 5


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


def _shared(recorded: NDArray[np.float32], weights: NDArray[np.int64], rows: slice) -> NDArray[np.float32]:
    """By draw, how many of its items these rows share with themselves and all later ones."""
    own, later = recorded[:, rows].T, recorded[:, rows.start :]
    batches = np.array_split(weights.astype(np.float32), 1 + len(weights) * own.size // 2_000_000)
    counts = [(some[:, None] * own).reshape(-1, len(recorded)) @ later for some in batches]
    return np.concatenate(counts).reshape(len(weights), -1)


def _weighted(words: WordDistances, weights: NDArray[np.int64]) -> list[tuple[slice, NDArray[np.float32]]]:
    """Many draws at once, as a product of matrices. The sums are of whole numbers and exact, so ties stay ties."""
    k, per_edit = len(words.items), max(item.per_edit for item in words.tables)
    dtype = (
        np.float32 if per_edit == 1 and k * max(int(item.table.max()) for item in words.tables) < 2**24 else np.float64
    )
    scale, blocks = (1 if words.measure.averaged else k), []
    recorded, times = np.array([item.words.recorded for item in words.tables], np.float32), weights.astype(dtype)
    n = recorded.shape[1]
    # With all items at once, a block of a large atlas would have one row, and Python's loop would take all the time.
    step = min(k, _ITEMS_PER_DRAW * len(weights))
    for rows in row_blocks(n, step):
        shape = len(weights), rows.stop - rows.start, n - rows.start
        parts = (
            times[:, at : at + step] @ item_block(tables, rows, per_edit, dtype).reshape(len(tables), -1)
            for at in range(0, k, step)
            for tables in [words.tables[at : at + step]]
        )
        values = reduce(operator.iadd, parts)
        if per_edit > 1:
            values /= per_edit
        values *= scale
        with np.errstate(invalid="ignore"):
            values /= k if recorded.all() else _shared(recorded, weights, rows)
        shaped = values.astype(np.float32, copy=False).reshape(shape)
        among = np.triu(shaped[:, :, : shape[1]], 1)
        shaped[:, :, : shape[1]] = among + among.transpose(0, 2, 1)
        blocks.append((rows, shaped))
    return blocks
