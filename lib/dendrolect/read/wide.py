"""The grid in a table with varieties along one side and items along the other. Nothing is guessed here."""

import html
import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import compress

from dendrolect import limits
from dendrolect.grid import Comparison, Grid, numbers
from dendrolect.grid.model import Column, kept_apart, tidy_name
from dendrolect.messages import InputError, Notice, listing
from dendrolect.read.codes import code_grid, judgements_in, with_judgements
from dendrolect.read.layout import Layout, Part
from dendrolect.read.sheet import Axis, Place, Rows, extent
from dendrolect.transcription.cells import DITTO, DITTO_MARKS, MARKED_GAP
from dendrolect.transcription.preset import with_chosen_preset

_CODE_IN_CELL = re.compile(r"(?:^|(?<=[,;/] )|(?<=[,;/]))\[?(\d{1,2}|[a-h](?= ))[.)\]]?\s+")


def unescaped(name: str) -> str:
    """Gabmap writes a letter outside Latin-1 by its number."""
    return tidy_name(re.sub(r"&#\d{2,6};", lambda escape: html.unescape(escape[0]), name))


def variety_names(names: Sequence[str], places: Sequence[object]) -> tuple[list[str], list[Notice]]:
    """Namesakes are numbered, with a notice."""
    given = list(map(unescaped, names))
    if "" in given:
        raise InputError(f"The variety in {places[given.index('')]} has no name. Give it one, or set it aside.")
    found = kept_apart(given)
    again = [f"{new} in {place}" for new, old, place in zip(found, given, places, strict=True) if new != old]
    return found, [Notice(f"Varieties that share a name are numbered: {listing(again, 5)}.", "warning")] * bool(again)


def joined(forms: Sequence[str]) -> str:
    """Several forms as one cell's alternatives."""
    return " / ".join(form for form in forms if form and not MARKED_GAP.fullmatch(form))


def check_even(sheet: Rows, rows: Sequence[int], needed: int, most: int) -> None:
    for at in rows:
        if len(sheet[at]) < needed or extent(sheet[at]) > most:
            raise InputError(
                f"Row {at + 1} (“{next(filter(None, sheet[at]))[:40]}”) has {len(sheet[at])} fields, but the header "
                f"has {needed}. Give it one field for each column, and put a cell that holds the separator in quotes."
                + (" The file may have been cut short." if at == len(sheet) - 1 and len(sheet[at]) < needed else "")
            )


def _check_rows(sheet: Rows, layout: Layout) -> None:
    """A row with a field too few or too many would give its words to the wrong columns."""
    down, across = (layout.varieties, layout.items)[:: 1 if layout.varieties_in == "rows" else -1]
    rows = [at for part in down for at in part.lines]
    if layout.header_row is not None and len(layout.rows[0]) <= max(map(len, sheet)):
        header = layout.rows[layout.header_row]
        lengths = sorted(len(sheet[at]) for at in rows)
        most = max(extent(header), len(sheet[layout.header_row]), lengths[(len(lengths) - 1) // 2])
        check_even(sheet, rows, min(extent(header), across[-1].lines[-1] + 1), most)


def _without_dittos(cells: Rows, further_items: set[int], further_varieties: set[int]) -> Rows:
    """By item and variety. A ditto mark repeats the variety before; or the item before, if a first variety has one."""
    of_item_before = any(DITTO.fullmatch(line[0]) for line in cells)
    lines = list(map(list, zip(*cells, strict=True))) if of_item_before else cells
    further = further_items if of_item_before else further_varieties
    for line in lines:
        start = 0
        for at in range(1, len(line)):
            if DITTO.fullmatch(line[at]):
                line[at] = line[start] if start == at - 1 else joined(line[start:at])
            start = start if at in further else at
    return list(map(list, zip(*lines, strict=True))) if of_item_before else lines


def _further(layout: Layout, axis: Axis, lines: Sequence[int]) -> set[int]:
    """Which of these lines, counted from 0, hold further forms."""
    return {number for number, at in enumerate(lines) if Place(axis, at) in layout.further}


def _cut(layout: Layout, rows: Rows, down: Sequence[int], along: Sequence[int]) -> list[Sequence[str]]:
    """For each line `along`, its cells in the lines of the varieties."""
    if layout.varieties_in == "columns":
        return [list(map(rows[at].__getitem__, down)) for at in along]
    columns = list(zip(*map(rows.__getitem__, down), strict=True))
    return [columns[at] for at in along]


def _places(parts: Sequence[Part]) -> list[int]:
    return [at for part in parts for at in part.lines]


def _codes(layout: Layout) -> list[Sequence[str]]:
    """The cognate codes of each line of words. They stand beside each variety, or beside each item."""
    beside, rows = next(iter(layout.codes)).axis, layout.rows
    down, along = (
        [layout.codes.get(Place(axis, at), -1) if axis == beside else at for at in _places(parts)]
        for axis, parts in zip(layout.axes, (layout.varieties, layout.items), strict=True)
    )
    cells = _cut(layout, [*([*row, ""] for row in rows), [""] * (len(rows[0]) + 1)], down, along)
    return list(_without_dittos(list(map(list, cells)), set(), set()))


def _lines(layout: Layout, items: Sequence[Part]) -> tuple[list[Sequence[str]], bool]:
    """The cells of each of these lines, and whether any was a ditto mark."""
    (of_varieties, of_items), down, along = layout.axes, _places(layout.varieties), _places(items)
    cells = _cut(layout, layout.rows, down, along)
    if all(DITTO_MARKS.isdisjoint(line) for line in cells):
        return cells, False
    more = {axis: [place.at for place in layout.spared if place.axis == axis] for axis in layout.axes}
    down, along = sorted([*down, *more[of_varieties]]), sorted([*along, *more[of_items]])
    further = _further(layout, of_items, along), _further(layout, of_varieties, down)
    whole = zip(along, _without_dittos(list(map(list, _cut(layout, layout.rows, down, along))), *further), strict=True)
    is_kept = [at not in more[of_varieties] for at in down]
    return [list(compress(line, is_kept)) for at, line in whole if at not in more[of_items]], True


def _columns(layout: Layout, items: Sequence[Part], cells: Sequence[Sequence[str]]) -> list[Column]:
    """With further forms joined to the first."""
    if any(len(part.lines) > 1 for part in layout.varieties):
        cells = [_gathered(line, layout.varieties) for line in cells]
    if len(cells) > len(items):
        cells = list(map(list, zip(*(_gathered(line, items) for line in zip(*cells, strict=True)), strict=True)))
    return list(map(tuple, cells))


def _gathered(cells: Sequence[str], parts: Sequence[Part]) -> list[str]:
    each = iter(cells)
    return [next(each) if len(part.lines) == 1 else joined([next(each) for _ in part.lines]) for part in parts]


def about_columns(layout: Layout) -> dict[str, Column]:
    names = kept_apart(tidy_name(part.name) for part in layout.about)
    return dict(
        zip(names, _columns(layout, layout.about, _lines(layout, layout.about)[0]) if names else (), strict=True)
    )


def _item_names(layout: Layout) -> tuple[list[str], list[Notice]]:
    given = [tidy_name(part.name) or str(Place(layout.axes[1], part.lines[0])) for part in layout.items]
    items = kept_apart(given)
    again = [new for new, old in zip(items, given, strict=True) if new != old]
    return items, [Notice(f"Repeated item names are kept apart: {listing(again, 5)}.")] * bool(again)


def _words_and_codes(layout: Layout, notices: list[Notice]) -> tuple[list[Sequence[str]], list[Sequence[str]]]:
    sides = zip(layout.axes, (layout.varieties, layout.items), strict=True)
    if further := [str(Place(axis, at)) for axis, parts in sides for part in parts for at in part.lines[1:]]:
        notices.append(Notice(f"Read as further forms for the line before: {listing(further, 5)}."))
    cells, had_dittos = _lines(layout, layout.items)
    if had_dittos:
        notices.append(Notice("Each ditto mark is read as the word before it."))
    if not layout.has_codes_in_cells:
        return cells, _codes(layout) if layout.codes else []
    codes: list[Sequence[str]] = [[" / ".join(_CODE_IN_CELL.findall(cell)) for cell in line] for line in cells]
    return [[_CODE_IN_CELL.sub("", cell) for cell in line] for line in cells], codes


def wide_grid(sheet: Rows, layout: Layout) -> Grid:
    _check_rows(sheet, layout)
    limits.check(len(layout.varieties), limits.VARIETIES, "varieties", "Split the list, or check the orientation.")
    limits.check_shape(len(layout.varieties), len(layout.items))
    places = [str(Place(layout.axes[0], part.lines[0])) for part in layout.varieties]
    varieties, namesakes = variety_names([part.name for part in layout.varieties], places)
    items, notices = _item_names(layout)
    cells, codes = _words_and_codes(layout, notices)
    columns = _columns(layout, layout.items, codes if codes and layout.holds == "codes" else cells)
    grid = Grid(
        tuple(varieties), tuple(items), tuple(columns), about=about_columns(layout), notices=(*namesakes, *notices)
    )
    grid = holding(grid, layout.holds, places)
    if layout.holds != "words" or not codes:
        return grid
    down, along = (
        [name for name, part in zip(names, parts, strict=True) for _ in part.lines]
        for names, parts in ((varieties, layout.varieties), (items, layout.items))
    )
    pieces = (
        (variety, item, text, judgements_in(code))
        for item, texts, own in zip(along, cells, codes, strict=True)
        for variety, text, code in zip(down, texts, own, strict=True)
    )
    return with_judgements(grid, pieces)


def holding(grid: Grid, holds: str, places: Sequence[str]) -> Grid:
    """The grid with the settings that suit its cells."""
    if holds == "codes":
        return code_grid(grid)
    if holds == "numbers":
        numbers.parse(grid.columns, lambda row, column: f"{places[row]}, under {grid.items[column]}")
        return replace(grid, kind="numbers", comparison=Comparison(measure="euclidean"))
    return with_chosen_preset(grid)
