"""Codes: as cells that are the same or not, or as the cognate judgements that go with words."""

import re
from collections.abc import Iterable
from dataclasses import replace

from dendrolect.grid import Comparison, Grid, numbers
from dendrolect.grid.judgements import Judgement, judgement_of, paired
from dendrolect.grid.model import Column
from dendrolect.transcription.cells import MARKED_GAP, CellReader
from dendrolect.transcription.judged import with_judgements_in_order

CODES = Comparison(measure="categorical").with_preset("segmented")
PARTIAL_CODES = "The codes are for parts of words. Two words count as one set only if all their parts do."


def marks_loan(text: object) -> bool:
    """Any text does, such as the lender's name, but for a no."""
    return str(text).strip().lower() not in ("", "0", "false", "no", "n", "none", "-", "?", "[]")


def code_cell(text: str) -> str:
    """'1 or 2', '1&2' and '1.0, 2.0' are the alternatives 1 / 2."""
    if MARKED_GAP.fullmatch(text):
        return ""
    codes = (re.sub(r"\.0$", "", code) for code in re.split(r"\s*(?:[,;&/]|(?<=\s)or(?=\s))\s*", text.strip()))
    return " / ".join(dict.fromkeys(code for code in codes if not numbers.is_gap(code)))


def _in_one_case(column: Column) -> Column:
    """Yes and yes are one category. A and a may be two codes."""
    first: dict[str, str] = {}
    return tuple(first.setdefault(cell.casefold(), cell) if len(cell) > 1 else cell for cell in column)


def code_grid(grid: Grid) -> Grid:
    grid = replace(grid, columns=tuple(map(_in_one_case, grid.columns)))
    if any("+" in column for column in grid.columns):
        # Beside a plus, a minus is a value and no gap.
        signs = {"−": "-", "–": "-", "-": "-"}
        columns = tuple(tuple(signs.get(cell) or code_cell(cell) for cell in column) for column in grid.columns)
        return replace(grid, columns=columns, comparison=CODES.with_preset("exact"))
    return replace(grid, columns=tuple(tuple(map(code_cell, column)) for column in grid.columns), comparison=CODES)


def judgements_in(text: str, is_loan: bool = False) -> list[Judgement]:
    """One for each code in a cell of codes. In '1 or 2' and '1&2', both are for one form."""
    each = (code_cell(part).split(" / ") for part in re.split(r"[,;/]", text))
    return [judgement_of(codes, is_loan) for codes in each]


def with_judgements(grid: Grid, coded: Iterable[tuple[str, str, str, list[Judgement]]]) -> Grid:
    """`coded` are the pieces of each cell in order: variety, item, the text of one or more forms, and their codes."""
    read, judgements = CellReader(grid.comparison), dict[str, dict[str, tuple[Judgement, ...]]]()
    for variety, item, text, given in coded:
        cells = judgements.setdefault(item, {})
        cells[variety] = cells.get(variety, ()) + paired(given, len(read(text)))
    return with_judgements_in_order(grid, judgements)
