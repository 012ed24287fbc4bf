"""A block of cells pasted into the grid. Its headings are read as those of a file are."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import zip_longest

from dendrolect.grid import Grid, edits
from dendrolect.grid.about import role
from dendrolect.grid.model import loose_name, tidy_name
from dendrolect.messages import InputError, without
from dendrolect.read import delimited
from dendrolect.read.labels import says
from dendrolect.read.orientation import OrientationError
from dendrolect.read.reader import read_source
from dendrolect.read.source import Rows, Source
from dendrolect.read.wide import about_headings


def with_pasted(grid: Grid, text: str, varieties: Sequence[str], heading: str | None, top: bool) -> Grid:
    """`varieties`, `heading` and `top` say where the block goes, as in `edits.paste`."""
    block = [row or [""] for row in delimited.split(text, "\t")]
    if not block:
        return grid
    at_corner = top and heading is None
    if len(block) > 1 and max(map(len, block)) > 1 and not any(map(any, grid.rows())):
        headed = says(block[0][0], "variety", "item") or (not block[0][0] and all(block[0][1:]) and heading is None)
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
    try:
        found = read_source(Source(empty.title, text.encode()))
    except OrientationError:
        found = read_source(Source(empty.title, text.encode(), varieties_in="rows"))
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
    named = {tidy_name(column[0]): column for column in columns[1 if heading is None else 0 :]}
    headings = about_headings({name: column[1:] for name, column in named.items()}, grid.kind == "numbers")
    about = [named[name] for name in headings if name not in grid.items]
    words = [list(row) for row in zip(*(column for column in columns if column not in about), strict=True)]
    rows = [*map(grid.varieties.index, varieties), *range(len(grid.varieties), len(grid.varieties) + len(block))]
    grid = edits.paste(grid, words, varieties, heading, top=True)
    for name, *cells in about:
        name = next((own for own in grid.about if _same_column(own, name)), tidy_name(name))
        grid = edits.add_about(grid, name)
        grid = edits.set_cells(grid, [(grid.varieties[r], name, cell) for r, cell in zip(rows, cells, strict=False)])
    return grid


def _same_column(a: str, b: str) -> bool:
    return loose_name(a) == loose_name(b) or role(a) == role(b) in ("latitude", "longitude")
