"""Tables that are lined up with spaces."""

import re
from collections import Counter

from dendrolect import limits
from dendrolect.grid.vocabulary import says
from dendrolect.read.delimited import is_rule
from dendrolect.read.sheet import Rows

# A cell may hold single spaces.
_CELL = re.compile(r"\S+(?:[^\S\t]\S+)*")


def split_at_spaces(text: str) -> Rows:
    """At every space. A name keeps its own, where only numbers stand beside it."""
    limits.check(text.count(" "), limits.FIELDS // 2, "spaces, and no other separator", "Keep fewer words.")
    lines = [line.strip() for line in text.splitlines()]
    name = r"[^\W\d_]\S*(?: [^\W\d_]\S*)*"
    return [
        re.findall(rf"{name}|\S+", line) if re.search(r"(^| )[\d.,]+%?( |$)", line) else line.split() for line in lines
    ]


def _under(headings: list[tuple[int, int]], line: str) -> list[str]:
    """Where cells are missing, each goes under the heading that begins or ends with it. Else the row stays short."""
    found, cells = list(_CELL.finditer(line)), [""] * len(headings)
    if not 0 < len(found) < len(headings):
        return [cell[0] for cell in found]
    for cell in found:
        over = [at for at, (start, end) in enumerate(headings) if cell.start() < end and start < cell.end()]
        if len(over) != 1 or cells[at := over[0]] or not set(cell.span()) & set(headings[at]):
            return [cell[0] for cell in found]
        cells[at] = cell[0]
    return cells


def _parted(line: str, starts: set[int]) -> str:
    """A full cell leaves a single space before the next column. A tab then takes its place."""
    return re.sub(r"(?<=\S) (?=\S)", lambda space: "\t" if space.end() in starts else " ", line)


def _starts(lines: list[str]) -> set[int]:
    """Where many lines have a cell after a gap."""
    times = Counter(gap.end() for line in lines for gap in re.finditer(r"\s{2,}", line))
    return {start for start, count in times.items() if count > max(1, len(lines) / 4)}


def split_aligned(text: str) -> Rows | None:
    """If the columns stand two or more spaces apart, under a header that begins as a table's does."""
    lines = [line for line in text[:20_000].splitlines() if line.strip()]
    if any("\t" in line for line in lines):
        return None
    starts = _starts(lines)
    lines = [_parted(line, starts) for line in lines]
    full = [line for line in lines if len(_CELL.findall(line)) > 2 and not is_rule(line.split())]
    if len(full) < max(3, 0.6 * len(lines)) or any(separator in full[0] for separator in ";,|"):
        return None
    header, first = (list(_CELL.finditer(line)) for line in full[:2])
    corner = [first[0].span()] if first[0].end() <= header[0].start() else []
    if not (corner or says(header[0][0], "variety", "place", "item", "numbering")):
        return None
    limits.check(text.count(" "), limits.FIELDS, "spaces, and no other separator", "Keep fewer words.")
    headings = [*corner, *(cell.span() for cell in header)]
    return [[] if is_rule(line.split()) else _under(headings, _parted(line, starts)) for line in text.splitlines()]
