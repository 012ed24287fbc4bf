"""The grid of a ready matrix. Similarities become distances here."""

import re
from collections.abc import Sequence

import numpy as np

from dendrolect.grid import Comparison, Grid, numbers
from dendrolect.grid.comparison import SIMILARITY_SCALES
from dendrolect.messages import InputError, Notice, counted
from dendrolect.read.sheet import Rows
from dendrolect.read.wide import variety_names


def _last_digit(cell: str) -> float:
    match = re.search(r"[.,](\d+)", cell)
    return 10.0 ** -len(match[1]) if match else 1


def matrix_grid(names: Sequence[str], square: Rows, holds: str = "distances") -> Grid:
    """`square` has a row for each name, in which a cell may be empty if its mirror is not."""
    names, notices = variety_names(names, [f"place {at + 1} of the matrix" for at in range(len(names))]), []
    square = [
        [*row[:at], row[at] if numbers.is_number(row[at]) else "", *row[at + 1 :]] for at, row in enumerate(square)
    ]
    values = numbers.parse(zip(*square, strict=True), lambda row, column: f"{names[row]}, under {names[column]}")
    largest, comparison = np.nanmax(values, initial=0), Comparison()
    apart = np.abs(values - values.T)
    unequal = np.argwhere(np.triu(apart > 1e-12 * largest)).tolist()
    digits = (min(_last_digit(square[a][b]), _last_digit(square[b][a])) for a, b in unequal)
    rounded = all(
        apart[a, b] <= min(1.001 * digit, 0.05 * largest) for (a, b), digit in zip(unequal, digits, strict=True)
    )
    if unequal and rounded:
        values = np.where(apart > 0, (values + values.T) / 2, values)
        notices.append(
            f"The two halves differ in the last digit for {counted(len(unequal), 'pair')}. Each is their mean."
        )
    if holds == "similarities":
        top = 1 if largest <= 1 and not any(cell.endswith("%") for row in square for cell in row) else 100
        if largest > top:
            a, b = (names[at] for at in np.argwhere(values == largest)[0])
            raise InputError(
                f"The similarity of “{a}” and “{b}” is {largest:g}, which is over 100. Give percentages, or shares up "
                "to 1. If one half of the table holds counts, empty that half."
            )
        values = (top - values).round(12)
        np.fill_diagonal(values, 0)
        notices.append(f"Each distance is {top} less the similarity.")
        comparison = Comparison(measure=next(name for name, scale in SIMILARITY_SCALES.items() if scale == top))
    if notices:
        square = [["" if np.isnan(value) else f"{value:.12g}" for value in row] for row in values.tolist()]
    told = tuple(map(Notice, notices))
    return Grid.from_rows(names, names, square, kind="distances", comparison=comparison, notices=told)
