"""Keeping or leaving out varieties and items by name. They stay in the grid, and only sit out the analysis."""

import re
from collections.abc import Collection, Iterable
from dataclasses import replace

from dendrolect.grid.model import Grid, loose_name, tidy_name
from dendrolect.messages import InputError, listing


def names_in(lines: Iterable[str], known: Collection[str]) -> list[str]:
    """The names in a list as people type it: one a line, or parted by tabs, commas or semicolons, in any case."""
    meant = {loose_name(name): name for name in known} | {name: name for name in known}

    def find(text: str) -> str | None:
        return meant.get(tidy_name(text)) or meant.get(loose_name(text))

    cells = (cell for line in lines for cell in re.split(r"[\t\r\n]", line))
    # A name may hold a comma itself.
    given = [part for cell in cells for part in ([cell] if find(cell) else re.split("[,;]", cell)) if part.strip()]
    if unknown := [f"“{tidy_name(part)}”" for part in given if not find(part)]:
        raise InputError(f"Not in the grid: {listing(unknown)}. Mend the list, since nothing was changed.")
    return [name for name in map(find, given) if name]


def keeping(grid: Grid, varieties: Collection[str] = (), items: Collection[str] = ()) -> Grid:
    """Only these take part. Where none of a kind is named, that kind stays as it is."""
    return replace(
        grid,
        left_out_varieties=frozenset(grid.varieties).difference(varieties) if varieties else grid.left_out_varieties,
        left_out_items=frozenset(grid.items).difference(items) if items else grid.left_out_items,
    )


def leaving_out(grid: Grid, varieties: Collection[str] = (), items: Collection[str] = ()) -> Grid:
    return replace(
        grid,
        left_out_varieties=grid.left_out_varieties.union(varieties),
        left_out_items=grid.left_out_items.union(items),
    )
