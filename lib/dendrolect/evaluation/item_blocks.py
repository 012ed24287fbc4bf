"""Every item's distances for every pair, a block of rows at a time. Whole, an atlas's would take 421 MB."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import DTypeLike, NDArray

from dendrolect.distance.words import WordDistances

_ENTRIES = 5_000_000


def item_blocks(words: WordDistances, per_edit: int, dtype: DTypeLike) -> Iterator[tuple[slice, NDArray, NDArray]]:
    """Rows, then by item the distances from those rows to themselves and all later ones, and which are recorded."""
    n, start = len(words.varieties), 0
    recorded = np.array([item.words.recorded for item in words.tables])
    while start < n:
        rows = slice(start, min(n, start + max(1, _ENTRIES // (len(words.tables) * (n - start)))))
        block = np.empty((len(words.tables), rows.stop - start, n - start), dtype)
        for at, item in enumerate(words.tables):
            block[at] = item.table.take(item.words.index[rows], axis=0).take(item.words.index[start:], axis=1)
            if item.per_edit != per_edit:
                block[at] *= per_edit / item.per_edit
        yield rows, block, recorded[:, rows, None] & recorded[:, None, start:]
        start = rows.stop
