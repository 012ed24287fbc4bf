"""How tree-like the distances are, by the delta score (Holland, Huber, Dress and Moulton 2002)."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from dendrolect.distance import DistanceMatrix
from dendrolect.messages import listing

MOST_IN_FULL = 100
_SAMPLED_FOR_EACH = 500
_LEAST_SAMPLED = 400_000


@dataclass(frozen=True, eq=False)
class Delta:
    labels: tuple[str, ...]
    mean: float
    by_variety: NDArray[np.float64]

    def sentence(self) -> str:
        worst = [
            row for row in np.argsort(-self.by_variety, kind="stable")[:3] if self.by_variety[row] > self.mean + 1e-9
        ]
        least = listing(f"{self.labels[row]} ({self.by_variety[row]:.2f})" for row in worst)
        sampled = ", from a sample" if len(self.labels) > MOST_IN_FULL else ""
        text = f"The delta score is {self.mean:.2f}{sampled}; a perfect tree has 0, and random distances about 0.5."
        return f"{text} Least tree-like: {least}." if least else text


def _quartets(n: int) -> Iterator[NDArray[np.int64]]:
    if n > MOST_IN_FULL:
        drawn = np.random.default_rng(0).integers(n, size=(4, max(_LEAST_SAMPLED, n * _SAMPLED_FOR_EACH // 4)))
        for some in np.array_split(drawn, 20, axis=1):
            yield some[:, np.diff(np.sort(some, axis=0), axis=0).all(axis=0)]
        return
    each = np.arange(n)
    triples = np.array(np.nonzero((each[:, None, None] > each[:, None]) & (each[:, None] > each)))
    for last in range(3, n):
        below = triples[:, : np.searchsorted(triples[0], last)]
        yield np.vstack([np.full(below.shape[1], last), below])


def delta_score(distances: DistanceMatrix) -> Delta | None:
    """None under four varieties. Of a quartet's three sums of opposite pairs, a tree makes the two largest equal."""
    d, n = distances.values, len(distances.labels)
    totals, counts = np.zeros(n), np.zeros(n)
    for quartets in _quartets(n):
        a, b, c, e = quartets
        sums = np.array([d[a, b] + d[c, e], d[a, c] + d[b, e], d[a, e] + d[b, c]])
        most, least = sums.max(axis=0), sums.min(axis=0)
        middle = sums.sum(axis=0) - most - least
        scores = np.divide(most - middle, most - least, out=np.zeros(len(a)), where=most - least > 1e-12 * most)
        totals += np.bincount(quartets.ravel(), np.tile(scores.clip(0, 1), 4), n)
        counts += np.bincount(quartets.ravel(), minlength=n)
    return Delta(distances.labels, float(totals.sum() / counts.sum()), totals / counts) if n > 3 else None
