"""The grid as a CSV file that imports to the same result."""

from dendrolect.export.csv_file import write_csv
from dendrolect.grid import Grid
from dendrolect.messages import InputError
from dendrolect.project.opening import open_source
from dendrolect.read.grid_csv import MARK
from dendrolect.read.source import Source


def _essence(grid: Grid) -> tuple:
    cells = [[cell.strip() for cell in row] for row in grid.rows()]
    how = grid.comparison
    return grid.kind, grid.varieties, grid.items, grid.headings, cells, how.preset, how.measure, how.standardise


def write_grid(grid: Grid) -> bytes:
    """A plain table. Where the reader would guess otherwise, a comment above it says how it is meant."""
    rows = [["Variety", *grid.headings], *([v, *row] for v, row in zip(grid.varieties, grid.rows(), strict=True))]
    plain = write_csv(rows, typed_numbers=True)
    try:
        if _essence(open_source(Source("grid.csv", plain)).grid) == _essence(grid):
            return plain
    except InputError:
        pass
    how = grid.comparison
    told = f"holds={grid.kind} about={len(grid.about)} preset={how.preset} measure={how.measure}"
    return write_csv([[f"{MARK} {told}{' standardised=yes' if how.standardise else ''}"], *rows], typed_numbers=True)
