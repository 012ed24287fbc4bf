"""What a row or column holds, measured on a sample of its cells and against the rest of the table."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import groupby
from math import isclose, nan
from statistics import fmean
from typing import TypeVar

import regex
from rapidfuzz.distance.Levenshtein import normalized_similarity

from dendrolect.grid.numbers import is_number
from dendrolect.grid.vocabulary import BASIC_MEANINGS, FACTS, plain, says
from dendrolect.read.sheet import Axis, Place, Rows
from dendrolect.transcription.cells import DITTO, DITTO_MARKS, MARKED_GAP

T = TypeVar("T")
_BLANK = regex.compile(rf"{MARKED_GAP.pattern}|{DITTO.pattern}|XX|NaN|\.")
_BLANK_WORDS = {"NA", "XX", "NaN", *DITTO_MARKS}
_FIRST_FORM, _NO_LETTER = regex.compile(r"\p{L}[^,;/({]*"), regex.compile(r"[^\p{Ll}\p{Lo}]")


def _cells_like(pattern: str) -> regex.Pattern:
    """Finds the cells that begin so, in a text with a cell on each line."""
    return regex.compile(rf"^(?:{pattern})", regex.MULTILINE | regex.V1)


# Numbers, codes, dates, coordinates and ticks.
FIGURES = _cells_like(r"(?:[^\p{L}\n]|(?<=\d)[eE](?=[-+]?\d)|(?<=[\d′″'°] ?)[a-dNSEWO]\b|\bor\b)+$")
LETTER_CODES = _cells_like(r"[A-Z]\d?(?: ?[,;/&] ?[A-Z]\d?)*$|[+±0-9]$|[a-z]\??(?:(?: / |&)[a-z]\??)*$")
CODE = regex.compile(f"{FIGURES.pattern}|{LETTER_CODES.pattern}", FIGURES.flags)
IPA = _cells_like(r".*[\u0250-\u02bb\u02bd-\u02ff\u1d00-\u1dbf\u0324-\u0333ŋðθβχ¹²³⁰-⁹]")
CAPITAL = _cells_like(r"[^\p{L}\n]*\p{Lu}\p{M}*(?:[^\p{L}\n]|\p{Ll}|$)")
CODED_WORD = _cells_like(r"\[?\d{1,2}[.)\]]?\s+\P{N}|[a-h] [^\s,]{2,}(?:,|$)")
DIGIT = _cells_like(r".*\d")
PHRASE = _cells_like(r".*\p{L} \p{L}")
PROSE = _cells_like(r"(?:[^\s,;/]{2,} ){4}|.*\p{L}: ")
# What makes a line stand out, if nearly all of its cells have it and few others do.
_TRAITS = (
    CAPITAL,
    PROSE,
    _cells_like(r"[^\p{Ll}\n]*\p{Lu}{2}[^\p{Ll}\n]*$"),
    DIGIT,
    _cells_like(r".*[\p{L}--[\p{Latin}\p{Common}βθχ]].*[\p{L}--[\p{Latin}\p{Common}βθχ]]|\p{Han}"),
)


def sample(lines: Sequence[T], most: int = 48) -> list[T]:
    """Evenly spaced, in runs of six, so that lines which alternate are all met."""
    if len(lines) <= most:
        return list(lines)
    starts = (run * (len(lines) - 6) // (most // 6 - 1) for run in range(most // 6))
    return [line for start in starts for line in lines[start : start + 6]]


@lru_cache(maxsize=5_000)
def _bare(cell: str) -> str:
    first = _FIRST_FORM.search(unicodedata.normalize("NFD", cell[:30].casefold()))
    return _NO_LETTER.sub("", first[0]) if first else ""


def rough_value(cell: str) -> float:
    """Good enough for a guess. It is NaN unless the cell is plainly a number."""
    if not is_number(cell) or cell.count(",") + cell.count(".") > 1:
        return nan
    return round(float(re.sub(r"[^\d.e-]", "", cell.lower().replace(",", ".").replace("−", "-")) or "nan"), 6)


def likeness(pairs: Iterable[tuple[str, str]]) -> list[float]:
    return [normalized_similarity(a, b) for a, b in pairs if a and b]


@dataclass(frozen=True, eq=False)
class Line:
    place: Place
    # Its own name first, then whatever else stands over it.
    headings: Sequence[str]
    cells: Sequence[str]
    # Whether its heading only counts it among its like, as in Dialect 1, Dialect 2; or stands over them all.
    is_counted: bool = False

    @classmethod
    def of(cls, rows: Rows, axis: Axis, at: int, heads: Sequence[int], across: Sequence[int]) -> "Line":
        """`heads` and `across` are the crossing lines that hold its headings and its cells."""
        cells = [rows[at][other] if axis == "row" else rows[other][at] for other in (*heads, *across)]
        return cls(Place(axis, at), list(filter(None, cells[: len(heads)])), cells[len(heads) :])

    @property
    def heading(self) -> str:
        return self.headings[0] if self.headings else ""

    def says(self, *kinds: str) -> bool:
        """A second level of headings may tell what is under one name, but may also be word classes or families."""
        second = set(kinds) & {"codes", "notes", "ipa", "spelling", "translation"}
        return says(self.heading, *(second if self.is_counted else kinds)) or any(
            says(text, *second) for text in self.headings[1:] if second
        )

    @cached_property
    def given(self) -> list[str]:
        return [
            cell
            for cell in self.cells
            if cell and ((cell.isalpha() and cell not in _BLANK_WORDS) or not _BLANK.fullmatch(cell))
        ]

    @cached_property
    def _text(self) -> str:
        return "\n".join(cell[:80].replace("\n", " ") for cell in self.given)

    @cached_property
    def words(self) -> list[str]:
        """For comparing: the first form of each cell, as bare letters."""
        given = set(self.given)
        return [_bare(cell) if cell in given else "" for cell in self.cells]

    def share(self, trait: regex.Pattern) -> float:
        return len(trait.findall(self._text)) / max(len(self.given), 1)

    @property
    def fill(self) -> float:
        return (len(self.given) + self.dittos) / max(len(self.cells), 1)

    @cached_property
    def distinct(self) -> float:
        """The share of its cells that differ from all before them."""
        return len(set(self.given)) / max(len(self.given), 1)

    @property
    def repeats(self) -> bool:
        """As word classes do, and a variety's words do not."""
        return len(self.given) > 2 and self.distinct <= (0.5 if len(self.given) > 5 else 0.7)

    @cached_property
    def is_marks(self) -> bool:
        """As word classes and ticks are: short, and coming round again. A heading over several lines does not."""
        runs, distinct = len(list(groupby(self.given))), len(set(self.given))
        return self.repeats and self.length < 3 and (distinct == 1 or runs > distinct) and not self.share(IPA)

    @property
    def is_bookkeeping(self) -> bool:
        """IDs and marks are alike, but tell nothing of how words are."""
        return self.is_serial or self.is_marks

    @property
    def is_ids(self) -> bool:
        """Names may run in series too, as Tolu 1 and Tolu 2 do, but are then headed as names."""
        return self.is_serial and (self.is_figures or not self.says("variety", "item", "place", "detail"))

    @property
    def counts(self) -> bool:
        numbers = [cell.rstrip(".)") for cell in self.given[:6]]
        return len(numbers) > 2 and numbers in ([str(n + first) for n in range(len(numbers))] for first in (0, 1))

    @property
    def length(self) -> float:
        return fmean(map(len, self.given or [""]))

    def is_odd(self, is_item: bool) -> bool:
        """Whether a line inside the table needs a closer look."""
        is_headed = self.says(*FACTS, "variety", "item", "translation", "notes") or self.heading.startswith("#")
        is_serial = not self._is_text and self.is_serial
        return is_headed or is_serial or (not is_item and (self.repeats or self.fill < 0.5))

    @cached_property
    def _is_text(self) -> bool:
        """At a glance, as most lines are."""
        return sum(len(cell) > 2 and cell.isalpha() for cell in self.cells[:16]) > 0.25 * len(self.cells[:16]) + 1

    @cached_property
    def is_figures(self) -> bool:
        return not self._is_text and self.share(FIGURES) >= 0.75 and self.dittos < 3 * len(self.given)

    @cached_property
    def is_codes(self) -> bool:
        return not self._is_text and (self.is_figures or self.share(CODE) >= 0.75)

    @cached_property
    def dittos(self) -> int:
        return sum(map(DITTO_MARKS.__contains__, self.cells))

    @cached_property
    def is_serial(self) -> bool:
        """As IDs are: the same but for their digits."""
        stems = {re.sub(r"\d+[a-z]?", "", cell) for cell in self.given}
        return self.is_figures or (
            self.distinct > 0.5 and len(stems) <= len(self.given) / 3 and self.share(DIGIT) > 0.9
        )

    @cached_property
    def is_glosses(self) -> bool:
        basic = sum(map(is_basic_meaning, set(self.given)))
        # A few words may look like English by chance, but then others beside them are in IPA.
        return basic >= max(2, 0.25 * len(set(self.given))) and self.share(IPA) < 0.1

    @property
    def is_alike(self) -> bool:
        """Whether its cells differ by degrees, as the words for one meaning do. Groups and codes do not."""
        distinct = list(dict.fromkeys(filter(None, self.words)))
        return len(distinct) > 1 and fmean(likeness(zip(distinct, [*distinct[1:], distinct[0]], strict=True))) > 0.33

    def is_cut_from(self, other: "Line") -> bool:
        """Whether its cells are pieces of the other's, as initials and rhymes are."""
        pairs = [(own, whole) for own, whole in zip(self.cells, other.cells, strict=True) if own and whole]
        return len(pairs) > 5 and all(own in whole for own, whole in pairs) and self.length < 0.6 * other.length

    def sums_up(self, others: Sequence["Line"]) -> bool:
        """Whether each of its cells is the sum, the mean or the number of those beside it."""
        for at, cell in enumerate(self.cells[:8]):
            values = [rough_value(line.cells[at]) for line in others if is_number(line.cells[at])] or [0]
            if not any(isclose(rough_value(cell), o, rel_tol=0.02) for o in (sum(values), fmean(values), len(values))):
                return False
        return len(others) > 1

    def stands_out(self, table: "Line") -> bool:
        return any(self.share(trait) >= 0.75 and table.share(trait) <= 0.3 for trait in _TRAITS)

    def lacks_ipa(self, table: "Line") -> bool:
        """Whether it has too little for chance, in a table that has IPA."""
        usual = table.share(IPA)
        return self.share(IPA) <= usual / 8 and (1 - usual) ** len(self.given) < 0.05

    def has_other_letters(self, table: "Line") -> bool:
        known = set("".join(table.words))
        return sum(not known.issuperset(word) for word in self.words) > max(2, 0.3 * len(self.given))

    def resembles(self, others: Iterable["Line"]) -> bool:
        """Whether its words are more like some other line's for the same meaning than for the next meaning."""
        for other in others:
            same = likeness(zip(self.words, other.words, strict=True))
            chance = likeness(zip(self.words, [*other.words[1:], *other.words[:1]], strict=True)) or [0.15]
            if other is not self and same and fmean(same) - min(fmean(chance), 0.25) > 0.05 + 0.45 / len(same) ** 0.5:
                return True
        return False


@lru_cache(maxsize=5_000)
def is_basic_meaning(gloss: str) -> bool:
    return bool(BASIC_MEANINGS.fullmatch(re.sub(r"^[\d ]*(to |the )?", "", plain(gloss[:40]))))


def in_order(*lines: Line) -> list[Line]:
    return sorted(lines, key=lambda line: line.place)


def pooled(lines: Iterable[Line]) -> Line:
    return Line(Place("row", -1), (), [cell for line in lines for cell in line.cells])


def with_counted(lines: Sequence[Line]) -> list[Line]:
    stems = [line.heading.rstrip("0123456789") for line in lines]
    common = {stem for stem, times in Counter(stems).items() if stem and times > max(1, len(lines) / 3)}
    return [replace(line, is_counted=True) if stem in common else line for line, stem in zip(lines, stems, strict=True)]
