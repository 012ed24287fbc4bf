"""From a sheet to its layout. Each shape that may fit proposes one; unless just one is sure, we ask."""

from dataclasses import replace
from functools import cache
from typing import Any

from dendrolect.grid.model import loose_name
from dendrolect.messages import InputError
from dendrolect.read import unread
from dendrolect.read.choices import LISTS, Choices, Question, joined_changes, place_named
from dendrolect.read.guess import long_list, matrix, questions, sentences, wide
from dendrolect.read.guess.extent import Table, table_in
from dendrolect.read.layout import Layout, Proposal
from dendrolect.read.sheet import Place, Rows, Sheet, cell_at


def guess(sheet: Sheet, choices: Choices) -> Layout:
    if not any(map(any, sheet.rows)):
        raise InputError("The file is empty. Choose one that holds a word list.")
    if (choices.header_row or 0) > len(sheet.rows):
        raise InputError(f"The file has no row {choices.header_row}. Choose another header row.")
    if not (choices.holds or choices.sheet or choices.long_columns):
        unread.check_sheet(sheet)
    choices = _by_place(sheet, choices)
    layout = _layout(sheet, choices)
    return replace(layout, question=_with_its_sequels(layout.question, sheet, choices)) if layout.question else layout


def _layout(sheet: Sheet, choices: Choices) -> Layout:
    table = table_in(sheet, choices)
    proposals = _proposals(table, choices)
    plausible = [proposal for proposal in proposals if proposal.is_sure] or proposals
    layout = plausible[0].layout
    if len(plausible) > 1 or not plausible[0].is_sure:
        return replace(layout, question=questions.which_shape(plausible))
    if layout.shape != "matrix" and table.doubted:
        return replace(layout, question=questions.where_are_the_data(table.rows, table.doubted))
    return replace(layout, question=layout.question or questions.repeated_names(layout, choices))


def _proposals(table: Table, choices: Choices) -> list[Proposal]:
    """Of the shapes that the user's choices leave open. Nearly any sheet could be a wide table, so that comes last."""
    holds = choices.holds
    if choices.long_columns or holds == "long":
        shapes, lack = [long_list], "A long list needs columns for the variety, meaning and form."
    elif holds == "sentences" or (table.sheet.of_sentences and holds is None):
        shapes, lack = [sentences], "There are no sentences here. Give each variety a line: a name, then its words."
    elif holds in ("distances", "similarities"):
        shapes, lack = (
            [matrix, long_list],
            "This is no matrix. It needs the same names down the side and across the top.",
        )
    else:
        shapes, lack = [long_list] if holds else [matrix, long_list, sentences], ""
    found = [proposal for shape in shapes if (proposal := shape.propose(table, choices))]
    if lack and not found:
        raise InputError(lack)
    if lack or any(proposal.is_sure for proposal in found):
        return found
    try:
        return [*found, wide.propose(table, choices)._replace(is_sure=not found)]
    except InputError:
        if not found:
            raise
        return found


def _with_its_sequels(question: Question, sheet: Sheet, choices: Choices, depth: int = 2) -> Question:
    """So that there are two at most: one on the whole table, and one on its lines. No answer ends in a refusal."""
    texts, places, answers, refusals = [question.text], list(question.places), dict[str, Any](), []
    for answer, changes in question.answers.items():
        try:
            sequel = _layout(sheet, changed := _by_place(sheet, choices.changed(changes))).question
            if not (sequel and depth) or (sequel.places and not question.places):
                answers[answer] = changes
                continue
            sequel = _with_its_sequels(sequel, sheet, changed, depth - 1)
        except InputError as refusal:
            refusals.append(refusal)
            continue
        texts, places = [*texts, sequel.text], [*places, *sequel.places]
        for more, own in sequel.answers.items():
            answers[f"{_of_line(question, answer)} · {_of_line(sequel, more)}"] = joined_changes(changes, own)
    if not answers:
        raise refusals[0]
    return Question(" ".join(list(dict.fromkeys(texts))[:2]), answers, list(dict.fromkeys(places)))


def _of_line(question: Question, answer: str) -> str:
    return f"{questions.capital(question.places[0])}: {answer}" if len(question.places) == 1 else answer


def _by_place(sheet: Sheet, choices: Choices) -> Choices:
    """With every line named by its row or column. A heading stands for all the lines that have it."""
    given: dict[str, Any] = {name: getattr(choices, name) for name in ("long_columns", *LISTS.values())}
    given["long_columns"] = [str(Place("column", n - 1)) if isinstance(n, int) else n for n in choices.long_columns]
    plain = replace(choices, long_columns=(), set_aside=(), about=(), words=(), codes=(), holds=None)
    width = max(map(len, sheet.rows))

    def places(line: str | int, name: str) -> list[Place]:
        found = [] if place_named(line) else _headed(sheet.rows, first(), loose_name(str(line)))
        if name == "long_columns":
            found = [place for place in found if place.axis == "column"][:1]
            line = str(Place("column", int(line) - 1)) if str(line).isdecimal() else line
        place = found[0] if found else place_named(line, bare=True)
        if not place or not 0 <= place.at < (len(sheet.rows) if place.axis == "row" else width):
            raise InputError(f"There is no row or column “{line}”. Give its heading, or write “row 3” or “column C”.")
        return found or [place]

    @cache
    def first() -> list[Place]:
        """The lines in which a first reading finds headings; failing that, the first of each."""
        try:
            layout = _layout(sheet, plain)
        except InputError:
            return [Place("row", 0), Place("column", 0)]
        labels = Place("row", layout.header_row or 0), Place("column", layout.name_column or 0)
        return [*labels, *sorted(layout.verdicts)]

    given = {name: [str(place) for line in lines for place in places(line, name)] for name, lines in given.items()}
    return replace(choices, **given)


def _headed(rows: Rows, labels: list[Place], name: str) -> list[Place]:
    for axis, at in labels:
        cells = rows[at] if axis == "row" else [cell_at(row, at) for row in rows]
        if found := [other for other, cell in enumerate(cells) if cell and loose_name(cell) == name]:
            return [Place("column" if axis == "row" else "row", other) for other in found]
    return []
