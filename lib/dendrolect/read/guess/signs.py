"""The signs that a line holds no words, and how much each weighs.

What a line holds is weighed apart from what its heading says, since any heading may be a meaning or a village.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from statistics import fmean
from typing import Literal, NamedTuple

import regex

from dendrolect.grid.vocabulary import FACTS, RESERVED, plain, says
from dendrolect.read.guess.content import (
    CAPITAL,
    FIGURES,
    IPA,
    LETTER_CODES,
    PHRASE,
    PROSE,
    Line,
    is_basic_meaning,
    pooled,
    sample,
)

DECISIVE, STRONG, CLEAR, FAIR, WEAK, SLIGHT = 5, 2.5, 2, 1.5, 1, 0.5
# From the first a line holds no words, and from the second it is in doubt. Below the third it surely holds words.
NO_WORDS_FROM, DOUBT_FROM, WORDS_UP_TO = STRONG, WEAK, -WEAK
# The margin that a line lies in, if any.
Edge = Literal["start", "end", ""]


class Signs(NamedTuple):
    cells: float
    heading: float = 0

    @property
    def weight(self) -> float:
        """A heading alone can raise a doubt, and no more."""
        return self.cells + self.heading if self.cells >= DOUBT_FROM else min(self.cells + self.heading, DOUBT_FROM)


def _usually(values: Sequence[bool]) -> bool:
    return sum(values) > 0.6 * len(values)


@dataclass(frozen=True, eq=False)
class Side:
    """All rows, or all columns."""

    # The first line that runs the whole way, and so most likely holds the labels; and those before and after it.
    before: Sequence[Line]
    first: Line | None
    rest: Sequence[Line]
    are_items: bool
    # Whether the table holds numbers or codes, and not words.
    of_values: bool
    # The lines that have text where the crossing lines have only figures, as a header has.
    headers: frozenset[Line]
    # Those that hold cognate codes.
    codes: Sequence[Line]
    # Whether the user has said that cells are the same or not. Unless they are words with codes, any text will do.
    as_codes: bool

    @cached_property
    def usual(self) -> list[Line]:
        """Lines that most likely hold words."""
        wordy = [line for line in sample(self.rest, 24) if line.given and not line.is_figures]
        glosses = ("item", "translation", "notes", *(() if self.compares_gloss_languages else ("language",)))
        wordy = [line for line in wordy if not line.is_bookkeeping] or wordy
        plain = [line for line in wordy if not line.says(*glosses)]
        return plain if len(plain) > 1 else wordy

    @cached_property
    def compares_gloss_languages(self) -> bool:
        """Whether English, French and their like are among the varieties here, and not just before them."""
        told = [line.says("language") for line in self.rest[:24]]
        return sum(told) >= 2 and (sum(told) >= len(told) / 2 or told != sorted(told, reverse=True))

    @cached_property
    def is_one_family(self) -> bool:
        """Whether the varieties resemble each other so well that one which does not is odd."""
        return sum(line.resembles(self.usual) for line in self.usual[-8:]) >= max(2, 0.7 * len(self.usual[-8:]))

    def weight(self, line: Line, edge: Edge) -> float:
        if not (edge or self.of_values or line.is_odd(self.are_items)):
            return 0
        if not line.given:
            return DECISIVE * line.says("notes")
        if self._is_reserved(line, edge):
            return DECISIVE
        if self.of_values:
            return self._as_values(line, edge).weight
        table = pooled([other for other in self.usual if other is not line] or [line])
        if _is_notes(line, table) or (edge == "start" and self._is_more_header(line)):
            return DECISIVE
        return (self._as_item if self.are_items else self._as_variety)(line, edge, table).weight

    @cached_property
    def _coordinates(self) -> set[Line]:
        """“Long” and “Breite” are meanings too, so they count only as a pair."""
        lines = [line for line in (*self.before, *self.rest) if line.is_figures and line.says("latitude", "longitude")]
        is_pair = any(line.says("latitude") for line in lines) and any(line.says("longitude") for line in lines)
        return set(lines) if is_pair else set()

    def _is_reserved(self, line: Line, edge: Edge) -> bool:
        """Whether it has one of the few headings that count in a margin, and its cells are not like the words."""
        if line in self._coordinates:
            return True
        if not (edge and self.are_items and plain(line.heading) in RESERVED):
            return False
        return self.of_values or not (line.share(IPA) or (line.is_alike and not line.repeats))

    def _is_more_header(self, line: Line) -> bool:
        if not self.first or line is self.first or not self.rest:
            return False
        cells = line.cells
        alternates = len(set(cells[:2])) > 1 and any(cells[:2] == cells[step : step + 2] for step in (2, 3, 4))
        is_second_level = alternates and self.first.distinct * self.first.fill < 0.6 and line is self.rest[0]
        return not line.headings or line in self.headers or (is_second_level and not line.share(IPA))

    def _heads_labels(self, line: Line, edge: Edge) -> bool:
        """A merged corner stands in each row of a header."""
        is_corner = self.first is not None and line is not self.first and line.heading == self.first.heading
        return line.says("variety", "item") or (edge == "start" and is_corner)

    def _as_item(self, line: Line, edge: Edge, table: Line) -> Signs:
        """An item's words use the table's alphabet and resemble each other. Facts about varieties do neither."""
        told = line.says(*FACTS, "place", "notes", "numbering", "totals") or self._heads_labels(line, edge)
        if self.as_codes and not self.codes and line.distinct < 1:
            return Signs(WEAK * told * line.stands_out(table), CLEAR * told)
        if line.is_figures:
            return Signs(
                (DECISIVE if edge else CLEAR) if len(line.given) > 2 or not line.headings else SLIGHT, CLEAR * told
            )
        # A capital among small glosses tells less on a short word, such as the first of a sentence.
        is_titled = line.heading[:2].istitle() and line.heading[1:2].islower() and len(line.given) > 2
        is_titled = is_titled and not _usually([one.heading[:1].isupper() for one in self.usual])
        return Signs(
            self._as_fact(line, table) - CLEAR * (not edge),
            CLEAR * told
            + (STRONG if len(line.heading) > 4 else FAIR) * is_titled
            - STRONG * is_basic_meaning(line.heading),
        )

    def _as_fact(self, line: Line, table: Line) -> float:
        kinds, is_prose = len(set(line.given)), line.share(PROSE) >= 0.5
        is_iso_code = _are_iso_codes(line)
        is_named, recurs = line.share(CAPITAL) >= 0.75 and kinds > 1, line.distinct <= 0.7
        is_term = is_named or (recurs and " " not in "".join(line.given))
        is_long = is_term and line.length > max(7, 1.7 * table.length)
        beside = (one for pair in pairwise(self.rest) if line in pair for one in pair)
        is_groups = recurs and kinds > 1 and (is_named or any(o.is_figures and o not in self.codes for o in beside))
        is_alike = line.is_alike and not any((is_iso_code, is_long, is_prose, line.is_serial))
        weight = (
            STRONG * line.stands_out(table)
            + FAIR * is_long
            + FAIR * is_iso_code
            + WEAK * is_groups
            - STRONG * (line.share(IPA) > 0 and not is_prose)
        )
        # Nouns may have capitals, and then are still alike. So little can only raise a doubt, whatever the heading.
        return min(weight - FAIR, SLIGHT) if is_alike else weight

    def _as_variety(self, line: Line, edge: Edge, table: Line) -> Signs:
        """A variety's words resemble some other's for the same meanings, and use the table's alphabet."""
        if line.is_figures or (line.is_serial and not table.is_serial):
            return Signs(DECISIVE if len(line.given) > 1 or not line.headings else WEAK)
        resembles = line.resembles(one for one in self.usual if not one.is_glosses or self.compares_gloss_languages)
        told = line.says("notes", "translation") or self._heads_labels(line, edge) or regex.match(r"#\D", line.heading)
        cells = (
            STRONG * (line.repeats and not _usually([one.repeats for one in self.usual]))
            + CLEAR * (line.share(PROSE) > 0.3 > table.share(PROSE))
            + (FAIR if edge == "start" else SLIGHT) * line.stands_out(table)
            + (WEAK if edge == "start" else SLIGHT) * self._lacks_ipa(line, table)
            + (-FAIR if resembles else self._as_stranger(line, edge, table))
            - WEAK * (line.share(IPA) > table.share(IPA) / 4 > 0.02)
            - WEAK * (not edge and line.fill >= 0.5)
        )
        glosses = self._as_glosses(line, edge, table, resembles)
        least = DOUBT_FROM if edge == "end" and any(map(line.is_cut_from, self.usual)) else -DECISIVE
        return Signs(max(cells + glosses.cells, least), STRONG * bool(told) + glosses.heading)

    def _lacks_ipa(self, line: Line, table: Line) -> float:
        """It tells less where some other line lacks it too."""
        return line.lacks_ipa(table) * (0.75 if all(u.share(IPA) for u in self.usual if u is not line) else 0.5)

    def _as_stranger(self, line: Line, edge: Edge, table: Line) -> float:
        """Of a line that resembles no other."""
        return (
            self.is_one_family * (WEAK if line.fill < 0.5 else SLIGHT if edge == "start" else SLIGHT / 2)
            + SLIGHT * (edge == "start" and line.has_other_letters(table))
            + CLEAR * (edge == "end" and not line.headings)
        )

    def _as_glosses(self, line: Line, edge: Edge, table: Line, resembles: bool) -> Signs:
        """Glosses in a second language stand beside the first, or at the far end."""
        told, first = line.says("language") and len(line.given) > 2, self.first or line
        is_compared = told and self.compares_gloss_languages and not line.lacks_ipa(table)
        # Nobody glosses twice in one language.
        if (
            not (told or line.is_glosses)
            or is_compared
            or (told and line.is_glosses and first.is_glosses and first is not line)
        ):
            return Signs(0)
        if edge != "start":
            is_headed = line.is_glosses and line.says("item", "translation")
            return Signs(
                FAIR * (is_headed and not resembles),
                WEAK * (edge == "end" and not resembles and (self.is_one_family or line.lacks_ipa(table))),
            )
        after_another = WEAK * first.says("language")
        return (
            Signs(FAIR if resembles else STRONG, after_another) if line.is_glosses else Signs(0, FAIR + after_another)
        )

    def _differs(self, line: Line) -> bool:
        """Figures beside a table of letters count them, and letters beside a table of figures label them."""
        figures = fmean(one.is_figures for one in self.rest[:24] or [line])
        return figures < 0.3 if line.is_figures else figures > 0.7 and line.share(FIGURES) < 0.3

    def _as_values(self, line: Line, edge: Edge) -> Signs:
        some = line.given[:: 1 + len(line.given) // 9]
        is_text = not any(LETTER_CODES.match(cell) or not regex.search(r"\p{L}.*\p{L}|^\p{L}", cell) for cell in some)
        counts = line.says("numbering") and line.counts and len(line.given) > 3
        if is_text or (edge and (counts or self._differs(line))):
            return Signs(DECISIVE)
        if edge == "end" and line.says("totals"):
            summed = [one for one in self.rest if one.is_figures and not one.says("totals")]
            return Signs(DECISIVE * line.sums_up(summed), CLEAR)
        # An age or a number of speakers may be a variable, or only describe the sample.
        told = line.says("numbering") or (self.are_items and line.says(*FACTS) and not is_basic_meaning(line.heading))
        return Signs(0, CLEAR) if edge and told else Signs(-DECISIVE)


def _are_iso_codes(line: Line) -> bool:
    """Three letters each. Two dialects may share one."""
    differ = line.distinct == 1 or (line.distinct > 0.6 and len(line.given) > 9)
    return differ and bool(regex.fullmatch(r"([a-z]{3} ){3,}", " ".join(line.given) + " "))


def _is_notes(line: Line, table: Line) -> bool:
    """Headed so, and few or in phrases."""
    is_few = line.fill < 0.5 and line.share(IPA) < 0.5
    return says(line.heading, "notes") and (
        is_few or line.share(PHRASE) > 0.5 > table.share(PHRASE) or line.share(PROSE) > 0.3
    )
