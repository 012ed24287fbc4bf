"""Distance matrices as they might have come out with other data. Each draw is its rows, shuffled, and their matrix.

Without the shuffle a tie would fall the same way in every draw, and count as evidence.
"""

from collections.abc import Iterator

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from dendrolect.clustering.merges import reordered
from dendrolect.distance import DistanceMatrix
from dendrolect.evaluation.weighted_items import WeightedItems

# None stands for a draw that has no tree, and must be drawn again.
Draws = Iterator[tuple[NDArray[np.int64], NDArray] | None]
# Up to so many varieties, a run ends sooner without the compiler and without threads.
MOST_UNCOMPILED = 100


def _among(values: NDArray, rows: NDArray[np.int64]) -> tuple[NDArray[np.int64], NDArray]:
    return rows, reordered(values, rows)


def over_rows(distances: DistanceMatrix, random: Generator, wanted: int) -> Draws:
    n = len(distances.labels)
    while True:
        rows = random.permutation(np.unique(random.integers(n, size=n)))
        yield _among(distances.values, rows) if len(rows) > 1 else None


def with_noise(distances: DistanceMatrix, random: Generator, wanted: int) -> Draws:
    n, most = len(distances.labels), distances.condensed.std() / 2
    below = np.tri(n, dtype=bool)
    while True:
        noise = random.uniform(0, most, (n, n))
        np.copyto(noise, noise.T, where=below)
        np.fill_diagonal(noise, 0)
        noise += distances.values
        yield _among(noise, random.permutation(n))


def over_items(distances: DistanceMatrix, random: Generator, wanted: int) -> Draws:
    assert distances.words
    n, k, (choosing, shuffling) = len(distances.labels), len(distances.words.items), random.spawn(2)
    items = WeightedItems(distances.words, is_large=n > MOST_UNCOMPILED)
    while True:
        for values in items.matrices(choosing.multinomial(k, np.full(k, 1 / k), min(items.batch, wanted))):
            yield None if np.isnan(values.max()) else _among(values, shuffling.permutation(n))
