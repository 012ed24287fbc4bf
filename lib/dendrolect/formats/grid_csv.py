"""The grid as a CSV file that imports to the same result."""

from dataclasses import replace

from dendrolect.distance import with_settings
from dendrolect.formats.delimited import write_csv
from dendrolect.formats.source import Source
from dendrolect.formats.wide import variety_names
from dendrolect.grid import Comparison, Grid, Kind
from dendrolect.grid.model import kept_apart, tidy_name
from dendrolect.messages import InputError

_MARK = "# Dendrolect grid"
_KINDS: dict[str, Kind] = {"words": "words", "numbers": "numbers", "distances": "distances"}


def _essence(grid: Grid) -> tuple:
    cells = [[cell.strip() for cell in row] for row in grid.rows()]
    how = grid.comparison
    return grid.kind, grid.varieties, grid.items, grid.headings, cells, how.preset, how.measure, how.standardise


def write_grid(grid: Grid) -> bytes:
    """A plain table. Where the reader would guess otherwise, a comment above it says how it is meant."""
    from dendrolect.formats.reader import read_source

    rows = [["Variety", *grid.headings], *([v, *row] for v, row in zip(grid.varieties, grid.rows(), strict=True))]
    plain = write_csv(rows, typed_numbers=True)
    try:
        if _essence(read_source(Source("grid.csv", plain)).grid) == _essence(grid):
            return plain
    except InputError:
        pass
    how = grid.comparison
    told = f"holds={grid.kind} about={len(grid.about)} preset={how.preset} measure={how.measure}"
    return write_csv([[f"{_MARK} {told}{' standardised=yes' * how.standardise}"], *rows], typed_numbers=True)


def as_downloaded(source: Source) -> Grid | None:
    """The grid under such a comment, with nothing guessed."""
    rows = [row for row in source.rows if any(row)]
    if not rows[0][0].startswith(_MARK) or len(rows) < 2:
        return None
    told = dict(part.split("=", 1) for part in rows[0][0].split() if "=" in part)
    header, body = rows[1], rows[2:]
    if told.get("holds") not in _KINDS or not told.get("about", "").isdigit() or {len(r) for r in body} - {len(header)}:
        return None
    names = variety_names([row[0] for row in body], [f"row {at + 3}" for at in range(len(body))])
    whole = Grid.from_rows(names, kept_apart(map(tidy_name, header[1:])), [row[1:] for row in body])
    items = len(whole.items) - int(told["about"])
    grid = replace(
        whole,
        items=whole.items[:items],
        columns=whole.columns[:items],
        about=dict(zip(whole.items[items:], whole.columns[items:], strict=True)),
        kind=_KINDS[told["holds"]],
        comparison=Comparison(standardise="standardised" in told).with_preset(told.get("preset", "phonetic")),
    )
    source.notices.append("Read as the comment in its first row says.")
    return grid if grid.kind == "distances" else with_settings(grid, None, told.get("measure"))
