"""Edit distances between all forms of an item, when each pair of segments has its own cost."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from dendrolect import limits
from dendrolect.distance.ticks import GAP, in_ticks
from dendrolect.jobs.compiled import Kernel
from dendrolect.jobs.threads import in_threads
from dendrolect.transcription.segmentation import ItemWords

_REMEDY = "Choose the measure levenshtein, which has no such limit."


@Kernel
def _align_all(
    letters: NDArray, starts: NDArray, costs: NDArray, weights: NDArray, counts: NDArray
) -> NDArray[np.int64]:
    """The cost between every two forms, which must be sorted. Letter 0 is the gap.

    Forms of one item share long beginnings, so the edit tables are filled over a tree of prefixes: a row for
    each prefix of the current form, a column for each prefix of any. With `weights`, the pairs of segments on
    each cheapest path are added to `counts`.
    """
    forms, longest = len(starts) - 1, 0
    for form in range(forms):
        longest = max(longest, starts[form + 1] - starts[form])
    parent, letter = np.zeros(len(letters) + 1, np.int64), np.zeros(len(letters) + 1, np.int64)
    ends, common = np.zeros(forms, np.int64), np.zeros(forms, np.int64)
    nodes, path = 1, np.zeros(longest + 1, np.int64)
    # Each form is set against the earlier ones only. So a prefix's row ends with the last form that begins with it.
    first_new, reach = np.zeros(forms, np.int64), np.zeros(len(letters) + 1, np.int64)
    for form in range(forms):
        length, depth = starts[form + 1] - starts[form], 0
        before = starts[form] - starts[form - 1] if form else 0
        while depth < min(length, before) and letter[path[depth + 1]] == letters[starts[form] + depth]:
            depth += 1
        common[form], first_new[form] = depth, nodes
        for place in range(depth, length):
            parent[nodes], letter[nodes], path[place + 1] = path[place], letters[starts[form] + place], nodes
            nodes += 1
        ends[form] = path[length]
        for place in range(length):
            reach[path[place + 1]] = nodes

    rows, table = np.zeros((longest + 1, nodes), np.int64), np.zeros((forms, forms), np.int64)
    inserted = costs[0][letter[:nodes]]
    for node in range(1, nodes):
        rows[0, node] = rows[0, parent[node]] + inserted[node]
    for form in range(forms):
        length = starts[form + 1] - starts[form]
        for place in range(common[form], length):
            above, row, own = rows[place], rows[place + 1], costs[letters[starts[form] + place]]
            row[0] = above[0] + own[0]
            for node in range(1, reach[first_new[form] + place - common[form]]):
                back = parent[node]
                row[node] = min(above[back] + own[letter[node]], above[node] + own[0], row[back] + inserted[node])
        for other in range(form):
            table[form, other] = table[other, form] = rows[length, ends[other]]
        for other in range(form if len(weights) else 0):
            place, node = length, ends[other]
            while place or node:
                x, y, here = letters[starts[form] + place - 1] if place else 0, letter[node], rows[place, node]
                if not (place and node and here == rows[place - 1, parent[node]] + costs[x, y]):
                    if place and here == rows[place - 1, node] + costs[x, 0]:
                        y = 0
                    else:
                        x = 0
                counts[x, y] += weights[form] * weights[other]
                if x:
                    place -= 1
                if y:
                    node = parent[node]
    return table


@dataclass(frozen=True, eq=False)
class _Coded:
    """An item's forms as numbers, sorted so that neither speed nor ties depend on the order of the rows."""

    item: ItemWords
    order: NDArray[np.int64]
    letters: NDArray[np.int64]
    starts: NDArray[np.int64]


class Aligner:
    def __init__(self, items: Sequence[ItemWords]) -> None:
        self.segments = [GAP, *sorted(frozenset[str]().union(*(item.segments for item in items)))]
        limits.check(len(self.segments) - 1, limits.WEIGHTED_SEGMENTS, "different segments", _REMEDY)
        self._number = {segment: number for number, segment in enumerate(self.segments)}
        self._coded = list(map(self._code, items))
        steps = sum(item.length**2 for item in items)
        self._align, self._is_large = _align_all.sized(steps / 8), steps > 10**7

    def _code(self, item: ItemWords) -> _Coded:
        order = sorted(range(len(item.forms)), key=lambda at: tuple(item.forms[at]))
        forms = list(map(item.forms.__getitem__, order))
        lengths = list(map(len, forms))
        limits.check(max(lengths) * item.length, limits.EDIT_TABLE, "cells in one item's edit tables", _REMEDY)
        letters = np.fromiter(map(self._number.__getitem__, chain.from_iterable(forms)), np.int64, item.length)
        return _Coded(item, np.array(order), letters, np.cumsum([0, *lengths]))

    def costs(self, cost: Callable[[str, str], float]) -> NDArray[np.int64]:
        """In ticks, for the pairs of segments that meet in some item."""
        meet = np.zeros((len(self.segments),) * 2, bool)
        for coded in self._coded:
            own = np.array([0, *map(self._number.__getitem__, coded.item.segments)])
            meet[own[:, None], own] = True
        a, b = np.nonzero(np.triu(meet, 1))
        costs = np.zeros(meet.shape, np.int64)
        pairs = zip(a.tolist(), b.tolist(), strict=True)
        costs[a, b] = costs[b, a] = in_ticks(np.array([cost(self.segments[x], self.segments[y]) for x, y in pairs]))
        return costs

    def tables(self, costs: NDArray[np.int64]) -> Iterator[NDArray[np.int64]]:
        for coded in self._coded:
            table = self._align(coded.letters, coded.starts, costs, np.zeros(0, np.int64), np.zeros((1, 1), np.int64))
            back = np.argsort(coded.order)
            yield table.take(back, axis=0).take(back, axis=1)

    def aligned_pairs(self, costs: NDArray[np.int64]) -> NDArray[np.int64]:
        """How often two unlike segments are aligned, over all pairs of forms given for one item."""

        def counted(some: Sequence[_Coded]) -> NDArray[np.int64]:
            counts = np.zeros(costs.shape, np.int64)
            for coded in some:
                self._align(coded.letters, coded.starts, costs, coded.item.form_counts[coded.order], counts)
            return counts

        runs = (self._coded[at : at + 40] for at in range(0, len(self._coded), 40))
        counts = reduce(np.add, in_threads(counted, runs, self._is_large))
        np.fill_diagonal(counts, 0)
        return counts + counts.T
