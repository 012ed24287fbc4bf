"""Linguistic distance against distance on the ground."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from dendrolect.clustering.merges import reordered
from dendrolect.distance import DistanceMatrix
from dendrolect.evaluation.agreement import correlation
from dendrolect.geography.places import Places, kilometres

_MOST_DOTS = 3_000
_SURPRISING = 2


@dataclass(frozen=True, eq=False)
class Decay:
    """The trend is a straight line in log(1 + km), since differences grow fast at first and then level off."""

    pairs: int
    correlation: float
    log_correlation: float
    # Every pair, or where they are too many, how many fall in each cell of a raster.
    dots: pd.DataFrame
    trend: pd.DataFrame
    # The pairs that lie farthest from the trend, if by two standard deviations.
    more_alike: pd.DataFrame
    less_alike: pd.DataFrame


def decay(distances: DistanceMatrix, places: Places) -> Decay:
    n, names = len(places.rows), np.array(distances.labels, object)[places.rows]
    km, apart = kilometres(places.points), reordered(distances.values, places.rows)[~np.tri(n, dtype=bool)]
    logs, row_starts = np.log1p(km), np.cumsum([0, *range(n - 1, 0, -1)])
    slope = (logs - logs.mean()) @ apart / (len(km) * logs.var()) if np.ptp(logs) > 1e-6 else 0
    line = slope, apart.mean() - slope * logs.mean()
    residuals = apart - np.polyval(line, logs)

    def listed(at: np.ndarray) -> pd.DataFrame:
        first = np.searchsorted(row_starts, at, "right") - 1
        pairs, expected = names[first] + " – " + names[first + 1 + at - row_starts[first]], np.polyval(line, logs[at])
        return pd.DataFrame({"pair": pd.array(pairs, "str"), "km": km[at], "distance": apart[at], "expected": expected})

    def farthest(off: np.ndarray) -> pd.DataFrame:
        far = np.flatnonzero(off > max(_SURPRISING * residuals.std(), 1e-9))
        return listed(far[np.argsort(-off[far], kind="stable")[:5]])

    if len(km) <= _MOST_DOTS:
        dots = listed(np.arange(len(km)))
    else:
        counts, across, up = np.histogram2d(km, apart, (70, 50))
        x, y = np.nonzero(counts)
        dots = pd.DataFrame(
            {"km": across[x], "km2": across[x + 1], "distance": up[y], "distance2": up[y + 1], "pairs": counts[x, y]}
        )
    along = np.expm1(np.linspace(logs.min(), logs.max(), 60))
    trend = pd.DataFrame({"km": along, "distance": np.polyval(line, np.log1p(along))})
    trend = trend[trend["distance"] >= 0]
    return Decay(
        len(km),
        correlation(km, apart),
        correlation(logs, apart),
        dots,
        trend,
        farthest(-residuals),
        farthest(residuals),
    )
