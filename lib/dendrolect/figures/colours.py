"""Which colour each cluster has, so that it keeps it from cut to cut and from tree to tree."""

import numpy as np

from dendrolect.clustering import Partition
from dendrolect.evaluation.agreement import counterparts

# Okabe and Ito's colours, then Paul Tol's: distinct to colour-blind readers, and visible on light and dark.
PALETTE = {
    "blue": "#0072b2",
    "orange": "#e69f00",
    "green": "#009e73",
    "pink": "#cc79a7",
    "sky blue": "#56b4e9",
    "vermilion": "#d55e00",
    "olive": "#999933",
    "purple": "#aa4499",
    "sand": "#cdb95e",
    "indigo": "#6f5fd0",
    "teal": "#44aa99",
    "rose": "#cc6677",
    # Beyond a dozen no colours are distinct to all, and the clusters' numbers must tell them apart.
    "brown": "#8c5a2b",
    "forest": "#117733",
    "wine": "#a0305f",
    "slate": "#66788f",
    "lime": "#74b72e",
    "lilac": "#a58be0",
    "peach": "#ee8866",
    "petrol": "#1f7a80",
    "red": "#cc3311",
    "khaki": "#7a7048",
    "magenta": "#e055c0",
    "navy": "#3f55a8",
}


def colour_name(number: int) -> str:
    return list(PALETTE)[number % len(PALETTE)]


def colour_code(number: int) -> str:
    return PALETTE[colour_name(number)]


def colours(partition: Partition) -> list[int]:
    """Undo the merges from the root down: the larger part keeps its colour, and the smaller takes the next."""
    tree = partition.tree
    by_leaf, by_cluster = np.zeros(len(tree.labels), int), np.zeros(partition.count, int)
    for colour, split in enumerate(np.flatnonzero(~partition.made[::-1]).tolist(), 1):
        start, end = tree.smaller_parts[split]
        by_leaf[start:end] = colour
    by_cluster[partition.membership[tree.leaf_order]] = by_leaf
    return by_cluster.tolist()


def matched_colours(partition: Partition, model: Partition) -> list[int]:
    known, matches = colours(model), counterparts(partition, model)
    spare = iter(range(model.count, model.count + partition.count))
    return [known[matches[number]] if number in matches else next(spare) for number in range(partition.count)]
