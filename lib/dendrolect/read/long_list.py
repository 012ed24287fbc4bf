"""Lists with a row for each variety, meaning and form, as LingPy and CLDF have them."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import replace

from dendrolect import limits
from dendrolect.grid import Comparison, Grid
from dendrolect.grid.about import role
from dendrolect.grid.model import loose_name, tidy_name
from dendrolect.messages import InputError, listing
from dendrolect.read.guesses import extent
from dendrolect.read.labels import plain, says
from dendrolect.read.source import NONE, Rows, Source, column_letter
from dendrolect.read.wide import CODES, code_cell
from dendrolect.transcription.cells import MARKED_GAP
from dendrolect.transcription.preset import with_chosen_preset

_SEGMENTS = ("tokens", "segments")
_FORMS = (
    "ipa",
    "form",
    "transcription",
    "phonetic",
    "pronunciation",
    "word",
    "counterpart",
    "value",
    "lexeme",
    "forma",
    "forme",
    "palabra",
    "response",
    "reflex",
    "entry",
    "orthography",
)


def pivot(entries: Iterable[tuple[str, str, str]], about: Mapping[str, Mapping[str, str]], holds: str) -> Grid:
    """From (variety, item, form) to a grid, in which the forms for one meaning are alternatives.

    `about` is by heading and then by variety. The forms are "words", "segments" or "codes".
    """
    cells: dict[str, dict[str, list[str]]] = {}
    varieties: dict[str, None] = {}
    for variety, item, form in entries:
        varieties[variety] = None
        forms = cells.setdefault(item, {}).setdefault(variety, [])
        if form and not MARKED_GAP.fullmatch(form):
            forms.append(form)
    limits.check_shape(len(varieties), len(cells))
    joined = (lambda forms: code_cell(" / ".join(forms))) if holds == "codes" else " / ".join
    grid = Grid(
        tuple(varieties),
        tuple(cells),
        tuple(tuple(joined(column.get(variety, [])) for variety in varieties) for column in cells.values()),
        about={h: tuple(told.get(v, "") for v in varieties) for h, told in about.items() if any(told.values())},
    )
    if holds == "words":
        return with_chosen_preset(grid)
    return replace(grid, comparison=CODES if holds == "codes" else Comparison().with_preset("segmented"))


def _body(rows: Rows, header: int) -> list[int]:
    """LingPy parts its meanings with # lines, and keeps settings in @ lines."""
    return [at for at in range(header + 1, len(rows)) if extent(rows[at]) > 1 and rows[at][0][:1] not in ("#", "@")]


def long_columns(rows: Rows, header_row: int) -> tuple[int, int, int] | None:
    """The columns of variety, meaning and form, if this is a long list."""
    header = [plain(heading) for heading in rows[header_row]]
    varieties = [at for at, heading in enumerate(header) if says(heading, "variety")]
    items = [at for at, heading in enumerate(header) if says(heading, "item")]
    items.sort(key=lambda at: (header[at].endswith(" id"), not says(header[at], "corner")))
    if not (varieties and items) or len(header) > 40:
        return None
    body = [row for at in _body(rows, header_row) if len(row := rows[at]) >= extent(header)]
    # Of language and dialect the finer; but several speakers give one variety's alternatives.
    variety = (
        varieties[0]
        if len(varieties) == 1
        else max(
            varieties,
            key=lambda at: (not role(header[at]), not header[at].endswith(" id"), len({row[at] for row in body})),
        )
    )
    forms = [header.index(name) for name in (*_SEGMENTS, *_FORMS) if name in header and header.index(name) != items[0]]
    forms = forms or [at for at in range(3) if extent(header) == 3 and at not in (variety, items[0])]
    if not forms or len({row[variety] for row in body if row[variety]}) == len(body):
        return None
    limits.check_shape(
        *(
            len({loose_name(name) for name in {row[at] for row in body}} - {header[at], ""})
            for at in (variety, items[0])
        )
    )
    plainer = next((at for at in forms if header[at] not in _SEGMENTS), forms[0])
    incomplete = any(row[plainer] and not row[forms[0]] for row in body)
    return variety, items[0], plainer if incomplete else forms[0]


def _entries(source: Source, header_row: int, columns: tuple[int, int, int]) -> Rows:
    """The rows, with a variety or meaning that is written only once carried down."""
    header, entries, carried = source.rows[header_row], list[list[str]](), False
    for at in _body(source.rows, header_row):
        row = list(source.rows[at])
        if len(row) < max(extent(header), max(columns) + 1) or extent(row) > len(header):
            raise InputError(
                f"Row {at + 1} has {len(row)} fields, but the header has {extent(header)}. Give it one for each."
            )
        for column in (column for column in columns[:2] if not row[column]):
            if not entries:
                raise InputError(f"Row {at + 1} has nothing under “{header[column]}”. Fill it in, or delete the row.")
            row[column], carried = entries[-1][column], True
        if row != header:
            entries.append(row)
    if carried:
        source.note("Where a variety or meaning is empty, that of the row above is taken.")
    return entries


def _unified(source: Source, names: list[str], others: list[str]) -> list[str]:
    """Names that differ only as retyping makes them are one, unless they stand side by side, like Turkey and turkey."""
    spellings: dict[str, Counter[str]] = defaultdict(Counter)
    for name, times in Counter(names).items():
        spellings[loose_name(name)][name] = times
    meant = {name: counts.most_common(1)[0][0] for counts in spellings.values() if len(counts) > 1 for name in counts}
    side_by_side = Counter(
        (meant[name], other) for name, other in set(zip(names, others, strict=True)) if name in meant
    )
    distinct = {usual for (usual, _), times in side_by_side.items() if times > 1}
    meant = {name: usual for name, usual in meant.items() if name != usual and usual not in distinct}
    if meant:
        source.note(f"Taken as the same name: {listing(f'{name} for {usual}' for name, usual in meant.items())}.")
    return [meant.get(name, name) for name in names]


def _names(rows: Rows, column: int, qualifiers: list[int]) -> list[str]:
    """A name that stands for several things, as a further column shows, gets that column's text: bark (3), bark (4)."""
    tidied = {name: tidy_name(name) for name in {row[column] for row in rows}}
    names = [tidied[row[column]] for row in rows]
    for other in qualifiers:
        pairs = {(name, row[other]) for name, row in zip(names, rows, strict=True) if row[other]}
        several = {name for name, times in Counter(name for name, _ in pairs).items() if times > 1}
        # A column that numbers the rows would tell every one from every other.
        if 2 * len(pairs) <= len(rows):
            names = [
                f"{name} ({row[other]})" if name in several else name for name, row in zip(names, rows, strict=True)
            ]
    return names


def long_grid(source: Source, header_row: int, columns: tuple[int, int, int]) -> Grid:
    header, (variety, item, form) = source.rows[header_row], columns
    source.header_row, source.long_columns, source.headings = header_row, columns, header
    codes = next((at for at, heading in enumerate(header) if says(heading, "codes")), NONE)
    source.has_codes = codes != NONE
    source.holds = "codes" if source.holds == "codes" else "words"
    if source.holds == "codes" and source.has_codes:
        form = codes
    rows = _entries(source, header_row, columns)
    further = [at for at in range(extent(header)) if at not in columns]
    broader = [at for at in further if says(header[at], "variety") and not role(header[at])]
    varieties, items = (
        _names(rows, variety, broader),
        _names(rows, item, [at for at in further if says(header[at], "numbering")]),
    )
    varieties, items = _unified(source, varieties, items), _unified(source, items, varieties)

    # LingPy marks a loan with a minus, and an undecided word with 0.
    texts = [row[form] if form != codes else "" if row[form] == "0" else row[form].lstrip("-") for row in rows]
    about = {
        header[at]: {name: row[at] for name, row in zip(varieties, rows, strict=True) if row[at]}
        for at in further
        if role(header[at]) not in (None, "detail")
    }
    used = {"varieties": variety, "items": item, "cells": form}
    taken = ", ".join(f"{what} from {header[at] or column_letter(at)}" for what, at in used.items())
    source.note(f"Read as a long list: {taken}.")
    holds = "codes" if source.holds == "codes" else "segments" if plain(header[form]) in _SEGMENTS else "words"
    return pivot(zip(varieties, items, texts, strict=True), about, holds)
