"""Cells that hold codes, which are the same or not: cognate sets, or features coded + and -."""

import re
from dataclasses import replace

from dendrolect.grid import Comparison, Grid, numbers

CODES = Comparison(measure="categorical").with_preset("segmented")


def code_cell(text: str) -> str:
    """'1 or 2', '1&2' and '1.0, 2.0' are the alternatives 1 / 2."""
    codes = (re.sub(r"\.0$", "", code) for code in re.split(r"\s*(?:[,;&/]|(?<=\s)or(?=\s))\s*", text))
    return " / ".join(dict.fromkeys(code for code in codes if not numbers.is_gap(code)))


def code_grid(grid: Grid) -> Grid:
    if any("+" in column for column in grid.columns):
        # Beside a plus, a minus is a value and no gap.
        signs = {"−": "-", "–": "-", "-": "-"}
        columns = tuple(tuple(signs.get(cell) or code_cell(cell) for cell in column) for column in grid.columns)
        return replace(grid, columns=columns, comparison=CODES.with_preset("exact"))
    return replace(grid, columns=tuple(tuple(map(code_cell, column)) for column in grid.columns), comparison=CODES)
