"""Every item's distances for every pair, a block of rows at a time. Whole, an atlas's would take 421 MB."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import DTypeLike, NDArray

from dendrolect.distance.words import ItemDistances

_ENTRIES = 5_000_000


def row_blocks(varieties: int, items: int) -> Iterator[slice]:
    """As many rows at a time as fit in a block, with so many items."""
    start = 0
    while start < varieties:
        rows = slice(start, min(varieties, start + max(1, _ENTRIES // (items * (varieties - start)))))
        yield rows
        start = rows.stop


def item_block(tables: Sequence[ItemDistances], rows: slice, per_edit: int, dtype: DTypeLike) -> NDArray:
    """By item, the distances from these rows to themselves and all later ones."""
    block = np.empty((len(tables), rows.stop - rows.start, len(tables[0].words.index) - rows.start), dtype)
    for at, item in enumerate(tables):
        own, later = item.words.index[rows], item.words.index[rows.start :]
        # Copying whole rows is many times as fast as picking entries, so pick from the fewer rows.
        if len(item.table) < len(own):
            block[at] = item.table.take(later, axis=1).take(own, axis=0)
        else:
            block[at] = item.table.take(own, axis=0).take(later, axis=1)
        if item.per_edit != per_edit:
            block[at] *= per_edit / item.per_edit
    return block
