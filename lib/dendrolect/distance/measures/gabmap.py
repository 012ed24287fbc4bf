"""Gabmap's edit distance (Nerbonne and others 2011): insertions and deletions, divided by the sum of both lengths."""

import math
from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import Indel

from dendrolect import limits
from dendrolect.distance.measure import Measure
from dendrolect.distance.measures.levenshtein import edit_counts
from dendrolect.distance.ticks import GAP, in_ticks
from dendrolect.jobs.compiled import Kernel
from dendrolect.transcription.segmentation import ItemWords
from dendrolect.transcription.segments import Form

_MOST_SWAPS = 10**11


@Kernel
def _pair_up(between: NDArray, forms: NDArray, edges: NDArray, partners: NDArray) -> NDArray[np.float64]:
    """The mean distance between the alternatives of an earlier row's cell (down) and a later row's (across).

    Both lists are repeated to a common length and paired in order. Then partners are swapped, two at a time,
    while that lowers the sum. Gabmap's digits need plain floating point here, and the later row leading.
    The pairing of the last two cells is left in `partners`.
    """
    cells = len(edges) - 1
    table = np.zeros((cells, cells))
    earlier, later = partners[0], partners[1]
    for a in range(cells):
        for b in range(cells):
            if a == b:
                continue
            size_a, size_b = edges[a + 1] - edges[a], edges[b + 1] - edges[b]
            length = size_a * size_b // math.gcd(size_a, size_b)
            for place in range(length):
                earlier[place], later[place] = forms[edges[a] + place % size_a], forms[edges[b] + place % size_b]
            swapped = size_a > 1 and size_b > 1
            while swapped:
                swapped = False
                for i in range(length - 1):
                    for j in range(i + 1, length):
                        now = between[earlier[i], later[i]] + between[earlier[j], later[j]]
                        if between[earlier[j], later[i]] + between[earlier[i], later[j]] < now:
                            earlier[i], earlier[j], swapped = earlier[j], earlier[i], True
            for place in range(length):
                table[a, b] += between[earlier[place], later[place]]
            table[a, b] /= length
    return table


def _paired(between: NDArray[np.float64], forms: NDArray, edges: NDArray) -> tuple[NDArray, NDArray]:
    sizes, times = np.unique(np.diff(edges), return_counts=True)
    lengths = np.lcm.outer(sizes, sizes)
    swaps = int((np.outer(times, times) * lengths.astype(float) ** 2).sum())
    limits.check(swaps, _MOST_SWAPS, "swaps to try among one item's alternatives", "Choose the measure ldn.")
    partners = np.zeros((2, lengths.max()), np.int64)
    return _pair_up.sized(swaps * 20)(between, forms, edges, partners), partners


class Gabmap(Measure):
    name = "gabmap"
    advice = "Gabmap's own numbers, to check against it or to go on from it. Use it with the preset gabmap."
    definition = "the fewest insertions and deletions, divided by the sum of both lengths, as in Gabmap"
    unit = "share of segments"
    on_alternatives = "Alternatives are paired as Gabmap pairs them, and the mean is taken."
    rank = 60

    def cost(self, a: str, b: str) -> float:
        return 0 if a == b else 1 if GAP in (a, b) else 2

    def divisor(self, a: Form, b: Form) -> int:
        return max(len(a) + len(b), 1)

    def cell_tables(self, items: Sequence[ItemWords]) -> Iterable[NDArray]:
        for item in items:
            lengths = np.array(list(map(len, item.forms)))
            between = edit_counts(item, Indel.distance) / np.maximum(np.add.outer(lengths, lengths), 1)
            yield in_ticks(_paired(between, *item.alternatives)[0] if item.has_alternatives else between)

    def pairings(self, distances: NDArray[np.float64]) -> list[tuple[int, int]]:
        down, across = distances.shape
        between = np.pad(distances, [(0, max(down, across) - size) for size in distances.shape])
        forms, edges = np.array([*range(across), *range(down)]), np.array([0, across, across + down])
        partners = _paired(between, forms, edges)[1][:, : math.lcm(down, across)]
        return list(zip(*partners.tolist(), strict=True))


MEASURE = Gabmap()
