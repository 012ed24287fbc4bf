"""The sounds that mark a group of varieties. docs/methods.md has the definitions."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import cdist

from dendrolect.cognates.alignment import in_columns, scores_for
from dendrolect.cognates.classes import class_of
from dendrolect.jobs.progress import Progress, silent
from dendrolect.messages import counted
from dendrolect.transcription.segmentation import ItemWords, Segmentation
from dendrolect.transcription.symbols import Divider, dividers, words_with

if TYPE_CHECKING:
    from scipy.sparse import csr_array

NOTHING, NEVER_WRITTEN = "∅", "the others never write it"
Group = NDArray[np.bool_]
# A form is unrelated to the item's most typical if more than this share of their sound classes differ.
_FARTHEST, _CANDIDATES = 0.7, 30
_LEAST_LEAD, _SHUFFLES, _LEAST_WORDS = 0.5, 20, 2
# On a map, a column counts where each of the two sounds is had by this share of the varieties.
_LEAST_ON_MAP = 0.03


class Example(NamedTuple):
    """An item's commonest form inside and outside that show a difference, as aligned, and its place in them."""

    item: str
    inside: list[str]
    outside: list[str]
    at: int


@dataclass(frozen=True)
class Sound:
    """One segment where the others have another. Either may be NOTHING."""

    inside: str
    outside: str
    strength: float
    # The strongest column of each item that shows it, the strongest first.
    columns: tuple[int, ...]
    # Any sign that it may be a way of writing.
    remark: str = ""

    def in_words(self) -> str:
        text = f"{self.inside} where the others have {self.outside}"
        text = f"no {self.outside} where the others have it" if self.inside == NOTHING else text
        text = f"{self.inside} where the others have none" if self.outside == NOTHING else text
        return f"{text}, in {counted(len(self.columns), 'word')}"

    def with_remark(self) -> str:
        return self.in_words() + f" ({self.remark})" * bool(self.remark)


def _related(item: ItemWords, classes: dict[str, int]) -> list[int]:
    """Its distinct forms that may be one word with the most typical: that one, and then the commonest first."""
    order = np.argsort(-item.form_counts, kind="stable")
    shapes = ["".join([chr(classes[segment]) for segment in item.forms[at]]) for at in order.tolist()]
    apart = cdist(shapes[:_CANDIDATES], shapes, scorer=Levenshtein.normalized_distance)
    typical = int((apart @ item.form_counts[order]).argmin())
    near = (at for at in np.flatnonzero(apart[typical] <= _FARTHEST).tolist() if at != typical and shapes[at])
    found: list[int] = order[[typical, *near]].tolist()
    return found


@dataclass(frozen=True, eq=False)
class AlignedList:
    """Every item's related forms, aligned. The work goes by the distinct forms, and never by pairs of varieties."""

    words: Segmentation
    # The last is NOTHING, so that -1 is a gap.
    segments: tuple[str, ...]
    # By item: a row for each form; and by item and variety, the row of its first related form, or -1.
    rows: list[NDArray[np.int32]]
    row_of: NDArray[np.int32]

    @classmethod
    def of(cls, words: Segmentation, is_asjp: bool, progress: Progress = silent) -> "AlignedList":
        segments = tuple(sorted(words.segments))
        number, scores = {segment: at for at, segment in enumerate(segments)}, scores_for(segments, is_asjp)
        first: dict[str, int] = {}
        classes = {own: first.setdefault(class_of(own, is_asjp) or "tone", len(first)) for own in segments}
        rows, row_of, steps = [], [], 30 * sum(item.length for item in words.words)
        for done, item in enumerate(words.words):
            related = _related(item, classes)
            forms = [item.forms[at] for at in related]
            rows.append(
                in_columns(
                    [[number[s] for s in form] for form in forms], item.form_counts[related].tolist(), scores, steps
                )
            )
            place = {form: at for at, form in enumerate(forms)}
            by_cell = [next((place[form] for form in cell if form in place), -1) for cell in item.cells]
            row_of.append(np.array([*by_cell, -1], np.int32)[item.index])
            progress(done / len(words.words))
        return cls(words, (*segments, NOTHING), rows, np.array(row_of))

    @cached_property
    def _starts(self) -> NDArray[np.int64]:
        """Each item's first column, when all are counted through."""
        return np.cumsum([0, *(own.shape[1] for own in self.rows)])

    @cached_property
    def _tally(self) -> tuple["csr_array", "csr_array", NDArray[np.int64]]:
        """Which varieties have each form, and which forms have each value. A value is a segment in a column."""
        from scipy.sparse import csr_array

        size, firsts = len(self.segments), np.cumsum([0, *map(len, self.rows)])
        keys = [
            ((start + np.arange(own.shape[1])) * size + own % size).ravel()
            for start, own in zip(self._starts, self.rows, strict=False)
        ]
        values, places = np.unique(np.concatenate(keys), return_inverse=True)
        forms = np.arange(firsts[-1]).repeat(np.diff(self._starts).repeat(np.diff(firsts)))
        items, varieties = np.nonzero(self.row_of >= 0)
        holders = (firsts[items] + self.row_of[items, varieties], varieties)
        return (
            csr_array((np.ones(len(items), np.float32), holders), (firsts[-1], len(self.words.varieties))),
            csr_array((np.ones(len(forms), np.float32), (places, forms)), (len(values), firsts[-1])),
            values,
        )

    @cached_property
    def _values(self) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        """Each value's column and segment."""
        return np.divmod(self._tally[2], len(self.segments))

    def _counts(self, groups: NDArray[np.bool_]) -> NDArray[np.float32]:
        """For each of these groups, how many members have each value."""
        holders, forms, _ = self._tally
        counts: NDArray[np.float32] = np.ascontiguousarray((forms @ (holders @ groups.T.astype(np.float32))).T)
        return counts

    def _marks(self, ins: NDArray, outs: NDArray, members: int, others: int) -> Iterator[tuple[int, int, int, float]]:
        """Each marking column, with its commonest segments inside and outside, and the lead of the first."""
        columns, segments = self._values
        starts = np.flatnonzero(np.diff(columns, prepend=-1))
        # The place is added to the count, so that one maximum gives both.
        places = len(columns) - 1 - np.arange(len(columns))
        here, there = (
            places[np.maximum.reduceat(own.astype(np.int64) * len(own) + places, starts) % len(own)]
            for own in (ins, outs)
        )
        with_in, with_out = np.add.reduceat(ins, starts), np.add.reduceat(outs, starts)
        lead = ins[here] / np.maximum(with_in, 1) - outs[here] / np.maximum(with_out, 1)
        marking = (2 * with_in >= members) & (2 * with_out >= others) & (here != there) & (lead >= _LEAST_LEAD - 1e-6)
        # Of two members that differ, neither has the commonest.
        marking &= 2 * ins[here] > with_in
        found = columns[here], segments[here], segments[there], lead
        return zip(*(own[marking].tolist() for own in found), strict=True)

    def _differences(self, ins: NDArray, outs: NDArray, members: int, others: int) -> list[Sound]:
        by_pair = defaultdict(list)
        for column, inside, outside, lead in self._marks(ins, outs, members, others):
            by_pair[inside, outside].append((-lead, column))
        found = []
        for (inside, outside), marks in by_pair.items():
            columns = [column for _, column in sorted(marks)]
            items = np.searchsorted(self._starts, columns, "right").tolist()
            best = set(dict(zip(items[::-1], columns[::-1], strict=True)).values())
            strength = -sum(lead for lead, _ in marks)
            found.append(
                Sound(self.segments[inside], self.segments[outside], strength, tuple(c for c in columns if c in best))
            )
        return sorted(found, key=lambda sound: -sound.strength)

    def sounds(self, inside: Group, outside: Group) -> list[Sound]:
        """Those that stand out from what groups of the same size get by chance, the strongest first."""
        members, others, chance = int(inside.sum()), int(outside.sum()), np.random.default_rng(1)
        if not (members and others and self._starts[-1]):
            return []
        groups = np.zeros((_SHUFFLES + 2, len(inside)), bool)
        groups[0], groups[1] = inside | outside, inside
        for group in groups[2:]:
            group[chance.choice(np.flatnonzero(groups[0]), members, replace=False)] = True
        everyone, *counts = self._counts(groups)
        own, *shuffled = (self._differences(ins, everyone - ins, members, others) for ins in counts)
        # Among few varieties a shuffle may be the group itself, or the others.
        is_other = ((groups[2:] != inside).any(axis=1) & (groups[2:] != outside).any(axis=1)).tolist()
        strongest = [found[0].strength if found else 0 for found, keep in zip(shuffled, is_other, strict=True) if keep]
        least = np.median(strongest or [0])
        kept = (sound for sound in own if sound.strength > least and len(sound.columns) >= _LEAST_WORDS)
        return [replace(sound, remark=self._remark(sound, inside, outside)) for sound in kept]

    def _remark(self, sound: Sound, inside: Group, outside: Group) -> str:
        remarks = [NEVER_WRITTEN] if sound.inside != NOTHING and not self.users(sound.inside)[outside].any() else []
        for symbol, users in self.dividers:
            if any(
                symbol == own and users[group].mean() < 0.1
                for own, group in ((sound.inside, outside), (sound.outside, inside))
            ):
                remarks.append(f"{symbol} may be a transcriber's habit")
        return "; ".join(remarks)

    @cached_property
    def dividers(self) -> list[Divider]:
        return dividers(self.words)

    def counterpart(self, segment: str, users: Group) -> str:
        """What the other varieties most often have where these write the segment."""
        (ins, outs), (columns, segments) = self._counts(np.stack([users, ~users])), self._values
        weights = np.bincount(
            columns, ins * (segments == self.segments.index(segment)) if segment in self.segments else 0 * ins
        )
        totals = np.bincount(segments, outs * weights[columns], len(self.segments))
        return self.segments[int(totals.argmax())] if totals.any() else NOTHING

    def users(self, segment: str) -> Group:
        """The varieties that write it in any word."""
        return self._words_with[segment] > 0

    @cached_property
    def _words_with(self) -> dict[str, NDArray[np.int64]]:
        return words_with(self.words, tuple)

    def examples(self, sound: Sound, inside: Group, outside: Group, most: int) -> list[Example]:
        found = []
        for column in sound.columns[:most]:
            item = int(np.searchsorted(self._starts, column, "right")) - 1
            rows, row_of, at = self.rows[item], self.row_of[item], column - int(self._starts[item])
            pair = []
            for group, segment in ((inside, sound.inside), (outside, sound.outside)):
                times = np.bincount(row_of[group & (row_of >= 0)], minlength=len(rows))
                pair.append(rows[(times * (rows[:, at] % len(self.segments) == self.segments.index(segment))).argmax()])
            shown = (pair[0] >= 0) | (pair[1] >= 0)
            texts = ([self.segments[s] if s >= 0 else "" for s in row[shown].tolist()] for row in pair)
            found.append(Example(self.words.items[item], next(texts), next(texts), int(shown[:at].sum())))
        return found

    def shares(self, first: str, second: str) -> tuple[NDArray[np.float64], int]:
        """Where the two sounds take each other's place: how often each variety has the first; and in how many words."""
        (holders, forms, _), (columns, segments) = self._tally, self._values
        counts = self._counts(np.ones((1, holders.shape[1]), bool))[0]
        have = [
            (segments == self.segments.index(own)) & (counts >= max(1, _LEAST_ON_MAP * holders.shape[1]))
            for own in (first, second)
        ]
        both = np.intersect1d(*(columns[own] for own in have))
        a, b = ((own & np.isin(columns, both)).astype(np.float32) @ forms @ holders for own in have)
        words = len(set(np.searchsorted(self._starts, both, "right").tolist()))
        return np.divide(a, a + b, out=np.full(len(a), np.nan), where=a + b > 0), words
