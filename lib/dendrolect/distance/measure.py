"""What a measure of word distance is. Each file in measures/ fills this in."""

from collections.abc import Callable, Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from dendrolect.cognates.sets import ItemSets
from dendrolect.distance.ticks import GAP, TICKS
from dendrolect.distance.weighted import Aligner
from dendrolect.jobs.progress import Progress
from dendrolect.messages import listing
from dendrolect.transcription.segmentation import ItemWords, Segmentation
from dendrolect.transcription.segments import Form

__all__ = ["GAP", "Measure", "SetMeasure", "unknown_notice"]


def unknown_notice(words: Segmentation, known: Callable[[str], object], where: str) -> list[str]:
    unknown = sorted(segment for segment in words.segments if not known(segment))
    return (
        [f"Segments that are not known {where}, and so cost a plain substitution: {listing(unknown, 100)}."]
        if unknown
        else []
    )


class Measure:
    """By default, the cheapest alignment under `cost`, with the mean over items."""

    name: str
    advice: str
    # How a methods paragraph says it.
    definition: str
    unit: str
    on_alternatives = "Each form of either cell is paired with its nearest in the other, and the mean is taken."
    # The place in the chooser.
    rank = 50
    averaged = True
    has_items = True
    # Whether forms are aligned segment by segment, or taken whole.
    aligns = True
    learns = False
    # Whether a distance is the share of items that differ, so that it reads as a percentage of similarity.
    is_share = False
    # The limit on pairs of segments to compare: about two minutes' work.
    most_steps = 10**11

    def cost(self, a: str, b: str) -> float:
        """The cost of aligning two segments, either of which may be GAP. It must be symmetric."""
        return float(a != b)

    def divisor(self, a: Form, b: Form) -> int:
        """What the cost of aligning two forms is divided by."""
        return 1

    def compared(self, slots: Segmentation) -> Segmentation:
        """The words as this measure compares them."""
        return slots

    def learnt(self, words: Segmentation, progress: Progress) -> "Measure":
        """This measure with costs fitted to the data, if it `learns`."""
        return self

    def learnt_costs(self) -> list[tuple[str, str, float, int]]:
        """Each pair of segments with its learnt cost and the times it was aligned, the commonest first."""
        return []

    def notices(self, words: Segmentation) -> list[str]:
        return []

    def form_tables(self, items: Sequence[ItemWords]) -> Iterable[NDArray]:
        """For each item, the distances between its distinct forms: whole and unsigned, or in ticks."""
        aligner = Aligner(items)
        for item, ticks in zip(items, aligner.tables(aligner.costs(self.cost)), strict=True):
            if type(self).divisor is not Measure.divisor:
                ticks = np.rint(ticks / [[self.divisor(a, b) for b in item.forms] for a in item.forms]).astype(np.int64)
            yield ticks

    def pairings(self, distances: NDArray[np.float64]) -> list[tuple[int, int]]:
        """Which alternatives of an earlier and a later row are compared: each with its nearest in the other cell."""
        across, down = distances.argmin(axis=1).tolist(), distances.argmin(axis=0).tolist()
        return [*enumerate(across), *((a, b) for b, a in enumerate(down))]

    def cell_tables(self, items: Sequence[ItemWords]) -> Iterable[NDArray]:
        """For each item, the mean over `pairings` for every two distinct cells, the earlier row's down the side."""
        for item, table in zip(items, self.form_tables(items), strict=True):
            if not item.has_alternatives:
                yield table
                continue
            ticks = table.astype(np.int64) * TICKS if table.dtype.kind == "u" else table
            forms, edges = item.alternatives
            cells = np.split(forms, edges[1:-1])
            nearest = np.array([ticks[cell].min(axis=0) for cell in cells]).T.copy()
            sums = np.array([nearest[cell].sum(axis=0) for cell in cells])
            sizes = np.add.outer(np.diff(edges), np.diff(edges))
            yield (sums + sums.T + sizes // 2) // sizes


class SetMeasure(Measure):
    """A measure over cognate sets, in which one form may be at different distances in different varieties."""

    on_alternatives = "Where a cell has several forms, the nearest pair counts."

    def between_entries(self, item: ItemSets, is_asjp: bool) -> NDArray:
        """Whole and unsigned, or in SHORT_TICKS as 32 bits."""
        raise NotImplementedError

    def working(self, item: ItemSets, a: int, b: int, is_asjp: bool) -> str:
        """How the distance between two entries comes about."""
        raise NotImplementedError
