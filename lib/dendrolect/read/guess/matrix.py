"""The layout of a ready matrix: square or triangular, named across the top, down the side or on the diagonal."""

import math
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import product
from operator import add
from typing import NamedTuple

from dendrolect import limits
from dendrolect.grid.numbers import is_gap, is_number
from dendrolect.grid.vocabulary import FACTS, plain, says
from dendrolect.messages import InputError, Notice
from dendrolect.read.choices import Choices
from dendrolect.read.guess.content import rough_value
from dendrolect.read.guess.extent import ASKED, Table
from dendrolect.read.guess.questions import which_scale
from dendrolect.read.layout import Layout, Part, Proposal, Verdict
from dendrolect.read.sheet import Place, Rows, cell_at, extent, has_one, has_several


class _Found(NamedTuple):
    names: list[str]
    square: Rows
    # Each name's row and column in the sheet, or -1 where a triangle has none; and those of the labels.
    down: list[int]
    across: list[int]
    top: int | None
    side: int | None


def scale_of(diagonal: Iterable[str]) -> str | None:
    """What a full diagonal shows the numbers to be."""
    values = {rough_value(cell) if is_number(cell) else None for cell in diagonal}
    return "distances" if values == {0} else "similarities" if values in ({1}, {100}) else None


def _is_text(cell: str) -> bool:
    return not (is_number(cell) or is_gap(cell) or cell in ("x", "X", "×"))


def _is_numbers(row: list[str]) -> bool:
    given = list(filter(None, row[:6] + row[6:][-6:])) or list(filter(None, row))[:6]
    text = sum(map(_is_text, given))
    return text < len(given) and text <= 3 and not any(says(cell, "totals") for cell in given[:2])


def _key(name: str) -> str:
    """What is left of a name when R has made a heading of it."""
    return re.sub(r"^x ?(?=\d)|\W", "", plain(name.replace("(", " ")))


def _is_matrix(square: Rows) -> bool:
    """Whether the top left of it has each pair, the same both ways, and one value all down the diagonal."""
    n = min(len(square), 12)
    pairs = [(rough_value(square[a][b]), rough_value(square[b][a])) for a in range(n) for b in range(a)]
    diagonal = [square[at][at] for at in range(n)]
    agree = sum(not abs(a - b) > 0.05 * max(a, b) for a, b in pairs) >= 0.9 * len(pairs)
    halves = sorted(sum(not math.isnan(pair[half]) for pair in pairs) / len(pairs) for half in (0, 1))
    is_whole = halves[1] > 0.9 and not 0 < halves[0] <= 0.9
    return n > 2 and agree and is_whole and bool(scale_of(diagonal) or not any(map(is_number, diagonal)))


def _lacking(
    rows: Rows, header: list[str], down: dict[int, str], across: dict[str, int], common: list[str]
) -> list[str]:
    """The names across the top that have no row, as the first of a triangle may not."""
    own = (key for key, at in across.items() if not says(header[at], "totals", "latitude", "longitude", "numbering"))
    found = [key for key in own if key not in common and any(is_number(cell_at(rows[at], across[key])) for at in down)]
    is_full = found and all(is_number(cell_at(rows[at], across[key])) for at in down for key in (*common[:3], found[0]))
    if is_full and not common[0].isdigit():
        name = header[across[found[0]]]
        raise InputError(f"The matrix has no row for “{name}”. Check the name; the file may have been cut short.")
    return found


def _square(rows: Rows, down: dict[int, str], across: dict[str, int], keys: list[str], width: int) -> Rows:
    limits.check_shape(len(keys), len(keys))
    # Rows that grow shorter have lost their empty beginnings.
    shrink = len(rows[min(down)]) > len(rows[max(down)])
    lines = {key: rows[at][:1] + [""] * shrink * (width - len(rows[at])) + rows[at][1:] for at, key in down.items()}
    places = [across.get(key, -1) for key in keys]
    return [[cell_at(lines.get(key, ()), at) for at in places] for key in keys]


def _labels(
    rows: Rows, top: int, side: int, below: list[int], width: int
) -> tuple[list[str], dict[int, str], dict[str, int]]:
    """The header with its corner, the key of each row, and the column of each key."""
    header = rows[top]
    if len(header) < width and header[0] and not says(header[0], "variety", "place"):
        header = [""] * (width - len(header)) + header
    down = {at: _key(cell_at(rows[at], side)) for at in below if cell_at(rows[at], side)}
    return header, down, {_key(cell): at for at, cell in enumerate(header) if cell and at != side}


def _named(rows: Rows, top: int, side: int, body: list[int], width: int) -> _Found | None:
    """If the names down this column stand across that row as well."""
    header, down, across = _labels(rows, top, side, [at for at in body if at > top], width)
    common = [key for key in down.values() if key and key in across]
    least = 1 if len(down) == len(across) == 2 else max(2, len(down) - 1)
    # Names may be numbers, but then only in the first column.
    if len(set(common)) < max(least, len(common)) or (side if common[0].isdigit() else top in body):
        return None
    lacking = _lacking(rows, header, down, across, common)
    first = [key for key in lacking if across[key] < across[common[0]]]
    keys = [*first, *down.values(), *lacking[len(first) :]]
    square = _square(rows, down, across, keys, width)
    if common[0].isdigit():
        if not _is_matrix(square):
            return None
        side += _is_text(cell_at(rows[min(down)], side + 1))
    spelt = [header[across[key]] for key in lacking]
    names = [*spelt[: len(first)], *(cell_at(rows[at], side) for at in down), *spelt[len(first) :]]
    places = [-1] * len(first) + list(down) + [-1] * (len(lacking) - len(first))
    return _Found(names, square, places, [across.get(key, -1) for key in keys], top, side)


def _by_names(rows: Rows, used: list[int], body: list[int]) -> Iterator[_Found | None]:
    width = max(len(rows[at]) for at in body)
    tops = (at for at in used[:12] if at <= body[0] and has_several(rows[at]))
    return (_named(rows, top, side, body, width) for top, side in product(tops, dict.fromkeys((0, 1, 2, width - 1))))


def _numbers(rows: Rows, listed: list[int]) -> tuple[list[int], int, Rows]:
    """The column of each row's name, or -1; that in which the numbers start; and each row's numbers."""
    named = [next((c for c, cell in enumerate(rows[at]) if cell and _is_text(cell)), -1) for at in listed]
    if -1 in named:
        named = [0 if max(extent(rows[at]) for at in listed) > len(listed) else -1] * len(listed)
    own, last = list(zip(map(rows.__getitem__, listed), named, strict=True)), rows[listed[-1]]
    # With the names on the diagonal, the numbers stand before them.
    if named[-1] > named[0] and extent(last) == named[-1] + 1 >= len(listed):
        start = next(c for c, cell in enumerate(last) if cell)
        return named, start, [row[start:c] for row, c in own]
    return named, min(named) + 1, [row[c + 1 : extent(row)] for row, c in own]


def _squares(cells: Rows) -> Iterator[Rows]:
    """Pushed to the left or to the right, or with the columns in the opposite order."""
    yield [row + [""] * (len(cells) - len(row)) for row in cells]
    yield [[""] * (len(cells) - len(row)) + row for row in cells]
    if all(len(row) == len(cells) and all(row) for row in cells):
        yield [row[::-1] for row in cells]


def _shaped(rows: Rows, used: list[int], listed: list[int]) -> _Found | None:
    """If the numbers in these rows make a symmetric square or a triangle."""
    n, top = len(listed), max((at for at in used if at < listed[0] and has_several(rows[at])), default=None)
    named, start, cells = _numbers(rows, listed)
    square = max(map(len, cells)) in (n - 1, n) and next(filter(_is_matrix, _squares(cells)), None)
    if not square:
        return None
    header = [] if top is None else list(filter(None, rows[top]))
    names = [rows[at][c] for at, c in zip(listed, named, strict=True)]
    names = names if named[0] >= 0 else header if len(header) == n else list(map(str, range(1, n + 1)))
    side = named[0] if len(set(named)) == 1 and named[0] >= 0 else None
    return _Found(names, square, listed, list(range(start, start + n)), top, side)


def _by_shape(rows: Rows, used: list[int], body: list[int]) -> Iterator[_Found | None]:
    """The first row of numbers may number the columns, and a name with no numbers may begin or end a triangle."""
    lone = [at for at in used if has_one(rows[at])]
    before, after = [at for at in lone if at < body[0]][-1:], [at for at in lone if at > body[-1]][:1]
    is_numbering = list(filter(is_number, rows[body[0]]))[:3] in (["1", "2", "3"], ["1", "2"])
    tried = (lines for own in (body[1:], body)[not is_numbering :] for lines in (own, before + own, own + after))
    return (_shaped(rows, used, listed) for listed in tried if 3 <= len(listed) <= limits.VARIETIES)


def _found(rows: Rows, used: list[int]) -> _Found | None:
    body = [at for at in used if _is_numbers(rows[at])] if len(used) <= 3 * limits.VARIETIES else []
    if len(body) < 2 or not any(map(is_number, rows[body[-1]] + rows[body[0]] + rows[body[1]])):
        return None
    return next(filter(None, _by_names(rows, used, body)), None) or next(
        filter(None, _by_shape(rows, used, body)), None
    )


def _used(rows: Rows) -> list[int]:
    """The ends of a triangle look like a title or a note, so here the numbers themselves show where the data are."""
    return [at for at, row in enumerate(rows) if any(row) and not row[0].startswith("# ")]


def is_matrix(rows: Rows) -> bool:
    return bool(_found(rows, _used(rows)))


def _verdicts(rows: Rows, used: list[int], found: _Found, facts: list[int]) -> dict[Place, Verdict]:
    verdicts = {Place("row", at): Verdict("aside", "no part of the matrix") for at in set(used) - set(found.down)}
    if found.side is not None:
        others = set(range(max(len(rows[at]) for at in found.down))) - set(found.across)
        verdicts |= {Place("column", at): Verdict("about" if at in facts else "aside") for at in others}
        verdicts[Place("column", found.side)] = Verdict("names")
    return verdicts if found.top is None else verdicts | {Place("row", found.top): Verdict("names")}


def _facts(rows: Rows, found: _Found, choices: Choices) -> dict[int, str]:
    """The columns about the varieties, with their headings."""
    header, roles = (
        rows[found.top] if found.top is not None and -1 not in found.down else [],
        choices.roles,
    )
    others = ((at, name) for at, name in enumerate(header) if at not in (*found.across, found.side))
    return {at: name for at, name in others if says(name, *FACTS) or roles.get(Place("column", at)) == "about"}


def _without(found: _Found, asked: set[Place]) -> _Found:
    """A variety goes with its row or with its column."""
    lines = enumerate(zip(found.down, found.across, strict=True))
    kept = [at for at, (row, column) in lines if asked.isdisjoint([("row", row), ("column", column)])]
    down, across = ([own[at] for at in kept] for own in (found.down, found.across))
    square = [[found.square[a][b] for b in kept] for a in kept]
    return _Found([found.names[at] for at in kept], square, down, across, found.top, found.side)


def _corrected(rows: Rows, used: list[int], asked: set[Place]) -> _Found | None:
    """What is set aside may be a variety of the matrix, or else have stood in the way of finding it."""
    with suppress(InputError):
        if asked and (whole := _found(rows, used)) and asked.isdisjoint([("row", whole.top), ("column", whole.side)]):
            return _without(whole, asked)
    gone = {place.at for place in asked if place.axis == "column"}
    rows = [[cell * (at not in gone) for at, cell in enumerate(row)] for row in rows] if gone else rows
    return _found(rows, [at for at in used if ("row", at) not in asked])


def propose(table: Table, choices: Choices) -> Proposal | None:
    rows, asked = table.rows, {place for place, role in choices.roles.items() if role == "aside"}
    used = [at for at in _used(rows) if at + 1 >= (choices.header_row or 0)]
    if not (found := _corrected(rows, used, asked)):
        return None
    if len(found.names) < 2:
        raise InputError("Fewer than two varieties are left in the matrix. Check what is set aside.")
    limits.check_shape(size := len(found.names), size)
    holds = choices.holds or scale_of(row[at] for at, row in enumerate(found.square))
    facts, parts = _facts(rows, found, choices), tuple(Part(name, (at,)) for at, name in enumerate(found.names))
    beside = ([cell_at(rows[at], c) for c in facts] for at in found.down)
    layout = Layout(
        "matrix",
        holds or "distances",
        list(map(add, found.square, beside)) if facts else found.square,
        _verdicts(rows, used, found, list(facts)) | dict.fromkeys(asked, Verdict("aside", ASKED)),
        (Notice(f"Read as a ready matrix of {holds}."),),
        None if holds else which_scale(),
        found.top,
        found.side,
        varieties=parts,
        items=parts,
        about=tuple(Part(name, (at,)) for at, name in enumerate(facts.values(), size)),
    )
    return Proposal(layout, True, {f"A matrix of {kind}": {"holds": kind} for kind in ("distances", "similarities")})
