"""Distances that carry their labels."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from dendrolect.distance.words import WordDistances
from dendrolect.messages import InputError, format_number

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True, eq=False)
class DistanceMatrix:
    labels: tuple[str, ...]
    values: NDArray[np.float64] = field(repr=False)
    unit: str = "distance"
    notices: tuple[str, ...] = ()
    # What the distances were made from, if anything: words, or variables by name as typed.
    words: WordDistances | None = field(default=None, repr=False)
    variables: dict[str, NDArray[np.float64]] = field(default_factory=dict, repr=False)
    # Where distances read as percentages of similarity: the distance that is 0%.
    scale: float | None = None

    def __post_init__(self) -> None:
        if len(self.labels) < 2:
            raise InputError("A tree needs at least two varieties. Add one, or take one back in.")
        if self.values.shape != (len(self.labels),) * 2:
            raise InputError("A distance matrix needs a row and a column for each variety.")
        self._refuse(~np.isfinite(self.values), "is missing. Fill it in")
        self._refuse(self.values < 0, "is {}, and a distance cannot be negative. Correct it")
        self._refuse(
            np.diag(np.diag(self.values) != 0),
            "is {}, not 0. If these are similarities, subtract each from the largest to make distances",
        )
        self._refuse(self.values != self.values.T, "is {} one way and {} the other. Make the matrix symmetric")
        self.values.flags.writeable = False

    def _refuse(self, wrong: NDArray[np.bool_], complaint: str) -> None:
        if wrong.any():
            a, b = np.argwhere(wrong)[0]
            both = (format_number(value, 10) for value in (self.values[a, b], self.values[b, a]) if np.isfinite(value))
            raise InputError(f"The distance from “{self.labels[a]}” to “{self.labels[b]}” {complaint.format(*both)}.")

    @property
    def items(self) -> tuple[str, ...]:
        """The items or variables that took part."""
        return self.words.slots.items if self.words else tuple(self.variables)

    @property
    def basis(self) -> str:
        """What every table of results must say, if anything: how many cognate sets were judged."""
        return self.words.sets.account if self.words and self.words.sets else ""

    @cached_property
    def condensed(self) -> NDArray[np.float64]:
        """Each pair once, in SciPy's order."""
        return self.values[~np.tri(len(self.labels), dtype=bool)]

    def row(self, variety: str) -> int:
        if variety not in self.labels:
            from difflib import get_close_matches

            near = get_close_matches(variety, self.labels, 1)
            remedy = f"Did you mean “{near[0]}”?" if near else "Give its name as it stands in the grid."
            raise InputError(f"No variety “{variety}” takes part in the analysis. {remedy}")
        return self.labels.index(variety)

    def to_frame(self) -> "pd.DataFrame":
        import pandas as pd

        return pd.DataFrame(self.values.copy(), index=list(self.labels), columns=list(self.labels))
