"""Guesses about a sheet: which row is its header, which column has the names, and what is no part of the table."""

import re
from collections import Counter
from collections.abc import Sequence

from dendrolect.grid.about import role
from dendrolect.grid.numbers import is_gap, is_number
from dendrolect.messages import InputError
from dendrolect.read.labels import capitalised, says
from dendrolect.read.source import NONE, Rows
from dendrolect.transcription.preset import IPA_LETTER

_CODE = re.compile(r"-?\d+(\.0)?[a-z]?[?.)]?(\s*([,;&/+ ]|or)\s*\d+(\.0)?)*")
_PROSE = re.compile(r"[#*†]\s|```|.*:\s|(\S+\s+){4}|(notes?|sources?)\b", re.IGNORECASE)
SAMPLE = 60


def filled(row: Sequence[str]) -> int:
    return len(row) - row.count("")


def extent(row: Sequence[str]) -> int:
    """The length of a row without its empty end."""
    if row and row[-1]:
        return len(row)
    return next((len(row) - back for back, cell in enumerate(reversed(row)) if cell), 0)


def cell_at(row: Sequence[str], column: int) -> str:
    return row[column] if 0 <= column < len(row) else ""


def _numeric(cells: Sequence[str], share: float = 0.8) -> bool:
    given = [cell for cell in cells if not is_gap(cell)]
    return bool(given) and sum(bool(is_number(cell) or _CODE.fullmatch(cell)) for cell in given) >= share * len(given)


def _numbering(cells: Sequence[str]) -> bool:
    given = [cell.rstrip(".)") for cell in cells if cell]
    return len(given) > 1 and given in ([str(n + first) for n in range(len(given))] for first in (0, 1))


def usual_width(rows: Rows) -> int:
    widths = Counter(len(row) for row in rows if filled(row) > 1 and not row[0].startswith("# "))
    return max(widths, key=lambda width: (widths[width] * width, width), default=1)


def find_header(rows: Rows) -> int:
    """The first row that names most of the columns of words. What stands above it is titles and comments."""
    top = [at for at, row in zip(range(500), rows, strict=False) if any(row)]
    width = usual_width([rows[at] for at in top])
    body = [rows[at] for at in top if len(rows[at]) == width and filled(rows[at]) > 1]
    body = body[len(body) // 2 :][:SAMPLE]
    used = [column for column in range(width) if any(row[column] for row in body)]
    wordy = [column for column in used if not _numeric([row[column] for row in body])]
    wanted = (wordy[1:] if 3 * len(wordy) > len(used) else []) or used[1:] or used

    def named(at: int) -> float:
        row = ["", *rows[at]] if len(rows[at]) == width - 1 and filled(rows[at]) > 1 else rows[at]
        return sum(bool(cell_at(row, column)) for column in wanted) / max(len(wanted), 1)

    def corner(at: int) -> str:
        return cell_at(rows[at], used[0]) if used else ""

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


def is_data(row: Sequence[str], below: Rows) -> bool:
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


def find_names(header: Sequence[str], columns: Sequence[Sequence[str]]) -> int:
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


def wordless_lines(names: Sequence[str], lines: Sequence[Sequence[str]]) -> dict[int, str]:
    """Which rows or columns hold no data, and what they hold."""
    numeric = [_numeric(line) for line in lines]
    used = [at for at, line in enumerate(lines) if any(line) and not role(names[at])]
    paired = len(used) >= 4 and [numeric[at] for at in used] == [False, True] * (len(used) // 2)
    of_words = sum(numeric[at] for at in used) <= 0.6 * len(used)
    aside: dict[int, str] = {}
    for at, (name, line) in enumerate(zip(names, lines, strict=True)):
        # "note" and "source" are glosses too, but then seldom at an end, and often in IPA.
        leading, in_ipa = at <= len(aside) + 1, bool(IPA_LETTER.search(" ".join(line)))
        remarks = says(name, "notes") and (leading or at >= len(lines) - 3) and not in_ipa
        if not name and not any(line):
            aside[at] = "empty"
        elif says(name, "codes") or (numeric[at] and of_words and not role(name) and (paired or not name)):
            aside[at] = "cognate codes" if at > 0 and at - 1 not in aside else "numbering"
        elif (name == "#" or says(name, "numbering")) and numeric[at] and (of_words or _numbering(line)):
            aside[at] = "numbering"
        elif says(name, "totals") and numeric[at] and at >= len(lines) - 3 and len(lines) > 3:
            aside[at] = "totals"
        elif remarks or re.match(r"#\D", name) or says(name, "notes on"):
            aside[at] = "notes"
        elif leading and len(lines) > 2 and (re.fullmatch(r"\(.*\)", name) or says(name, "further names")):
            aside[at] = "further names"
    return aside


def notes_below(rows: Rows, body: list[int], width: int) -> list[int]:
    """The rows at the end that are no part of the table."""
    notes: list[int] = []
    for place in range(len(body) - 1, 0, -1):
        row = rows[body[place]]
        first = next(filter(None, row))
        apart, short = body[place] > body[place - 1] + 1, filled(row) == 1 or len(row) < width
        full = filled(row) > 1 and (filled(row) >= width or (2 * filled(row) > width and len(row) >= width))
        # Any two signs will do: a variety may well have few words, or a long name, or an empty row above it.
        if (first.endswith(":") and says(first, "footer")) or (
            not full and apart + bool(_PROSE.match(first)) + short >= 2
        ):
            notes = body[place:]
        elif full or not short:
            break
    return notes
