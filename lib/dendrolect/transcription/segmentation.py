"""A grid's words as segments, with each item's distinct cells read only once."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain, count

import numpy as np
from numpy.typing import NDArray

from dendrolect.grid import Grid
from dendrolect.grid.judgements import Judgement
from dendrolect.grid.model import Column
from dendrolect.jobs.progress import Progress, silent
from dendrolect.messages import InputError, listing
from dendrolect.transcription.cells import Cell, CellReader, cell_readers
from dendrolect.transcription.judged import of_forms
from dendrolect.transcription.segments import Form


@dataclass(frozen=True, eq=False)
class ItemWords:
    """One item's distinct recorded cells, and each variety's index into them. A gap is one past the end."""

    typed: Column
    cells: tuple[Cell, ...]
    index: NDArray[np.int32]

    def cell(self, row: int) -> Cell:
        return self.cells[self.index[row]] if self.index[row] < len(self.cells) else ()

    @property
    def recorded(self) -> NDArray[np.bool_]:
        return self.index < len(self.cells)

    @cached_property
    def forms(self) -> tuple[Form, ...]:
        forms = tuple(chain.from_iterable(self.cells))
        return forms if len(forms) == len(self.cells) else tuple(dict.fromkeys(forms))

    @cached_property
    def has_alternatives(self) -> bool:
        return max(map(len, self.cells)) > 1

    @property
    def alternatives(self) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        """Places in `forms`, cell after cell, and where each cell starts and the last ends."""
        number = {form: at for at, form in enumerate(self.forms)}
        return np.array([number[form] for cell in self.cells for form in cell]), np.cumsum([0, *map(len, self.cells)])

    @cached_property
    def form_counts(self) -> NDArray[np.int64]:
        """How often each of `forms` was given."""
        counts = dict.fromkeys(self.forms, 0)
        for cell, varieties in zip(self.cells, np.bincount(self.index).tolist(), strict=False):
            for form in cell:
                counts[form] += varieties
        return np.array(list(counts.values()), np.int64)

    @cached_property
    def segments(self) -> frozenset[str]:
        return frozenset(chain.from_iterable(self.forms))

    @cached_property
    def length(self) -> int:
        """The number of segments in all distinct forms together."""
        return sum(map(len, self.forms))


@dataclass(frozen=True, eq=False)
class Segmentation:
    """The varieties and items that take part in the analysis, and their words."""

    varieties: tuple[str, ...]
    items: tuple[str, ...]
    words: tuple[ItemWords, ...]
    notices: tuple[str, ...] = ()
    # For each item whose loans are left out, its words with them.
    with_loans: Mapping[str, ItemWords] = field(default_factory=dict)

    @cached_property
    def segments(self) -> frozenset[str]:
        return frozenset[str]().union(*(item.segments for item in self.words))


def item_words(typed: Column, cells: Sequence[Cell], index: NDArray | None = None) -> ItemWords:
    """`index` gives each variety's place in `cells`, if they are not one for each."""
    distinct = dict.fromkeys(cells)
    distinct.pop((), None)
    numbers = dict(zip((*distinct, ()), count(), strict=False))
    renumbered = np.fromiter(map(numbers.__getitem__, cells), np.int32, len(cells))
    return ItemWords(typed, tuple(distinct), renumbered if index is None else renumbered[index])


def segment(grid: Grid, earlier: Segmentation | None = None, progress: Progress = silent) -> Segmentation:
    """Columns that `earlier`, made under the same settings, has already read are taken from it."""
    columns = {i: column for i, column in zip(grid.items, grid.columns, strict=True) if i not in grid.left_out_items}
    readers = cell_readers(grid.comparison, grid.varieties)
    wanted = [row for row, variety in enumerate(grid.varieties) if variety not in grid.left_out_varieties]
    sure = _known_to_have_words(grid, columns, earlier)
    rows = [row for row in wanted if row in sure or any(readers[row](column[row]) for column in columns.values())]
    if len(rows) < 2:
        raise InputError("A tree needs at least two varieties with a word each. Type or import some words.")
    varieties = tuple(grid.varieties[row] for row in rows)
    if len(rows) < len(grid.varieties):
        readers = [readers[row] for row in rows]
        columns = {item: tuple(map(column.__getitem__, rows)) for item, column in columns.items()}

    known = {}
    if earlier and earlier.varieties == varieties:
        known = {item: earlier.with_loans.get(item, w) for item, w in zip(earlier.items, earlier.words, strict=True)}
    one_reader = len(set(readers)) == 1
    read = {}
    for done, (item, column) in enumerate(columns.items()):
        is_known = item in known and (known[item].typed is column or known[item].typed == column)
        read[item] = known[item] if is_known else _read_column(column, readers, one_reader)
        progress(done / len(columns))

    with_loans = {}
    for item, judged in grid.judgements.items() if grid.comparison.without_loans else ():
        if item in read and any(one.is_loan for cell in judged.values() for one in cell):
            with_loans[item] = read[item]
            read[item] = _without_loans(read[item], [judged.get(variety, ()) for variety in varieties], readers)

    empty_varieties = [grid.varieties[row] for row in sorted(set(wanted) - set(rows))]
    empty_items = [item for item, words in read.items() if not words.cells]
    notices = tuple(
        f"{noun} with no recorded word, left out of the analysis: {listing(names, 60)}."
        for noun, names in (("Varieties", empty_varieties), ("Items", empty_items))
        if names
    )
    kept = {item: words for item, words in read.items() if words.cells}
    return Segmentation(varieties, tuple(kept), tuple(kept.values()), notices, with_loans)


def _known_to_have_words(grid: Grid, columns: Mapping[str, Column], earlier: Segmentation | None) -> set[int]:
    """The rows with a word in the first column that is as before. They need not be searched for one."""
    before = zip(earlier.items, earlier.words, strict=True) if earlier and earlier.varieties == grid.varieties else ()
    same = next((words for item, words in before if words.typed is columns.get(item)), None)
    return set(np.flatnonzero(same.recorded).tolist()) if same else set()


def _without_loans(words: ItemWords, judged: Sequence[Sequence[Judgement]], readers: Sequence[CellReader]) -> ItemWords:
    cells = (
        zip(cell := words.cell(row), of_forms(own, words.typed[row], readers[row], len(cell)), strict=True)
        for row, own in enumerate(judged)
    )
    return item_words(words.typed, [tuple(form for form, one in cell if not one.is_loan) for cell in cells])


def _read_column(column: Column, readers: Sequence[CellReader], one_reader: bool) -> ItemWords:
    numbers: dict = defaultdict(count().__next__)
    keys = column if one_reader else zip(readers, column, strict=True)
    index = np.fromiter(map(numbers.__getitem__, keys), np.intp, len(column))
    return item_words(column, readers[0].each(numbers) if one_reader else [read(text) for read, text in numbers], index)
