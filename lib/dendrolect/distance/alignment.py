"""The edit table of two forms, and one cheapest way through it."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from dendrolect import limits
from dendrolect.distance.measure import Measure
from dendrolect.distance.ticks import GAP, TICKS, in_ticks
from dendrolect.transcription.segments import Form


class Operation(NamedTuple):
    first: str
    second: str
    cost: float
    # The cell of the table that the step ends in.
    row: int
    column: int

    @property
    def kind(self) -> str:
        if self.first == self.second:
            return "match"
        return "insertion" if self.first == GAP else "deletion" if self.second == GAP else "substitution"


@dataclass(frozen=True, eq=False)
class Alignment:
    """The first form runs down the side of the table and the second across the top, after ∅."""

    first: Form
    second: Form
    ticks: NDArray[np.int64]
    steps: list[Operation]
    divisor: int

    @property
    def table(self) -> list[list[float]]:
        rows: list[list[float]] = (self.ticks / TICKS).tolist()
        return rows

    @property
    def cost(self) -> float:
        return float(self.ticks[-1, -1] / TICKS)

    @property
    def distance(self) -> float:
        return self.cost / self.divisor

    @property
    def path(self) -> set[tuple[int, int]]:
        return {(0, 0), *((step.row, step.column) for step in self.steps)}


def align(a: Form, b: Form, measure: Measure) -> Alignment:
    """Of equally cheap ways back, a match or substitution is taken before a deletion, and that before an insertion."""
    if not measure.aligns:
        a, b = (("".join(form) or "∅",) for form in (a, b))
    limits.check(len(a) * len(b), limits.EDIT_TABLE, "cells in this edit table", "Compare the words slot by slot.")
    letters = list(dict.fromkeys(b))
    places = np.array([letters.index(segment) for segment in b], dtype=int)
    costs = {x: in_ticks(np.array([measure.cost(x, y) for y in (*letters, GAP)])) for x in {*a, GAP}}
    inserted = np.concatenate([[0], np.cumsum(costs[GAP][places])])
    ticks = np.empty((len(a) + 1, len(b) + 1), np.int64)
    ticks[0] = inserted
    for row, x in enumerate(a, 1):
        best = ticks[row - 1] + costs[x][-1]
        best[1:] = np.minimum(best[1:], ticks[row - 1, :-1] + costs[x][places])
        # Insertions run along the row, which makes them a running minimum.
        ticks[row] = np.minimum.accumulate(best - inserted) + inserted

    steps, row, column = [], len(a), len(b)
    while row or column:
        here = ticks[row, column]
        if row and column and here == ticks[row - 1, column - 1] + costs[a[row - 1]][places[column - 1]]:
            x, y = a[row - 1], b[column - 1]
        elif row and here == ticks[row - 1, column] + costs[a[row - 1]][-1]:
            x, y = a[row - 1], GAP
        else:
            x, y = GAP, b[column - 1]
        steps.append(Operation(x, y, measure.cost(x, y), row, column))
        row, column = row - (x != GAP), column - (y != GAP)
    return Alignment(a, b, ticks, steps[::-1], measure.divisor(a, b))
