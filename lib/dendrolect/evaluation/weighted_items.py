"""The distances when each item counts so many times, for a batch of such weights at once.

The sums are of whole numbers and exact, so ties stay ties.
"""

from collections.abc import Iterator
from functools import cache, partial

import numpy as np
from numpy.typing import NDArray

from dendrolect.distance.words import WordDistances
from dendrolect.evaluation.strips import Strips
from dendrolect.jobs.compiled import Kernel
from dendrolect.jobs.threads import in_threads

# Strips are kept from batch to batch if they fit. A batch fits too, and takes under a second.
_KEPT_BYTES, _BATCH_BYTES, _BATCH_STEPS = 100 * 2**20, 72 * 2**20, 1e11
# A batch's draws share the making of the strips. Where those are kept, a few draws are enough.
_MOST_DRAWS, _FEW_DRAWS = 200, 24
# The compiled loop adds so many columns at once, and is slow on any that are left over.
_COLUMNS = 128


def _summed(strip: NDArray, rows: NDArray, recorded: NDArray, weights: NDArray, start: int) -> tuple[NDArray, NDArray]:
    """By variety, draw and column of the strip: the sum of the distances, and the number of items that both have."""
    weights = weights.astype(float)
    return np.array([weights @ strip[own] for own in rows]), np.array([weights * (own > 0) @ recorded for own in rows])


@Kernel
def _summed_quickly(
    strip: NDArray, rows: NDArray, recorded: NDArray, weights: NDArray, start: int
) -> tuple[NDArray, NDArray]:
    """As `_summed`, but it passes over the items that were not drawn, and over most columns before the diagonal."""
    shape = len(rows), len(weights), strip.shape[1]
    sums, shared, whole = np.zeros(shape, weights.dtype), np.empty(shape, np.uint16), np.zeros(shape[1:], np.uint16)
    # Each draw's items, padded with one of no weight.
    drawn, times = np.zeros((len(weights), len(recorded) + 4), np.uint32), np.zeros(shape[1], np.int64)
    drawn_weights = np.zeros(drawn.shape, weights.dtype)
    for draw in range(len(weights)):
        for item in np.flatnonzero(weights[draw]):
            drawn[draw, times[draw]], drawn_weights[draw, times[draw]] = item, weights[draw, item]
            times[draw] += 1
            total, has, weight = whole[draw], recorded[item], np.uint16(weights[draw, item])
            for column in range(len(total)):
                total[column] += weight * has[column]
    for variety in range(len(rows)):
        own, first = rows[variety], max(variety - start, 0) // _COLUMNS * _COLUMNS
        gaps = np.flatnonzero(own == 0)
        for draw in range(len(weights)):
            both, total, items, weight = shared[variety, draw], sums[variety, draw, first:], drawn[draw], weights[draw]
            for column in range(len(both)):
                both[column] = whole[draw, column]
            for item in gaps:
                has, w = recorded[item], np.uint16(weight[item])
                for column in range(len(both) if w else 0):
                    both[column] -= w * has[column]
            # Four items at a time, since most of the time would go in loading and storing the total.
            for at in range(0, times[draw], 4):
                a, b = strip[own[items[at]], first:], strip[own[items[at + 1]], first:]
                c, d = strip[own[items[at + 2]], first:], strip[own[items[at + 3]], first:]
                w, x = drawn_weights[draw, at], drawn_weights[draw, at + 1]
                y, z = drawn_weights[draw, at + 2], drawn_weights[draw, at + 3]
                for column in range(len(total)):
                    total[column] += w * a[column] + x * b[column] + y * c[column] + z * d[column]
    return sums, shared


class WeightedItems:
    def __init__(self, words: WordDistances, is_large: bool) -> None:
        self._strips = strips = Strips(words.tables)
        (k, n), size = strips.recorded.shape, strips.dtype.itemsize
        self._is_large, self._scale = is_large, 1 if words.measure.averaged else k
        are_kept = strips.bytes_in_all <= _KEPT_BYTES
        self._strip = cache(strips.strip) if are_kept else strips.strip
        # The narrower the sums, the more are added at once.
        self._sum_type = float if strips.per_edit > 1 else np.min_scalar_type(max(k * strips.largest, k, 256))
        self._width, self._padding = _COLUMNS * (2 if size == 1 else 1), _COLUMNS if is_large else 1
        fitting = min(_BATCH_BYTES / (2 * n * n), _BATCH_STEPS / (n * n * k * size))
        self.batch = max(1, int(min(fitting, _FEW_DRAWS if is_large and are_kept else _MOST_DRAWS)))

    def _to_run(self, weights: NDArray, run: tuple[int, int]) -> NDArray[np.float32]:
        """By variety and draw, its distances to this run of varieties."""
        (start, end), strips = run, self._strips
        spare = (start - end) % self._padding
        recorded = np.pad(strips.recorded[:, start:end].astype(np.uint8), [(0, 0), (0, spare)])
        summed = _summed_quickly.sized(np.inf) if self._is_large else _summed
        sums, shared = summed(self._strip(start, end, spare), strips.rows[:end], recorded, weights, start)
        values = sums / strips.per_edit if strips.per_edit > 1 else sums.astype(np.float32)
        values *= self._scale
        with np.errstate(invalid="ignore", divide="ignore"):
            values /= shared
        return values[..., : end - start].astype(np.float32, copy=False)

    def matrices(self, weights: NDArray[np.int64]) -> Iterator[NDArray[np.float32]]:
        """One for each row of weights, with NaN where a pair shares no item. Each is written over by the next."""
        runs, n = self._strips.runs(self._width)[::-1], len(self._strips.rows)
        blocks = list(in_threads(partial(self._to_run, weights.astype(self._sum_type)), runs, self._is_large))
        values = np.empty((n, n), np.float32)
        for draw in range(len(weights)):
            for (start, end), block in zip(runs, blocks, strict=True):
                earlier, within = block[:start, draw], np.triu(block[start:, draw], 1)
                values[:start, start:end], values[start:end, :start] = earlier, earlier.T
                values[start:end, start:end] = within + within.T
            yield values
