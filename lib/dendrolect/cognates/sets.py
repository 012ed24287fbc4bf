"""Each item's forms in sets. Judgements stand, and every other form joins the set that fits it best, or a new one."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from dendrolect.cognates.forms import Forms, check_size_for_sets
from dendrolect.cognates.likelihood import likelihoods
from dendrolect.cognates.model import Model, shipped
from dendrolect.grid import Grid
from dendrolect.grid.judgements import Judgement, is_set_of_its_own
from dendrolect.jobs.progress import Progress, silent
from dendrolect.messages import InputError, counted, in_letters
from dendrolect.transcription.cells import CellReader, cell_readers
from dendrolect.transcription.judged import of_forms
from dendrolect.transcription.segmentation import ItemWords, Segmentation, segment
from dendrolect.transcription.segments import Form

# Two groups of forms are one set if the mean of p between them is at least this.
LEAST_LIKELIHOOD = 0.45
# A distance so large that no mean with it is ever low enough.
_NEVER = 1e9


class Entry(NamedTuple):
    """One form: its variety's row, and its place among the cell's forms."""

    row: int
    at: int
    form: Form
    judgement: Judgement

    @property
    def source(self) -> str:
        return self.judgement.source if self.judgement.is_judged else "proposed"


@dataclass(frozen=True, eq=False)
class ItemSets:
    words: ItemWords
    judged: Mapping[str, tuple[Judgement, ...]]
    entries: list[Entry]
    # The model's p for each pair of entries, in SciPy's order. None where all are judged.
    estimates: NDArray[np.float32] | None = field(repr=False)

    @cached_property
    def is_judged(self) -> NDArray[np.bool_]:
        return np.array([entry.judgement.is_judged for entry in self.entries])

    @cached_property
    def _judged_sets(self) -> list[list[tuple[str, int]]]:
        return [
            [(code, at if is_set_of_its_own(code) else -1) for code in entry.judgement.sets]
            for at, entry in enumerate(self.entries)
        ]

    def likelihoods(self) -> NDArray[np.float64]:
        """p for every two entries."""
        from scipy.spatial.distance import squareform

        size, both = len(self.entries), np.outer(self.is_judged, self.is_judged)
        estimates = (
            np.zeros((size, size)) if self.estimates is None else squareform(self.estimates.astype(float).round(4))
        )
        p = np.where(both, _sharing(self._judged_sets), estimates) if both.any() else estimates
        np.fill_diagonal(p, 1)
        return p

    @cached_property
    def sets(self) -> list[tuple[int, ...]]:
        """Each entry's sets, numbered from 0 as they first occur. Only a file can give a form several."""
        from scipy.cluster.hierarchy import fcluster, linkage
        from scipy.spatial.distance import squareform

        keys: list[list] = list(self._judged_sets)
        if not all(keys):
            together, has_set = _sharing([own[:1] for own in keys]), np.array(list(map(bool, keys)))
            # The forms that are in one set already merge before any others do.
            apart = np.where(np.outer(has_set, has_set), _NEVER * ~together, 1 + 1e-9 - self.likelihoods())
            groups = [1]
            if len(keys) > 1:
                merges = linkage(squareform(apart, checks=False), "average")
                groups = fcluster(merges, 1 - LEAST_LIKELIHOOD + 1e-6, "distance").tolist()
            judged = {group: own[:1] for group, own in zip(groups, keys, strict=True) if own}
            keys = [own or judged.get(group, [group]) for group, own in zip(groups, keys, strict=True)]
        numbers: dict[object, int] = {}
        return [tuple(numbers.setdefault(key, len(numbers)) for key in own) for own in keys]

    def sharing(self) -> NDArray[np.bool_]:
        """Whether two entries have a set in common."""
        return _sharing(self.sets)

    @cached_property
    def members(self) -> list[list[int]]:
        """Each set's entries."""
        members: list[list[int]] = [[] for _ in range(max(map(max, self.sets)) + 1)]
        for at, sets in enumerate(self.sets):
            for number in sets:
                members[number].append(at)
        return members

    @cached_property
    def judged_sets(self) -> list[bool]:
        """For each set, whether all of its forms are judged."""
        return [bool(self.is_judged[members].all()) for members in self.members]

    @cached_property
    def doubt(self) -> float:
        """From 0, where the model is sure of every pair, to 1. Judging the item does not change it."""
        p = self.estimates
        return float(2 * np.minimum(p, 1 - p).mean()) if p is not None and len(p) else 0

    def letters(self, at: int) -> str:
        return ", ".join(map(in_letters, self.sets[at]))


def _sharing(sets: Sequence[Sequence[object]]) -> NDArray[np.bool_]:
    numbers: dict[object, int] = {}
    places = [(at, numbers.setdefault(key, len(numbers))) for at, own in enumerate(sets) for key in own]
    member = np.zeros((len(sets), len(numbers)), np.float32)
    member[tuple(np.array(places, int).reshape(-1, 2).T)] = 1
    return member @ member.T > 0


@dataclass(frozen=True, eq=False)
class CognateSets:
    words: Segmentation
    is_asjp: bool
    items: tuple[ItemSets, ...]

    def of(self, item: str) -> ItemSets:
        return self.items[self.words.items.index(item)]

    @cached_property
    def account(self) -> str:
        """Goes with every result that rests on the sets."""
        judged, whole = (sum(count(item.judged_sets) for item in self.items) for count in (sum, len))
        proposed = sum(not item.is_judged[members].any() for item in self.items for members in item.members)
        if judged == whole:
            return f"All of the {counted(whole, 'cognate set')} were judged, and none only proposed."
        partly = f", {whole - judged - proposed:,} in part," if judged + proposed < whole else ""
        return f"Of {counted(whole, 'cognate set')}, {judged:,} were judged{partly} and {proposed:,} only proposed."


def _entries(
    words: Segmentation, at: int, judged: Mapping[str, tuple[Judgement, ...]], readers: Sequence[CellReader]
) -> list[Entry]:
    item, entries = words.with_loans.get(words.items[at], words.words[at]), list[Entry]()
    for row, variety in enumerate(words.varieties):
        cell = item.cell(row)
        own = of_forms(judged.get(variety, ()), item.typed[row], readers[row], len(cell))
        entries += map(Entry, [row] * len(cell), range(len(cell)), cell, own)
    return [entry for entry in entries if not entry.judgement.is_loan] if item is not words.words[at] else entries


def cognate_sets(
    grid: Grid,
    words: Segmentation,
    earlier: CognateSets | None = None,
    progress: Progress = silent,
    model: Model | None = None,
) -> CognateSets:
    """The model does not learn from judgements. So where only those differ from `earlier`, only their items are new."""
    is_asjp, known = grid.comparison.reading.segments == "asjp", earlier.items if earlier else ()
    same_words = len(known) == len(words.words) and all(
        old.words is new or (old.words.cells == new.cells and np.array_equal(old.words.index, new.index))
        for old, new in zip(known, words.words, strict=True)
    )
    same_words = (
        same_words and earlier is not None and (earlier.words.varieties, earlier.is_asjp) == (words.varieties, is_asjp)
    )
    items, readers = [], cell_readers(grid.comparison, words.varieties)
    estimates: Sequence[NDArray | None] = [old.estimates for old in known] if same_words else [None] * len(words.words)
    for at, name in enumerate(words.items):
        judged = grid.judgements.get(name, {})
        if same_words and (known[at].judged, known[at].words.typed) == (judged, words.words[at].typed):
            items.append(known[at])
            continue
        entries = _entries(words, at, judged, readers)
        if estimates[at] is None and not all(entry.judgement.is_judged for entry in entries):
            estimates = likelihoods(Forms.of(words, is_asjp), model or shipped(), progress)
        items.append(ItemSets(words.words[at], judged, entries, estimates[at]))
    return CognateSets(words, is_asjp, tuple(items))


def sets_of(grid: Grid, progress: Progress = silent) -> CognateSets:
    if grid.kind != "words":
        raise InputError(f"Only words have cognates, and this file holds {grid.kind}.")
    check_size_for_sets(grid)
    return cognate_sets(grid, segment(grid), None, progress)
