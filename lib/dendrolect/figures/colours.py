"""Which colour each cluster has, so that it keeps it from cut to cut and from tree to tree."""

import numpy as np

from dendrolect.clustering import Partition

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
# The number, name and code of the grey that scraps share.
SCRAP, GREY = -1, ("grey", "#bbbbbb")
_LARGEST_SCRAP, _SCRAPS_FROM = 2, 100


def colour_name(number: int) -> str:
    return GREY[0] if number == SCRAP else list(PALETTE)[number % len(PALETTE)]


def colour_code(number: int) -> str:
    return GREY[1] if number == SCRAP else PALETTE[colour_name(number)]


def colours(partition: Partition) -> list[int]:
    """Undo the merges from the root down: the larger part keeps its colour, and the smaller takes the next."""
    tree = partition.tree
    by_leaf, by_cluster = np.zeros(len(tree.labels), int), np.zeros(partition.count, int)
    for colour, split in enumerate(np.flatnonzero(~partition.made[::-1]).tolist(), 1):
        start, end = tree.smaller_parts[split]
        by_leaf[start:end] = colour
    by_cluster[partition.membership[tree.leaf_order]] = by_leaf
    # Scraps use up no colour, so that to peel one off changes no other.
    kept = np.flatnonzero(np.logical_not(scraps(partition)))
    found = dict(zip(kept[by_cluster[kept].argsort()].tolist(), range(len(kept)), strict=True))
    found = _without_repeats(found, partition) if len(found) > len(PALETTE) else found
    return [found.get(cluster, SCRAP) for cluster in range(partition.count)]


def _without_repeats(numbers: dict[int, int], partition: Partition) -> dict[int, int]:
    """Once the palette runs out, the larger clusters choose first. Each takes the colour that the fewest varieties
    have, and never that of a neighbour in the tree. web/cuts.js does the same."""
    size, sizes = len(PALETTE), np.bincount(partition.membership).tolist()
    order = [own for own in dict.fromkeys(partition.membership[partition.tree.leaf_order].tolist()) if own in numbers]
    found = [numbers[cluster] for cluster in order]
    used = {colour: sizes[cluster] for cluster, colour in numbers.items()}
    for place in sorted((at for at, colour in enumerate(found) if colour >= size), key=lambda at: -sizes[order[at]]):
        beside = found[max(place - 1, 0) : place + 2]
        found[place] = min((colour for colour in range(size) if colour not in beside), key=used.__getitem__)
        used[found[place]] += sizes[order[place]]
    return dict(zip(order, found, strict=True))


def scraps(partition: Partition) -> list[bool]:
    """On a large tree, the clusters of one or two varieties, unless they are most of it. web/cuts.js has its like."""
    sizes = np.bincount(partition.membership)
    is_scrap = sizes <= _LARGEST_SCRAP
    return (is_scrap & (sizes.sum() > _SCRAPS_FROM) & (2 * sizes[is_scrap].sum() < sizes.sum())).tolist()
