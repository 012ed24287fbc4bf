"""Which columns of a long list hold the variety, the meaning and the form."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from itertools import accumulate, combinations, permutations
from typing import Literal, NamedTuple

from dendrolect.grid.vocabulary import FACTS, plain
from dendrolect.read.guess.content import CAPITAL, DIGIT, IPA, PROSE, Line, sample, with_counted
from dendrolect.read.guess.orientation import orientation
from dendrolect.read.sheet import Place, Rows, cell_at
from dendrolect.transcription.cells import DITTO_MARKS

TESTED_ROWS = 3_000
# Factors for how well two columns serve as labels: for each that is headed as one, is a series of IDs, has digits,
# or names only a speaker.
_HEADED, _SERIAL, _DIGITS, _DETAIL = 1.6, 0.6, 0.97, 0.2
_FORMS = ("segments", "ipa", "form", "spelling")


class Labels(NamedTuple):
    variety: int
    item: int
    # Their headings or the user say so; or each row is another pair of them; or it may as well be a wide table.
    certainty: Literal["told", "crossed", "possible"]


def _carried(cells: list[str]) -> list[str]:
    def taken(above: str, cell: str) -> str:
        return cell if cell and cell not in DITTO_MARKS else above

    return list(accumulate(cells, taken))


class Columns:
    """The columns of the rows under the header: a sample of each, its first cells, and its number of values."""

    def __init__(self, rows: Rows, header: int | None, body: list[int], width: int, taken: set[int]) -> None:
        some, self.length = [rows[at] for at in sample(body)], len(body)
        heads = [] if header is None else rows[header]
        cells = ([cell_at(row, at) for row in some] for at in range(width))
        self.lines = with_counted(
            [Line(Place("column", at), list(filter(None, heads[at : at + 1])), own) for at, own in enumerate(cells)]
        )
        spread = [rows[at] for at in sample(body, 60_000)]
        self.values = [len({cell_at(row, column) for row in spread} - {""}) for column in range(width)]
        self.start = [_carried([cell_at(rows[at], column) for at in body[:TESTED_ROWS]]) for column in range(width)]
        # Those to which the user has given no other role.
        self.free = [at for at in range(width) if at not in taken]

    def _pairs(self, a: int, b: int) -> int:
        return len(set(zip(self.start[a], self.start[b], strict=True)))

    def follows(self, column: int, keys: Sequence[int]) -> bool:
        """Whether the column only says something of the variety, or of the meaning."""
        return any(self._pairs(column, k) <= 1.05 * len(set(self.start[k])) < 0.8 * len(self.start[k]) for k in keys)

    def share_names(self, a: int, b: int) -> bool:
        return len(set(self.start[a]) & set(self.start[b])) >= max(1, self.values[a] - 1, self.values[b] - 1)

    def _list_pairs(self, a: int, b: int) -> bool:
        """Whether the two hold the same names, each pair of them once, with numbers beside them."""
        common, rows = len(set(self.start[a]) & set(self.start[b])), len(self.start[a])
        has_numbers = any(line.is_figures for at, line in enumerate(self.lines) if at not in (a, b))
        is_same = common > 1 and self.share_names(a, b) and not self.lines[a].is_figures
        return is_same and has_numbers and self._pairs(a, b) == rows >= common * (common + 1) / 2

    def _fit(self, variety: int, item: int) -> float:
        """1 if each row is another pair of these two, and every pair has its row."""
        once = self._pairs(variety, item) / len(self.start[item])
        return once * min(1, once * self.length / (self.values[variety] * self.values[item]))

    def _score(self, pair: tuple[int, ...]) -> float:
        variety, item = (self.lines[at] for at in pair)
        told: float = variety.says("variety", "place") + (
            item.says("item", "translation") or item.is_glosses or item.says("form") / 2
        )
        told += (item.says("item") + item.is_glosses) / 10 - (variety.says("item") + item.says("variety")) / 2
        serial = sum(line.is_serial or plain(line.heading).endswith(" id") for line in (variety, item))
        digits = variety.share(DIGIT) + item.share(DIGIT)
        return float(
            self._fit(*pair) * _HEADED**told * _SERIAL**serial * _DIGITS**digits * _DETAIL ** variety.says("detail")
        )

    @cached_property
    def _has_names(self) -> bool:
        """Whether a column names each row, as in a wide table."""
        return any(line.says("variety", "item") and line.distinct > 0.9 for line in self.lines)

    @cached_property
    def candidates(self) -> list[tuple[int, ...]]:
        """Pairs of columns for the variety and the meaning, the likeliest first."""
        recurring = [at for at in self.free if 1 < self.values[at] <= 0.8 * self.length]
        told = [
            at
            for at in self.free
            if 0 < self.values[at] < self.length and self.lines[at].says("variety", "place", "item")
        ]
        # In a wide sheet, the text columns go first.
        tried = {*sorted(recurring, key=lambda at: (self.lines[at].is_serial, self.values[at] < 3))[:16], *told}
        pairs = (pair for pair in permutations(sorted(tried), 2) if pair[0] in recurring)
        return sorted(pairs, key=self._score, reverse=True)

    def labels(self) -> Labels | None:
        recurring = [at for at in self.free if 1 < self.values[at] <= 0.8 * self.length][:4]
        if not self._has_names and (
            pair := next((p for p in combinations(recurring, 2) if self._list_pairs(*p)), None)
        ):
            return Labels(*pair, "told")
        if not self.candidates:
            return None
        a, b = self.candidates[0]
        variety, item = self.lines[a], self.lines[b]
        if variety.says("variety", "place", "detail") and (item.says("item", "translation", "form") or item.is_glosses):
            return Labels(a, b, "told") if self._fit(a, b) > 0.02 else None
        return None if self._has_names or _are_words(variety, item) else self._crossed(a, b)

    def _crossed(self, a: int, b: int) -> Labels | None:
        forms, fit = self.forms((a, b)), self._fit(a, b)
        words = sum(not self.lines[at].is_figures for at in forms)
        if not forms or fit < (0.5 if words <= 1 or self.length > 200 else 0.7):
            return None
        first = self.lines[0]
        is_named = first.distinct > 0.9 and not first.is_serial and not first.is_codes
        if is_named and self.lines[a].is_codes and self.lines[b].is_codes:
            return None
        if (
            words <= 3
            and not any(self.lines[at].says(*FACTS) for at in (a, b))
            and not (is_named and first.share(CAPITAL) > 0.9)
        ):
            return Labels(a, b, "crossed")
        # Spelling and IPA, or two speakers, cross with the villages too.
        return Labels(a, b, "possible") if min(self.values[a], self.values[b]) > 2 else None

    def _could_be_forms(self, labels: Sequence[int]) -> list[Line]:
        lines = [self.lines[at] for at in self.free if at not in labels and self.lines[at].given]
        own = [line for line in lines if line.says(*_FORMS) or not self.follows(line.place.at, labels)]
        has_text = any(line.fill > 0.5 and not line.is_serial for line in own)
        own = [line for line in own or lines if not line.says("notes", "numbering", *FACTS)]
        return [line for line in own if line.says(*_FORMS) or not _are_ids(line, has_text)]

    def forms(self, labels: Sequence[int]) -> list[int]:
        """The columns that could hold the forms, the likeliest first."""
        own = self._could_be_forms(labels)
        fullest = max((line.fill for line in own if not line.is_figures), default=0)
        own = [line for line in own if line.fill >= fullest * (0.999 if line.says("segments") else 0.5)]
        # Remarks beside a column of numbers are few.
        own = [line for line in own if line.fill > 0.5 or line.says(*_FORMS)] or own

        def rank(line: Line) -> tuple[bool, ...]:
            is_text = not line.is_figures and line.share(PROSE) < 0.5 and not line.says("codes", "partial codes")
            by_cells = line.says("segments"), is_text, not self.follows(line.place.at, labels), line.share(IPA) > 0.1
            return *by_cells, line.says("ipa"), plain(line.heading) == "form", line.says("form"), line.distinct > 0.3

        return [line.place.at for line in sorted(own, key=rank, reverse=True)]

    def rivals(self, forms: Sequence[int], labels: Sequence[int]) -> list[int]:
        """Those that could be compared just as well as the first."""
        best, *others = (self.lines[at] for at in forms)
        others = [o for o in others if o.is_figures == best.is_figures and o.distinct > 0.3]
        others = [o for o in others if not self.follows(o.place.at, labels)]
        is_plain = not others or best.says("segments", "ipa", "form") or best.share(IPA) > 4 * others[0].share(IPA)
        return [] if is_plain else [line.place.at for line in others]

    def which_way(self, variety: int, item: int, form: int) -> str | None:
        cells = dict(zip(zip(self.start[variety], self.start[item], strict=True), self.start[form], strict=True))
        names, glosses = (sample(list(dict.fromkeys(self.start[at])), 24) for at in (variety, item))
        rows = [Line(Place("row", 0), (), [cells.get((name, gloss), "") for gloss in glosses]) for name in names]
        side, top = self.lines[variety], self.lines[item]
        heading = side.headings if not top.says("item", "variety") else ["Variety" if top.says("item") else "Meaning"]
        return orientation(rows, replace(side, headings=heading, cells=names), replace(top, cells=glosses))[0]


def _are_ids(line: Line, has_text: bool) -> bool:
    return line.is_serial and line.distinct > 0.95 and (line.counts or has_text)


def _are_words(*lines: Line) -> bool:
    """In a wide table two items may cross by chance. But then they are both figures, or their words are alike."""
    lowered = (line for line in lines if line.share(CAPITAL) < 0.5 and not line.is_serial and not line.is_glosses)
    is_alike = any(line.is_alike and (line.share(IPA) or not line.heading.istitle()) for line in lowered)
    return is_alike or all(line.is_figures for line in lines)
