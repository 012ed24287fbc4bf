"""A tree as plain tables, which hold for every cut. Leaves stand at y = 0, 1, 2... and x is height."""

from collections.abc import Collection, Mapping, Sequence
from itertools import groupby

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from dendrolect.clustering import Tree


def nodes(tree: Tree, order: NDArray[np.int64]) -> dict[str, NDArray]:
    """The leaves in grid order, then the merges. Each has a stem from `x` up to its parent, and a merge a fork.

    A node covers the leaves from `start` to before `end`. It is a cluster from the count `born` to before `split`.
    """
    n, steps = len(order), np.arange(len(order) - 1)
    children = tree.linkage[:, :2].astype(int)
    y = np.argsort(order).astype(float).tolist()
    start = list(y)
    for a, b in children.tolist():
        y.append((y[a] + y[b]) / 2)
        start.append(min(start[a], start[b]))
    x, size = np.append(np.zeros(n), tree.heights), np.append(np.ones(n), tree.linkage[:, 3])
    parent, split = np.full(2 * n - 1, 2 * n - 2), np.append(np.full(n, n + 1), n - steps)
    parent[children] = n + steps[:, None]
    # Further decimals would make the table longer, and move nothing by a pixel.
    places = np.round(y, 4)
    fork = np.concatenate([np.zeros((n, 2)), places[children]])
    return {
        "x": x,
        "up": x[parent],
        "y": places,
        "y0": fork[:, 0],
        "y1": fork[:, 1],
        "start": np.array(start, int),
        "end": (start + size).astype(int),
        "row": order[np.array(start, int)],
        "born": np.append(split[parent[:-1]], 1),
        "split": split,
        "parentSize": size[parent].astype(int),
        # How far the fork is from the nearer of its two parts.
        "inner": np.append(np.zeros(n), tree.heights - x[children].max(axis=1)),
    }


def span_of(tree: Tree, members: Collection[str]) -> tuple[int, int] | None:
    """Where these varieties start and end among the leaves, if they are all there and stand together."""
    places = [place for place, row in enumerate(tree.leaf_order.tolist()) if tree.labels[row] in members]
    together = places and len(places) == len(members) == places[-1] - places[0] + 1
    return (places[0], places[-1] + 1) if together else None


def runs(values: Sequence[str]) -> pd.DataFrame:
    """The stretches of leaves that have one value. An empty value makes none."""
    rows, start = [], 0
    for value, run in groupby(values):
        end = start + len(list(run))
        if value:
            rows.append((start, end, value))
        start = end
    return pd.DataFrame(rows, columns=["start", "end", "value"])


def named_nodes(tree: Tree, table: pd.DataFrame, names: Mapping[frozenset[str], str]) -> pd.DataFrame:
    spans = [(*span, name) for members, name in names.items() if (span := span_of(tree, members))]
    return table.merge(pd.DataFrame(spans, columns=["start", "end", "name"]))[["y", "born", "split", "name"]]
