"""The table in a sheet, cut out as the user says or, where they do not, as guessed."""

from dataclasses import dataclass

from dendrolect import limits
from dendrolect.messages import InputError, listing
from dendrolect.read import guesses
from dendrolect.read.guesses import SAMPLE, cell_at, extent
from dendrolect.read.labels import says
from dendrolect.read.source import NONE, Rows, Source, column_letter

_CODES = "cognate codes"


@dataclass(frozen=True)
class Table:
    """The cells under the header and beside the names, as the file has them, with their places in it."""

    corner: str
    across: list[str]
    down: list[str]
    cells: Rows
    codes: Rows | None
    across_places: list[str]
    down_places: list[str]

    def transposed(self) -> "Table":
        cells, codes = ([list(line) for line in zip(*rows, strict=True)] for rows in (self.cells, self.codes or []))
        return Table(self.corner, self.down, self.across, cells, codes or None, self.down_places, self.across_places)


def _header_and_body(source: Source) -> tuple[list[str], list[int]]:
    """The header, which is empty if there is none, and the rows under it that hold anything."""
    rows = source.rows
    first = guesses.find_header(rows) if source.header_row in (None, NONE) else source.header_row or 0
    if not 0 <= first < len(rows):
        raise InputError(f"The file has no row {first + 1}. Choose another header row.")
    if source.header_row is None:
        source.header_row = NONE if guesses.is_data(rows[first], rows[first + 1 : first + SAMPLE]) else first
    if above := [str(at + 1) for at in range(first) if any(rows[at])]:
        source.note(f"Set aside above the table: row{'s' if len(above) > 1 else ''} {listing(above)}.")
    if source.header_row == NONE:
        source.note("The table has no header row, so its columns are numbered.")

    body = [at for at in range(first + (source.header_row != NONE), len(rows)) if any(rows[at])]
    limits.check(len(body), 3 * limits.ITEMS, "rows in the table", f"A list may have {limits.VARIETIES:,} varieties.")
    if not body:
        raise InputError(f"There is nothing under the header in row {first + 1}. The file may have been cut short.")
    header, usual = (
        list(rows[first]) if source.header_row != NONE else [],
        guesses.usual_width([rows[at] for at in body]),
    )
    limits.check(usual, 3 * limits.ITEMS, "columns in the table", f"A list may have {limits.ITEMS:,} items.")
    # R leaves out the corner.
    one_short = len(header) == usual - 1 and 2 * sum(bool(cell_at(rows[at], usual - 1)) for at in body) > len(body)
    if header and one_short and header[0] and not says(header[0], "variety", "item", "name"):
        header.insert(0, "")
    return header or [""] * usual, body


def _check_even(rows: Rows, body: list[int], header: list[str]) -> None:
    needed = extent(header) or len(header)
    for at in body:
        if len(rows[at]) < needed or extent(rows[at]) > len(header):
            raise InputError(
                f"Row {at + 1} (“{next(filter(None, rows[at]))[:40]}”) has {len(rows[at])} fields, but the header has "
                f"{needed}. Give it one field for each column, and put a cell that holds the separator in quotes."
                + (" The file may have been cut short." if at == len(rows) - 1 and len(rows[at]) < needed else "")
            )


def _strays(rows: Rows, body: list[int], header: list[str]) -> dict[int, str]:
    width = extent(header) or len(header)
    strays = dict.fromkeys(guesses.notes_below(rows, body, width), "notes below the table")
    strays |= {at: "the header again" for at in body if rows[at] == header}
    return strays | {at: "comments" for at in body if rows[at][0].startswith("#") and len(rows[at]) < width}


def _columns(source: Source, header: list[str], body: list[int]) -> tuple[dict[int, str], dict[int, str]]:
    """Settles the column of names. Gives the headings of the columns that are kept, and what others hold."""
    columns = [[cell_at(source.rows[at], column) for at in body[:SAMPLE]] for column in range(len(header))]
    columns = [cells if any(cells) else [cell_at(source.rows[at], c) for at in body] for c, cells in enumerate(columns)]
    if source.name_column is None:
        source.name_column = guesses.find_names(header, columns)
    if not NONE <= source.name_column < len(header):
        raise InputError(f"The table has no column {source.name_column + 1}. Choose another column of names.")
    if source.name_column == NONE:
        source.note("The table has no column of names, so its rows are numbered.")

    others = [
        column
        for column in range(len(header))
        if column != source.name_column and (header[column] or any(columns[column]))
    ]
    headings = [header[column] if any(header) else f"item {place + 1}" for place, column in enumerate(others)]
    reasons = {
        others[place]: why for place, why in guesses.wordless_lines(headings, [columns[c] for c in others]).items()
    }
    if source.columns_aside is None:
        source.columns_aside = sorted(reasons)
    return {c: heading for c, heading in zip(others, headings, strict=True) if c not in source.columns_aside}, reasons


def _unmerged(source: Source, body: list[int], kept: dict[int, str]) -> dict[int, list[str]]:
    """The rows at full width. A word in cells that were merged stands in each."""
    rows = {at: source.rows[at] + [""] * (max(kept) + 2 - len(source.rows[at])) for at in body}
    for (top, left), (bottom, right) in source.merged:
        if top in rows and left in kept:
            for at in rows.keys() & range(top, min(bottom, body[-1]) + 1):
                for column in kept.keys() & range(left, min(right, max(kept)) + 1):
                    rows[at][column] = rows[top][left]
    return rows


def find_table(source: Source) -> Table:
    header, body = _header_and_body(source)
    reasons = _strays(source.rows, body, header) if source.rows_aside is None else {}
    aside = {*reasons, *(source.rows_aside or ())}
    body = [at for at in body if at not in aside]
    _check_even(source.rows, body, header)
    kept, column_reasons = _columns(source, header, body)
    names = NONE if source.name_column is None else source.name_column

    down = {at: cell_at(source.rows[at], names) if names != NONE else str(place + 1) for place, at in enumerate(body)}
    if source.rows_aside is None:
        lines = [[cell_at(source.rows[at], column) for column in list(kept)[:SAMPLE]] for at in body]
        reasons |= {
            body[place]: why
            for place, why in guesses.wordless_lines(list(down.values()), lines).items()
            if why != "empty"
        }
        source.rows_aside = sorted(reasons)
    body = [at for at in body if at not in reasons and (down[at] or any(cell_at(source.rows[at], c) for c in kept))]
    if not body or not kept:
        raise InputError(
            "No words are left beside the names. Check the separator, the header row and what is set aside."
        )
    limits.check_shape(*sorted((len(body), len(kept))))
    _report(source, "row", {str(at + 1): reasons.get(at, "asked") for at in source.rows_aside})
    _report(source, "column", {column_letter(at): column_reasons.get(at, "asked") for at in source.columns_aside or ()})

    rows, codes = _unmerged(source, body, kept), None
    if _CODES in column_reasons.values():
        codes = [[rows[at][c + 1] if column_reasons.get(c + 1) == _CODES else "" for c in kept] for at in body]
    elif _CODES in reasons.values():
        codes = [
            [cell_at(source.rows[at + 1], c) if reasons.get(at + 1) == _CODES else "" for c in kept] for at in body
        ]
    return Table(
        cell_at(header, names),
        list(kept.values()),
        [down[at] for at in body],
        [list(map(rows[at].__getitem__, kept)) for at in body],
        codes,
        [f"column {column_letter(column)}" for column in kept],
        [f"row {at + 1}" for at in body],
    )


def _report(source: Source, noun: str, reasons: dict[str, str]) -> None:
    for reason in dict.fromkeys(reasons.values()):
        places = [place for place, why in reasons.items() if why == reason]
        source.note(f"Set aside as {reason}: {noun}{'s' if len(places) > 1 else ''} {listing(places, 5)}.")
