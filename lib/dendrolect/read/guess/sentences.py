"""The layout of a column of names and a column of sentences, which their own commas may have cut up."""

import re
from statistics import median

from dendrolect import limits
from dendrolect.grid.vocabulary import says
from dendrolect.messages import shortened
from dendrolect.read.choices import Choices, Question
from dendrolect.read.layout import Layout, Verdict
from dendrolect.read.sentences import Sentences, may_begin_with_a_title, number_of, two_columns
from dendrolect.read.sheet import Place, Rows, extent

_MOST_CLAUSES = 12
# What parts alternatives, and remarks in brackets. Neither makes a phrase of a cell.
_NO_PHRASE = re.compile(r"\s*(?:[,;/~]\s*|[(\[].*)")


def _may_be_cut_up(rows: Rows) -> bool:
    """Whether phrases stand beside the names, with no table's header, in one column or in rows of unequal length."""
    used = [row for row in rows if extent(row) > 1 and not row[0].startswith("#")]
    if not 1 < len(used) <= limits.VARIETIES or (width := max(map(extent, used))) > _MOST_CLAUSES:
        return False
    if any(extent(row) > 2 and (not row[0] or says(row[0], "variety", "place", "item")) for row in used[:2]):
        return False
    words = [max(len(_NO_PHRASE.sub(",", cell).split()) for cell in row[1:]) for row in used]
    return median(words) >= 3 and (width == 2 or len(set(map(len, used))) > 1)


def _doubt_of_title(rows: Rows, found: Sentences, choices: Choices) -> Question | None:
    first, empty = Place("row", number_of(found[0][0]) - 1), {n for n, row in enumerate(rows, 1) if not any(row)}
    if first in choices.roles or not may_begin_with_a_title(found, empty):
        return None
    text = f"{str(first).title()} (“{shortened(', '.join(found[0][1:]), 40)}”) is unlike the others. What is it?"
    answers = {"A title: set it aside": {"set_aside": [str(first)]}, "A variety": {"words": [str(first)]}}
    return Question(text, answers, [first])


def sentence_layout(rows: Rows, choices: Choices) -> Layout | None:
    is_told = choices.holds == "sentences"
    aside = {place: "asked" for place, role in choices.roles.items() if role == "aside"}
    if columns := {place.at for place in aside if place.axis == "column" and is_told}:
        rows = [[cell for at, cell in enumerate(row) if at not in columns] for row in rows]
    whole = rows
    if aside:
        rows = [[] if Place("row", at) in aside else row for at, row in enumerate(rows)]
    if found := two_columns(rows, is_told):
        question = _doubt_of_title(whole, found, choices)
    elif not (is_told or choices.varieties_in) and choices.header_row is None and _may_be_cut_up(rows):
        answers = {"One sentence": {"holds": "sentences"}, "Cells of a table": {"holds": "words"}}
        question = Question("Does each row hold one sentence, with its own commas, or the cells of a table?", answers)
    else:
        return None
    lone = (Place("row", at) for at, row in enumerate(rows) if extent(row) == 1 and not row[0].startswith("#"))
    aside |= dict.fromkeys(lone, "titles or notes")
    verdicts = {place: Verdict("aside", why) for place, why in aside.items()}
    return Layout("sentences", "sentences", rows, verdicts, question=question)
