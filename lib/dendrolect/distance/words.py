"""Word distances, kept per item as a small table over its distinct cells.

An atlas has about 110 distinct cells per item among 613 sites. That is the source of the speed, and it lets
an edit cost one item.
"""

import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import compress, product

import numpy as np
from numpy.typing import NDArray

from dendrolect import limits
from dendrolect.cognates.forms import check_size_for_sets
from dendrolect.cognates.sets import CognateSets, ItemSets, cognate_sets
from dendrolect.distance.gaps import check_shared, thin_pairs
from dendrolect.distance.measure import Measure, SetMeasure
from dendrolect.distance.measures import MEASURES
from dendrolect.distance.ticks import SHORT_TICKS, TICKS
from dendrolect.grid import Comparison, Grid
from dendrolect.grid.comparison import XX
from dendrolect.jobs.progress import Progress, part, silent
from dendrolect.jobs.threads import in_threads
from dendrolect.transcription.segmentation import ItemWords, Segmentation, segment

_SIGN_CATEGORIES = ("Pc", "Pd", "Ps", "Pe", "Pi", "Pf", "Po", "Sm", "Sc", "So")
# Sums are made for so many varieties at a time, which then stay in the processor's cache.
_RUN = 320


@dataclass(frozen=True, eq=False)
class ItemDistances:
    """`table` has a last row and column of zeros for gaps. It holds whole edits if unsigned, else ticks.

    In 32 bits they are short ticks.
    """

    words: ItemWords
    table: NDArray

    @property
    def per_edit(self) -> int:
        return 1 if self.table.dtype.kind == "u" else SHORT_TICKS if self.table.dtype == np.int32 else TICKS

    def among(self, rows: list[int]) -> "ItemDistances":
        """For these varieties alone, without the cells that none of them has."""
        words, index = self.words, self.words.index[rows]
        used = np.zeros(len(self.table), bool)
        used[index] = used[-1] = True
        typed, kept = tuple(map(words.typed.__getitem__, rows)), np.flatnonzero(used)
        if used.all():
            return ItemDistances(ItemWords(typed, words.cells, index), self.table)
        cells, renumbered = tuple(compress(words.cells, used.tolist())), np.cumsum(used, dtype=np.int32) - 1
        return ItemDistances(ItemWords(typed, cells, renumbered[index]), self.table.take(kept, 0).take(kept, 1))

    def between(self, a: int, b: int) -> float:
        return float(self.table[self.words.index[min(a, b)], self.words.index[max(a, b)]] / self.per_edit)


@dataclass(frozen=True, eq=False)
class WordDistances:
    comparison: Comparison
    measure: Measure
    # The words by slot, and as the measure compares them: the same, unless it joins them.
    slots: Segmentation
    compared: Segmentation
    tables: tuple[ItemDistances, ...]
    # Only what lies above the diagonal counts.
    ticks: NDArray[np.int64]
    shared: NDArray[np.int32]
    # What a measure over cognate sets rests on.
    sets: CognateSets | None = None

    @property
    def varieties(self) -> tuple[str, ...]:
        return self.slots.varieties

    @property
    def items(self) -> tuple[str, ...]:
        return self.compared.items

    def among(self, rows: list[int]) -> "WordDistances":
        """For these varieties alone. Only for a measure that takes the items as they are, and learns nothing."""
        tables, pairs = tuple(item.among(rows) for item in self.tables), np.ix_(rows, rows)
        words = Segmentation(tuple(self.varieties[row] for row in rows), self.items, tuple(t.words for t in tables))
        return WordDistances(self.comparison, self.measure, words, words, tables, self.ticks[pairs], self.shared[pairs])

    def between_varieties(self) -> NDArray[np.float64]:
        """The mean over shared items, or their sum scaled up to all items. Dividing last gives R's digits."""
        values, scale = np.empty(self.ticks.shape), 1 if self.measure.averaged else len(self.items)
        for run in _runs(len(values), 64):
            whole, rest = np.divmod(self.ticks[: run.stop, run], TICKS)
            upper = np.triu((whole + rest / TICKS) * scale / self.shared[: run.stop, run], 1 - run.start)
            upper[run] += upper[run].T
            values[: run.stop, run], values[run, : run.stop] = upper, upper.T
        return values

    def notices(self) -> tuple[str, ...]:
        notices = [*self.slots.notices, *thin_pairs(self.varieties, self.shared, len(self.items))]
        if self.comparison.reading.segments == "phonetic" and (capitals := self._capitals()):
            notices.append(f"Capitals count as sounds of their own: {' '.join(capitals)}.")
        if self.signs:
            notices.append(f"These signs count as sounds of their own: {' '.join(self.signs)}")
        if self.measure.name == "gabmap" != self.comparison.preset:
            notices.append("These are not Gabmap's own numbers, which also need the preset gabmap.")
        if self.sets:
            notices.append(self.sets.account)
        return (*notices, *self.measure.notices(self.slots))

    @cached_property
    def signs(self) -> list[str]:
        """Punctuation and symbols among the segments. Only the user knows whether | is a click or a boundary."""
        if self.comparison.reading.segments in ("code points", "asjp") or not self.measure.aligns:
            return []
        firsts = {segment[0] for segment in self.slots.segments if segment}
        return sorted(sign for sign in firsts if unicodedata.category(sign) in _SIGN_CATEGORIES)

    def _capitals(self) -> list[str]:
        capitals = {letter for segment in self.slots.segments for letter in segment if letter.isupper()}
        if "X" in capitals:
            forms = (form for item in self.slots.words if "X" in item.segments for form in item.forms)
            if not any("X" in form and form != XX for form in forms):
                capitals.remove("X")
        return sorted(capitals)


def word_distances(grid: Grid, earlier: WordDistances | None = None, progress: Progress = silent) -> WordDistances:
    if earlier and earlier.comparison != grid.comparison:
        earlier = None
    measure = MEASURES[grid.comparison.measure]
    if isinstance(measure, SetMeasure):
        check_size_for_sets(grid)
        slots = segment(grid, earlier.slots if earlier else None, part(progress, 0, 0.1))
        sets = cognate_sets(grid, slots, earlier.sets if earlier else None, part(progress, 0.1, 0.8))
        return over_sets(grid.comparison, measure, sets, earlier, part(progress, 0.8, 1))
    if earlier and measure.has_items and not (measure.learns or earlier.slots.with_loans):
        wanted = set(grid.varieties) - grid.left_out_varieties
        if wanted and wanted < set(earlier.varieties):
            earlier = earlier.among([row for row, name in enumerate(earlier.varieties) if name in wanted])
    slots = segment(grid, earlier.slots if earlier else None, part(progress, 0, 0.3))
    compared = measure.compared(slots)
    _check_size(compared, measure)
    if measure.learns:
        measure, earlier = measure.learnt(compared, part(progress, 0.3, 0.8)), None
    if earlier and earlier.varieties != slots.varieties:
        earlier = None

    known = {id(item.words): item for item in earlier.tables} if earlier else {}
    fresh = [words for words in compared.words if id(words) not in known]
    stage = part(progress, 0.8 if measure.learns else 0.3, 1)
    for done, (words, table) in enumerate(zip(fresh, measure.cell_tables(fresh), strict=True)):
        known[id(words)] = ItemDistances(words, _with_gap(table))
        stage(done / len(fresh))
    tables = tuple(known[id(words)] for words in compared.words)
    return WordDistances(grid.comparison, measure, slots, compared, tables, *_sums(tables, slots.varieties, earlier))


def over_sets(
    comparison: Comparison,
    measure: SetMeasure,
    sets: CognateSets,
    earlier: WordDistances | None = None,
    progress: Progress = silent,
) -> WordDistances:
    known = dict(zip(earlier.sets.items, earlier.tables, strict=True)) if earlier and earlier.sets else {}
    slots, tables = sets.words, []
    for done, item in enumerate(sets.items):
        tables.append(known.get(item) or _nearest_by_cell(item, measure.between_entries(item, sets.is_asjp)))
        progress(done / len(sets.items))
    compared = Segmentation(slots.varieties, slots.items, tuple(table.words for table in tables))
    sums = _sums(tables, slots.varieties, None if known.keys().isdisjoint(sets.items) else earlier)
    return WordDistances(comparison, measure, slots, compared, tuple(tables), *sums, sets)


def _nearest_by_cell(item: ItemSets, table: NDArray) -> ItemDistances:
    """Each variety has a cell of its own here, since equal forms may be judged differently."""
    rows, starts = np.unique([entry.row for entry in item.entries], return_index=True)
    index = np.full(len(item.words.index), len(rows), np.int32)
    index[rows] = np.arange(len(rows))
    if len(rows) < len(table):
        table = np.minimum.reduceat(np.minimum.reduceat(table, starts, axis=0), starts, axis=1)
    return ItemDistances(ItemWords(item.words.typed, tuple(map(item.words.cell, rows)), index), _with_gap(table))


def _sums(
    tables: Sequence[ItemDistances], varieties: Sequence[str], earlier: WordDistances | None
) -> tuple[NDArray, NDArray]:
    """For every pair of varieties, the sum of the items' distances and the number of items that both have.

    Those of `earlier` only need the tables that have changed put right.
    """
    before, now, size = Counter(earlier.tables if earlier else ()), Counter(tables), len(varieties)
    changes = [(sign, list(some.elements())) for sign, some in ((1, now - before), (-1, before - now)) if some]
    ticks = earlier.ticks.copy() if earlier else np.zeros((size, size), np.int64)
    for sign, items in changes:
        # For an edit's one item, getting the memory for long runs would take longer than the sums.
        is_large, runs = len(items) * size**2 > 10**8, _runs(size, _RUN if len(items) > 4 else 64)
        for run, own in zip(runs, in_threads(partial(_ticks, items), runs, is_large), strict=True):
            (np.add if sign > 0 else np.subtract)(ticks[: run.stop, run], own, out=ticks[: run.stop, run])
    recorded = [(sign, np.array([item.words.recorded for item in items], np.float32)) for sign, items in changes]
    # Most edits neither make a gap nor fill one.
    if earlier and len(recorded) == 2 and np.array_equal(recorded[0][1], recorded[1][1]):
        return ticks, earlier.shared
    shared = earlier.shared.copy() if earlier else np.zeros((size, size), np.int32)
    for (sign, have), run in product(recorded, _runs(size)):
        shared[run] += sign * (have[:, run].T @ have).astype(np.int32)
    check_shared(varieties, shared)
    return ticks, shared


def _check_size(words: Segmentation, measure: Measure) -> None:
    remedy = "Leave out some varieties or items."
    entries = sum(max(len(item.cells), len(item.forms)) ** 2 for item in words.words)
    limits.check(entries, limits.TABLE_ENTRIES, "pairs of distinct words to compare", remedy)
    steps = sum(item.length**2 for item in words.words)
    what = f"pairs of segments to compare under the measure {measure.name}"
    limits.check(steps, measure.most_steps, what, "Choose another measure, or leave out some varieties or items.")


def _with_gap(table: NDArray) -> NDArray:
    narrow = np.min_scalar_type(table.max()) if table.dtype.kind == "u" else table.dtype
    padded = np.zeros((len(table) + 1,) * 2, narrow)
    padded[:-1, :-1] = table
    return padded


def _runs(size: int, length: int = _RUN) -> list[slice]:
    """The last go first, since they have the most varieties before them."""
    return [slice(start, min(start + length, size)) for start in reversed(range(0, size, length))]


def _ticks(items: Sequence[ItemDistances], run: slice) -> NDArray[np.int64]:
    """The sum of the items' distances to this run of varieties, from it and from all before it."""
    shape = run.stop, run.stop - run.start
    # Whole edits gather in 16 bits, which adds four times as fast, and move on before they can overflow.
    ticks, edits = np.zeros(shape, np.int64), np.zeros(shape, np.uint16)
    for number, item in enumerate(items, 1):
        to_run, rows = item.table.take(item.words.index[run], axis=1), item.words.index[: run.stop]
        if to_run.dtype == np.uint8:
            edits += to_run.take(rows, axis=0)
        else:
            ticks += (to_run * np.int64(TICKS // item.per_edit)).take(rows, axis=0)
        if number % 256 == 0 or number == len(items):
            ticks += edits.astype(np.int64) * TICKS
            edits[:] = 0
    return ticks
