"""The layout of a table with varieties along one side and items along the other."""

from functools import partial

from dendrolect.messages import InputError, Notice, listing, shortened
from dendrolect.read.choices import LABEL_CHOICE, Choices, Question
from dendrolect.read.guess import parts, table
from dendrolect.read.guess.content import CODED_WORD, Line, pooled, sample
from dendrolect.read.guess.lines import CROSSING, Known, Lines, judged, outline, turned
from dendrolect.read.guess.roles import DOUBT
from dendrolect.read.guess.values import doubt_of_words, kind_of_values
from dendrolect.read.layout import WORDS, Layout, Part, Verdict
from dendrolect.read.sheet import Axis, Place, Rows, filled, has_one, has_several


def _doubt(line: Line, is_first: bool, is_item: bool) -> Question:
    place, axis = str(line.place), line.place.axis
    cells = ", ".join(shortened(cell, 20) for cell in line.given[:3])
    what = f"{place.replace(axis, axis.title())} (“{shortened(line.heading, 30)}”: {cells}…)"
    if is_first:
        labels, words = ("names", "meaning") if is_item else ("glosses", "variety")
        answers = {f"The {labels}": {LABEL_CHOICE[axis]: line.place.at + 1}, f"A {words}": {LABEL_CHOICE[axis]: 0}}
        return Question(f"{what} may hold the {labels}, or the words of a {words}. Which is it?", answers, [line.place])
    roles = {"Words for a meaning": "words", "About the varieties": "about"} if is_item else {"A variety": "words"}
    roles["Neither: set it aside" if is_item else "No variety: set it aside"] = "set_aside"
    text = f"{what} is unlike the other {'items' if is_item else 'varieties'}. What is it?"
    return Question(text, {answer: {name: [place]} for answer, name in roles.items()}, [line.place])


def _wordless(rows: Rows, sheet: Rows, known: Known) -> dict[int, str]:
    """Of the rows with no word, those that are not simply a variety or an item that has none yet."""
    down, across = known["row"], known["column"]
    top, columns = down.words[0].place.at, [line.place.at for line in across.words]
    margin = [at for at in across.used if at < columns[0]]
    labels = pooled(Line.of(rows, "row", line.place.at, (), margin) for line in sample(down.words))
    header = rows[down.label] if down.label is not None else None
    found = {at: "the header again" for at in down.used if at > top and rows[at] == header}
    bare = [
        at for at, row in enumerate(rows) if not any(row[c] for c in columns) and 0 < filled(row) <= len(margin) + 1
    ]
    start = down.first if down.label is None else min(down.first, down.label)
    opens_with_one = any(start < at <= top for at in bare)
    for at in bare:
        own = Line.of(rows, "row", at, (), margin)
        odd = own.stands_out(labels) or own.fill < labels.fill - 0.2 or table.REMARK.match(max(rows[at], key=len))
        if at < start:
            found[at] = "titles"
        elif odd or opens_with_one or (len(sheet[at]) <= columns[-1] and at < down.used[-1]):
            found[at] = "section headings" if at < down.used[-1] else "notes below the table"
    return found | {at: "titles" for at in range(start) if has_one(rows[at])}


def wide_layout(sheet: Rows, choices: Choices) -> Layout:
    asked = choices.roles
    aside = {at: why for at, why in table.strays(sheet).items() if Place("row", at) not in asked}
    aside.pop((choices.header_row or 0) - 1, None)
    aside |= {place.at: "asked" for place, role in asked.items() if (place.axis, role) == ("row", "aside")}
    width = len((rows := table.rectangle(sheet, aside))[0])
    rows, joined = table.side_by_side(rows)
    # A column of the sheet runs through every block.
    columns = [place.at for place, role in asked.items() if (place.axis, role) == ("column", "aside")]
    again = [other for at in columns for other in range(at + width, len(rows[0]), width or 1)]
    choices = choices.changed({"set_aside": [str(Place("column", at)) for at in again]})
    if (choices.name_column or 0) > len(rows[0]):
        raise InputError(f"The table has no column {choices.name_column}. Choose another column of names.")
    known, of_values = outline(rows, choices)
    # Under the header, a row that the user has set aside still shows what the columns hold, and may name the next row.
    spared = [at for at, why in aside.items() if why == "asked" and known["row"].first < at and has_several(sheet[at])]
    if spared and not joined:
        rows = [(sheet[at] + row)[: len(row)] if at in spared else row for at, row in enumerate(rows)]
        known, of_values = outline(rows, choices)
    varieties_in, notices, questions = choices.varieties_in, list[Notice](), list[Question | None]()
    if not varieties_in:
        varieties_in, reason = turned(rows, known, of_values, choices.holds)
        notices += [Notice(f"The varieties are in {varieties_in}, because {reason}.")] if varieties_in else []
    if not varieties_in:
        answers = {f"In {way}": {"varieties_in": way} for way in ("rows", "columns")}
        questions.append(Question("The cells do not show where the varieties are: in rows or in columns?", answers))
    of_varieties: Axis = "column" if varieties_in == "columns" else "row"
    of_items = CROSSING[of_varieties]
    for turn, axis in enumerate(tuple(CROSSING.values()) * 2):
        known[axis] = judged(rows, axis, known, axis == of_items, of_values, choices)
        # Each side is judged by the other, so a second round is needed if either holds more than labels and words.
        if turn and all([o.place.at for o in own.others] == own.used[:1] == [own.first] for own in known.values()):
            break
    aside |= {at: why for at, why in _wordless(rows, sheet, known).items() if Place("row", at) not in asked}
    lone = [at for at, row in enumerate(rows) if has_one(row) and at not in known["row"].used]
    across = [line.place.at for line in sample(known["column"].words)]
    down = [*known["row"].words, *(Line.of(rows, "row", at, known["column"].heads, across) for at in lone)]
    known["row"].words = _in_order(*(line for line in down if line.place.at not in aside))

    if not known["row"].words:
        raise InputError("No words are left beside the names. Check the header row, and what is set aside.")
    named = {axis: _parts(rows, axis, known, axis == of_items, choices, questions) for axis in (of_varieties, of_items)}
    verdicts = {line.place: verdict for lines in known.values() for line, verdict in lines.others.items()}
    verdicts |= {Place("row", at): Verdict("aside", why) for at, why in aside.items()}
    verdicts |= {
        Place("row", at): verdicts.get(Place("row", to), WORDS)._replace(reason="") for at, to in joined.items()
    }
    for axis, lines in known.items():
        doubted = _in_order(*(line for line in lines.others if verdicts[line.place] == DOUBT))
        questions += [_doubt(line, line.place.at == lines.first, axis == of_items) for line in doubted[:1]]
    holds = choices.holds or "words"
    if of_values and not choices.holds:
        holds, question = kind_of_values(known[of_items].words, known[of_varieties].words)
        questions.insert(0, question)
        notices.append(Notice(f"Read as a table of {holds}."))
    elif not choices.holds:
        questions.insert(0, doubt_of_words(known[of_items].words))
    if joined:
        notices.append(Notice(f"The table goes on in further blocks, from row {min(joined) + 1}."))
    if names := [name for at in again if (name := rows[known["row"].first][at])]:
        notices.append(Notice(f"A column is set aside in every block, so these go too: {listing(names)}."))
    verdicts |= {Place("column", at): Verdict("aside") for at in again}
    facts = [line for line in known[of_items].others if verdicts[line.place].role == "about"]
    about = tuple(Part(line.heading or "group", (line.place.at,)) for line in _in_order(*facts))
    if about:
        notices.append(Notice(f"Kept with each variety, and not compared: {listing(part.name for part in about)}."))
    return Layout(
        "wide",
        holds,
        rows,
        verdicts,
        tuple(notices),
        next(filter(None, questions), None),
        known["row"].label,
        known["column"].label,
        varieties_in or "rows",
        named[of_varieties],
        named[of_items],
        about,
        tuple(line.place for lines in known.values() for line in lines.spared),
        codes={place: at for lines in known.values() for place, at in _codes(lines).items()},
        further=frozenset(Place(axis, at) for axis, lines in known.items() for at in lines.further),
        has_codes_in_cells=not of_values and pooled(sample(known[of_items].words, 12)).share(CODED_WORD) > 0.8,
    )


def _parts(
    rows: Rows, axis: Axis, known: Known, are_items: bool, choices: Choices, questions: list
) -> tuple[Part, ...]:
    own, crossing = known[axis], known[CROSSING[axis]]

    def text(head: int | None, at: int) -> str:
        inside = head is not None and 0 <= at < len(rows if axis == "row" else rows[0])
        return "" if head is None or not inside else rows[at][head] if axis == "row" else rows[head][at]

    if crossing.label is None:
        stem = "item " if are_items else ""
        return tuple(Part(f"{stem}{number}", (line.place.at,)) for number, line in enumerate(own.words, 1))
    # A line in doubt may only be a spelling, and one that the user has set aside keeps its place among its partners.
    found = parts.tiers(_in_order(*own.words, *own.doubted, *own.spared), partial(text, crossing.label))
    by_tier = {name: left for name, lines in found.lines.items() if (left := [o for o in lines if o not in own.spared])}
    wanted = {line for line in own.words if choices.roles.get(line.place) == "words"}
    said = [not wanted.isdisjoint(lines) for lines in by_tier.values()]
    if len(by_tier) > 1 and not all(said):
        if (kept := parts.transcribed(by_tier)) is not None:
            # A spelling that the user wants takes the place of its transcription.
            chosen = {found.headings.get(line.place.at) for line in wanted}
            usual = {line for line in by_tier[kept] if found.headings[line.place.at] not in chosen}
            spellings = {line for lines in by_tier.values() for line in lines} - usual - wanted
            own.others |= dict.fromkeys(_in_order(*spellings), Verdict("aside", "spellings"))
            others = [line for name, lines in found.lines.items() if name != kept for line in lines]
            own.spared = [line for line in own.spared if line not in others]
            own.words, by_tier = [line for line in own.words if line not in spellings], {}
        elif not (found.have_names or any(said)):
            questions.append(parts.which_tier(by_tier))

    def label(at: int) -> str:
        return (len(by_tier) < 2 and found.headings.get(at)) or text(crossing.label, at)

    counter = next((line.place.at for line in crossing.others if line.is_figures and line.variety > 0.5), None)
    number = partial(text, counter if counter in crossing.heads[1:] else None)
    named = parts.parts(_in_order(*own.words, *own.spared), label, number, len(by_tier) > 1 and not found.have_names)
    spared = {line.place.at for line in own.spared}
    # Further forms go with their line.
    further = {at for _, (first, *rest) in named if first in spared and not found.lines for at in rest}
    gone = [line for line in own.words if line.place.at in further and line not in wanted]
    own.others |= dict.fromkeys(gone, Verdict("aside", "further forms of a line that is set aside"))
    spared |= {line.place.at for line in gone}
    own.spared, own.further = own.spared + gone, {at for _, (_, *rest) in named for at in rest}
    return tuple(Part(name, rest) for name, lines in named if (rest := tuple(at for at in lines if at not in spared)))


def _in_order(*lines: Line) -> list[Line]:
    return sorted(lines, key=lambda line: line.place)


def _codes(lines: Lines) -> dict[Place, int]:
    """Codes belong to the words before them, unless the first stand before all words."""
    coded = sorted(line.place.at for line, verdict in lines.others.items() if verdict.role == "codes")
    words = [line.place for line in lines.words]
    if coded and words and coded[0] < words[0].at:
        return {after[0]: at for at in coded if (after := [place for place in words if place.at > at])}
    return {before[-1]: at for at in reversed(coded) if (before := [place for place in words if place.at < at])}
