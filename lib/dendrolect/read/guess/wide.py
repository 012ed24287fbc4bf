"""The layout of a table with varieties along one side and items along the other."""

from collections.abc import Iterator
from dataclasses import replace

from dendrolect.messages import InputError, Notice, listing
from dendrolect.read.choices import Choices, Question
from dendrolect.read.guess import questions
from dendrolect.read.guess.blocks import side_by_side
from dendrolect.read.guess.content import CODED_WORD, Line, in_order, is_basic_meaning, pooled, sample
from dendrolect.read.guess.extent import ASKED, NOTES, REMARK, TITLES, Table
from dendrolect.read.guess.lines import CROSSING, Known, Lines, judged
from dendrolect.read.guess.orientation import turned
from dendrolect.read.guess.outline import outline
from dendrolect.read.guess.parts import parts_of
from dendrolect.read.guess.roles import DOUBT
from dendrolect.read.guess.values import doubt_of_words, kind_of_values
from dendrolect.read.layout import Layout, Part, Proposal, Verdict
from dendrolect.read.sheet import Axis, Place, Rows, filled, has_one, has_several


def propose(table: Table, choices: Choices) -> Proposal:
    width = len((rows := table.rectangle())[0])
    rows, joined = side_by_side(rows)
    if (choices.name_column or 0) > len(rows[0]):
        raise InputError(f"The table has no column {choices.name_column}. Choose another column of names.")
    # A column of the sheet runs through every block.
    columns = [place.at for place, role in choices.roles.items() if (place.axis, role) == ("column", "aside")]
    again = [Place("column", other) for at in columns for other in range(at + width, len(rows[0]), width or 1)]
    layout = _layout(
        table,
        rows if joined else _with_spared(table, rows, choices),
        choices.changed({"set_aside": list(map(str, again))}),
    )
    layout = _in_blocks(layout, joined, again) if joined else layout
    return Proposal(
        layout, True, {f"A table, with varieties in {way}": {"varieties_in": way} for way in ("rows", "columns")}
    )


def _with_spared(table: Table, rows: Rows, choices: Choices) -> Rows:
    """Under the header, a row that the user has set aside still shows what the columns hold, and may name the next."""
    asked = [at for at, why in table.aside.items() if why == ASKED and has_several(table.rows[at])]
    top = outline(rows, choices)[0]["row"].first if asked else 0
    return [(table.rows[at] + row)[: len(row)] if at > top and at in asked else row for at, row in enumerate(rows)]


def _in_blocks(layout: Layout, joined: dict[int, int], again: list[Place]) -> Layout:
    verdicts = {Place("row", at): Verdict(layout.role(Place("row", to))) for at, to in joined.items()}
    notices = [Notice(f"The table goes on in further blocks, from row {min(joined) + 1}.")]
    if names := [name for _, at in again if (name := layout.rows[layout.header_row or 0][at])]:
        notices.append(Notice(f"A column is set aside in every block, so these go too: {listing(names)}."))
    verdicts = {**layout.verdicts, **verdicts, **dict.fromkeys(again, Verdict("aside"))}
    return replace(layout, verdicts=verdicts, notices=(*layout.notices, *notices))


def _judge(rows: Rows, known: Known, of_items: Axis, of_values: bool, choices: Choices) -> None:
    """Each side is judged by the other, so a second round is needed if either holds more than labels and words."""
    for turn, axis in enumerate(tuple(CROSSING.values()) * 2):
        known[axis] = judged(rows, axis, known, axis == of_items, of_values, choices)
        if turn and all([o.place.at for o in own.others] == own.used[:1] == [own.first] for own in known.values()):
            break


def _are_headings(texts: Line, labels: Line) -> bool:
    """Those of sections have capitals, and are no meanings that still lack their words."""
    return not any(text[0].islower() or (labels.is_glosses and is_basic_meaning(text)) for text in texts.given)


def _sections(rows: Rows, sheet: Rows, known: Known, top: int) -> Iterator[int]:
    """Of the rows with no word, those that are not simply a variety or an item that has none yet."""
    down, across = known["row"], known["column"]
    columns = [line.place.at for line in across.words]
    margin = [at for at in across.used if at < columns[0]]
    labels = pooled(Line.of(rows, "row", line.place.at, (), margin) for line in sample(down.words))
    wordless = (at for at in range(top + 1, len(rows)) if not any(map(rows[at].__getitem__, columns)))
    bare = [Line.of(rows, "row", at, (), margin) for at in wordless if 0 < filled(rows[at]) <= len(margin) + 1]
    are_sections = len(bare) > 1 and bare[0].place.at <= down.words[0].place.at and _are_headings(pooled(bare), labels)
    for line in bare:
        at = line.place.at
        is_odd = line.stands_out(labels) or line.fill < labels.fill - 0.2 or REMARK.match(max(rows[at], key=len))
        if is_odd or are_sections or (len(sheet[at]) <= columns[-1] and at < down.used[-1]):
            yield at


def _rows_aside(table: Table, rows: Rows, known: Known, choices: Choices) -> dict[int, str]:
    down = known["row"]
    top = down.first if down.label is None else min(down.first, down.label)
    found = {at: TITLES for at in range(top) if has_one(rows[at])}
    found |= {at: "section headings" if at < down.used[-1] else NOTES for at in _sections(rows, table.rows, known, top)}
    if down.label is not None:
        found |= {at: "the header again" for at in down.used if at > down.label and rows[at] == rows[down.label]}
    asked = choices.roles
    found = {at: why for at, why in found.items() if Place("row", at) not in asked}
    # A title may have come to head its block.
    return found | {at: why for at, why in table.aside.items() if why != TITLES or not has_several(rows[at])}


def _keep_rows(rows: Rows, known: Known, aside: dict[int, str]) -> None:
    """A row that has only its label is a variety or an item that has no word yet."""
    down, across = known["row"], known["column"]
    lone = (at for at, row in enumerate(rows) if has_one(row) and at not in down.used)
    lines = [*down.words, *(Line.of(rows, "row", at, across.heads, sample(across.evidence)) for at in lone)]
    down.words = in_order(*(line for line in lines if line.place.at not in aside))
    down.others = {line: verdict for line, verdict in down.others.items() if line.place.at not in aside}
    if not down.words:
        raise InputError("No words are left beside the names. Check the header row, and what is set aside.")


def _doubts(varieties: Lines, items: Lines) -> Question | None:
    doubted = [
        in_order(*(line for line, verdict in own.others.items() if verdict == DOUBT)) for own in (varieties, items)
    ]
    for own, lines in zip((varieties, items), doubted, strict=True):
        if lines and lines[0].place.at == own.first == own.label:
            has_rival = any(
                line.distinct * line.fill > 0.6
                for line in own.others
                if line.place.at < own.first or line.says("item", "variety")
            )
            return questions.labels_or_words(lines[0], own is items, has_rival)
    return questions.what_are_these(*doubted)


def _holds(varieties: Lines, items: Lines, of_values: bool, choices: Choices) -> tuple[str, Question | None]:
    if choices.holds:
        return choices.holds, None
    return (
        kind_of_values(items.words, varieties.words)
        if of_values
        else ("words", doubt_of_words(items.words + items.doubted))
    )


def _codes(lines: Lines) -> dict[Place, int]:
    """Codes belong to the words before them, unless the first stand before all words."""
    coded = sorted(line.place.at for line, verdict in lines.others.items() if verdict.role == "codes")
    words = [line.place for line in lines.words]
    if coded and words and coded[0] < words[0].at:
        return {after[0]: at for at in coded if (after := [place for place in words if place.at > at])}
    return {before[-1]: at for at in reversed(coded) if (before := [place for place in words if place.at < at])}


def _layout(table: Table, rows: Rows, choices: Choices) -> Layout:
    known, of_values = outline(rows, choices)
    way, reason = (choices.varieties_in, "") if choices.varieties_in else turned(rows, known, of_values, choices.holds)
    of_items: Axis = "row" if way == "columns" else "column"
    _judge(rows, known, of_items, of_values, choices)
    aside = _rows_aside(table, rows, known, choices)
    _keep_rows(rows, known, aside)
    varieties, which_varieties = parts_of(rows, CROSSING[of_items], known, False, choices)
    items, which_items = parts_of(rows, of_items, known, True, choices)
    sides = known[CROSSING[of_items]], known[of_items]
    holds, which_kind = _holds(*sides, of_values, choices)
    facts = in_order(*(line for line, verdict in known[of_items].others.items() if verdict.role == "about"))
    about = tuple(Part(line.heading or "group", (line.place.at,)) for line in facts)
    notices = {
        f"The varieties are in {way}, because {reason}.": reason,
        f"Read as a table of {holds}.": of_values and not choices.holds,
        f"Kept with each variety, and not compared: {listing(part.name for part in about)}.": about,
    }
    doubts = (which_kind, None if way else questions.which_way(), which_varieties, which_items, _doubts(*sides))
    layout = Layout(
        "wide",
        holds,
        rows,
        {Place("row", at): Verdict("aside", why) for at, why in aside.items()},
        tuple(Notice(text) for text, applies in notices.items() if applies),
        next(filter(None, doubts), None),
        known["row"].label,
        known["column"].label,
        way or "rows",
        tuple(varieties),
        tuple(items),
        about,
        has_codes_in_cells=not of_values and pooled(sample(known[of_items].words, 12)).share(CODED_WORD) > 0.8,
    )
    return _with_lines(layout, known)


def _with_lines(layout: Layout, known: Known) -> Layout:
    sides = known.values()
    return replace(
        layout,
        verdicts={line.place: verdict for own in sides for line, verdict in own.others.items()} | dict(layout.verdicts),
        spared=tuple(line.place for own in sides for line in own.spared),
        codes={place: at for own in sides for place, at in _codes(own).items()},
        further=frozenset(Place(axis, at) for axis, own in known.items() for at in own.further),
    )
