"""The grid as a CSV file that imports to the same result."""

from collections.abc import Sequence

from dendrolect.export.csv_file import write_csv
from dendrolect.grid import Grid
from dendrolect.grid.judgements import Judgement
from dendrolect.messages import InputError
from dendrolect.project.opening import open_source
from dendrolect.read.grid_csv import HELD, LOAN, MARK
from dendrolect.read.source import Source


def _essence(grid: Grid) -> tuple:
    cells = [list(map(str.strip, column)) for column in (*grid.columns, *grid.about.values())]
    how = grid.comparison
    return grid.kind, grid.varieties, grid.items, grid.headings, cells, how.preset, how.measure, how.standardise


def _codes(judged: Sequence[Judgement], text: str) -> str:
    """Those of a cell that was emptied are left out."""
    return " / ".join(
        (" & ".join(one.sets) or "0") + (HELD if one.source == "proposed" else "") + (LOAN if one.is_loan else "")
        for one in judged
        if one.form in text
    )


def write_grid(grid: Grid) -> bytes:
    """A plain table. Where the reader would guess otherwise, a comment above it says how it is meant."""
    columns = [("Variety", *grid.varieties)]
    for heading, column in zip(grid.headings, (*grid.columns, *grid.about.values()), strict=True):
        columns.append((heading, *column))
        if grid.judgements and heading in grid.items:
            judged = grid.judgements.get(heading, {})
            codes = map(_codes, (judged.get(variety, ()) for variety in grid.varieties), column)
            columns.append((f"{heading} (set)", *codes))
    rows = list(zip(*columns, strict=True))
    plain = write_csv(rows, typed_numbers=True)
    try:
        if not grid.judgements and _essence(open_source(Source("grid.csv", plain)).grid) == _essence(grid):
            return plain
    except InputError:
        pass
    how = grid.comparison
    told = f"holds={grid.kind} about={len(grid.about)} preset={how.preset} measure={how.measure}"
    told += " sets=yes" if grid.judgements else ""
    return write_csv([[f"{MARK} {told}{' standardised=yes' if how.standardise else ''}"], *rows], typed_numbers=True)
