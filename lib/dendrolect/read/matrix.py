"""The grid of a ready matrix. Similarities become distances here."""

import re
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from dendrolect.grid import Comparison, Grid, numbers
from dendrolect.grid.comparison import SIMILARITY_SCALES
from dendrolect.messages import InputError, Notice, counted
from dendrolect.read.sheet import Rows
from dendrolect.read.wide import variety_names

# As a share of the largest value, what arithmetic in single precision may leave over.
_NOISE = 1e-6


def _last_digit(cell: str) -> float:
    match = re.search(r"[.,](\d+)", cell)
    return 10.0 ** -len(match[1]) if match else 1


def _evened(values: NDArray[np.float64], square: Rows, notices: list[Notice]) -> NDArray[np.float64]:
    """Where the halves differ only by noise, or in their last digit, both get their mean."""
    largest, apart = np.nanmax(values, initial=0), np.abs(values - values.T)
    unequal = np.argwhere(np.triu(apart > _NOISE * largest)).tolist()
    digits = ((apart[a, b], min(_last_digit(square[a][b]), _last_digit(square[b][a]))) for a, b in unequal)
    if not all(gap <= min(1.001 * digit, 0.05 * largest) for gap, digit in digits):
        return values
    if unequal:
        notices.append(
            Notice(f"The two halves differ in the last digit for {counted(len(unequal), 'pair')}. Each is their mean.")
        )
    return np.where(apart > 0, (values + values.T) / 2, values)


def _scale(values: NDArray[np.float64], names: Sequence[str], square: Rows) -> int:
    """What a full similarity is: 1 or 100."""
    largest = np.nanmax(values, initial=0)
    top = 1 if largest <= 1 + _NOISE and not any(cell.endswith("%") for row in square for cell in row) else 100
    if largest > top * (1 + _NOISE):
        a, b = (names[at] for at in np.argwhere(values == largest)[0])
        raise InputError(
            f"The similarity of “{a}” and “{b}” is {largest:g}, which is over 100. Give percentages, or shares up "
            "to 1. If one half of the table holds counts, empty that half."
        )
    return top


def matrix_grid(names: Sequence[str], square: Rows, holds: str = "distances") -> Grid:
    """`square` has a row for each name, in which a cell may be empty if its mirror is not."""
    names, notices = variety_names(names, [f"place {at + 1} of the matrix" for at in range(len(names))])
    square = [[*row[:at], row[at] * numbers.is_number(row[at]), *row[at + 1 :]] for at, row in enumerate(square)]
    given = numbers.parse(zip(*square, strict=True), lambda row, column: f"{names[row]}, under {names[column]}")
    values, comparison = _evened(given, square, notices), Comparison()
    if holds == "similarities":
        top = _scale(values, names, square)
        values = (top - values).round(12)
        np.fill_diagonal(values, 0)
        notices.append(Notice(f"Each distance is {top} less the similarity."))
        comparison = Comparison(measure=next(name for name, scale in SIMILARITY_SCALES.items() if scale == top))
    is_noise = np.abs(values) <= _NOISE * np.nanmax(values, initial=0)
    values = np.where(is_noise & ((values < 0) | np.eye(len(names), dtype=bool)), 0, values)
    if not np.array_equal(values, given, equal_nan=True):
        square = [["" if np.isnan(value) else f"{value:.12g}" for value in row] for row in values.tolist()]
    return Grid.from_rows(names, names, square, kind="distances", comparison=comparison, notices=tuple(notices))
