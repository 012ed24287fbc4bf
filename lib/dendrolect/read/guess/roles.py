"""The role of each line along one side of a table, by weighing the signs that it holds no words."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from statistics import fmean

import regex

from dendrolect.grid.vocabulary import FACTS, says
from dendrolect.read.guess.content import (
    CAPITAL,
    DIGIT,
    FIGURES,
    IPA,
    LETTER_CODES,
    PROSE,
    Line,
    is_basic_meaning,
    pooled,
    sample,
)
from dendrolect.read.layout import WORDS, Verdict

DOUBT, CODES, ABOUT = Verdict("aside", "in doubt"), Verdict("codes", "cognate codes"), Verdict("about")
# A line whose signs add up to the first holds no words. From the second it is in doubt. Down to the third it is
# taken for words, and below that it surely holds them, which ends a margin.
_SURELY_NOT, _IN_DOUBT, _SURELY = 2.5, 1, -1


@dataclass(frozen=True, eq=False)
class Side:
    """All rows, or all columns. An `edge` is the margin that a line lies in: "start", "end" or none."""

    # The first line that runs the whole way, and so most likely holds the labels; and those after it.
    first: Line | None
    rest: Sequence[Line]
    are_items: bool
    # Whether the table holds numbers or codes, and not words.
    of_values: bool
    # The lines that have text where the crossing lines have only figures, as a header has.
    headers: frozenset[Line]
    # Whether the user has said that cells are the same or not. Unless they are words with codes, any text will do.
    as_codes: bool

    @cached_property
    def usual(self) -> list[Line]:
        """Lines that most likely hold words."""
        wordy = [line for line in sample(self.rest, 24) if line.given and not line.is_figures]
        glosses = ("item", "translation", "notes", *(() if self.compares_gloss_languages else ("language",)))
        wordy = [line for line in wordy if not line.is_bookkeeping] or wordy
        return [line for line in wordy if not line.says(*glosses)] or wordy

    @cached_property
    def compares_gloss_languages(self) -> bool:
        """Whether English, French and their like are among the varieties here, and not just before them."""
        told = [line.says("language") for line in self.rest[:24]]
        return sum(told) >= 2 and (sum(told) >= len(told) / 2 or told != sorted(told, reverse=True))

    @cached_property
    def is_one_family(self) -> bool:
        """Whether the varieties resemble each other so well that one which does not is odd."""
        return sum(line.resembles(self.usual) for line in self.usual[-8:]) >= max(2, 0.7 * len(self.usual[-8:]))

    def _usually(self, values: Sequence[bool]) -> bool:
        return sum(values) > 0.6 * len(values)

    def _is_more_header(self, line: Line) -> bool:
        if not self.first or line is self.first or not self.rest:
            return False
        cells = line.cells
        alternates = len(set(cells[:2])) > 1 and any(cells[:2] == cells[step : step + 2] for step in (2, 3, 4))
        second_level = alternates and self.first.variety * self.first.fill < 0.6
        unnamed = not line.headings or line.heading == self.first.heading or line.says("variety", "item")
        return unnamed or line in self.headers or (second_level and line is self.rest[0] and not line.share(IPA))

    def _as_item(self, line: Line, edge: str, table: Line) -> float:
        """An item's words use the table's alphabet and resemble each other. Facts about varieties do neither."""
        told = line.says(*FACTS, "variety", "place", "notes", "numbering", "totals")
        if line.is_figures:
            return (4 if len(line.given) > 2 or not line.headings else 0.5) + 2 * told - 2 * (not edge)
        is_code = line.variety == 1 and regex.fullmatch(r"([a-z]{3} ){3,}", " ".join(line.given) + " ")
        if self.as_codes and not self.codes and line.variety < 1:
            return 3 * told
        capitals = self._usually([one.heading[:1].isupper() for one in self.usual])
        is_named = line.share(CAPITAL) >= 0.75 and len(set(line.given)) > 1
        is_term = line.variety <= 0.7 and not any(" " in cell for cell in line.given)
        is_long = (is_named or is_term) and line.length > max(7, 1.7 * table.length)
        beside = (one for pair in pairwise(self.rest) if line in pair for one in pair)
        beside_figures = any(one.is_figures and one not in self.codes for one in beside)
        is_groups = line.variety <= 0.7 and len(set(line.given)) > 1 and (is_named or beside_figures)
        return (
            2.5 * line.stands_out(table)
            + 1.5 * is_long
            + 1 * is_groups
            + 2 * told
            + 0.5 * (told and not line.is_alike and (line.variety < 1 or line.fill < 0.7))
            + 1.5 * bool(is_code)
            + 1 * (line.heading[:2].istitle() and line.heading[1:2].islower() and not capitals)
            - 2.5 * (line.share(IPA) > 0 and line.share(PROSE) < 0.5)
            - 2.5 * is_basic_meaning(line.heading)
            - 1.5 * (line.is_alike and not (is_code or is_long) and not line.is_serial and line.share(PROSE) < 0.5)
            - 2 * (not edge)
        )

    def _as_variety(self, line: Line, edge: str, table: Line) -> float:
        """A variety's words resemble some other's for the same meanings, and use the table's alphabet."""
        if line.is_figures or (line.is_serial and not table.is_serial):
            return 5 if len(line.given) > 1 or not line.headings else 1
        resembles = line.resembles(one for one in self.usual if not one.is_glosses or self.compares_gloss_languages)
        repeats = line.repeats and not self._usually([u.repeats for u in self.usual])
        lacks_ipa = line.lacks_ipa(table) * (0.75 if all(u.share(IPA) for u in self.usual if u is not line) else 0.5)
        glosses = (line.says("language") and len(line.given) > 2) or line.is_glosses
        glosses = glosses and not (self.compares_gloss_languages and line.says("language") and not lacks_ipa)
        at_start, after_english = edge == "start", self.first is not None and self.first.is_glosses
        # A group may happen to be named like a heading.
        is_notes = says(line.heading, "notes") or (line.says("notes") and not (resembles and line.fill > 0.5))
        return (
            5 * bool(is_notes or line.says("item", "translation") or regex.match(r"#\D", line.heading))
            + 2.5 * repeats
            + 2 * (line.share(PROSE) > 0.3 > table.share(PROSE))
            + (1.5 if at_start else 0.7) * line.stands_out(table)
            + (1 if at_start else 0.5) * lacks_ipa
            + 1.5 * (glosses and at_start)
            + 1 * (line.is_glosses and at_start and not resembles)
            + 1 * (glosses and at_start and self.first is not None and self.first.says("language"))
            + (1 if line.fill < 0.5 else 0.5 if at_start else 0.25) * (not resembles and self.is_one_family)
            + 0.75 * (glosses and edge == "end" and not resembles)
            + 0.5 * (at_start and not resembles and line.has_other_letters(table))
            + 2 * (not line.headings and not resembles and edge == "end")
            # Nobody glosses twice in one language.
            - 1.5 * (after_english and line.is_glosses and line.says("language"))
            - 1.5 * resembles
            - 1 * (line.share(IPA) > table.share(IPA) / 4 > 0.02)
            - 1 * (not edge and line.fill >= 0.5)
        )

    def _as_values(self, line: Line, edge: str) -> float:
        some = line.given[:: 1 + len(line.given) // 9]
        is_text = not any(LETTER_CODES.match(cell) or not regex.search(r"\p{L}.*\p{L}|^\p{L}", cell) for cell in some)
        told = line.says("latitude", "longitude") or (bool(edge) and line.says("group", "family", "subgroup", "code"))
        counting = (line.says("totals") and edge == "end") or (line.says("numbering") and line.variety == 1)
        # Figures beside a table of letters count them, and letters beside a table of figures label them.
        figures = fmean(one.is_figures for one in self.rest[:24] or [line])
        differs = figures < 0.3 if line.is_figures else figures > 0.7 and line.share(FIGURES) < 0.3
        if is_text or told or counting or (edge and differs):
            return 5
        # An age or a number of speakers may be a variable, or only describe the sample.
        return _IN_DOUBT if edge and self.are_items and line.is_figures and line.says("detail") else -5

    def weight(self, line: Line, edge: str) -> float:
        if not (edge or self.of_values or line.is_odd(self.are_items)):
            return 0
        if not line.given:
            return 5 * line.says("notes")
        if self.of_values:
            return self._as_values(line, edge)
        if edge == "start" and self._is_more_header(line):
            return 5
        table = pooled([other for other in self.usual if other is not line] or [line])
        return (self._as_item if self.are_items else self._as_variety)(line, edge, table)

    def verdict(self, line: Line, weight: float) -> Verdict:
        if weight < _SURELY_NOT:
            return DOUBT if weight >= _IN_DOUBT else WORDS
        if line.says("totals"):
            return Verdict("aside", "totals")
        if line.says("notes") or (line.share(PROSE) > 0.5 and not line.says(*FACTS)):
            return Verdict("aside", "notes")
        is_numbering = line.says("numbering") or (line.counts and not line.says(*FACTS))
        is_header = line in self.headers or line.says("item")
        if self.are_items and line.headings and not (is_numbering or is_header):
            return ABOUT
        if line.is_serial:
            return Verdict("aside", "numbering")
        return Verdict("aside", "further labels" if line.fill > 0.5 else "titles or notes")

    @cached_property
    def codes(self) -> list[Line]:
        """Lines of figures or single letters, each beside a line of words."""
        lines = [line for line in self.rest if line.is_codes or (any(line.cells) and line not in self.headers)]
        coded = {line for line in lines if line.is_codes}
        # A fact about the varieties is given once.
        times = Counter(line.heading for line in coded)
        facts = {line for line in coded if line.says(*FACTS) and times[line.heading] == 1}
        pairs = [(a, b) for a, b in pairwise(lines) if b in coded and a not in coded and b not in facts]
        words = [line for line in lines if line not in coded]
        # Text and figures may alternate in a margin too, but only a few times, and not to the far end.
        goes_on = len(pairs) > 4 or {a for a, _ in pairs} >= set(words[-3:-1])
        each = len(pairs) > 1 and len(pairs) >= 0.7 * len(words) - 1 and goes_on
        under = (b for a, b in pairs if not b.headings or b.says("codes") or b.heading.startswith(a.heading or "\n"))
        found = (
            [b for _, b in pairs]
            if each
            else [line for line in under if line.is_figures or line.share(FIGURES) > 0.3 or line.says("codes")]
        )
        # The codes may stand before their words.
        leading = [a for a, b in pairwise(lines) if each and a in coded and b is pairs[0][0] and not a.counts]
        return leading + found if leading and words[-1] is not pairs[-1][0] else found

    def verdicts(self) -> dict[Line, Verdict]:
        """Each margin is followed inwards, as far as the first line that surely holds words."""
        found = {} if self.of_values else dict.fromkeys(self.codes, CODES)
        lines = [line for line in self.rest if line not in found]
        for edge, inwards in (("start", lines), ("end", lines[::-1])):
            unclear: list[Line] = []
            for line in inwards:
                # What stands outside figures or known facts is no more likely than they are to hold words.
                encloses = line.is_figures or (self.are_items and line.says(*FACTS))
                if line in found or len(unclear) > 1 or (unclear and not encloses):
                    break
                if (weight := self.weight(line, edge)) <= _SURELY or (unclear and weight < _SURELY_NOT):
                    break
                found |= dict.fromkeys(unclear, DOUBT)
                unclear = [line] if weight < _IN_DOUBT else []
                found |= {} if unclear else {line: self.verdict(line, weight)}
        found |= {line: self.verdict(line, self.weight(line, "")) for line in lines if line not in found}
        return {line: verdict for line, verdict in found.items() if verdict != WORDS}

    def first_verdict(self, before: Sequence[Line], rival: Line | None) -> Verdict:
        """The first full line holds labels, unless its cells are clearly like the others, or a `rival` does."""
        assert self.first
        line, weight = self.first, self.weight(self.first, "start")
        labels = self.verdict(line, _SURELY_NOT)
        if line.says("variety", "item", "translation") or (not line.headings and not rival):
            return labels
        if self.of_values:
            years = (
                all(regex.fullmatch(r"(1[5-9]|20)\d\d", cell) for cell in line.given)
                and not line.heading[-1:].isdigit()
            )
            counts = line.counts and len(line.given) > 3
            return labels if not line.is_figures or line.says("place", "numbering") or years or counts else WORDS
        if rival and (self.are_items or not rival.is_serial):
            return labels if weight >= _IN_DOUBT and self.are_items else self.verdict(line, weight)
        if self.are_items:
            is_named = before and (line.variety < 1 or not before[-1].is_figures or weight <= _SURELY)
            is_words = line.share(IPA) > 0.3 and line.share(CAPITAL) < 0.3 and not line.says("place")
            if is_words or (is_named and weight < _IN_DOUBT):
                return WORDS
            return (
                DOUBT if line.is_alike and not line.share(CAPITAL) + line.share(DIGIT) + line.says("place") else labels
            )
        table, resembles = pooled(self.usual or [line]), line.resembles(self.usual)
        if line.says("form", "place") or line.lacks_ipa(table) or line.stands_out(table):
            return labels
        if line.share(IPA) > (0.15 if resembles else 0.5):
            return WORDS
        # Labels such as item1, item2 run in series too.
        if resembles and before and not (before[-1].is_figures or line.is_glosses or line.says("language")):
            return WORDS
        if line.is_glosses:
            return DOUBT if resembles and line.says("language") else labels
        if line.says("language") and self.compares_gloss_languages:
            return DOUBT
        is_unlike = self.is_one_family or line.says("language") or table.share(IPA) > 0.2
        return DOUBT if resembles or not is_unlike else labels


def label_score(line: Line, of_varieties: bool) -> float:
    """How well a line would serve to name the varieties, or the items."""
    told = line.says("variety", "place") if of_varieties else line.says("item")
    # Site 1, Site 2 say it themselves.
    told = told or (of_varieties and line.is_serial and says(line.given[0], "variety", "place", "detail"))
    typical = (
        sum(cell[0].islower() for cell in line.given) <= 0.2 * len(line.given) if of_varieties else line.is_glosses
    )
    distinct = min(line.variety * line.fill / (0.95 if of_varieties else 0.7), 1)
    is_text = not line.is_serial and line.share(PROSE) < 0.5
    against = 0.8 * line.says(*FACTS, "notes", "numbering") + 0.1 * line.is_figures
    return 2 * distinct + is_text + 0.7 * told + 0.3 * typical - against
