"""Ready distance matrices: square, triangular, and Gabmap's count, names and lower triangle."""

import re
from collections.abc import Sequence
from dataclasses import replace

from dendrolect import limits
from dendrolect.grid import Grid
from dendrolect.grid.about import role
from dendrolect.grid.model import loose_name, tidy_name
from dendrolect.grid.numbers import is_gap, is_number
from dendrolect.messages import InputError, listing, without
from dendrolect.read.guesses import extent
from dendrolect.read.labels import says
from dendrolect.read.source import NONE, Rows, Source
from dendrolect.read.wide import variety_names


def _matrix(source: Source, names: Sequence[str], rows: Rows, form: str) -> Grid:
    source.holds = "distances"
    source.note(f"Read as a ready distance matrix, {form}.")
    return Grid.from_rows(names, names, rows, kind="distances")


def _is_zero(cell: str) -> bool:
    return bool(re.fullmatch(r"0*([.,]0*)?(e.*)?", cell)) or is_gap(cell)


def counted_matrix(source: Source, text: str) -> Grid | None:
    """A count and then, as Gabmap writes it, a name or value per line, or, as PHYLIP does, a row per line."""
    start = re.match(r"(?:\s|#.*)*+(\d{1,9})[ \t]*[\r\n]", text)
    if not start:
        return None
    n = int(start[1])
    limits.check(text.count("\n"), limits.CELLS, "lines in the file", "Keep fewer varieties.")
    lines = [line for raw in text[start.end() :].splitlines() if (line := raw.strip()) and line[0] != "#"]
    if len(lines) == n and n > 1 and is_number(lines[-1].split()[-1]):
        return table_matrix(source, [line.split("\t") if "\t" in line else line.split() for line in lines])
    if len(lines) < 2 or "\t" in lines[-1] or (len(lines) > n and not (is_number(lines[n]) or is_gap(lines[n]))):
        return None
    limits.check_shape(n, n)
    if len(lines) != (expected := n + n * (n - 1) // 2):
        raise InputError(
            f"A matrix of {n} varieties needs {expected:,} lines of names and distances, but there are "
            f"{len(lines):,}. The file may have been cut short: save it again."
        )
    values = iter(lines[n:])
    rows = [[next(values) if column < row else "" for column in range(n)] for row in range(n)]
    names = variety_names(lines[:n], [f"place {at + 1} of the list" for at in range(n)])
    return _matrix(source, names, rows, "in Gabmap's form")


def among_numbers(source: Source, grid: Grid) -> Grid:
    """A table of numbers whose variables are its own varieties is a matrix, whatever stood round it."""
    columns, n = dict(zip(map(loose_name, grid.items), grid.columns, strict=True)), len(grid.varieties)
    if source.name_column == NONE and len(columns) == n > 2 and all(_is_zero(grid.columns[at][at]) for at in range(n)):
        return _matrix(source, grid.items, [list(row) for row in zip(*grid.columns, strict=True)], "square")
    if source.name_column == NONE or n < 2 or not all(loose_name(name) in columns for name in grid.varieties):
        return grid
    rows = [list(row) for row in zip(*(columns[loose_name(name)] for name in grid.varieties), strict=True)]
    if others := [item for item in grid.items if loose_name(item) not in set(map(loose_name, grid.varieties))]:
        source.warn(f"there is no row for {listing(others)}, which the matrix therefore leaves out.")
    source.notices[:] = without(source.notices, "holds")
    return replace(_matrix(source, grid.varieties, rows, "square"), about=grid.about)


def _header_and_rows(rows: Rows) -> tuple[list[str], dict[int, list[str]]]:
    """The names across the top, if any, and each row of a name and numbers, by its place in the file."""
    table = {at: row[: extent(row)] for at, row in enumerate(rows) if any(row) and not row[0].startswith("# ")}
    while table and not any(row[0] for row in table.values()):
        table = {at: row[1:] for at, row in table.items()}
    numeric = [
        at
        for at, row in table.items()
        if row[0]
        and not says(row[0], "totals")
        and len(row) > 1
        and all(is_number(cell) or is_gap(cell) for cell in row[1:4] + row[1:][-3:])
    ]
    if not numeric:
        return [], {}
    first, last = numeric[0], numeric[-1]
    # Names may be numbers, and then the header looks like a row of distances.
    numbered = not is_number(table[first][0]) and table[first][1:] == [table[at][0] for at in numeric[1:]]
    top = first if numbered else max((at for at in table if at < first and len(table[at]) > 1), default=-1)
    header = [tidy_name(name) for name in table.get(top, [])]
    # A triangle with no diagonal has a name that stands alone.
    bare = not header and not all(_is_zero(table[at][-1]) for at in numeric)
    return header, {
        at: row
        for at, row in table.items()
        if at > top
        and (first <= at <= last or (len(row) == 1 and (tidy_name(row[0]) in header or bare * (at == first - 1))))
    }


def table_matrix(source: Source, rows: Rows) -> Grid | None:
    """The matrix in these rows, if that is what they hold."""
    header, listed = _header_and_rows(rows) if len(rows) <= 3 * limits.VARIETIES else ([], {})
    down, cells = [tidy_name(row[0]) for row in listed.values()], [row[1:] for row in listed.values()]
    if all(map(is_number, down)) and header[1:] != down:
        return None
    # A column that is no variety's, such as a total, is for the reader of tables to set aside.
    if len(down) < 2 or any(role(name) or says(name, "totals", "notes") for name in header[1:] if name not in down):
        return None

    # R leaves out the corner.
    cornerless = header and (header[0] in down or (header[1:] == down[:-1] and len(cells[-1]) == len(header)))
    across = header if cornerless and header[0] not in header[1:] else header[1:]
    common = len(set(across) & set(down))
    lengths, n = [len(row) for row in cells], len(down)
    # As R prints a triangle: no row for the first name, and no column for the last.
    staggered = across[1:] == down[:-1] and lengths == list(range(1, n + 1))
    if not (staggered or common >= max(2, max(n, len(across)) - 1) or (common >= 2 and down == across[:n])):
        triangle = n > 2 and lengths in (list(range(n)), list(range(1, n + 1)))
        square = set(lengths) == {n} and all(_is_zero(cells[at][at]) for at in range(n))
        mirrored = square and n > 2 and all(cells[0][at] == cells[at][0] for at in range(n))
        if not (triangle or mirrored or (square and source.holds == "distances")):
            return None
        across = down
    limits.check_shape(n, n)
    variety_names(down, [f"row {at + 1}" for at in listed])
    variety_names(across, [f"place {at + 1} of the header" for at in range(len(across))])

    names = list(dict.fromkeys(down if set(across) <= set(down) else [*across, *down]))
    full = max(lengths) == len(across) == min(lengths) and len(down) > 2
    if full and (lacking := [name for name in across if name not in down]):
        raise InputError(f"The matrix has no row for “{lacking[0]}”. Check the name; the file may have been cut short.")
    place = {name: at for at, name in enumerate(names)}
    square_rows = [[""] * len(names) for _ in names]
    for at, name, row in zip(listed, down, cells, strict=True):
        if len(row) > len(across):
            raise InputError(f"Row {at + 1} has {len(row)} distances for {len(across)} varieties. Delete the others.")
        for other, cell in zip(across, row, strict=False):
            square_rows[place[name]][place[other]] = cell
    return _matrix(source, names, square_rows, "square" if full else "with each missing half taken from the other")
