"""The layout of a column of names and a column of sentences, which their own commas may have cut up."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from statistics import median

from rapidfuzz.distance.Levenshtein import normalized_similarity
from rapidfuzz.process import cdist

from dendrolect import limits
from dendrolect.grid.vocabulary import says
from dendrolect.messages import InputError
from dendrolect.read.choices import Choices
from dendrolect.read.guess import questions
from dendrolect.read.guess.content import Line, sample
from dendrolect.read.guess.extent import COMMENTS, Table
from dendrolect.read.layout import Layout, Part, Proposal, Verdict
from dendrolect.read.sentences import LIST_MARK, text_of
from dendrolect.read.sheet import Place, Rows, cell_at, extent

_MOST_CLAUSES, _MOST_TITLES = 12, 3
# Words resemble those of other sentences from this likeness on. Under this share of the usual one they are unlike.
_RESEMBLING, _UNLIKE = 0.6, 0.55
# What parts alternatives, and remarks in brackets. Neither makes a phrase of a cell.
_NO_PHRASE = re.compile(r"\s*(?:[,;/~]\s*|[(\[].*)")


@dataclass(frozen=True, eq=False)
class _Sentence:
    row: int
    name: str
    text: str
    # Whether its name is one that a header, a title or a note may have.
    is_headed: bool
    is_over_gap: bool

    @cached_property
    def words(self) -> list[str]:
        return self.text.lower().split()

    def likeness(self, others: Sequence["_Sentence"]) -> float:
        """How like its words are to the nearest of the others' words."""
        known = {word for other in others if other is not self for word in other.words[:30]} or {""}
        return float(cdist(self.words[:30], list(known), scorer=normalized_similarity).max(axis=1).mean())


def _are_glosses(sentence: _Sentence) -> bool:
    return Line(Place("row", sentence.row), (), sentence.words).is_glosses or "the" in sentence.words


def _is_odd(own: _Sentence, others: Sequence[_Sentence], usual: float) -> bool:
    """Whether it alone is far shorter or longer, has digits, stands apart, or has other words."""
    lengths = [len(other.words) for other in others]
    is_long = len(others) > 2 and len(own.words) > max(1.5 * max(lengths), max(lengths) + 3)
    has_digits, *have_digits = (bool(re.search(r"\d", one.text)) for one in (own, *others))
    is_apart = own.is_over_gap if own.row < others[0].row else own.row > others[-1].row and others[-1].is_over_gap
    is_apart = is_apart and not any(other.is_over_gap for other in others[:-1])
    is_unlike = usual >= _RESEMBLING and own.likeness(sample(others, 24)) < _UNLIKE * usual
    are_glosses = own.is_headed and _are_glosses(own) and not any(map(_are_glosses, sample(others, 24)))
    return are_glosses or any(
        (2 * len(own.words) <= min(lengths), is_long, has_digits and not any(have_digits), is_apart, is_unlike)
    )


def _strangers(found: Sequence[_Sentence]) -> tuple[list[int], list[int]]:
    """The rows that are a header, titles or notes, and those that may be. It takes an odd sentence and a heading."""
    plain = [one for one in found if not one.is_headed]
    some = sample(plain, 24)
    usual = median([one.likeness(some) for one in some] or [0])
    sure, doubted = [], []
    for own in dict.fromkeys((*(one for one in found if one.is_headed), *plain[:1], *plain[-1:])):
        others = [one for one in plain if one is not own]
        is_odd = len(others) > 1 and _is_odd(own, others, usual)
        if is_odd and own.is_headed:
            sure.append(own.row)
        elif is_odd or (own.is_headed and len(found) > 2 and own.likeness(some) < _RESEMBLING):
            doubted.append(own.row)
    return sure, doubted


def _all_strangers(found: list[_Sentence]) -> tuple[list[int], list[int]]:
    """Behind one title there may be another."""
    sure, doubted = _strangers(found)
    for _ in range(_MOST_TITLES if sure or doubted else 0):
        rest = [one for one in found if one.row not in (*sure, *doubted)]
        doubted += chain.from_iterable(_strangers(rest))
    return sure, sorted(doubted)


def _sentences(rows: Rows, used: list[int], name: int, columns: list[int]) -> list[_Sentence]:
    """Dialect 1, Dialect 2 and so on are names, whatever “Dialect” would be alone."""
    names = {at: cell_at(rows[at], name) for at in used}
    stems = Counter(text.rstrip("0123456789") for text in names.values() if text[-1:].isdigit())
    found = []
    for at, own in names.items():
        is_counted = own[-1:].isdigit() and stems[own.rstrip("0123456789")] > 1
        kinds = ("footer", "variety", "place", "item") if at in used[:_MOST_TITLES] else ("footer",)
        if text := text_of(rows[at], columns):
            is_over_gap = not any(map(any, rows[at + 1 : at + 2]))
            found.append(_Sentence(at, own, text, says(own, *kinds) and not is_counted, is_over_gap))
    return found


def _is_marks(cells: list[str]) -> bool:
    """The numbers or bullets of a list, perhaps under a heading."""
    marks = sum(bool(LIST_MARK.fullmatch(cell)) or cell.isdecimal() for cell in cells)
    return marks >= max(len(cells) - 1, len(cells) / 2)


def _columns(rows: Rows, used: list[int], choices: Choices) -> tuple[int, list[int], dict[Place, Verdict]]:
    """That of the names, those of the sentences, and what the others are."""
    roles = {place.at: role for place, role in choices.roles.items() if place.axis == "column"}
    found = {at: Verdict(role, "asked") for at, role in roles.items() if role != "words"}
    free = [at for at in range(max(extent(rows[at]) for at in used)) if at not in found]
    if len(free) > 2 and 0 not in roles and _is_marks([cell for at in used if (cell := rows[at][0])]):
        found[free.pop(0)] = Verdict("aside", "numbering")
    name = (choices.name_column or next(iter(free), 0) + 1) - 1
    found[name] = Verdict("names")
    return name, [at for at in free if at != name], {Place("column", at): verdict for at, verdict in found.items()}


def _fit(rows: Rows, used: list[int], name: int, columns: list[int]) -> bool | None:
    """True for one column of phrases, False for phrases in rows of unequal length under no header, and else None."""
    cells = [[cell_at(rows[at], c) for c in columns] for at in used]
    cells = [row for row in cells if any(row)]
    if not cells or len(columns) > _MOST_CLAUSES:
        return None
    if median(max(len(_NO_PHRASE.sub(",", cell).split()) for cell in row) for row in cells) < 3:
        return None
    if median(map(extent, cells)) == 1:
        return True
    corners = (cell_at(rows[at], name) for at in used[:2] if extent(rows[at]) > name + 2)
    has_header = any(not corner or says(corner, "variety", "place", "item") for corner in corners)
    return None if has_header or len({len(rows[at]) for at in used if extent(rows[at]) > 1}) == 1 else False


def _roles_of_rows(table: Table, found: list[_Sentence], choices: Choices) -> tuple[dict[int, str], list[int]]:
    """The rows that are set aside, with the reason, and those in doubt."""
    said, top = {place.at for place in choices.roles if place.axis == "row"}, (choices.header_row or 0) - 1
    sure, doubted = _all_strangers([one for one in found if one.row != top and one.name])
    lone = set(table.used) - {one.row for one in found}
    unnamed = [one.row for one in found[:1] if not one.name]
    aside = {
        at: "titles or notes" for at in (*sure, *lone, *unnamed, *{top}.intersection(table.used)) if at not in said
    }
    aside |= {at: COMMENTS for at in table.used if table.rows[at][0].startswith("#") and at not in said}
    return aside | table.aside, [at for at in doubted if at not in said]


def propose(table: Table, choices: Choices) -> Proposal | None:
    rows, is_told = table.rows, choices.holds == "sentences" or table.sheet.of_sentences
    used = [at for at in table.used if not rows[at][0].startswith("#")]
    if not used or len(used) > 3 * limits.VARIETIES:
        return None
    name, columns, verdicts = _columns(rows, used, choices)
    is_sure = is_told or _fit(rows, used, name, columns)
    if is_sure is None or (not is_sure and (choices.varieties_in or choices.header_row is not None)):
        return None
    found = _sentences(rows, used, name, columns)
    aside, doubted = _roles_of_rows(table, found, choices)
    if unclear := [complaint for at, complaint in table.sheet.unclear.items() if at in used]:
        raise InputError(f"{unclear[0]} If it is a title or a note, set it aside, or put # before it.")
    return Proposal(
        _layout(rows, found, aside, doubted, name, columns, verdicts, choices),
        is_sure,
        {"One sentence a row": {"holds": "sentences"}},
    )


def _layout(
    rows: Rows,
    found: list[_Sentence],
    aside: dict[int, str],
    doubted: list[int],
    name: int,
    columns: list[int],
    verdicts: dict[Place, Verdict],
    choices: Choices,
) -> Layout:
    varieties = tuple(Part(one.name, (one.row,)) for one in found if one.row not in aside)
    above = [at for at in aside if varieties and at < varieties[0].lines[0] and extent(rows[at]) > name + 1]
    headers = [at for at in above if not rows[at][name] or says(rows[at][name], "variety", "place", "item")]
    header = choices.header_row - 1 if choices.header_row else max(headers, default=None)
    verdicts |= {
        Place("row", at): Verdict("glosses") if at == header else Verdict("aside", why) for at, why in aside.items()
    }
    facts = (place.at for place, verdict in verdicts.items() if verdict.role == "about")
    return Layout(
        "sentences",
        "sentences",
        rows,
        verdicts,
        question=questions.where_are_the_data(rows, doubted) if doubted else None,
        header_row=header,
        name_column=name,
        varieties=varieties,
        items=(Part("", tuple(columns)),),
        about=tuple(Part(("" if header is None else cell_at(rows[header], at)) or "group", (at,)) for at in facts),
    )
