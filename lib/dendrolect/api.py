"""The functions of `import dendrolect as dl` that take plain names for their settings."""

import os

from dendrolect.distance import DistanceMatrix, compare_grid, with_settings
from dendrolect.grid import Grid
from dendrolect.project.opening import open_path


def read(
    path: str | os.PathLike[str],
    varieties_in: str | None = None,
    *,
    sheet: str | None = None,
    encoding: str | None = None,
    holds: str | None = None,
    header_row: int | None = None,
    name_column: int | None = None,
) -> Grid:
    """Read a word list, a table of numbers, a distance matrix or a project. `.notices` states each guess.

    `header_row` and `name_column` count from 1, and 0 says that there is none.
    """
    return open_path(
        path,
        varieties_in=varieties_in,
        sheet=sheet,
        encoding=encoding,
        holds=holds,
        header_row=header_row,
        name_column=name_column,
    ).grid


def distances(
    grid: Grid, preset: str | None = None, measure: str | None = None, *, standardise: bool | None = None
) -> DistanceMatrix:
    """The distances between the varieties. A setting that is not named is the grid's own."""
    return compare_grid(with_settings(grid, preset, measure, standardise))
