"""The functions of `import dendrolect as dl` that take plain names for their settings."""

import os

from dendrolect.distance import DistanceMatrix, compare_grid, with_settings
from dendrolect.grid import Grid
from dendrolect.project.opening import open_path
from dendrolect.read.choices import Choices, Lines


def read(
    path: str | os.PathLike[str],
    varieties_in: str | None = None,
    *,
    sheet: str | None = None,
    encoding: str | None = None,
    holds: str | None = None,
    header_row: int | None = None,
    name_column: int | None = None,
    long_columns: Lines = (),
    set_aside: Lines = (),
    about: Lines = (),
    words: Lines = (),
    codes: Lines = (),
) -> Grid:
    """Read a word list, a table of numbers, a matrix or a project. `.notices` states each guess.

    Where the file leaves a doubt, the `InputError` names the line and the argument that answers it.

    `header_row` and `name_column` count from 1, and 0 says that there is none. `long_columns` are those of the
    variety, the meaning and the form. `set_aside`, `about`, `words` and `codes` give rows or columns that role;
    name each by its heading, or as "row 3" or "column C".

    >>> read("survey.xlsx", set_aside=["Remarks", "row 2"], about=["Clan"]).items
    ('sun', 'moon', 'star')
    """
    lines = (long_columns, set_aside, about, words, codes)
    return open_path(path, Choices(encoding, sheet, holds, varieties_in, header_row, name_column, *lines)).grid


def distances(
    grid: Grid, preset: str | None = None, measure: str | None = None, *, standardise: bool | None = None
) -> DistanceMatrix:
    """The distances between the varieties. A setting that is not named is the grid's own."""
    return compare_grid(with_settings(grid, preset, measure, standardise))
