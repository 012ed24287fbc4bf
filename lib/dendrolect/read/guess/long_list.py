"""The layout of a list with a row for each variety, meaning and form."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from dendrolect import limits
from dendrolect.grid.numbers import is_number
from dendrolect.grid.vocabulary import FACTS, plain
from dendrolect.messages import Notice, shortened
from dendrolect.read.choices import Choices, Question, Role, place_named
from dendrolect.read.guess import questions
from dendrolect.read.guess.blocks import stacked_blocks
from dendrolect.read.guess.content import Line, sample
from dendrolect.read.guess.extent import ASKED, COMMENTS, TITLES, Table
from dendrolect.read.guess.long_columns import TESTED_ROWS, Columns, Labels
from dendrolect.read.guess.matrix import scale_of
from dendrolect.read.layout import LONG_ROLES, Layout, Part, Proposal, Verdict
from dendrolect.read.sheet import Place, Rows, cell_at, filled, has_several

_WIDEST = 60
# The columns of the variety, the meaning and the form.
_Reading = tuple[int, ...]


class _Rows(NamedTuple):
    header: int | None
    body: list[int]
    aside: dict[int, str]
    # What the user has set aside may still hold a name that is written once, or the word that a ditto mark repeats.
    spared: list[int]


def _top(table: Table, choices: Choices) -> int | None:
    rows, used = table.rows, table.used
    most = Counter(filled(rows[at]) for at in sample(used, 600) if has_several(rows[at])).most_common(1) or [(0, 0)]
    full = (at for at in used if filled(rows[at]) >= max(3, 0.7 * most[0][0]) and not rows[at][0].startswith("# "))
    return choices.header_row - 1 if choices.header_row else next(full, None)


def _aside(table: Table, top: int, choices: Choices) -> dict[int, str]:
    """Of a form that begins with # or @ the row is full. Of a comment or a LingPy setting it is not."""
    rows, used, asked = table.rows, table.used, choices.roles
    numbered = sum(rows[at][0].isdigit() for at in sample(used)) > len(sample(used)) / 3
    marked = (at for at in used if rows[at][0][:1] in ("#", "@") and (numbered or filled(rows[at]) < 3))
    found = dict.fromkeys((*marked, *(at for at in used if rows[at] == rows[top])), "")
    found |= {at: TITLES for at in used if at < top}
    found = {at: why for at, why in found.items() if at != top and Place("row", at) not in asked}
    return found | {at: "" if why == COMMENTS and at > top else why for at, why in table.aside.items()}


def _is_header(rows: Rows, top: int, body: list[int]) -> bool:
    """Headings do not recur under themselves, and a number is none."""
    some = [rows[at] for at in (*body[:TESTED_ROWS], *sample(body, TESTED_ROWS))]
    recurs = sum(any(cell_at(row, at) == cell for row in some) for at, cell in enumerate(rows[top]) if cell)
    return recurs + any(map(is_number, rows[top])) < 2


def _rows(table: Table, top: int, choices: Choices) -> _Rows:
    rows, aside = table.rows, _aside(table, top, choices)
    body = [at for at in table.used if at > top and at not in aside]
    spared = [at for at, why in aside.items() if why == ASKED and at > top and has_several(rows[at])]
    if choices.header_row == 0 or not (choices.header_row or _is_header(rows, top, body)):
        return _Rows(None, [top, *body], aside, spared)
    # The header, typed again, holds neither a name nor a word.
    headings = set(map(plain, filter(None, rows[top])))
    return _Rows(top, body, aside, [at for at in spared if len(headings.intersection(map(plain, rows[at]))) < 2])


def _is_wide(table: Table, own: _Rows, labels: Labels, width: int) -> bool:
    """Words recur as labels do in a table of a few rows, and names recur in one that goes on in blocks."""
    start = [row + [""] * (width - len(row)) for row in table.rows[:TESTED_ROWS]]
    blocks = (block for at in labels[:2] for block in stacked_blocks(start, at)[1:])
    is_small = sum(has_several(table.rows[at]) for at in own.body[:TESTED_ROWS]) < min(width / 2, 9)
    return is_small or any(heads or own.header is not None for heads, _ in blocks)


def _labels(table: Table, own: _Rows, columns: Columns, choices: Choices) -> Labels | None:
    found = columns.labels()
    if choices.name_column and choices.holds != "long" and not (found and found.certainty == "told"):
        return None
    if found and 0 <= (named := (choices.name_column or 0) - 1) < len(columns.lines):
        return Labels(named, found.item if named != found.item else found.variety, "told")
    # No wide table may have so many rows.
    if choices.holds == "long" or len(own.body) > 3 * limits.ITEMS:
        a, b = found[:2] if found else next(iter(columns.candidates), (0, 1))
        return found if found and found.certainty == "told" else Labels(a, b, "crossed")
    return None if found and found.certainty != "told" and _is_wide(table, own, found, len(columns.lines)) else found


def _readings(columns: Columns, labels: Labels, choices: Choices) -> list[_Reading]:
    """All that are plausible."""
    variety, item, certainty = labels
    wanted = [
        at for (axis, at), role in choices.roles.items() if (axis, role) == ("column", "words") and at not in labels
    ]
    if not (forms := wanted[-1:] or columns.forms((variety, item))):
        return []
    way = (
        "rows"
        if certainty == "told" or columns.share_names(variety, item)
        else columns.which_way(variety, item, forms[0])
    )
    pairs = {"rows": [(variety, item)], "columns": [(item, variety)], None: [(variety, item), (item, variety)]}[way]
    found: list[_Reading] = [
        (*pair, form) for form in (forms[0], *columns.rivals(forms, (variety, item))) for pair in pairs
    ]
    return found[: questions.MOST_ANSWERS]


def _answers(columns: Columns, readings: Sequence[_Reading]) -> dict[str, dict[str, list[str]]]:
    def named(at: int) -> str:
        line = columns.lines[at]
        return f"{line.place.label} ({shortened(line.heading or max(line.cells[:3]), 20)})"

    are_pairs = columns.share_names(*readings[0][:2])
    text = "Pairs in {} and {}, numbers in {}" if are_pairs else "Varieties in {}, meanings in {}, forms in {}"
    return {
        text.format(*map(named, reading)): {"long_columns": [str(Place("column", at)) for at in reading]}
        for reading in readings
    }


def _holds(columns: Columns, reading: _Reading, choices: Choices) -> tuple[str, Question | None]:
    variety, item, form = reading
    if choices.holds not in (None, "long") or not columns.lines[form].is_figures:
        return (choices.holds or "long").replace("long", "words"), None
    if not columns.share_names(variety, item):
        return "numbers", questions.codes_or_amounts(f"Does {Place('column', form)} hold codes or amounts?")
    scale = scale_of(cell for a, b, cell in zip(*map(columns.start.__getitem__, reading), strict=True) if a == b)
    return scale or "distances", None if scale else questions.which_scale()


def propose(table: Table, choices: Choices) -> Proposal | None:
    chosen = tuple(place.at for place in map(place_named, choices.long_columns) if place)
    is_told = chosen or choices.holds == "long"
    said_wide = choices.varieties_in or choices.name_column == 0 or table.width > _WIDEST
    if table.width < 3 or (said_wide and not is_told) or (top := _top(table, choices)) is None:
        return None
    if not (own := _rows(table, top, choices)).body:
        return None
    taken = {at for (axis, at), role in choices.roles.items() if axis == "column" and role != "words"}
    width = max(table.width, len(table.rows[top]), max(chosen, default=0) + 1)
    columns = Columns(table.rows, own.header, sorted([*own.body, *own.spared]), width, taken)
    labels = Labels(chosen[0], chosen[1], "told") if chosen else _labels(table, own, columns, choices)
    if not labels or not (readings := [chosen] if chosen else _readings(columns, labels, choices)):
        return None
    layout = _layout(table, own, columns, readings, choices)
    return Proposal(layout, labels.certainty != "possible", _answers(columns, readings))


def _verdicts(
    lines: Sequence[Line], further: Sequence[Line], reading: _Reading, choices: Choices
) -> dict[Place, Verdict]:
    asked = {place: role for place, role in choices.roles.items() if place.axis == "column" and role != "words"}
    coded = [line for kind in ("codes", "partial codes") for line in further if line.says(kind)]
    roles: dict[Place, Role] = {line.place: "aside" for line in lines}
    roles |= {line.place: "about" for line in further if line.says(*FACTS) and not line.says("detail", "codes")}
    roles |= {line.place: "codes" for line in coded[:1] if "codes" not in asked.values()}
    roles |= asked | {Place("column", at): role for at, role in zip(reading, LONG_ROLES, strict=True)}
    return {place: Verdict(role) for place, role in roles.items()}


def _layout(table: Table, own: _Rows, columns: Columns, readings: list[_Reading], choices: Choices) -> Layout:
    reading, lines = readings[0], columns.lines
    limits.check_shape(*sorted(min(columns.values[at], limits.CELLS) // 2 for at in reading[:2]))
    holds, question = _holds(columns, reading, choices)
    if len(readings) > 1 and not question:
        places = [Place("column", at) for at in sorted(set().union(*readings))]
        text = "This is a list with one entry a row. Which columns are to be read?"
        question = Question(text, _answers(columns, readings), places)
    further = [lines[at] for at in columns.free if at not in reading and columns.values[at]]
    verdicts = _verdicts(lines, further, reading, choices)
    taken = [lines[at].heading or str(lines[at].place) for at in reading]
    layout = Layout(
        "long",
        holds,
        table.rows,
        verdicts | {Place("row", at): Verdict("aside", why) for at, why in own.aside.items()},
        (Notice("Read as a long list: varieties from {}, items from {}, cells from {}.".format(*taken)),),
        question,
        own.header,
        about=tuple(Part(line.heading, (line.place.at,)) for line in lines if verdicts[line.place].role == "about"),
        spared=tuple(Place("row", at) for at in own.spared),
        long_columns=reading,
    )
    return _with_further_columns(layout, further, sorted([*own.body, *own.spared])[:500])


def _with_further_columns(layout: Layout, further: Sequence[Line], start: list[int]) -> Layout:
    def headed(kind: str) -> tuple[int, ...]:
        return tuple(line.place.at for line in further if line.says(kind))

    *labels, form = layout.long_columns
    coded = [place.at for place, (role, _) in layout.verdicts.items() if role == "codes"]
    return replace(
        layout,
        codes={Place("column", form): at for at in coded[:1]},
        loans=next(iter(headed("loans")), None),
        qualifiers=(headed("variety"), headed("numbering")),
        written_once=tuple(at for at in labels if _is_written_once([cell_at(layout.rows[row], at) for row in start])),
    )


def _is_written_once(cells: list[str]) -> bool:
    """Whether an empty cell means the one above."""
    return cells.count("") > 0.15 * len(cells) and not any(a and a == b for a, b in pairwise(cells))
