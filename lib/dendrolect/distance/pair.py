"""The working behind one distance: why these two varieties are this far apart."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from itertools import product

import numpy as np
from rapidfuzz.distance import Levenshtein

from dendrolect.distance.alignment import Alignment, align
from dendrolect.distance.matrix import DistanceMatrix
from dendrolect.distance.measure import Measure, SetMeasure
from dendrolect.distance.measures import MEASURES
from dendrolect.distance.measures.sentence import sentence_of
from dendrolect.distance.numbers import standardised
from dendrolect.distance.ticks import in_ticks
from dendrolect.distance.words import WordDistances
from dendrolect.grid import Comparison
from dendrolect.messages import counted, format_number, percent
from dendrolect.transcription.cells import Cell, spelt
from dendrolect.transcription.segmentation import ItemWords, Segmentation, item_words


@dataclass(frozen=True, eq=False)
class ItemWorking:
    """`distance` is None where either variety lacks the item. For numbers there are no cells."""

    item: str
    typed: tuple[str, str]
    distance: float | None
    cells: tuple[Cell, Cell] = ((), ())
    measure: Measure | None = None
    # Whether the second variety stands higher in the grid, which can decide how alternatives are paired.
    reversed: bool = False
    # Under a measure over cognate sets, what stands for the alignments.
    remark: str = ""

    @cached_property
    def alignments(self) -> list[tuple[Alignment, int]]:
        """The forms that were paired, each with the times that it counts in the item's mean."""
        (first, second), measure = self.cells, self.measure
        if not (first and second and measure):
            return []
        aligned = {(a, b): align(a, b, measure) for a in dict.fromkeys(first) for b in dict.fromkeys(second)}
        between = np.array([[aligned[a, b].distance for b in second] for a in first])
        pairs = [pair[::-1] for pair in measure.pairings(between.T)] if self.reversed else measure.pairings(between)
        times = Counter((first[a], second[b]) for a, b in pairs)
        return [(aligned[pair], count if len(times) > 1 else 1) for pair, count in times.items()]

    @property
    def mean(self) -> str:
        """How several pairings make the item's distance, if there are several."""
        if len(self.alignments) < 2 or not self.measure:
            return ""
        terms = " + ".join(
            (f"{times} × " if times > 1 else "") + format_number(one.distance) for one, times in self.alignments
        )
        pairings = sum(times for _, times in self.alignments)
        return f"{self.measure.on_alternatives} ({terms}) ÷ {pairings} = {format_number(self.distance or 0)}"


@dataclass(frozen=True, eq=False)
class PairWorking:
    varieties: tuple[str, str]
    total: float
    items: list[ItemWorking]
    # How the items make the total, in a few sentences.
    sums: list[str]


def telling_pair(distances: DistanceMatrix) -> tuple[str, str]:
    """The pair to show until one is chosen: the first variety and the one farthest from it."""
    return distances.labels[0], distances.labels[1 + int(distances.values[0, 1:].argmax())]


def compare_cells(item: str, typed: tuple[str, str], cells: tuple[Cell, Cell], measure: Measure) -> ItemWorking:
    """Any two cells, whether or not they are in a grid."""
    distance = None
    if all(cells):
        words = item_words(typed, cells)
        if measure.has_items:
            (words,) = measure.compared(Segmentation(typed, (item,), (words,))).words
            cells = words.cell(0), words.cell(1)
        (table,) = measure.cell_tables([words])
        distance = float(table[words.index[0], words.index[1]] / (1 if table.dtype.kind == "u" else in_ticks(1)))
    return ItemWorking(item, typed, distance, cells, measure)


def pair_working(distances: DistanceMatrix, first: str, second: str, comparison: Comparison) -> PairWorking:
    a, b = distances.row(first), distances.row(second)
    total = float(distances.values[a, b])
    if distances.words:
        items, sums = _of_words(distances.words, a, b, total)
    elif distances.variables:
        items, sums = _of_numbers(distances, a, b, total, comparison)
    else:
        items, sums = [], ["The distance came ready made, so there is no working behind it."]
    return PairWorking((first, second), total, items, sums)


def _added(terms: list[float]) -> str:
    total = format_number(sum(terms))
    return f"{' + '.join(map(format_number, terms))} = {total}" if 1 < len(terms) <= 12 else total


def _scaled(terms: list[float], items: int, noun: str) -> str:
    return (
        f"Both have {len(terms):,} of the {counted(items, noun)}, so the sum is scaled up: "
        f"{format_number(sum(terms))} × {items} ÷ {len(terms)} = {format_number(sum(terms) * items / len(terms))}."
    )


def _of_words(words: WordDistances, a: int, b: int, total: float) -> tuple[list[ItemWorking], list[str]]:
    def both(item: ItemWords) -> tuple[tuple[str, str], tuple[Cell, Cell]]:
        return (item.typed[a], item.typed[b]), (item.cell(a), item.cell(b))

    items = []
    for at, (name, table) in enumerate(zip(words.items, words.tables, strict=True)):
        typed, cells = both(table.words)
        distance = table.between(a, b) if all(cells) else None
        if words.sets:
            typed = (spelt(cells[0]), spelt(cells[1]))
            items.append(ItemWorking(name, typed, distance, remark=_of_sets(words, at, a, b) if all(cells) else ""))
        else:
            items.append(ItemWorking(name, typed, distance, cells, words.measure, a > b))
    terms, sums = [item.distance for item in items if item.distance is not None], []
    if words.measure.averaged:
        sums.append(
            f"The mean over the {counted(len(terms), 'item')} that both have: "
            f"{_added(terms)}, ÷ {len(terms)} = {format_number(total)}."
        )
        sums += [f"That is the share that differ, so {percent(total, 1)}% are alike."] if words.measure.is_share else []
        return items, [*sums, words.sets.account] if words.sets else sums
    if words.measure.has_items:
        sums.append(f"The sum over the items: {_added(terms)}.")
        if len(terms) < len(items):
            sums.append(_scaled(terms, len(items), "item"))
        slots = items
    else:
        pairs = zip(words.slots.items, words.slots.words, strict=True)
        slots = [compare_cells(name, *both(item), MEASURES["levenshtein"]) for name, item in pairs]
    return items, [*sums, *_against_sentence(words, a, b, slots)]


def _of_sets(words: WordDistances, at: int, a: int, b: int) -> str:
    assert words.sets and isinstance(words.measure, SetMeasure)
    own, is_asjp = words.sets.items[at], words.sets.is_asjp
    first, second = ([at for at, entry in enumerate(own.entries) if entry.row == row] for row in (a, b))
    table = words.measure.between_entries(own, is_asjp)
    x, y = min(product(first, second), key=lambda pair: table[pair])
    nearest = f"nearest are {''.join(own.entries[x].form)} and {''.join(own.entries[y].form)}: "
    return (nearest if len(first) * len(second) > 1 else "") + words.measure.working(own, x, y, is_asjp)


def _against_sentence(words: WordDistances, a: int, b: int, slots: list[ItemWorking]) -> list[str]:
    terms = [item.distance for item in slots if item.distance is not None]
    if not terms:
        return []
    by_slot = sum(terms) * len(slots) / len(terms)
    whole = Levenshtein.distance(sentence_of(words.slots, a)[0], sentence_of(words.slots, b)[0])
    if abs(by_slot - whole) < 1e-9:
        return []
    reasons = ["an edit may cross a word boundary"]
    if len(terms) < len(slots) or any(cell and not cell[0] for item in slots for cell in item.cells):
        reasons.append("a word that one lacks counts in full, with its space")
    if any(len(cell) > 1 for item in slots for cell in item.cells):
        reasons.append("only the first of a cell's alternatives is used")
    return [f"That is {format_number(by_slot)} by slot and {whole} as a sentence, where {'; '.join(reasons)}."]


def _of_numbers(
    distances: DistanceMatrix, a: int, b: int, total: float, comparison: Comparison
) -> tuple[list[ItemWorking], list[str]]:
    table = np.array(list(distances.variables.values())).T
    table = standardised(table) if comparison.standardise else table
    items = [
        ItemWorking(name, (_number(x), _number(y)), None if np.isnan(x - y) else abs(x - y))
        for name, x, y in zip(distances.variables, table[a].tolist(), table[b].tolist(), strict=True)
    ]
    squared = comparison.measure == "euclidean"
    terms = [item.distance ** (1 + squared) for item in items if item.distance is not None]
    sums = ["The values are standardised."] if comparison.standardise else []
    sums.append(f"The sum of the {'squared ' if squared else ''}differences: {_added(terms)}.")
    if len(terms) < len(items):
        sums.append(_scaled(terms, len(items), "variable"))
    if squared:
        sums.append(f"Its root is {format_number(total)}.")
    return items, sums


def _number(value: float) -> str:
    return "" if np.isnan(value) else format_number(value)
