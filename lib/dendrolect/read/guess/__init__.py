"""From a sheet to its layout. What a line holds counts for more than its heading; where neither tells, we ask."""

from dataclasses import replace
from typing import Any

from dendrolect.grid.model import loose_name
from dendrolect.messages import InputError
from dendrolect.read.choices import LISTS, Choices, place_named
from dendrolect.read.guess.long_list import long_layout
from dendrolect.read.guess.matrix import matrix_layout
from dendrolect.read.guess.sentences import sentence_layout
from dendrolect.read.guess.wide import wide_layout
from dendrolect.read.layout import Layout
from dendrolect.read.sheet import Place, Rows, Sheet, cell_at


def guess(sheet: Sheet, choices: Choices) -> Layout:
    rows, holds = sheet.rows, choices.holds
    if not any(map(any, rows)):
        raise InputError("The file is empty. Choose one that holds a word list.")
    if (choices.header_row or 0) > len(rows):
        raise InputError(f"The file has no row {choices.header_row}. Choose another header row.")
    choices = _by_place(sheet, choices)
    if choices.long_columns or holds == "long":
        return long_layout(rows, choices) or _refuse("A long list needs columns for the variety, meaning and form.")
    if holds in (None, "distances", "similarities") and (layout := matrix_layout(rows, choices)):
        return layout
    said_wide = choices.varieties_in or choices.name_column is not None or holds == "sentences"
    if not said_wide and (layout := long_layout(rows, choices)):
        return layout
    if holds in ("distances", "similarities"):
        _refuse("This is no matrix. It needs the same names down the side and across the top.")
    if holds in (None, "sentences") and (layout := sentence_layout(rows, choices)):
        return layout
    return wide_layout(rows, choices)


def _refuse(complaint: str) -> Layout:
    raise InputError(complaint)


def _by_place(sheet: Sheet, choices: Choices) -> Choices:
    """With every line named by its row or column. A heading stands for all the lines that have it."""
    given: dict[str, Any] = {name: getattr(choices, name) for name in ("long_columns", *LISTS.values())}
    given["long_columns"] = [str(Place("column", n - 1)) if isinstance(n, int) else n for n in choices.long_columns]
    plain = replace(choices, long_columns=(), set_aside=(), about=(), words=(), codes=(), holds=None)
    width = max(map(len, sheet.rows))
    # Headings are where a first reading finds them.
    first = None if all(place_named(line) for lines in given.values() for line in lines) else guess(sheet, plain)

    def places(line: str | int, name: str) -> list[Place]:
        found = [] if place_named(line) or not first else _headed(sheet.rows, first, loose_name(str(line)))
        if name == "long_columns":
            found = [place for place in found if place.axis == "column"][:1]
            line = str(Place("column", int(line) - 1)) if str(line).isdecimal() else line
        place = found[0] if found else place_named(line, bare=True)
        if not place or not 0 <= place.at < (len(sheet.rows) if place.axis == "row" else width):
            raise InputError(f"There is no row or column “{line}”. Give its heading, or write “row 3” or “column C”.")
        return found or [place]

    given = {name: [str(place) for line in lines for place in places(line, name)] for name, lines in given.items()}
    return replace(choices, **given)


def _headed(rows: Rows, layout: Layout, name: str) -> list[Place]:
    labels = [Place("row", at) for at in (layout.header_row,) if at is not None]
    labels += [Place("column", at) for at in (layout.name_column,) if at is not None]
    for axis, at in (*labels, *sorted(layout.verdicts)):
        cells = rows[at] if axis == "row" else [cell_at(row, at) for row in rows]
        if found := [other for other, cell in enumerate(cells) if cell and loose_name(cell) == name]:
            return [Place("column" if axis == "row" else "row", other) for other in found]
    return []
