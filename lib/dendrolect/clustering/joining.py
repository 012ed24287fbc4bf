"""Neighbour joining (Saitou and Nei 1987), and its tree rooted and given heights, so that it can be cut."""

from collections.abc import Collection
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from dendrolect.jobs.compiled import Kernel


class Joined(NamedTuple):
    # Each join as its two nodes and their branches' lengths. Join k makes node n + k; the last is only one branch.
    joins: NDArray[np.float64]
    # As for any linkage, and the lengths of the branches to each merge's two parts.
    merges: NDArray[np.float64]
    lengths: NDArray[np.float64]


@Kernel
def _join_loop(d: NDArray[np.float64]) -> NDArray[np.float64]:
    """Of equal pairs the first is joined, in the order of ape's nj: new nodes, the newest first, then the rows."""
    n = len(d)
    joins, sums, node, rank = np.zeros((n - 1, 4)), d.sum(axis=1), np.arange(n), np.arange(n)
    margin = 1e-12 * sums.max()
    for step in range(n - 2):
        left, least, i, j = n - step, np.inf, 0, 1
        for a in range(1, left):
            row, bound = d[a], least + margin + sums[a]
            hits = 0
            for b in range(a):
                hits += (left - 2) * row[b] - sums[b] <= bound
            for b in range(a if hits else 0):
                q = (left - 2) * row[b] - sums[b] - sums[a]
                if q <= least + margin:
                    x, y = (a, b) if rank[a] < rank[b] else (b, a)
                    if q < least - margin or rank[x] < rank[i] or (x == i and rank[y] < rank[j]):
                        least, i, j = min(q, least), x, y
        between, lead = d[i, j], (sums[i] - sums[j]) / (left - 2)
        joins[step, 0], joins[step, 1] = node[i], node[j]
        joins[step, 2], joins[step, 3] = (between + lead) / 2, (between - lead) / 2
        own = 0.0
        for k in range(left):
            if k != i and k != j:
                new = (d[i, k] + d[j, k] - between) / 2
                sums[k] += new - d[i, k] - d[j, k]
                d[i, k] = d[k, i] = new
                own += new
        sums[i], node[i], rank[i] = own, n + step, -1 - step
        # The last row takes the place of the one that is gone.
        last = left - 1
        for k in range(last):
            d[j, k] = d[k, j] = d[last, k]
        d[j, j], sums[j], node[j], rank[j] = 0, sums[last], node[last], rank[last]
    joins[n - 2, 0], joins[n - 2, 1], joins[n - 2, 2] = node[0], node[1], d[0, 1]
    return joins


Branches = list[dict[int, float]]


def _walk(branches: Branches, start: int, behind: int = -1) -> list[tuple[int, int]]:
    """Each node with the one that it is reached from, nearer ones first."""
    found = [(start, behind)]
    for node, parent in found:
        found += [(other, node) for other in branches[node] if other != parent]
    return found


def _midpoint(branches: Branches, n: int) -> tuple[int, int, float]:
    """The branch that the middle of the longest path lies on, and how far along from its first node."""
    # For each node: the longest way down to a leaf, and that way's nodes.
    down: dict[int, tuple[float, int]] = {}
    parents, longest, ends = dict(_walk(branches, 0)), -np.inf, (0, 0)
    for node in reversed(parents):
        ways = [(down[child][0] + length, down[child][1]) for child, length in branches[node].items() if child in down]
        ways = sorted([*ways, (0.0, node)] if node < n else ways, key=lambda way: (-round(way[0], 10), way[1]))
        down[node] = ways[0]
        if len(ways) > 1 and ways[0][0] + ways[1][0] > longest + 1e-10:
            longest, ends = ways[0][0] + ways[1][0], (ways[0][1], ways[1][1])
    towards, node, left = dict(_walk(branches, max(ends))), min(ends), longest / 2
    while (length := branches[node][towards[node]]) < left - 1e-10 and towards[node] != max(ends):
        node, left = towards[node], left - length
    return node, towards[node], min(left, length)


def _outgroup_branch(branches: Branches, n: int, outgroup: Collection[int]) -> tuple[int, int, float]:
    """The middle of the branch that parts the outgroup from the rest with the fewest varieties on the wrong side."""
    walk, inside = _walk(branches, 0), [1 if row in outgroup else -1 for row in range(n)] + [0] * (len(branches) - n)
    for node, parent in reversed(walk[1:]):
        inside[parent] += inside[node]
    node, parent = max(walk[1:], key=lambda branch: max(inside[branch[0]], inside[0] - inside[branch[0]]))
    return node, parent, branches[node][parent] / 2


def joined(d: NDArray[np.float64], outgroup: Collection[int] = (), runs: int = 1) -> Joined:
    """`runs` is how many trees of this size the caller is about to build."""
    n = len(d)
    joins = _join_loop.sized(runs * n**3 / 3)(d.astype(float))
    branches: Branches = [{} for _ in range(2 * n - 1)]

    def connect(a: int, b: int, length: float) -> None:
        branches[a][b] = branches[b][a] = length

    for step, (a, b, first, second) in enumerate(joins[:-1].tolist()):
        connect(int(a), n + step, first)
        connect(int(b), n + step, second)
    connect(int(joins[-1, 0]), int(joins[-1, 1]), joins[-1, 2])
    a, b, along = _outgroup_branch(branches, n, outgroup) if 0 < len(outgroup) < n else _midpoint(branches, n)
    del branches[b][a]
    connect(b, root := 2 * n - 2, branches[a].pop(b) - along)
    connect(a, root, along)

    # For each node: its rows, their summed distances to every row, and its height.
    rows = {row: [row] for row in range(n)}
    sums = dict(enumerate(d.astype(float)))
    heights = [0.0] * len(branches)
    forks = []
    for node, parent in reversed(_walk(branches, root)):
        if node >= n:
            a, b = sorted((child for child in branches[node] if child != parent), key=lambda child: rows[child][0])
            mean = float(sums[a][rows[b]].sum()) / (len(rows[a]) * len(rows[b]))
            heights[node] = max(float(f"{mean:.12g}"), heights[a], heights[b])
            size, first, second = len(rows[a]) + len(rows[b]), rows[a][0], rows[b][0]
            forks.append((heights[node], size, first, second, branches[node][a], branches[node][b]))
            rows[node], sums[node] = rows.pop(a) + rows.pop(b), sums.pop(a) + sums.pop(b)
    table = np.array(sorted(forks))
    return Joined(joins, table[:, [2, 3, 0]], table[:, 4:])
