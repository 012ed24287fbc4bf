"""Would the tree hold with other data? Every draw's tree is kept, so that any cut can be judged afterwards."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from dendrolect import limits
from dendrolect.clustering import Partition, Tree
from dendrolect.clustering.merges import lay_out, merges_of_draw, random_marks, with_other_sides
from dendrolect.distance import DistanceMatrix
from dendrolect.evaluation.draws import MOST_UNCOMPILED, over_items, over_rows, with_noise
from dendrolect.jobs.progress import Progress, silent
from dendrolect.jobs.threads import in_threads
from dendrolect.messages import InputError, check_choice

METHODS = {"items": "bootstrap over items", "rows": "bootstrap over rows", "noise": "noise test"}
_DRAWN_BY = {"items": over_items, "rows": over_rows, "noise": with_noise}


class TooSparseError(InputError):
    """The items cannot be resampled, because pairs of varieties share too few."""


def check_run(draws: int, seed: int) -> None:
    if draws < 1 or seed < 0:
        raise InputError("Resampling needs at least one draw, and a seed of 0 or more.")


def methods_for(distances: DistanceMatrix) -> list[str]:
    """The ways of resampling that these data allow, the most fitting first."""
    if distances.words and len(distances.words.items) > 1:
        return ["items", "rows", "noise"]
    return ["rows", "noise"] if distances.variables else ["noise", "rows"]


@dataclass(frozen=True, eq=False)
class Resampling:
    tree: Tree
    method: str
    seed: int
    # Draws that had no tree, and were drawn again.
    redrawn: int
    # For each of the tree's merges, the share of draws that hold its cluster. Over rows: those of its members drawn.
    support: list[float] = field(repr=False)
    # For each draw: the rows in leaf order, then -1s; and at how many clusters each leaf parts from the one before.
    orders: NDArray[np.int16] = field(repr=False)
    partings: NDArray[np.int16] = field(repr=False)

    @property
    def draws(self) -> int:
        return len(self.orders)

    def _memberships(self, count: int) -> NDArray[np.int16]:
        """Each variety's cluster in each draw, or -1 where it was not drawn."""
        n = len(self.tree.labels)
        memberships = np.full((self.draws, n + 1), -1, np.int16)
        np.put_along_axis(memberships, self.orders, np.cumsum(self.partings <= count, axis=1, dtype=np.int16), axis=1)
        return memberships[:, :n]

    def recovery(self, partition: Partition) -> list[float]:
        """For each cluster, the mean over draws of its best correlation with any cluster at the same count.

        For one that was made by hand, that is the nearest count at which a line gives it.
        """
        if partition.tree.labels != self.tree.labels:
            raise InputError("These clusters are of other varieties than were resampled. Resample their own tree.")
        by_count = {count: self._recovery(partition, count) for count in set(partition.counts)}
        return [by_count[count][cluster] for cluster, count in enumerate(partition.counts)]

    def _recovery(self, partition: Partition, count: int) -> list[float]:
        k, best = max(partition.count, count), []
        for theirs in np.array_split(self._memberships(count), -(-self.orders.size // 100_000)):
            draw, row = np.nonzero(theirs >= 0)
            own, other = draw * k + partition.membership[row], draw * k + theirs[draw, row]
            overlaps, both = np.unique(own * k + other % k, return_counts=True)
            own_at, other_at = overlaps // k, overlaps // (k * k) * k + overlaps % k
            n, a, b = np.bincount(draw)[own_at // k], np.bincount(own)[own_at], np.bincount(other)[other_at]
            spread = np.sqrt(a * (n - a) * b.astype(float) * (n - b))
            found = np.full(len(theirs) * k, np.nan)
            np.fmax.at(found, own_at, np.divide(n * both - a * b, spread, out=(a == b).astype(float), where=spread > 0))
            best.append(found.reshape(-1, k))
        shares: list[float] = np.ma.masked_invalid(np.concatenate(best)).mean(axis=0).filled(0).tolist()
        return shares

    def together(self, count: int) -> NDArray[np.float64]:
        """How often each pair is in one cluster, when both were drawn; NaN if they never were."""
        n = len(self.tree.labels)
        same, drawn = np.zeros((n, n), np.float32), np.zeros((n, n), np.float32)
        memberships = self._memberships(count)
        for some in np.array_split(memberships, min(self.draws, -(-memberships.size * count // 500_000))):
            member = (some.T[:, :, None] == np.arange(count)).reshape(n, -1).astype(np.float32)
            present = (some.T >= 0).astype(np.float32)
            same += member @ member.T
            drawn += present @ present.T
        return np.divide(same, drawn, out=np.full((n, n), np.nan), where=drawn > 0, dtype=float)


def bootstrap(
    tree: Tree, draws: int = 1000, seed: int = 1, method: str | None = None, progress: Progress = silent
) -> Resampling:
    """Resample over `items` or `rows`, or add `noise`. With no method named, the one that suits the data.

    Each of the `draws` gives a tree, and the same `seed` gives the same ones. The bootstrap over items is
    Felsenstein's (1985), and the noise test that of Nerbonne, Kleiweg, Heeringa and Manni (2008).

    >>> bootstrap(cluster(distances(grid)), draws=100).draws
    100
    """
    n, allowed = len(tree.labels), methods_for(tree.distances)
    check_choice(method := method or allowed[0], allowed, "resampling for these data called")
    check_run(draws, seed)
    limits.check(draws, min(limits.DRAWS, limits.DRAWN_LEAVES // n), "draws", "Ask for fewer.")

    orders, partings = np.full((draws, n), -1, np.int16), np.full((draws, n), n + 1, np.int16)
    marks, held, tried, done, redrawn = random_marks(n), np.zeros(n - 1), np.zeros(n - 1), 0, 0
    (start, _, end), is_outgroup = np.array(tree.spans).T, np.isin(tree.labels, tree.outgroup)
    is_large = n > MOST_UNCOMPILED

    def built(drawn: tuple[NDArray, NDArray] | None) -> tuple[NDArray, ...] | None:
        if drawn is None:
            return None
        rows, values = drawn
        merges = merges_of_draw(values, tree.method, np.flatnonzero(is_outgroup[rows]).tolist(), draws, is_large)
        return rows, *lay_out.sized(draws * n * 2)(merges, marks[rows])

    for drawn in in_threads(built, _DRAWN_BY[method](tree.distances, np.random.default_rng(seed), draws), is_large):
        if drawn is None:
            if (redrawn := redrawn + 1) > 100 + 20 * done:
                raise TooSparseError(
                    "In nearly every draw some pair of varieties shares no item. Leave out the sparsest varieties, "
                    "or use noise."
                )
            continue
        rows, order, joined_by, fingerprints = drawn
        orders[done, : len(rows)], partings[done, 1 : len(rows)] = rows[order], len(rows) - joined_by
        # A cluster is sought as those of its members that were drawn, if there are two.
        present = np.bincount(rows, minlength=n)[tree.leaf_order]
        running = np.bitwise_xor.accumulate(np.append(0, marks[tree.leaf_order] * present))
        members = np.cumsum(np.append(0, present))
        tried += members[end] - members[start] > 1
        fingerprints = with_other_sides(fingerprints, marks[rows]) if tree.joined else fingerprints
        held += np.isin(running[end] ^ running[start], fingerprints) & (members[end] - members[start] > 1)
        progress((done := done + 1) / draws)
        if done == draws:
            break
    return Resampling(tree, method, seed, redrawn, (held / np.maximum(tried, 1)).tolist(), orders, partings)
