"""A block of cells pasted into the grid. Its headings are read as those of a file are."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import zip_longest

from dendrolect.grid import Grid, edits
from dendrolect.grid.about import role
from dendrolect.grid.model import loose_name, tidy_name
from dendrolect.grid.vocabulary import says
from dendrolect.messages import InputError, without
from dendrolect.read import delimited
from dendrolect.read.choices import Choices, Question
from dendrolect.read.guess.wide import wide_layout
from dendrolect.read.reader import read_source
from dendrolect.read.sheet import Rows
from dendrolect.read.source import Source


def with_pasted(grid: Grid, text: str, varieties: Sequence[str], heading: str | None, top: bool) -> Grid:
    """`varieties`, `heading` and `top` say where the block goes, as in `edits.paste`."""
    block = [row or [""] for row in delimited.split(text, "\t")]
    if not block:
        return grid
    at_corner = top and heading is None
    if len(block) > 1 and max(map(len, block)) > 1 and not any(map(any, grid.rows())):
        headed = says(block[0][0], "variety", "place", "item") or (
            not block[0][0] and all(block[0][1:]) and heading is None
        )
        if at_corner or headed:
            return _as_imported(grid, text)
    if at_corner and says(block[0][0], "item"):
        # Headed "Gloss", the block has its varieties across the top.
        block = [list(line) for line in zip_longest(*block, fillvalue="")]
    if not top or (heading is not None and heading not in grid.items):
        return edits.paste(grid, block, varieties, heading, top)
    return _with_headings(grid, block, varieties, heading)


def _as_imported(empty: Grid, text: str) -> Grid:
    """A whole table for an empty grid. Where its words do not tell, it stays the way round that it was pasted."""
    source = Source(empty.title, text.encode())
    try:
        try:
            found = read_source(source, Choices())
        except Question:
            found = read_source(source, Choices(varieties_in="rows"))
    except Question as question:
        raise InputError(f"{question.text} To answer that, paste the table under Import instead.") from question
    if not isinstance(found, Grid):
        raise InputError("This is no table. Open it under Import.")
    if found.kind == empty.kind and not empty.comparison.provisional:
        found = replace(found, comparison=empty.comparison, notices=without(found.notices, "preset"))
    elif found.kind == empty.kind:
        found = replace(found, comparison=replace(found.comparison, rules=empty.comparison.rules))
    return replace(found, title=empty.title)


def _with_headings(grid: Grid, block: Rows, varieties: Sequence[str], heading: str | None) -> Grid:
    """Its columns about the variety go to those of the grid, and not among the words."""
    columns = list(zip_longest(*block, fillvalue=""))
    about = [column for column in _facts(columns, grid.kind, heading is None) if tidy_name(column[0]) not in grid.items]
    words = [list(row) for row in zip(*(column for column in columns if column not in about), strict=True)]
    rows = [*map(grid.varieties.index, varieties), *range(len(grid.varieties), len(grid.varieties) + len(block))]
    grid = edits.paste(grid, words, varieties, heading, top=True)
    for name, *cells in about:
        name = next((own for own in grid.about if _same_column(own, name)), tidy_name(name))
        grid = edits.add_about(grid, name)
        grid = edits.set_cells(grid, [(grid.varieties[r], name, cell) for r, cell in zip(rows, cells, strict=False)])
    return grid


def _facts(columns: list[tuple[str, ...]], holds: str, has_names: bool) -> list[tuple[str, ...]]:
    """The columns that an import would keep with each variety."""
    choices = Choices(holds=holds, varieties_in="rows", header_row=1, name_column=int(has_names))
    try:
        layout = wide_layout([list(row) for row in zip(*columns, strict=True)], choices)
    except InputError:
        return []
    return [columns[at] for _, (at,) in layout.about if at < len(columns)]


def _same_column(a: str, b: str) -> bool:
    return loose_name(a) == loose_name(b) or role(a) == role(b) in ("latitude", "longitude")
