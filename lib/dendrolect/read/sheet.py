"""A file's cells, before anything is made of them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import Literal, NamedTuple

from dendrolect.messages import Notice, in_letters

Rows = list[list[str]]
Axis = Literal["row", "column"]


@dataclass(frozen=True, eq=False)
class Sheet:
    rows: Rows = field(repr=False)
    # In a workbook: this sheet's name, and those of all its sheets.
    name: str = ""
    names: tuple[str, ...] = ()
    notices: tuple[Notice, ...] = ()
    # Whether it was made from lines of text, each a name and a sentence; and what is wrong with any such line.
    of_sentences: bool = False
    unclear: Mapping[int, str] = field(default_factory=dict)


class Place(NamedTuple):
    """A row or a column, counted from 0."""

    axis: Axis
    at: int

    @property
    def label(self) -> str:
        return str(self.at + 1) if self.axis == "row" else column_letter(self.at)

    def __str__(self) -> str:
        return f"{self.axis} {self.label}"


def column_letter(column: int) -> str:
    """As spreadsheets name columns: A, B, ... AA."""
    return in_letters(column).upper()


def column_number(letters: str) -> int:
    return sum((ord(letter) - 64) * 26**place for place, letter in enumerate(reversed(letters.upper()))) - 1


def filled(row: Sequence[str]) -> int:
    return len(row) - row.count("")


def extent(row: Sequence[str]) -> int:
    """The length of a row without its empty end."""
    if row and row[-1]:
        return len(row)
    return next((len(row) - back for back, cell in enumerate(reversed(row)) if cell), 0)


def cell_at(row: Sequence[str], column: int) -> str:
    return row[column] if 0 <= column < len(row) else ""


def has_several(row: Sequence[str]) -> bool:
    return len(list(islice(filter(None, row), 2))) > 1


def has_one(row: Sequence[str]) -> bool:
    """Whether one cell stands alone in it, as a title does."""
    return any(row) and not has_several(row)
