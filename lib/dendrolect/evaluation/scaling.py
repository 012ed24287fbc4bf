"""Classical multidimensional scaling, as R's cmdscale."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from dendrolect.distance import DistanceMatrix
from dendrolect.messages import InputError

if TYPE_CHECKING:
    import pandas as pd

# Beyond so many varieties, finding every eigenvector would take more memory than all the rest.
_MOST_IN_FULL = 1_000


@dataclass(frozen=True, eq=False)
class Scaling:
    labels: tuple[str, ...]
    points: NDArray[np.float64]
    eigenvalues: NDArray[np.float64]

    @property
    def coordinates(self) -> "pd.DataFrame":
        import pandas as pd

        axes = [f"axis {number + 1}" for number in range(self.points.shape[1])]
        return pd.DataFrame(self.points.copy(), index=list(self.labels), columns=axes)

    @property
    def explained(self) -> list[float]:
        """Each axis's share of all absolute eigenvalues."""
        shares: list[float] = ((self.points**2).sum(axis=0) / (np.abs(self.eigenvalues).sum() or 1)).tolist()
        return shares

    @property
    def non_euclidean(self) -> float:
        """The negative eigenvalues' share of all absolute ones: 0 where the distances fit points in a space."""
        return float(-self.eigenvalues.clip(max=0).sum() / (np.abs(self.eigenvalues).sum() or 1)) + 0.0

    def shades(self) -> list[str]:
        """The first three axes as red, green and blue, on one scale, so that a minor axis stays minor."""
        centred = self.points[:, :3] - (self.points[:, :3].max(axis=0) + self.points[:, :3].min(axis=0)) / 2
        levels = np.rint(135 + 210 * centred / (np.ptp(centred, axis=0).max() or 1)).astype(int)
        return ["#{:02x}{:02x}{:02x}".format(*level) for level in levels.tolist()]


def mds(distances: DistanceMatrix, axes: int = 2) -> Scaling:
    """Points whose distances come nearest to these. An axis's sign is free; its farthest point is made positive.

    This is classical scaling (Torgerson 1952), as R's cmdscale, with so many `axes`.

    >>> mds(distances(grid), axes=3).coordinates.shape
    (11, 3)
    """
    if axes < 1:
        raise InputError("Scaling needs at least one axis.")
    centred, n = distances.values**2 / -2, len(distances.labels)
    centred -= centred.mean(axis=0)
    centred -= centred.mean(axis=1)[:, None]
    if n <= _MOST_IN_FULL:
        values, vectors = np.linalg.eigh(centred)
    else:
        from scipy.linalg import eigh

        values, vectors = np.linalg.eigvalsh(centred), eigh(centred, subset_by_index=(max(n - axes, 0), n - 1))[1]
    values, vectors = values[::-1], vectors[:, ::-1]
    values = np.where(np.abs(values) > 1e-12 * np.abs(values).max(), values, 0)
    points = vectors[:, :axes] * np.sqrt(values[:axes].clip(min=0))
    points *= np.where(points[np.abs(points).argmax(axis=0), range(points.shape[1])] < 0, -1, 1)
    return Scaling(distances.labels, np.pad(points, [(0, 0), (0, axes - points.shape[1])]), values)
