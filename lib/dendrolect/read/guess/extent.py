"""Where the data begin and end: comments, titles and the notes below belong to no shape."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from itertools import islice, pairwise, takewhile
from statistics import median_high

from dendrolect import limits
from dendrolect.grid.vocabulary import says
from dendrolect.messages import InputError
from dendrolect.read.choices import Choices
from dendrolect.read.sheet import Rows, Sheet, cell_at, extent, filled, has_one, has_several

REMARK = re.compile(r"[#*†]\s|```|.*:(\s|$)|(\S+\s+){4}|(notes?|sources?)\s+\w", re.IGNORECASE)
TITLES, NOTES, COMMENTS, ASKED = "titles", "notes below the table", "comments", "asked"
_MOST_TITLES = 6


@dataclass(frozen=True, eq=False)
class Table:
    sheet: Sheet
    # The usual number of fields.
    width: int
    # The rows that are no part of the data, each with the reason, and those at the edges that may not be.
    aside: dict[int, str]
    doubted: list[int]

    @property
    def rows(self) -> Rows:
        return self.sheet.rows

    @cached_property
    def used(self) -> list[int]:
        return [at for at, row in enumerate(self.rows) if at not in self.aside and any(row)]

    def rectangle(self) -> Rows:
        """All rows at one length, with those that are set aside emptied. A lone title stays: it may head a block."""
        rows, used = self.rows, [self.rows[at] for at in self.used]
        width = max(map(extent, used), default=0)
        limits.check(
            len(used), 3 * limits.ITEMS, "rows in the table", f"A list may have {limits.VARIETIES:,} varieties."
        )
        limits.check(width, 3 * limits.ITEMS, "columns in the table", f"A list may have {limits.ITEMS:,} items.")
        limits.check(
            width * len(used), limits.FIELDS, "fields in the table", "Delete any stray cell far from the table."
        )
        empty, kept = (
            [""] * width,
            {*self.used, *(at for at, why in self.aside.items() if why == TITLES and has_one(rows[at]))},
        )
        table = [(row + empty[len(row) :])[:width] if at in kept else empty for at, row in enumerate(rows)]
        if (top := self._header_without_corner()) is not None:
            table[top] = ["", *table[top][:-1]]
        return table

    def _header_without_corner(self) -> int | None:
        """As R writes it. A title with a comma is as short, but then the corner stands under it."""
        rows, width = self.rows, self.width
        top = next((at for at in self.used if 2 * filled(rows[at]) > width), 0)
        reaches_end = 2 * sum(bool(cell_at(rows[at], width - 1)) for at in self.used) > len(self.used)
        corners = islice((rows[at][0] for at in self.used if at >= top), 2)
        has_corner = any(says(corner, "variety", "item") and not corner[-1].isdigit() for corner in corners)
        return top if len(rows[top]) == width - 1 and reaches_end and rows[top][0] and not has_corner else None


def table_in(sheet: Sheet, choices: Choices) -> Table:
    rows, asked = sheet.rows, {place.at: role for place, role in choices.roles.items() if place.axis == "row"}
    widths = Counter(len(row) for row in rows[:3000] if has_several(row) and not row[0].startswith("# "))
    width = max(widths, key=lambda width: (widths[width] * width, width), default=1)
    used = [at for at, row in enumerate(rows) if any(row)]
    comments = _comments(rows, used)
    if not (used := [at for at in used if at not in comments]):
        raise InputError("The file holds only comments. Choose the file with the word list.")
    titles, above = _titles(rows, used, width)
    notes, below = _notes(rows, used, width)
    found = dict.fromkeys(notes, NOTES) | dict.fromkeys(titles, TITLES) | comments
    said = {*asked, (choices.header_row or 0) - 1}
    aside = {at: why for at, why in found.items() if at not in said}
    doubted = [at for at in (*(above if choices.header_row is None else ()), *below) if at not in said]
    return Table(sheet, width, aside | {at: ASKED for at, role in asked.items() if role == "aside"}, doubted)


def _comments(rows: Rows, used: list[int]) -> dict[int, str]:
    """A header or a word may begin with # too, but then its row is like the others."""
    usual = median_high([extent(rows[at]) for at in used[-200:] if not rows[at][0].startswith("#")] or [0])
    marked = (at for at in used if rows[at][0].startswith("#"))
    return {at: COMMENTS for at in marked if abs(extent(rows[at]) - usual) > 1 or 2 * filled(rows[at]) <= usual}


def _titles(rows: Rows, used: list[int], width: int) -> tuple[list[int], list[int]]:
    """The rows that are titles, and those that may be. One that fills its row has prompts, such as “Year:”."""
    # Over a single item, its gloss stands alone.
    lone = list(takewhile(lambda at: has_one(rows[at]) and (width != 2 or rows[at][0]), used))
    if len(lone) == len(used):
        return [], []
    start = used[len(lone) : len(lone) + _MOST_TITLES]
    prompts = {at: sum(cell.endswith(":") for cell in rows[at][:20]) for at in start}
    for count, (last, following) in enumerate(pairwise(start), 1):
        has_prompts = all(prompts[at] for at in start[:count]) and not prompts[following]
        # Any two signs will do, but a heading needs another sign even to raise a doubt.
        is_apart, is_header = following > last + 1, _has_corner(rows[following], width)
        if has_prompts and (is_apart or is_header):
            return lone + start[:count], []
        if is_apart and is_header and not _has_corner(rows[start[0]], width):
            return (lone, start[:count]) if 2 * filled(rows[last]) > width else (lone, [])
    return lone, []


def _has_corner(row: list[str], width: int) -> bool:
    return 2 * filled(row) > width and says(row[0], "variety", "item") and not row[0][-1].isdigit()


def _notes(rows: Rows, used: list[int], width: int) -> tuple[list[int], list[int]]:
    """The rows that are notes below the table, and those that may be."""
    sure = doubtful = len(used)
    for number in range(len(used) - 1, 0, -1):
        row = rows[at := used[number]]
        first, is_apart = next(filter(None, row)), at > used[number - 1] + 1
        is_short, is_thin = has_one(row) or len(row) < width, 2 * filled(row) <= width or len(row) < width
        # Any two signs will do: a variety may well have few words, or a long name, or an empty row above it.
        if (first.endswith(":") and says(first, "footer")) or (
            is_thin and is_apart + bool(REMARK.match(first)) + is_short > 1
        ):
            sure = number
        elif not is_thin:
            break
        elif is_apart and len(used) - number <= _MOST_TITLES:
            doubtful = number
    return used[sure:], used[doubtful:sure]
