"""How well a tree fits its distances, and how well two groupings agree."""

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from math import comb

import numpy as np

from dendrolect.clustering import Partition, Tree
from dendrolect.messages import listing


def adjusted_rand(a: Iterable[Hashable], b: Iterable[Hashable]) -> float:
    """1 for the same grouping, about 0 for what chance gives (Hubert and Arabie 1985)."""
    a, b = list(a), list(b)
    both, first, second = (sum(comb(n, 2) for n in Counter(x).values()) for x in (zip(a, b, strict=True), a, b))
    expected = first * second / max(comb(len(a), 2), 1)
    most = (first + second) / 2
    return 1.0 if most == expected else (both - expected) / (most - expected)


def correlation(a: np.ndarray, b: np.ndarray) -> float:
    """Pearson's; NaN where either is constant."""
    return float(np.corrcoef(a, b)[0, 1]) if len(a) and np.ptp(a) > 0 and np.ptp(b) > 0 else float("nan")


def cophenetic_correlation(tree: Tree) -> float:
    """Between the distances and the heights at which the pairs meet (Sokal and Rohlf 1962)."""
    from scipy.cluster.hierarchy import cophenet

    return correlation(cophenet(tree.linkage), tree.distances.condensed)


def widest_gap(tree: Tree) -> int | None:
    """The count of clusters that holds over the longest stretch of heights."""
    gaps = np.diff(np.sort(tree.levels))[::-1]
    return int(gaps.argmax()) + 2 if len(gaps) and gaps.max() > 0 else None


def in_both(a: Partition, b: Partition) -> tuple[list[str], list[int], list[int]]:
    """The varieties that two cuts share, with their clusters in each."""
    first, second = (dict(zip(cut.tree.labels, cut.membership.tolist(), strict=True)) for cut in (a, b))
    names = [name for name in first if name in second]
    return names, [first[name] for name in names], [second[name] for name in names]


def overlaps(a: Partition, b: Partition) -> np.ndarray:
    first, second = (a.membership, b.membership) if a.tree.labels == b.tree.labels else np.array(in_both(a, b)[1:], int)
    return np.bincount(first * b.count + second, minlength=a.count * b.count).reshape(a.count, b.count)


def counterparts(partition: Partition, model: Partition) -> dict[int, int]:
    """For each cluster that has one, its match in the model: one to one, by the largest overlap in all."""
    from scipy.optimize import linear_sum_assignment

    table = overlaps(partition, model)
    own, theirs = linear_sum_assignment(table, maximize=True)
    return {a: b for a, b in zip(own.tolist(), theirs.tolist(), strict=True) if table[a, b]}


def moves(partition: Partition, model: Partition) -> dict[tuple[int, int], list[str]]:
    """The varieties that are not in the counterpart of their cluster in the model, by (cluster there, here)."""
    matches, moved = counterparts(partition, model), dict[tuple[int, int], list[str]]()
    for name, there, here in zip(*in_both(model, partition), strict=True):
        if matches.get(here) != there:
            moved.setdefault((there, here), []).append(name)
    return moved


def common_clusters(partitions: Sequence[Partition]) -> list[list[str]]:
    others = [set(map(tuple, partition.clusters)) for partition in partitions[1:]]
    return [members for members in partitions[0].clusters if all(tuple(members) in other for other in others)]


@dataclass(frozen=True)
class GroupAgreement:
    rand: float
    varieties: int
    disagreeing: list[str]

    def sentences(self, groups: Mapping[str, str]) -> list[str]:
        names = listing((f"{name} ({groups[name]})" for name in self.disagreeing), 40)
        return [
            f"Against the known groups of {self.varieties:,} varieties, the adjusted Rand index is {self.rand:.3f}: "
            "1 is the same grouping, and 0 is chance.",
            f"Disagreeing with their known group (†): {names}." if names else "No cluster mixes known groups.",
        ]


def against_groups(partition: Partition, groups: Mapping[str, str]) -> GroupAgreement | None:
    """A variety disagrees when its own group is not the single commonest in its cluster. Those with none sit out."""
    known = [(name, at) for at, members in enumerate(partition.clusters) for name in members if name in groups]
    if len(known) < 2:
        return None
    counts = [
        Counter(groups[name] for name in members if name in groups).most_common(2) for members in partition.clusters
    ]
    leading = [top[0][0] if top and (len(top) == 1 or top[0][1] > top[1][1]) else None for top in counts]
    rand = adjusted_rand((groups[name] for name, _ in known), (at for _, at in known))
    return GroupAgreement(rand, len(known), [name for name, at in known if groups[name] != leading[at]])
