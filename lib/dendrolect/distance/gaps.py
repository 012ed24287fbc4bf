"""Pairs of varieties that have few items in common, or none."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from dendrolect.messages import InputError, counted, listing


class NothingSharedError(InputError):
    """Some varieties cannot be compared. Leaving out the `sparsest` mends that for every pair."""

    def __init__(self, sparsest: Sequence[str], other: str) -> None:
        pair = f"“{sparsest[0]}” and “{other}” have no recorded item in common, so they cannot be compared."
        remedy = f"Fill in an item for both, or leave out “{sparsest[0]}”, which has no more recorded."
        named = listing((f"“{name}”" for name in sparsest), 20)
        super().__init__(f"{pair} {remedy if len(sparsest) == 1 else f'Nor can other pairs. Leave out {named}.'}")
        self.sparsest = sparsest


def check_shared(varieties: Sequence[str], shared: NDArray) -> None:
    """`shared` counts the items that each pair has, with each variety's own on the diagonal."""
    lacks = shared == 0
    left, sparsest = lacks.sum(axis=1), list[int]()
    while (lacking := np.flatnonzero(left > 0)[::-1]).size:
        sparsest.append(row := int(lacking[np.diag(shared)[lacking].argmin()]))
        left -= lacks[row]
        left[row] = 0
    if sparsest:
        raise NothingSharedError([varieties[row] for row in sparsest], varieties[int(np.argmin(shared[sparsest[0]]))])


def thin_pairs(varieties: Sequence[str], shared: NDArray, items: int) -> list[str]:
    if 3 * shared.min() >= items:
        return []
    thin = np.triu(3 * shared < items, 1)
    a, b = divmod(int(np.where(thin, shared, items).argmin()), len(shared))
    return [
        f"Distances are unsure for {counted(int(thin.sum()), 'pair')} sharing under a third of the items. "
        f"{varieties[a]} and {varieties[b]} share the fewest: {int(shared[a, b])} of {items}."
    ]
