"""Likely slips in a grid, the likeliest first."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np
import regex

from dendrolect.grid import Grid, Rule, edits
from dendrolect.grid.comparison import XX
from dendrolect.messages import counted, listing
from dendrolect.transcription.cells import cell_readers
from dendrolect.transcription.habits import habits
from dendrolect.transcription.segmentation import Segmentation

CellName = tuple[str, str | None]

# A letter of another script or a sign, and the letter that it is typed for.
_LOOK_ALIKES = dict(zip("әǝ∂Ɂɂεєԑзӡ∫αγφфιοηδөӕаеорсхуіјѕһ꞉∶", "əəəʔʔɛɛɛɜʒʃɑɣɸɸɪoŋðɵæaeopcxyijshːː", strict=True))
_FOREIGN = regex.compile(r"[[\p{Cyrillic}\p{Greek}]--[βθχ" + "".join(_LOOK_ALIKES) + "]]", regex.V1)
_LATIN = regex.compile(r"\p{Latin}")


@dataclass(frozen=True)
class Finding:
    text: str
    # A heading of None stands for the variety as a whole.
    cells: list[CellName]
    # How likely it is to be a slip, from 0 to 100.
    weight: float
    swap: tuple[str, str] | None = None
    leave_out: str | None = None
    rule: Rule | None = None
    # Two sounds whose map shows it.
    sounds: tuple[str, str] | None = None


def findings(grid: Grid, words: Segmentation) -> list[Finding]:
    found = [
        *_look_alikes(grid),
        *_lone_segments(words),
        *_identical(words),
        *_sparse(words),
        *_dropped(grid),
        *_habits(grid),
    ]
    return sorted(found, key=lambda finding: -finding.weight)


def swapped(grid: Grid, places: Iterable[CellName], old: str, new: str) -> Grid:
    """With one letter for another in those of these cells that are still there."""
    rows = {name: at for at, name in enumerate(grid.varieties)}
    columns = dict(zip(grid.items, grid.columns, strict=True))
    cells = [(v, item, columns[item][rows[v]].replace(old, new)) for v, item in places if v in rows and item in columns]
    return edits.set_cells(grid, cells)


def _named(letter: str) -> str:
    return f"{letter} ({unicodedata.name(letter, 'unnamed').lower()})"


def _look_alikes(grid: Grid) -> Iterator[Finding]:
    texts = ["\n".join(set(column)) for column in grid.columns]
    letters = Counter("".join(texts))
    latin = sum(times for letter, times in letters.items() if _LATIN.match(letter))
    if latin < sum(times for letter, times in letters.items() if _FOREIGN.match(letter)):
        return
    pairs = {old: new for old, new in _LOOK_ALIKES.items() if old in letters}
    if grid.comparison.reading.segments != "phonetic":
        pairs |= {old: new for old, new in ("gɡ", ":ː") if old in letters and new in letters}
    for old, new in pairs.items():
        cells: list[CellName] = [
            (variety, item)
            for item, column, text in zip(grid.items, grid.columns, texts, strict=True)
            if old in text
            for variety, cell in zip(grid.varieties, column, strict=True)
            if old in cell and not _FOREIGN.search(cell)
        ]
        if cells:
            both = "Both are in the grid, and count as different." if new in letters else ""
            text = f"{_named(old)} looks like {_named(new)}, in {counted(len(cells), 'cell')}. {both}".strip()
            yield Finding(text, cells, 100 if both else 45, swap=(old, new))


def _lone_segments(words: Segmentation) -> Iterator[Finding]:
    """A segment that one variety has once is likelier a slip than one that it has throughout."""
    if len(words.varieties) < 3:
        return
    users: dict[str, set[int]] = defaultdict(set)
    for item in words.words:
        if all(len(users[segment]) > 1 for segment in item.segments):
            continue
        for row in range(len(words.varieties)):
            for form in item.cell(row):
                for segment in form if form != XX else ():
                    users[segment].add(row)
    lone = {segment: min(rows) for segment, rows in users.items() if len(rows) == 1}
    places: dict[str, list[int]] = defaultdict(list)
    for at, item in enumerate(words.words):
        for segment in sorted(item.segments & lone.keys()):
            places[segment].append(at)
    together: dict[tuple[int, tuple[int, ...]], list[str]] = defaultdict(list)
    for segment, items in places.items():
        together[lone[segment], tuple(items)].append(segment)
    for (row, where), segments in together.items():
        variety, first = words.varieties[row], words.words[where[0]].typed[row].strip()
        more = f" and {counted(len(where) - 1, 'other cell')}" if len(where) > 1 else ""
        text = f"Only {variety} has {listing(segments)}: in “{first[:60]}” ({words.items[where[0]]}){more}."
        # A new mark on a known letter is ordinary in narrow transcription.
        strange = sum(1 if len(segment) == 1 else 0.2 for segment in segments)
        weight = (40 + 10 * min(strange, 4)) / len(where) ** 0.5
        yield Finding(text, [(variety, words.items[at]) for at in where], weight)


def _identical(words: Segmentation) -> Iterator[Finding]:
    alike = defaultdict(list)
    for variety, row in zip(
        words.varieties, zip(*(item.index.tolist() for item in words.words), strict=True), strict=True
    ):
        alike[row].append(variety)
    for names in alike.values():
        if len(names) > 1:
            text = f"{listing(names)} are identical in all {counted(len(words.items), 'item')}."
            yield Finding(text, [(name, None) for name in names], min(95, 30 + 2 * len(words.items)))


def _sparse(words: Segmentation) -> Iterator[Finding]:
    items = len(words.items)
    counts = np.sum([item.recorded for item in words.words], axis=0).tolist()
    for variety, recorded in zip(words.varieties, counts, strict=True):
        if 2 * recorded < items:
            text = f"{variety} has only {recorded} of {items} items, so its distances are unsure."
            yield Finding(text, [(variety, None)], 90 - 80 * recorded / items, leave_out=variety)


def _habits(grid: Grid) -> Iterator[Finding]:
    for habit in habits(grid):
        rule, cells = habit.rule, list[CellName](habit.cells)
        text = (
            f"Is “{rule.old}” at the {rule.where} of words the dialect, or the source's way of citing them? "
            f"{listing(rule.varieties)} {'have' if len(rule.varieties) > 1 else 'has'} it in about "
            f"{len(cells) // len(rule.varieties)} words, which others have without it. Strip it only if it is a habit."
        )
        yield Finding(text, cells, 98, rule=rule)


def _dropped(grid: Grid) -> Iterator[Finding]:
    readers = cell_readers(grid.comparison, grid.varieties)
    places: dict[str, list[CellName]] = defaultdict(list)
    for item, column in zip(grid.items, grid.columns, strict=True):
        lost: dict[tuple, list[str]] = {}
        for variety, key in zip(grid.varieties, zip(readers, column, strict=True), strict=True):
            if key not in lost:
                key[0](key[1], lost.setdefault(key, []).append)
            for piece in lost[key]:
                places["remarks in brackets or after a slash" if len(piece) > 1 else piece].append((variety, item))
    for piece, cells in places.items():
        what = piece if len(piece) > 1 else "spaces" if piece.isspace() else _named(piece)
        times = counted(len(cells), "time")
        yield Finding(f"The preset drops {what}, {times}.", list(dict.fromkeys(cells)), 48 if len(piece) > 1 else 20)
