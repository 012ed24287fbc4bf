"""A cut tree as plain tables of lines and labels, which any chart can draw."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from dendrolect.clustering.tree import Partition
from dendrolect.figures.colours import colour_code, colours

PLAIN = "currentColor"


@dataclass(frozen=True)
class Dendrogram:
    """Leaves stand at y = 0, 1, 2... and x is height."""

    branches: pd.DataFrame
    leaves: pd.DataFrame
    nodes: pd.DataFrame
    clusters: pd.DataFrame
    cut: float
    top: float


def dendrogram(
    partition: Partition,
    colour_numbers: Sequence[int] | None = None,
    *,
    numbers: Sequence[int] | None = None,
    names: Sequence[str] | None = None,
    ties: Collection[int] = (),
    support: Sequence[float] | None = None,
    groups: Mapping[str, str] | None = None,
    disagreeing: Collection[str] = (),
    found: str | None = None,
    order: NDArray[np.int64] | None = None,
) -> Dendrogram:
    """`ties` and `support` go by merge; `colour_numbers`, `numbers` and `names` by cluster."""
    tree, membership = partition.tree, partition.membership
    codes = [colour_code(number) for number in colour_numbers or colours(partition)]
    order, n = tree.leaf_order if order is None else order, len(tree.labels)
    x, y = [0.0] * n, np.argsort(order).astype(float).tolist()
    # Above the cut a branch is plain, but each cluster's own stem has its colour.
    stem = [codes[cluster] for cluster in membership.tolist()]
    roots = {int(cluster): y[row] for row, cluster in enumerate(membership)}
    branches, nodes = [], []
    for step, (i, j, height) in enumerate(tree.merges.tolist()):
        i, j = int(i), int(j)
        colour = stem[i] if partition.made[step] else PLAIN
        branches += [(x[row], height, y[row], y[row], stem[row]) for row in (i, j)]
        branches.append((height, height, y[i], y[j], colour))
        x[i], y[i], stem[i] = height, (y[i] + y[j]) / 2, colour
        if partition.made[step]:
            roots[int(membership[i])] = y[i]
        start, _, end = tree.spans[step]
        nodes.append((height, y[i], end - start, step in ties, np.nan if support is None else support[step]))

    in_order, labels = membership[order], [tree.labels[row] for row in order]
    shown = list(numbers or range(1, partition.count + 1))
    leaves = {
        "name": labels,
        "y": np.arange(n),
        "cluster": [shown[cluster] for cluster in in_order],
        "group": [(groups or {}).get(label, "") for label in labels],
        "disagrees": [label in disagreeing for label in labels],
        "found": [label == found for label in labels],
    }
    clusters = {
        "number": shown,
        "name": list(names or [""] * partition.count),
        "colour": codes,
        "first": np.unique(in_order, return_index=True)[1],
        "size": np.bincount(in_order),
        "stem": [roots[cluster] for cluster in range(partition.count)],
    }
    return Dendrogram(
        pd.DataFrame(branches, columns=["x", "x2", "y", "y2", "colour"]),
        pd.DataFrame(leaves),
        pd.DataFrame(nodes, columns=["x", "y", "size", "tie", "support"]),
        pd.DataFrame(clusters),
        partition.height,
        float(tree.heights.max()),
    )
