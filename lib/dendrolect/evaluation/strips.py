"""Every item's distances for every pair, a few varieties at a time. Whole, an atlas's would take 200 MB or more.

A strip has a row for each distinct cell of each item, and a column for each variety of a short run. A variety's
distances to that run are then whole rows of the strip, which are many times as quick to fetch as single entries.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from dendrolect.distance.words import ItemDistances


class Strips:
    def __init__(self, tables: Sequence[ItemDistances]) -> None:
        self.tables, self.per_edit = tables, max(item.per_edit for item in tables)
        self.dtype = np.result_type(*{item.table.dtype for item in tables}) if self.per_edit == 1 else np.dtype(float)
        self.largest = max(int(item.table.max()) * (self.per_edit // item.per_edit) for item in tables)
        # By item and variety.
        self.recorded = np.array([item.words.recorded for item in tables])
        self._starts = np.cumsum([1, *(len(item.words.cells) for item in tables)])
        rows = np.array([item.words.index for item in tables]) + self._starts[:-1, None]
        # By variety and item: the row of its cell. Row 0 holds zeros, and stands for a gap.
        self.rows = np.ascontiguousarray((rows * self.recorded).T, np.uint32)

    @property
    def bytes_in_all(self) -> int:
        return int(self._starts[-1]) * len(self.rows) * self.dtype.itemsize

    def runs(self, width: int) -> list[tuple[int, int]]:
        return [(start, min(start + width, len(self.rows))) for start in range(0, len(self.rows), width)]

    def strip(self, start: int, end: int, spare: int = 0) -> NDArray:
        """The distances to the varieties from `start` to before `end`, as those of an earlier row to a later.

        After them come `spare` columns of zeros.
        """
        strip = np.zeros((self._starts[-1], end - start + spare), self.dtype)
        for item, first, last in zip(self.tables, self._starts, self._starts[1:], strict=False):
            strip[first:last, : end - start] = item.table[:-1].take(item.words.index[start:end], axis=1)
            if item.per_edit != self.per_edit:
                strip[first:last] *= self.per_edit // item.per_edit
        return strip
