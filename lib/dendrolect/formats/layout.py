"""Finding the table in a sheet: its header, its column of names, and what is to be set aside."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from dendrolect import limits
from dendrolect.formats.labels import capitalised, says
from dendrolect.formats.source import NONE, Rows, Source, column_letter
from dendrolect.grid.about import role
from dendrolect.grid.numbers import is_gap, is_number
from dendrolect.messages import InputError, listing
from dendrolect.transcription.preset import IPA_LETTER

_CODE = re.compile(r"-?\d+(\.0)?[a-z]?\??(\s*([,;&/+ ]|or)\s*\d+(\.0)?)*")
_NOTE = re.compile(r"[#*†]\s|```|.*:\s|(\S+\s+){4}|(notes?|sources?|total)\b", re.IGNORECASE)
_SAMPLE = 60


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


def filled(row: Sequence[str]) -> int:
    return len(row) - row.count("")


def extent(row: Sequence[str]) -> int:
    return next((len(row) - back for back, cell in enumerate(reversed(row)) if cell), 0)


def _at(row: Sequence[str], column: int) -> str:
    return row[column] if 0 <= column < len(row) else ""


def _numeric(cells: Sequence[str], share: float = 0.8) -> bool:
    given = [cell for cell in cells if not is_gap(cell)]
    return bool(given) and sum(bool(is_number(cell) or _CODE.fullmatch(cell)) for cell in given) >= share * len(given)


def _numbering(cells: Sequence[str]) -> bool:
    given = [cell.rstrip(".)") for cell in cells if cell]
    return len(given) > 1 and given in ([str(n + first) for n in range(len(given))] for first in (0, 1))


def _usual_width(rows: Rows) -> int:
    widths = Counter(len(row) for row in rows if filled(row) > 1 and not row[0].startswith("# "))
    return max(widths, key=lambda width: (widths[width] * width, width), default=1)


def find_header(rows: Rows) -> int:
    """The first row that names most of the columns of words. What stands above it is titles and comments."""
    top = [at for at, row in zip(range(500), rows, strict=False) if any(row)]
    width = _usual_width([rows[at] for at in top])
    body = [rows[at] for at in top if len(rows[at]) == width and filled(rows[at]) > 1]
    body = body[len(body) // 2 :][:_SAMPLE]
    used = [column for column in range(width) if any(row[column] for row in body)]
    wordy = [column for column in used if not _numeric([row[column] for row in body])]
    wanted = (wordy[1:] if 3 * len(wordy) > len(used) else []) or used[1:] or used

    def named(at: int) -> float:
        row = ["", *rows[at]] if len(rows[at]) == width - 1 and filled(rows[at]) > 1 else rows[at]
        return sum(bool(_at(row, column)) for column in wanted) / max(len(wanted), 1)

    def corner(at: int) -> str:
        return _at(rows[at], used[0]) if used else ""

    for place, at in enumerate(top):
        comment = rows[at][0].startswith("#") and (named(at) < 1 or not width - 1 <= len(rows[at]) <= width + 1)
        if comment or named(at) <= 0.5:
            continue
        later = top[place + 1 : place + 7]
        if not says(corner(at), "variety", "item"):
            # Export details, or a row of group names or numbers, above the real header.
            labelled = [below for below in later if says(corner(below), "corner")]
            if labelled and named(labelled[0]) > 0.5:
                return labelled[0]
            if later and named(at) < named(later[0]) and (later[0] > at + 1 or not corner(later[0])):
                continue
        return at
    if top and all(rows[at][0].startswith("#") for at in top):
        raise InputError("The file holds only comments. Choose the file with the word list.")
    return top[0]


def _is_data(row: Sequence[str], below: Rows) -> bool:
    """Whether the first row is like the others, so that the table has no header."""
    cells = [cell for cell in row[1:] if cell]
    if not cells or not row[0] or says(row[0], "variety", "item", "name", "numbering"):
        return False
    if all(map(is_number, cells)):
        years = all(re.fullmatch(r"(1[5-9]|20)\d\d", cell) for cell in cells)
        counting = len(cells) > 2 and _numbering(cells)
        return _numeric([cell for line in below for cell in line[1:]]) and (
            is_number(row[0]) or not (years or counting)
        )
    return (
        capitalised(row[:1])
        and not capitalised(cells)
        and 2 * sum(bool(IPA_LETTER.search(c)) for c in cells) > len(cells)
    )


def _find_names(header: Sequence[str], columns: Sequence[Sequence[str]]) -> int:
    used = [at for at, column in enumerate(columns) if any(column)]
    if not used:
        return 0

    def distinct(at: int) -> bool:
        return len(set(columns[at]) - {""}) >= 0.8 * len(columns[at])

    first = used[0]
    if says(header[first], "variety", "name") and not _numeric(columns[first]):
        return first
    for at in used:
        # "name" and "village" are glosses too, so such a column must also look like one of names.
        labelled = says(header[at], "corner") or (says(header[at], "variety", "name") and capitalised(columns[at]))
        if labelled and header[first] and distinct(at) and not _numeric(columns[at]):
            return at
    if not _numeric(columns[first]):
        return next((at for at in used if not role(header[at]) or distinct(at)), first)
    counter = header[first] == "#" or says(header[first], "numbering")
    words = next((at for at in used if not _numeric(columns[at])), None)
    if words is not None and distinct(words):
        beside = all(header[at] == "" or says(header[at], "numbering") for at in used[1 : used.index(words)])
        named = not header[words] or says(header[words], "variety", "item", "name") or capitalised(columns[words])
        if (named and not says(header[first], "variety")) or (beside and counter and header[first].lower() != "id"):
            return words
    all_numbers = words is None or sum(_numeric(columns[at]) for at in used) > len(used) / 2
    labelled = counter or says(header[first], "variety", "name") or (any(header) and not header[first])
    return NONE if all_numbers and not labelled else first


def _sort_lines(names: Sequence[str], lines: Sequence[Sequence[str]]) -> dict[int, str]:
    """Which rows or columns of a table of words hold no words, and what they hold."""
    numeric = [_numeric(line) for line in lines]
    used = [at for at, line in enumerate(lines) if any(line) and not role(names[at])]
    paired = len(used) >= 4 and [numeric[at] for at in used] == [False, True] * (len(used) // 2)
    of_words = sum(numeric[at] for at in used) <= 0.6 * len(used)
    aside = {}
    for at, (name, line) in enumerate(zip(names, lines, strict=True)):
        if not name and not any(line):
            aside[at] = "empty"
        elif says(name, "codes") or (numeric[at] and of_words and at in used and (paired or not name)):
            after_words = at > 0 and at - 1 not in aside and not (at == 1 and not any(lines[0]))
            aside[at] = "cognate codes" if after_words else "numbering"
        elif (name == "#" or says(name, "numbering")) and numeric[at] and (of_words or _numbering(line)):
            aside[at] = "numbering"
        elif re.match(r"#\D", name) or (not name and 2 * filled(line) < len(line)):
            aside[at] = "notes"
        elif says(name, "notes") and (at < 2 or at >= len(lines) - 3) and not IPA_LETTER.search(" ".join(line)):
            aside[at] = "notes"
        elif at < 2 and (re.fullmatch(r"\(.*\)", name) or says(name, "corner", "item")) and len(lines) > 3:
            # A second column of names or glosses. English may as well be a variety.
            if name.lower() not in ("english", "word", "words") and not re.fullmatch(
                r"(item|variable).?\d", name.lower()
            ):
                aside[at] = "further names"
    return aside


def _notes_below(rows: Rows, body: list[int], width: int) -> list[int]:
    """The rows at the end that are no part of the table."""
    notes: list[int] = []
    for place in range(len(body) - 1, 0, -1):
        row = rows[body[place]]
        if filled(row) > 1 and (filled(row) >= width or (2 * filled(row) > width and len(row) >= width)):
            break
        apart, prose = body[place] > body[place - 1] + 1, bool(_NOTE.match(next(filter(None, row))))
        # Any two signs will do: a variety may well have few words, or a long name, or an empty row above it.
        if apart + prose + (filled(row) == 1 or len(row) < width) >= 2:
            notes = body[place:]
        elif filled(row) > 1 and len(row) >= width:
            break
    return notes


def find_table(source: Source) -> Table:
    rows = source.rows
    if source.header_row is None:
        first = find_header(rows)
        source.header_row = NONE if _is_data(rows[first], rows[first + 1 : first + _SAMPLE]) else first
    else:
        first = source.header_row if source.header_row != NONE else find_header(rows)
    if not 0 <= first < len(rows):
        raise InputError(f"The file has no row {first + 1}. Choose another header row.")
    body = [at for at in range(first + (source.header_row != NONE), len(rows)) if any(rows[at])]
    limits.check(len(body), 3 * limits.ITEMS, "rows in the table", f"A list may have {limits.VARIETIES:,} varieties.")
    if not body:
        raise InputError(f"There is nothing under the header in row {first + 1}. The file may have been cut short.")
    header = list(rows[first]) if source.header_row != NONE else []
    usual = _usual_width([rows[at] for at in body])
    limits.check(usual, 3 * limits.ITEMS, "columns in the table", f"A list may have {limits.ITEMS:,} items.")
    if len(header) == usual - 1 and header[0] and not says(header[0], "variety", "item", "name"):
        # R leaves out the corner.
        if sum(bool(_at(rows[at], usual - 1)) for at in body) * 2 > len(body):
            header.insert(0, "")
    needed = extent(header) or usual

    reasons: dict[int, str] = {}
    if source.rows_aside is None:
        reasons = dict.fromkeys(_notes_below(rows, body, needed), "notes below the table")
        reasons |= {at: "the header again" for at in body if rows[at] == header}
        reasons |= {at: "comments" for at in body if rows[at][0].startswith("#") and len(rows[at]) < needed}
    body = (
        [at for at in body if at not in {*reasons, *(source.rows_aside or ())}]
        if reasons or source.rows_aside
        else body
    )
    for at in body:
        if len(rows[at]) < needed or extent(rows[at]) > max(len(header), needed):
            raise InputError(
                f"Row {at + 1} (“{next(filter(None, rows[at]))[:40]}”) has {len(rows[at])} fields, but the header has "
                f"{needed}. Give it one field for each column, and put a cell that holds the separator in quotes."
                + (" The file may have been cut short." if at == len(rows) - 1 and len(rows[at]) < needed else "")
            )

    width = max([needed, *(extent(rows[at]) for at in body)])
    header = (header + [""] * width)[:width]
    sample = [rows[at] for at in body[:_SAMPLE]]
    columns = [[_at(row, column) for row in sample] for column in range(width)]
    for column in range(width):
        if not any(columns[column]):
            columns[column] = [_at(rows[at], column) for at in body]
    if source.name_column is None:
        source.name_column = _find_names(header, columns)
    names = source.name_column
    if names >= width:
        raise InputError(f"The table has no column {column_letter(names)}. Choose another column of names.")

    others = [column for column in range(width) if column != names]
    shown = header if any(header) else [f"item {others.index(c) + 1}" if c != names else "" for c in range(width)]
    sorted_columns = _sort_lines([shown[column] for column in others], [columns[column] for column in others])
    column_reasons = {others[place]: reason for place, reason in sorted_columns.items()}
    if source.columns_aside is None:
        source.columns_aside = [column for column, reason in column_reasons.items() if reason != "empty"]
    kept = [c for c in others if c not in source.columns_aside and column_reasons.get(c) != "empty"]

    down = {at: _at(rows[at], names) if names != NONE else str(place + 1) for place, at in enumerate(body)}
    if source.rows_aside is None:
        lines = [[_at(rows[at], column) for column in kept[:_SAMPLE]] for at in body]
        for place, reason in _sort_lines(list(down.values()), lines).items():
            # A row with no name may have lost it; that is for the user to say.
            if reason != "empty" and (down[body[place]] or reason != "notes"):
                reasons[body[place]] = reason
        source.rows_aside = sorted(reasons)
    body = [at for at in body if at not in reasons and (down[at] or any(_at(rows[at], c) for c in kept))]
    if not body or not kept:
        raise InputError(
            "No words are left beside the names. Check the separator, the header row and what is set aside."
        )

    codes = None
    if "cognate codes" in column_reasons.values():
        beside = [column + 1 if column_reasons.get(column + 1) == "cognate codes" else NONE for column in kept]
        codes = [[_at(rows[at], column) for column in beside] for at in body]
    elif "cognate codes" in reasons.values():
        under = [rows[at + 1] if reasons.get(at + 1) == "cognate codes" else [] for at in body]
        codes = [[_at(row, column) for column in kept] for row in under]

    _report(source, first, reasons, column_reasons)
    padding = [""] * width
    return Table(
        _at(header, names),
        [shown[column] for column in kept],
        [down[at] for at in body],
        [list(map((rows[at] + padding).__getitem__, kept)) for at in body],
        codes,
        [f"column {column_letter(column)}" for column in kept],
        [f"row {at + 1}" for at in body],
    )


def _report(source: Source, first: int, row_reasons: dict[int, str], column_reasons: dict[int, str]) -> None:
    if above := [str(at + 1) for at in range(first) if any(source.rows[at])]:
        source.notices.append(f"Set aside above the table: row{'s' * (len(above) > 1)} {listing(above)}.")
    if source.header_row == NONE:
        source.notices.append("The table has no header row, so its columns are numbered.")
    if source.name_column == NONE:
        source.notices.append("The table has no column of names, so its rows are numbered.")
    for noun, aside, reasons in (
        ("row", source.rows_aside, row_reasons),
        ("column", source.columns_aside, column_reasons),
    ):
        by_reason: dict[str, list[str]] = {}
        for at in aside or ():
            by_reason.setdefault(reasons.get(at, "asked"), []).append(
                str(at + 1) if noun == "row" else column_letter(at)
            )
        for reason, places in by_reason.items():
            source.notices.append(f"Set aside as {reason}: {noun}{'s' * (len(places) > 1)} {listing(places, 5)}.")
