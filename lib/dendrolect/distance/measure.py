"""What a measure of word distance is. Each file in measures/ fills this in."""

from collections.abc import Iterable, Sequence
from itertools import accumulate

import numpy as np
from numpy.typing import NDArray

from dendrolect.progress import Progress
from dendrolect.transcription.segmentation import ItemWords, Segmentation
from dendrolect.transcription.segments import Form

# Distances are added as whole numbers of ticks, so that the order of addition never matters and equal
# sums are exactly equal: ties decide trees. Every fraction with a denominator up to 28 is a whole number.
TICKS = 80_313_433_200
GAP = ""


def in_ticks(distances: NDArray | float) -> NDArray[np.int64]:
    return np.rint(np.multiply(distances, TICKS, dtype=float)).astype(np.int64)


class Measure:
    """By default, the cheapest alignment under `cost`, with the mean over items."""

    name: str
    advice: str
    # How a methods paragraph says it.
    definition: str
    unit: str
    # The place in the chooser.
    rank = 50
    averaged = True
    has_items = True
    # Whether forms are aligned segment by segment, or taken whole.
    aligns = True
    learns = False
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

    def unknown(self, words: Segmentation) -> list[str]:
        """The segments that have no costs of their own."""
        return []

    def form_tables(self, items: Sequence[ItemWords]) -> Iterable[NDArray]:
        """For each item, the distances between its distinct forms: whole and unsigned, or in ticks."""
        from dendrolect.distance.weighted import weighted_tables

        return weighted_tables(items, self.cost)

    def pairings(self, distances: NDArray[np.int64]) -> list[tuple[int, int]]:
        """Which alternatives of two cells are compared: each form with its nearest in the other cell."""
        return [
            *enumerate(distances.argmin(axis=1).tolist()),
            *((a, b) for b, a in enumerate(distances.argmin(axis=0))),
        ]

    def cell_tables(self, items: Sequence[ItemWords]) -> Iterable[NDArray]:
        """For each item, the distances between its distinct cells."""
        for item, table in zip(items, self.form_tables(items), strict=True):
            if max(map(len, item.cells)) == 1:
                yield table
                continue
            number = {form: at for at, form in enumerate(item.forms)}
            forms = np.array([number[form] for cell in item.cells for form in cell])
            edges = np.array([0, *accumulate(map(len, item.cells))])
            ticks = table.astype(np.int64) * TICKS if table.dtype.kind == "u" else table
            yield self.over_alternatives(ticks, forms, edges)

    def over_alternatives(self, ticks: NDArray[np.int64], forms: NDArray, edges: NDArray) -> NDArray[np.int64]:
        """The mean over `pairings` for every two cells. Cell c has the forms `forms[edges[c] : edges[c + 1]]`."""
        cells = np.split(forms, edges[1:-1])
        nearest = np.array([ticks[cell].min(axis=0) for cell in cells]).T.copy()
        sums = np.array([nearest[cell].sum(axis=0) for cell in cells])
        sizes = np.diff(edges)[:, None] + np.diff(edges)
        return (sums + sums.T + sizes // 2) // sizes
