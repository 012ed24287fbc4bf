"""Pairs of varieties that have few items in common, or none."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from dendrolect.messages import InputError, counted


class NothingSharedError(InputError):
    """Two varieties cannot be compared. Leaving out `sparser` mends it."""

    def __init__(self, sparser: str, other: str) -> None:
        super().__init__(
            f"“{sparser}” and “{other}” have no recorded item in common, so they cannot be compared. "
            f"Fill in an item for both, or leave out “{sparser}”, which has no more recorded."
        )
        self.sparser = sparser


def check_shared(varieties: Sequence[str], shared: NDArray) -> None:
    """`shared` counts the items that each pair has, with each variety's own on the diagonal."""
    if (lacking := np.flatnonzero((shared == 0).any(axis=1))).size:
        sparser = int(lacking[::-1][np.diag(shared)[lacking[::-1]].argmin()])
        raise NothingSharedError(varieties[sparser], varieties[int(np.argmin(shared[sparser]))])


def thin_pairs(varieties: Sequence[str], shared: NDArray, items: int) -> list[str]:
    if 3 * shared.min() >= items:
        return []
    thin = np.triu(3 * shared < items, 1)
    a, b = divmod(int(np.where(thin, shared, items).argmin()), len(shared))
    return [
        f"Distances are unsure for {counted(int(thin.sum()), 'pair')} sharing under a third of the items. "
        f"{varieties[a]} and {varieties[b]} share the fewest: {int(shared[a, b])} of {items}."
    ]
