"""The functions of `import dendrolect as dl` that take plain names for their settings."""

import os
from collections.abc import Iterable
from dataclasses import replace
from typing import TYPE_CHECKING

from dendrolect.cognates.sets import sets_of
from dendrolect.distance import DistanceMatrix, compare_grid, with_settings
from dendrolect.export.cognate_tables import form_table
from dendrolect.export.evidence_tables import sound_table
from dendrolect.grid import Grid
from dendrolect.messages import Notice
from dendrolect.project.opening import open_path
from dendrolect.project.result import NOT_RECORDED, OLDER_WORK
from dendrolect.read.choices import Choices, Lines

if TYPE_CHECKING:
    import pandas as pd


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
    project = open_path(path, Choices(encoding, sheet, holds, varieties_in, header_row, name_column, *lines))
    is_older = project.result == NOT_RECORDED
    return replace(project.grid, notices=(Notice(OLDER_WORK, "warning"),)) if is_older else project.grid


def distances(
    grid: Grid,
    preset: str | None = None,
    measure: str | None = None,
    *,
    standardise: bool | None = None,
    first_morpheme: bool | None = None,
    without_loans: bool | None = None,
) -> DistanceMatrix:
    """The distances between the varieties. A setting that is not named is the grid's own.

    The `preset` says how cells are read, and the `measure` how forms are compared. `standardise` is for a table of
    numbers. `first_morpheme` ends each form at its first boundary, and `without_loans` leaves out marked loans.

    >>> float(distances(grid, measure="levenshtein").to_frame().loc["Tena", "Cuzco"])
    16.0
    """
    switches = {"standardise": standardise, "first_morpheme": first_morpheme, "without_loans": without_loans}
    return compare_grid(with_settings(grid, preset, measure, **switches))


def cognates(grid: Grid, preset: str | None = None) -> "pd.DataFrame":
    """A row for each form: variety, item, form, set and source, which is "file", "user" or "proposed".

    A set is a letter, which counts within its item. Judgements stand, and sets are proposed for all other forms.

    >>> cognates(grid).query("item == 'two'")["set"].tolist()
    ['a', 'a', 'b']
    """
    import pandas as pd

    grid = with_settings(grid, preset, None)
    headings, *rows = form_table(grid, sets_of(grid))
    return pd.DataFrame(rows, columns=headings)


def sounds(grid: Grid, varieties: Iterable[str], preset: str | None = None) -> "pd.DataFrame":
    """The sounds that mark these varieties against the rest, the strongest first.

    A row has the segment `inside`, the one `outside`, and the number of `items` that show it. ∅ is no segment.
    """
    import pandas as pd

    headings, *rows = sound_table(with_settings(grid, preset, None), varieties)
    return pd.DataFrame(rows, columns=list(headings))
