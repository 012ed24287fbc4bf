"""A tree, and the partition that a cut makes of it."""

import math
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from numbers import Integral
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from dendrolect.clustering.joining import Joined, joined
from dendrolect.clustering.linkages import LINKAGES
from dendrolect.clustering.merges import lay_out, merges_of, random_marks
from dendrolect.clustering.silhouette import MOST_SUGGESTED, silhouettes, suggested_count
from dendrolect.clustering.support import support_percent
from dendrolect.distance import DistanceMatrix
from dendrolect.messages import InputError, check_choice, counted, format_number, listing, percent

# Heights this close, relative to their size, differ only by rounding.
ROUNDING = 1e-12


class ByHand(NamedTuple):
    """A change to a cut, at the fork where two varieties meet. By those it is found again after an edit.

    A "split" parts the two, a "join" puts all under their fork together, and a "cluster" makes just those one cluster.
    """

    kind: Literal["split", "join", "cluster"]
    first: str
    second: str
    # The number of varieties on the side of each, and the linkage of the tree in which it was made.
    sizes: tuple[int, int]
    linkage: str

    def in_words(self) -> str:
        pair = f"{self.first} and {self.second}"
        return {
            "split": f"{pair} were parted",
            "join": f"{pair} were joined",
            "cluster": f"the branch of {pair} was made one cluster",
        }[self.kind]


@dataclass(frozen=True)
class Cut:
    """The rule in force: a height, a count, or with neither the suggested count; and then any changes by hand."""

    height: float | None = None
    count: int | None = None
    by_hand: tuple[ByHand, ...] = ()

    def by_line(self, height: float | None = None, count: int | None = None) -> "Cut":
        """With another line, and the same changes by hand."""
        return Cut(height, count, self.by_hand)

    def renamed(self, names: Mapping[str, str]) -> "Cut":
        by_hand = (
            one._replace(first=names.get(one.first, one.first), second=names.get(one.second, one.second))
            for one in self.by_hand
        )
        return replace(self, by_hand=tuple(by_hand))

    def __post_init__(self) -> None:
        if self.height is not None and self.count is not None:
            raise InputError("Cut by a height or by a count, not by both.")
        if self.height is not None and not 0 <= self.height < math.inf:
            raise InputError(f"A tree cannot be cut at height {self.height}. Give a height of 0 or more.")
        if self.count is not None and not (isinstance(self.count, Integral) and self.count >= 1):
            raise InputError(f"A tree cannot be cut into {self.count} clusters. Give a whole number from 1 up.")


@dataclass(frozen=True, eq=False)
class Tree:
    distances: DistanceMatrix
    method: str
    # Each merge as (lower row, higher row, height), a cluster going by its first row.
    merges: NDArray[np.float64] = field(repr=False)
    # Under neighbour joining: the joins and the branches' lengths, and where the tree is rooted.
    joined: Joined | None = field(default=None, repr=False)
    outgroup: tuple[str, ...] = ()

    @property
    def labels(self) -> tuple[str, ...]:
        return self.distances.labels

    @property
    def heights(self) -> NDArray[np.float64]:
        return self.merges[:, 2]

    @property
    def scale(self) -> float | None:
        """Where heights read as percentages of similarity: the height that is 0%. Ward's are no distances."""
        return None if LINKAGES[self.method].assumes_euclidean else self.distances.scale

    def rooting(self) -> str:
        """Where a neighbour-joining tree is rooted, in words."""
        if not self.outgroup:
            return "The tree is rooted at the midpoint of its longest path."
        start, middle, end = self.spans[-1]
        if set(self.outgroup) in (set(self.names(start, middle)), set(self.names(middle, end))):
            return f"The tree is rooted at the outgroup, {listing(self.outgroup)}."
        return f"No branch parts just {listing(self.outgroup)} from the rest. The root is on the nearest."

    @cached_property
    def linkage(self) -> NDArray[np.float64]:
        """SciPy's linkage matrix."""
        n = len(self.labels)
        node, size, matrix = list(range(n)), [1] * n, []
        for step, (i, j, height) in enumerate(self.merges.tolist()):
            i, j = int(i), int(j)
            size[i] += size[j]
            matrix.append((*sorted((node[i], node[j])), height, size[i]))
            node[i] = n + step
        return np.array(matrix, dtype=float)

    @cached_property
    def _layout(self) -> tuple[NDArray, NDArray, NDArray]:
        # It is compiled when the merge loop is, since most of that cost is loading the compiler.
        return lay_out.sized(len(self.labels) ** 2)(self.merges, random_marks(len(self.labels)))

    @property
    def leaf_order(self) -> NDArray[np.int64]:
        """Rows from top to bottom: of two branches, the one with the earlier row comes first."""
        return self._layout[0]

    @property
    def fingerprints(self) -> NDArray[np.int64]:
        """For each merge, a number that the same members have in any tree over these varieties."""
        return self._layout[2]

    @cached_property
    def spans(self) -> list[tuple[int, int, int]]:
        """For each merge, where in the leaf order its first part starts, its second starts, and both end."""
        start = np.argsort(self.leaf_order).tolist()
        sizes = self.linkage[:, 3].astype(int).tolist()
        rows = self.merges[:, :2].astype(int).tolist()
        return [(start[i], start[j], start[i] + size) for (i, j), size in zip(rows, sizes, strict=True)]

    @cached_property
    def smaller_parts(self) -> list[tuple[int, int]]:
        """For each merge from the root down, where its smaller part starts and ends. Of equal ones, the second."""
        spans = reversed(self.spans)
        return [(middle, end) if middle - start >= end - middle else (start, middle) for start, middle, end in spans]

    def names(self, start: int, end: int) -> list[str]:
        """The varieties in a stretch of the leaf order, in grid order."""
        return [self.labels[row] for row in sorted(self.leaf_order[start:end].tolist())]

    def members(self, step: int) -> list[str]:
        start, _, end = self.spans[step]
        return self.names(start, end)

    @cached_property
    def _edges(self) -> NDArray[np.int64]:
        return np.array(self.spans).T[[0, 2]]

    def above(self, start: int, end: int) -> NDArray[np.bool_]:
        """The merges that hold all of this stretch of the leaf order."""
        return np.logical_and(self._edges[0] <= start, end <= self._edges[1])

    def within(self, start: int, end: int) -> NDArray[np.bool_]:
        return np.logical_and(start <= self._edges[0], self._edges[1] <= end)

    def fork_of(self, first: str, second: str) -> int | None:
        """The merge in which two varieties meet, if both take part."""
        if first == second or not {first, second} <= set(self.labels):
            return None
        places = np.argsort(self.leaf_order)[[self.distances.row(first), self.distances.row(second)]]
        return int(self.above(places.min(), places.max() + 1).argmax())

    def by_hand(self, kind: Literal["split", "join", "cluster"], step: int) -> ByHand:
        """The fork goes by the most typical member of each side, which an edit is least likely to move."""
        start, middle, end = self.spans[step]
        sides = (np.sort(self.leaf_order[side]) for side in (slice(start, middle), slice(middle, end)))
        first, second = (rows[self.distances.values[np.ix_(rows, rows)].sum(axis=1).argmin()] for rows in sides)
        return ByHand(kind, self.labels[first], self.labels[second], (middle - start, end - middle), self.method)

    def step_of(self, change: ByHand) -> int | None:
        """Its fork must be much as it was, and by another linkage just so.

        Otherwise the two may meet at the root, where a join would undo the whole cut.
        """
        if (step := self.fork_of(change.first, change.second)) is None:
            return None
        start, middle, end = self.spans[step]
        sizes = np.array([middle - start, end - middle])
        sizes = sizes if change.first in self.names(start, middle) else sizes[::-1]
        slack = np.maximum(1, np.minimum(sizes, change.sizes) / 2) * (change.linkage == self.method)
        return step if (np.abs(sizes - change.sizes) <= slack).all() else None

    @cached_property
    def levels(self) -> NDArray[np.float64]:
        """The height from which each merge is made: its own, or that of a higher merge under it."""
        top, levels = [0.0] * len(self.labels), []
        for i, j, height in self.merges.tolist():
            top[int(i)] = max(top[int(i)], top[int(j)], height)
            levels.append(top[int(i)])
        return np.array(levels)

    @cached_property
    def _gaps(self) -> tuple[list[float], list[float]]:
        """For each count from 1 up, the level of its highest merge, and that of the lowest that it leaves unmade."""
        lows = np.maximum.accumulate(np.append(0, self.levels))[::-1]
        return lows.tolist(), np.minimum.accumulate(np.append(math.inf, self.levels[::-1])).tolist()

    def cut_line(self, count: int) -> tuple[float, bool]:
        """A round height between the count's last merge and the next, and whether there is one."""
        lows, highs = self._gaps
        low, high = lows[count - 1], highs[count - 1]
        between = high > low * (1 + ROUNDING)
        if between and high < math.inf:
            low = round((low + high) / 2, 1 - math.floor(math.log10(high - low)))
        return low, between

    def membership(self, made: NDArray[np.bool_]) -> NDArray[np.int64]:
        """Each variety's cluster once these merges are made, numbered from 0 by first row, as R's cutree does."""
        order, joined_by, _ = self._layout
        blocks = np.empty(len(order), np.int64)
        blocks[order] = np.concatenate([[0], np.cumsum(~made[joined_by])])
        return np.argsort(np.argsort(np.unique(blocks, return_index=True)[1]))[blocks]

    def made_at_count(self, count: int) -> NDArray[np.bool_]:
        return np.arange(len(self.merges)) < len(self.labels) - count

    @cached_property
    def silhouette_by_count(self) -> dict[int, float]:
        counts = range(2, min(MOST_SUGGESTED, len(self.labels) - 1) + 1)
        scores = silhouettes(self.distances.values, *(self.membership(self.made_at_count(k)) for k in counts))
        return {count: float(own.mean()) for count, own in zip(counts, scores, strict=True)}

    @cached_property
    def _suggested_count(self) -> int:
        largest = {k: np.bincount(self.membership(self.made_at_count(k))).max() for k in self.silhouette_by_count}
        return suggested_count(self.silhouette_by_count, largest, len(self.labels))

    def cut(self, height: float | None = None, count: int | None = None) -> "Partition":
        """Make every merge at or below a height, or leave exactly `count` clusters, or take the suggested count."""
        rule = Cut(height, count)
        if height is not None:
            return Partition(self, rule, self.levels <= height * (1 + ROUNDING))
        if count is None:
            count = self._suggested_count
        if count > (n := len(self.labels)):
            raise InputError(f"{n:,} varieties cannot make {count:,} clusters. Give a count from 1 to {n:,}.")
        return Partition(self, rule, self.made_at_count(count))

    def to_newick(self, names: Sequence[str] = (), support: Sequence[float] = ()) -> str:
        """Branches are half the differences in height, so the path between two leaves is their merge height.

        Those of neighbour joining have their own lengths. `names` are written as they are, and `support` in percent.
        """
        texts = list(names or map(_newick_label, self.labels))
        tops = [0.0] * len(texts)
        for step, (i, j, height) in enumerate(self.merges.tolist()):
            lengths = self.joined.lengths[step] if self.joined else [(height - tops[int(row)]) / 2 for row in (i, j)]
            branches = (f"{texts[int(row)]}:{length:.15g}" for row, length in zip((i, j), lengths, strict=True))
            label = support_percent(support[step]) if step < len(support) - 1 else ""
            texts[int(i)], tops[int(i)] = f"({','.join(branches)}){label}", height
            texts[int(j)] = ""
        return texts[0] + ";"


@dataclass(frozen=True, eq=False)
class Partition:
    """The clusters of one cut. Every view of a cut is drawn from this."""

    tree: Tree
    rule: Cut
    made: NDArray[np.bool_] = field(repr=False)

    @cached_property
    def line(self) -> "Partition":
        """Without what was done by hand."""
        return self.tree.cut(self.rule.height, self.rule.count) if self.rule.by_hand else self

    @property
    def changes(self) -> list[tuple[ByHand, int]]:
        """Those by hand that have a fork in this tree, each with its merge."""
        steps = ((change, self.tree.step_of(change)) for change in self.rule.by_hand)
        return [(change, step) for change, step in steps if step is not None]

    def changed(self, *changes: ByHand) -> "Partition":
        """Of two changes that conflict, the later wins. web/cuts.js does the same."""
        made, tree = self.made.copy(), self.tree
        for change in changes:
            if (step := tree.step_of(change)) is not None:
                start, _, end = tree.spans[step]
                made &= ~tree.above(start, end) | (change.kind == "join")
                made |= tree.within(start, end) & (change.kind != "split")
        return Partition(tree, replace(self.rule, by_hand=(*self.rule.by_hand, *changes)), made) if changes else self

    def split(self, name: str) -> "Partition":
        """With this variety's cluster parted at its top fork."""
        if (step := self.steps[self.membership[self.tree.distances.row(name)]]) is None:
            raise InputError(f"“{name}” is a cluster by itself, which cannot be split. Name a member of a larger one.")
        return self.changed(self.tree.by_hand("split", step))

    def join(self, name: str) -> "Partition":
        """With one cluster of all under the fork above this variety's cluster."""
        place = int(np.argsort(self.tree.leaf_order)[self.tree.distances.row(name)])
        if not (unmade := self.tree.above(place, place + 1) & ~self.made).any():
            raise InputError("All varieties are one cluster already, so there is nothing to join.")
        return self.changed(self.tree.by_hand("join", int(unmade.argmax())))

    @cached_property
    def counts(self) -> list[int]:
        """For each cluster, the count nearest to the line's at which a line gives it."""
        tree, line = self.tree, self.line.count
        if not self.rule.by_hand:
            return [line] * self.count
        n, parents = len(tree.labels), np.full(2 * len(tree.labels) - 1, len(tree.labels) - 1)
        parents[tree.linkage[:, :2].astype(int)] = np.arange(n - 1)[:, None]
        firsts = np.unique(self.membership, return_index=True)[1].tolist()
        nodes = (row if step is None else n + step for row, step in zip(firsts, self.steps, strict=True))
        return [int(np.clip(line, n - parents[node], min(n, 2 * n - node - 1))) for node in nodes]

    @property
    def count(self) -> int:
        return len(self.tree.labels) - int(self.made.sum())

    @cached_property
    def membership(self) -> NDArray[np.int64]:
        return self.tree.membership(self.made)

    @property
    def clusters(self) -> list[list[str]]:
        clusters: list[list[str]] = [[] for _ in range(self.count)]
        for label, number in zip(self.tree.labels, self.membership.tolist(), strict=True):
            clusters[number].append(label)
        return clusters

    @cached_property
    def steps(self) -> list[int | None]:
        """The merge that completes each cluster, or None for a cluster of one."""
        steps: list[int | None] = [None] * self.count
        for step in np.flatnonzero(self.made).tolist():
            steps[self.membership[int(self.tree.merges[step, 0])]] = step
        return steps

    @cached_property
    def silhouettes(self) -> NDArray[np.float64]:
        """How well each variety sits in its cluster, from -1 to 1."""
        return next(silhouettes(self.tree.distances.values, self.membership))

    @property
    def has_height(self) -> bool:
        """Whether some height gives the line's clusters."""
        return self.tree.cut_line(self.line.count)[1]

    @property
    def height(self) -> float:
        """Where the cut line is drawn: at the height given, or between the last merge made and the next."""
        return self.tree.cut_line(self.line.count)[0] if self.rule.height is None else self.rule.height

    def describe(self) -> str:
        """The rule in force, in words."""
        clusters = counted(self.count, "cluster")
        if self.rule.by_hand:
            done = "; ".join(change.in_words() for change, _ in self.changes)
            return self.line.describe() + (f" Then by hand, {done}. That leaves {clusters}." if done else "")
        if not self.tree.heights.any():
            return f"All varieties are identical, so there is nothing to cluster. The cut leaves {clusters}."
        if (height := self.rule.height) is not None:
            has_inversions = bool((self.tree.heights[~self.made] <= height).any())
            return height_cut_in_words(height, self.count, self.tree.scale, has_inversions)
        text = f"Cut into {clusters}."
        if self.rule.count is None and (scores := self.tree.silhouette_by_count):
            text = f"Cut into {clusters}, suggested by the best mean silhouette ({scores[self.count]:.3f})"
            if scores[self.count] < max(scores.values()) - ROUNDING:
                text += " among counts that leave no cluster with over 90% of the varieties"
            text += "."
        elif self.rule.count is None:
            text = f"Cut into {clusters}, one for each variety."
        if not self.has_height:
            at = f"{percent(self.height, self.tree.scale)}%" if self.tree.scale else format_number(self.height)
            text += f" No height gives exactly {self.count}: the order of the merges decides at {at}."
        return text


def height_cut_in_words(height: float, count: int, scale: float | None, has_inversions: bool = False) -> str:
    at, giving = f"height {format_number(height)}", f"giving {counted(count, 'cluster')}"
    if scale and height > scale:
        return f"Cut at {at}, {giving}. A height is a distance: 70% alike is {0.3 * scale:g}."
    if scale:
        share = format_number(100 - 100 * height / scale, 1)
        return f"Cut at {share}% similarity ({at}): every merge at or above it is made, {giving}."
    waiting = ", except inverted ones that wait for a higher one" if has_inversions else ""
    return f"Cut at {at}: every merge at or below it is made{waiting}, {giving}."


def _newick_label(name: str) -> str:
    """Bare where that is safe, since ape keeps the quotes, and some readers take a backslash in them for an escape."""
    if not re.search(r"""[\s()\[\]':;,_]|^"|"$""", name):
        return name
    return "'" + name.replace("'", "''") + "'"


def cluster(distances: DistanceMatrix, linkage: str = "complete", outgroup: str | Iterable[str] | None = None) -> Tree:
    """Build the tree. Of several closest pairs, the first in row order merges, as in R's hclust.

    A tree by "nj" is rooted at the `outgroup`, a variety or a list of them, or else at its midpoint.
    Any other `linkage` is "single", "complete", "average", "ward", "weighted", "ward_d", "centroid" or "divisive".

    >>> cluster(distances(grid), "complete").cut(count=4).clusters[0]
    ['Imbabura', 'Calderón']
    """
    check_choice(linkage, LINKAGES, "linkage")
    rows = sorted({distances.row(name) for name in ([outgroup] if isinstance(outgroup, str) else outgroup or ())})
    if rows and linkage != "nj":
        raise InputError("Only a neighbour-joining tree has an outgroup. Choose the linkage nj, or name none.")
    if len(rows) == len(distances.labels):
        raise InputError("The outgroup holds every variety. Leave some in the ingroup.")
    if linkage != "nj":
        return Tree(distances, linkage, merges_of(distances.values.copy(), LINKAGES[linkage]))
    found = joined(distances.values, rows)
    return Tree(distances, linkage, found.merges, found, tuple(distances.labels[row] for row in rows))
