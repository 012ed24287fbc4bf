"""All forms of a list as numbers, ordered by item and then by variety, and their alignment."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import compress

import numpy as np
from numpy.typing import NDArray

from dendrolect import limits
from dendrolect.cognates.classes import class_of
from dendrolect.grid import Grid
from dendrolect.jobs.compiled import Kernel
from dendrolect.transcription.segmentation import Segmentation
from dendrolect.transcription.segments import Form

Numbers = NDArray[np.int64]
# What a gap scores inside a word, before it and after it. Endings come and go most freely.
GAP_SCORES = np.array([-0.8, -0.4, -0.1])
REMEDY = "Analyse fewer varieties or items; on Grid that is under Only these. Edit distances need no sets."


def check_size_for_sets(grid: Grid) -> None:
    """By the cells alone, so that it is known at once."""
    varieties = [variety not in grid.left_out_varieties for variety in grid.varieties]
    columns = (column for item, column in zip(grid.items, grid.columns, strict=True) if item not in grid.left_out_items)
    pairs = sum(sum(map(bool, compress(column, varieties))) ** 2 // 2 for column in columns)
    limits.check(pairs, limits.COGNATE_PAIRS, "pairs of forms to weigh for cognate sets", REMEDY)


@Kernel
def _align(letters: Numbers, starts: Numbers, a: Numbers, b: Numbers, scores: NDArray, gaps: NDArray) -> tuple:
    """Each pair's best score, and its columns from last to first: two letters each, with 0 for a gap."""
    lengths = starts[1:] - starts[:-1]
    table, best = np.zeros((lengths.max() + 1, lengths.max() + 1)), np.zeros(len(a))
    columns, edges = np.zeros((lengths[a].sum() + lengths[b].sum(), 2), np.int32), np.zeros(len(a) + 1, np.int64)
    for at in range(len(table)):
        table[at, 0] = table[0, at] = at * gaps[1]
    used = 0
    for pair in range(len(a)):
        x, y, n, m = starts[a[pair]] - 1, starts[b[pair]] - 1, lengths[a[pair]], lengths[b[pair]]
        for i in range(1, n + 1):
            own, across = letters[x + i], gaps[2] if i == n else gaps[0]
            for j in range(1, m + 1):
                down = table[i - 1, j] + (gaps[2] if j == m else gaps[0])
                table[i, j] = max(table[i - 1, j - 1] + scores[own, letters[y + j]], down, table[i, j - 1] + across)
        best[pair], i, j = table[n, m], n, m
        while i or j:
            if i and j and table[i, j] == table[i - 1, j - 1] + scores[letters[x + i], letters[y + j]]:
                columns[used, 0], columns[used, 1], i, j = letters[x + i], letters[y + j], i - 1, j - 1
            elif j == 0 or (i and table[i, j] == table[i - 1, j] + (gaps[2] if j == m else gaps[0])):
                columns[used, 0], i = letters[x + i], i - 1
            else:
                columns[used, 1], j = letters[y + j], j - 1
            used += 1
        edges[pair + 1] = used
    return best, columns[:used], edges


@dataclass(frozen=True, eq=False)
class Coded:
    """Forms as runs of `letters`, which are places in `segments`. Place 0 is the gap."""

    segments: list[str]
    classes: list[str]
    letters: Numbers
    starts: Numbers

    @classmethod
    def of(cls, forms: Sequence[Form], is_asjp: bool, with_tones: bool = False) -> "Coded":
        segments = ["", *sorted({s for form in set(forms) for s in form if with_tones or class_of(s, is_asjp)})]
        limits.check(len(segments) - 1, limits.WEIGHTED_SEGMENTS, "different segments", REMEDY)
        number = {segment: at for at, segment in enumerate(segments)}
        coded = {form: [number[segment] for segment in form if segment in number] for form in set(forms)}
        letters = np.array([letter for form in forms for letter in coded[form]], np.int64)
        starts = np.cumsum([0, *(len(coded[form]) for form in forms)])
        return cls(segments, [class_of(segment, is_asjp) for segment in segments], letters, starts)

    @cached_property
    def lengths(self) -> Numbers:
        return np.diff(self.starts)

    def aligned(self, a: Numbers, b: Numbers, scores: NDArray, steps: float, gaps: NDArray = GAP_SCORES) -> tuple:
        """`steps` is the size of the whole job that this is part of."""
        found: tuple = _align.sized(steps)(self.letters, self.starts, a, b, scores, gaps)
        return found


@dataclass(frozen=True, eq=False)
class Forms:
    """An item's pairs of forms come in SciPy's order, and the items one after another."""

    forms: list[Form]
    coded: Coded
    varieties: Numbers
    items: Numbers

    @classmethod
    def of(cls, words: Segmentation, is_asjp: bool) -> "Forms":
        counts = [np.array([*map(len, item.cells), 0])[item.index] for item in words.words]
        pairs = sum(int(count.sum()) ** 2 // 2 for count in counts)
        limits.check(pairs, limits.COGNATE_PAIRS, "pairs of forms to weigh for cognate sets", REMEDY)
        forms = [form for item in words.words for row in range(len(words.varieties)) for form in item.cell(row)]
        items, varieties = np.divmod(np.repeat(np.arange(np.size(counts)), np.ravel(counts)), len(words.varieties))
        found = cls(forms, Coded.of(forms, is_asjp), varieties, items)
        limits.check(found.steps, limits.COGNATE_STEPS, "pairs of segments to weigh for cognate sets", REMEDY)
        return found

    @cached_property
    def item_starts(self) -> Numbers:
        return np.searchsorted(self.items, np.arange(self.items[-1] + 2))

    @cached_property
    def pair_starts(self) -> Numbers:
        sizes = np.diff(self.item_starts)
        return np.append(0, np.cumsum(sizes * (sizes - 1) // 2))

    @cached_property
    def steps(self) -> int:
        return int((np.bincount(self.items, self.coded.lengths) ** 2).sum() // 2)

    def pairs_of(self, variety: int) -> tuple[Numbers, Numbers, Numbers]:
        """Its forms, each with every later one of its item, in order of the later variety; and each pair's place."""
        own = np.flatnonzero(self.varieties == variety)
        first, end = self.item_starts[self.items[own]], self.item_starts[self.items[own] + 1]
        later = end - own - 1
        step = np.arange(later.sum()) - np.repeat(np.cumsum(later) - later, later)
        at, size = own - first, end - first
        places = np.repeat(self.pair_starts[self.items[own]] + at * size - at * (at + 1) // 2, later) + step
        a = np.repeat(own, later)
        order = np.argsort(self.varieties[a + 1 + step], kind="stable")
        return a[order], (a + 1 + step)[order], places[order]
