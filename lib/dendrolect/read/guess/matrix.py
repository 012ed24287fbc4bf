"""The layout of a ready matrix: square or triangular, named across the top, down the side or on the diagonal."""

import math
import re
from collections.abc import Iterator

from dendrolect import limits
from dendrolect.grid.numbers import is_gap, is_number
from dendrolect.grid.vocabulary import FACTS, plain, says
from dendrolect.messages import InputError, Notice
from dendrolect.read.choices import Choices, Question, place_named
from dendrolect.read.layout import Layout, Part, Verdict
from dendrolect.read.sheet import Place, Rows, cell_at, extent, has_one, has_several

# The names; each one's row of the square; the rows and columns of the sheet that these came from, and their labels.
_Found = tuple[list[str], Rows, list[int], list[int], int | None, int | None]


def which_scale() -> Question:
    text = "These numbers may be similarities or distances. Does a larger number mean more alike, or less?"
    answers = {"More alike: similarities": {"holds": "similarities"}, "Less alike: distances": {"holds": "distances"}}
    return Question(text, answers)


def _is_text(cell: str) -> bool:
    return not (is_number(cell) or is_gap(cell) or cell in ("x", "X", "×"))


def _is_numbers(row: list[str]) -> bool:
    given = list(filter(None, row[:6] + row[6:][-6:])) or list(filter(None, row))[:6]
    text = sum(map(_is_text, given))
    return text < len(given) and text <= 3 and not any(says(cell, "totals") for cell in given[:2])


def _key(name: str) -> str:
    """What is left of a name when R has made a heading of it."""
    return re.sub(r"^x ?(?=\d)|\W", "", plain(name.replace("(", " ")))


def _value(cell: str) -> float:
    return (
        float(re.sub(r"[^\d.e-]", "", cell.lower().replace(",", ".")) or "nan")
        if is_number(cell) and cell.count(",") + cell.count(".") < 2
        else float("nan")
    )


def _is_matrix(square: Rows) -> bool:
    """Whether the top left of it has each pair, the same both ways, and one value all down the diagonal."""
    n = min(len(square), 12)
    pairs = [(_value(square[a][b]), _value(square[b][a])) for a in range(n) for b in range(a)]
    diagonal = {_value(square[at][at]) for at in range(n) if is_number(square[at][at])}
    agree = sum(not abs(a - b) > 0.05 * max(a, b) for a, b in pairs) >= 0.9 * len(pairs)
    halves = sorted(sum(not math.isnan(pair[half]) for pair in pairs) / len(pairs) for half in (0, 1))
    is_whole = halves[1] > 0.9 and not 0 < halves[0] <= 0.9 and len({is_number(square[at][at]) for at in range(n)}) == 1
    return n > 2 and agree and is_whole and diagonal in (set(), {0}, {1}, {100})


def _by_names(rows: Rows, used: list[int], body: list[int]) -> Iterator[_Found]:
    """Where the names down one column stand across the top as well."""
    width = max(len(rows[at]) for at in body)
    for top in (at for at in used[:12] if at <= body[0] and has_several(rows[at])):
        below = [at for at in body if at > top]
        for side in dict.fromkeys((0, 1, 2, width - 1)):
            down = {at: _key(cell_at(rows[at], side)) for at in below if cell_at(rows[at], side)}
            header = rows[top]
            if len(header) < width and header[0] and not says(header[0], "variety", "place"):
                header = [""] * (width - len(header)) + header
            across = {_key(cell): at for at, cell in enumerate(header) if cell and at != side}
            common = [key for key in down.values() if key and key in across]
            # Names may be numbers, but then only in the first column.
            if len(set(common)) < len(common) or (common and (side if common[0].isdigit() else top in body)):
                continue
            if len(common) < max(2, len(down) - 1) and not (common and len(down) == len(across) == 2):
                continue
            # A triangle may have no row for the first name, or no column for the last.
            lacking = [key for key, at in across.items() if key not in common and not says(header[at], "totals")]
            lacking = [key for key in lacking if any(is_number(cell_at(rows[at], across[key])) for at in down)]
            lacking = [key for key in lacking if not says(header[across[key]], "latitude", "longitude", "numbering")]
            first = [key for key in lacking if across[key] < across[common[0]]]
            keys = [*first, *down.values(), *(key for key in lacking if key not in first)]
            if (
                lacking
                and not common[0].isdigit()
                and all(is_number(cell_at(rows[at], across[k])) for at in down for k in (*common[:3], lacking[0]))
            ):
                raise InputError(
                    f"The matrix has no row for “{header[across[lacking[0]]]}”. Check the name; "
                    "the file may have been cut short."
                )
            limits.check_shape(len(keys), len(keys))
            # Rows that grow shorter have lost their empty beginnings.
            shift = {at: width - len(rows[at]) if len(rows[below[0]]) > len(rows[below[-1]]) else 0 for at in down}
            lines = {at: rows[at][:1] + [""] * shift[at] + rows[at][1:] + [""] * (len(header) + width) for at in down}
            places, row_of = [across.get(key, -1) for key in keys], {key: at for at, key in down.items()}
            square = [[lines[row_of[key]][c] for c in places] if key in row_of else [""] * len(keys) for key in keys]
            named = side + 1 if common[0].isdigit() and _is_text(cell_at(rows[below[0]], side + 1)) else side
            names = [*(header[across[key]] for key in first), *(cell_at(rows[at], named) for at in down)]
            names += [header[across[key]] for key in keys[len(names) :]]
            if len(keys) > 1 and (not common[0].isdigit() or _is_matrix(square)):
                yield names, square, list(down), places, top, named


def _by_shape(rows: Rows, used: list[int], body: list[int]) -> Iterator[_Found]:
    """Where the numbers themselves make a symmetric square or a triangle."""
    lone = [at for at in used if has_one(rows[at])]
    before, after = [at for at in lone if at < body[0]][-1:], [at for at in lone if at > body[-1]][:1]
    # The first row of numbers may number the columns, and a name with no numbers may begin or end a triangle.
    for listed in (lines for own in (body[1:], body) for lines in (own, before + own, own + after)):
        n, above = len(listed), [at for at in used if listed and at < listed[0] and has_several(rows[at])]
        is_numbering = [cell for cell in rows[body[0]] if is_number(cell)][:3] in (["1", "2", "3"], ["1", "2"])
        if not 3 <= n <= limits.VARIETIES or (body[0] not in listed and not is_numbering):
            continue
        named = [next((c for c, cell in enumerate(rows[at]) if cell and _is_text(cell)), -1) for at in listed]
        if -1 in named:
            named = [0 if max(extent(rows[at]) for at in listed) > n else -1] * n
        header = [cell for cell in rows[above[-1]] if cell] if above else []
        names = [rows[at][c] for at, c in zip(listed, named, strict=True)]
        names = names if named[0] >= 0 else header if len(header) == n else list(map(str, range(1, n + 1)))
        # With the names on the diagonal, the numbers stand before them.
        ahead = named[-1] > named[0] and extent(rows[listed[-1]]) == named[-1] + 1 and named[-1] >= n - 1
        start = next(c for c, cell in enumerate(rows[listed[-1]]) if cell) if ahead else min(named) + 1
        cells = [
            rows[at][start:c] if ahead else rows[at][c + 1 : extent(rows[at])]
            for at, c in zip(listed, named, strict=True)
        ]
        if max(map(len, cells)) not in (n - 1, n) or len(names) != n:
            continue
        to_left = [row + [""] * (n - len(row)) for row in cells]
        mirrored = [[row[::-1] for row in cells]] if all(len(row) == n and all(row) for row in cells) else []
        for square in (to_left, [[""] * (n - len(row)) + row for row in cells], *mirrored):
            if _is_matrix(square):
                side = named[0] if len(set(named)) == 1 and named[0] >= 0 else None
                yield names, square, listed, list(range(start, start + n)), above[-1] if above else None, side


def matrix_layout(sheet: Rows, choices: Choices) -> Layout | None:
    asked = {place for place in map(place_named, choices.set_aside) if place}
    if len(sheet) > 3 * limits.VARIETIES:
        return None
    gone = {place.at for place in asked if place.axis == "column"}
    rows = [["" if at in gone else cell for at, cell in enumerate(row)] for row in sheet] if gone else sheet
    used = [at for at, row in enumerate(rows) if any(row) and not row[0].startswith("# ") and ("row", at) not in asked]
    used = [at for at in used if at + 1 >= (choices.header_row or 0)]
    body = [at for at in used if _is_numbers(rows[at])]
    if len(body) < 2 or not any(map(is_number, rows[body[-1]] + rows[body[0]] + rows[body[1]])):
        return None
    found = next(_by_names(rows, used, body), None) or next(_by_shape(rows, used, body), None)
    if not found:
        return None
    names, square, down, across, top, side = found
    limits.check_shape(len(names), len(names))
    diagonal = {_value(row[at]) if is_number(row[at]) else None for at, row in enumerate(square)}
    told = "distances" if diagonal == {0} else "similarities" if diagonal in ({1}, {100}) else None
    header = rows[top] if top is not None and len(down) == len(names) else []
    facts = [c for c, name in enumerate(header) if name and c not in (*across, side) and says(name, *FACTS)]
    facts += [place.at for place, role in choices.roles.items() if (place.axis, role) == ("column", "about") and header]
    verdicts = {Place("row", at): Verdict("aside", "no part of the matrix") for at in set(used) - {*down, top}}
    if side is not None:
        others = set(range(max(len(rows[at]) for at in down))) - {*across, side}
        verdicts |= {Place("column", at): Verdict("about" if at in facts else "aside") for at in others}
        verdicts[Place("column", side)] = Verdict("names")
    verdicts |= {Place("row", at): Verdict("names") for at in (top,) if at is not None}
    verdicts |= dict.fromkeys(asked, Verdict("aside", "asked"))
    parts = tuple(Part(name, (at,)) for at, name in enumerate(names))
    return Layout(
        "matrix",
        choices.holds or told or "distances",
        [row + [cell_at(rows[at], c) for c in facts] for row, at in zip(square, down, strict=True)]
        if facts
        else square,
        verdicts,
        (Notice(f"Read as a ready matrix of {choices.holds or told}."),),
        None if choices.holds or told else which_scale(),
        top,
        side,
        varieties=parts,
        items=parts,
        about=tuple(Part(cell_at(header, c), (len(names) + at,)) for at, c in enumerate(facts)),
    )
