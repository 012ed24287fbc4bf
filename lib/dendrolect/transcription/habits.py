"""A beginning or an ending that some sources cite and the others do not, such as that of the infinitive."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

import regex
from rapidfuzz.distance.Levenshtein import distance

from dendrolect.grid import Grid, Rule
from dendrolect.transcription.cells import cell_readers

Word = tuple[str, ...]
# In a variety that has the habit, at least so many items and such a share of them have the affix.
_LEAST_ITEMS, _LEAST_SHARE = 8, 0.08
_LONGEST, _MOST_CELLS, _COMPARED = 5, 60_000, 12
_BOUNDARIES = frozenset("+-=◦")
_LETTER = regex.compile(r"\P{M}[\p{M}\p{Lm}]*")


@dataclass(frozen=True)
class Habit:
    # Strips it, in the varieties that have it.
    rule: Rule
    cells: list[tuple[str, str]]


def _words(grid: Grid) -> dict[str, dict[str, Word]]:
    """By variety and item: the first form as rules see it, with its boundaries."""
    split = str.split if grid.comparison.reading.segments == "spaced" else _LETTER.findall
    most = _MOST_CELLS // len(grid.varieties)
    columns = [pair for pair in zip(grid.items, grid.columns, strict=True) if pair[0] not in grid.left_out_items][:most]
    return {
        variety: {
            item: tuple(split(forms[0].strip()))
            for item, column in columns
            if read(column[row]) and (forms := read.alternatives(read.rewritten(column[row])))
        }
        for row, (variety, read) in enumerate(
            zip(grid.varieties, cell_readers(grid.comparison, grid.varieties), strict=True)
        )
        if variety not in grid.left_out_varieties
    }


def _is_added(affix: Word, own: dict[str, Word], others: Sequence[dict[str, Word]]) -> bool:
    """Whether the others have these words without it. By a sound change they would have something in its place."""
    fitting = []
    for item, word in own.items():
        if word[-len(affix) :] == affix and (theirs := [other[item] for other in others if item in other]):
            stem = word[: -len(affix)]
            least, nearest = min((distance(stem, other), other) for other in theirs)
            fitting.append(least <= len(stem) / 3 and distance(word, nearest) == least + len(affix))
    return sum(fitting) >= max(_LEAST_ITEMS * 0.6, 0.4 * len(fitting))


def _habits(words: dict[str, dict[str, Word]]) -> list[tuple[Word, list[str]]]:
    counts: dict[Word, Counter[str]] = defaultdict(Counter)
    for variety, own in words.items():
        endings = Counter(word[-size:] for word in own.values() for size in range(2, min(len(word), _LONGEST + 1)))
        for affix, times in endings.items():
            counts[affix][variety] = times
    found: list[tuple[Word, list[str]]] = []
    common = {
        affix: have
        for affix, times in counts.items()
        if (have := [v for v in times if times[v] >= max(_LEAST_ITEMS, _LEAST_SHARE * len(words[v]))])
    }
    # An affix with its boundary goes before the same without.
    for affix in sorted(common, key=lambda affix: (affix[0] not in _BOUNDARIES, -sum(counts[affix].values()))):
        least = min(counts[affix][variety] for variety in common[affix])
        without = [own for variety, own in words.items() if counts[affix][variety] <= least / 3]
        without = without[:: 1 + len(without) // _COMPARED]
        named = {v for other, have in found if other[-2:] == affix[-2:] for v in have}
        have = [v for v in common[affix] if v not in named and _is_added(affix, words[v], without)]
        if have:
            found.append((affix, have))
    return found


def habits(grid: Grid) -> Iterator[Habit]:
    words, between = _words(grid), " " if grid.comparison.reading.segments == "spaced" else ""
    ways: tuple[tuple[Literal["end", "start"], int], ...] = (("end", 1), ("start", -1))
    for where, way in ways:
        turned = {variety: {item: word[::way] for item, word in own.items()} for variety, own in words.items()}
        for affix, have in _habits(turned):
            cells = [(v, item) for v in have for item, word in turned[v].items() if word[-len(affix) :] == affix]
            yield Habit(Rule(between.join(affix[::way]), "", tuple(have), where), cells)
