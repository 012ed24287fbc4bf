"""Turning the branches of two trees so that the lines between their leaves cross little."""

import numpy as np
from numpy.typing import NDArray

from dendrolect.clustering import Tree


def _turned_towards(tree: Tree, other: NDArray[np.int64]) -> tuple[NDArray[np.int64], int]:
    """The best leaf order against a fixed one, and its crossings. Each merge can be settled on its own."""
    place, crossings = np.argsort(other), 0
    orders = {row: np.array([row]) for row in range(len(tree.labels))}
    for i, j in tree.merges[:, :2].astype(int).tolist():
        first, second = orders[i], orders.pop(j)
        crossed = int(np.searchsorted(np.sort(place[second]), place[first]).sum())
        turned = len(first) * len(second) - crossed
        orders[i] = np.concatenate([second, first] if turned < crossed else [first, second])
        crossings += min(crossed, turned)
    return orders[0], crossings


def untangled(left: Tree, right: Tree) -> tuple[NDArray[np.int64], NDArray[np.int64], int]:
    """Both leaf orders and the crossings that remain, after turning each tree in turn until nothing is gained."""
    left_order = left.leaf_order
    right_order, crossings = _turned_towards(right, left_order)
    while True:
        left_order, _ = _turned_towards(left, right_order)
        right_order, fewer = _turned_towards(right, left_order)
        if fewer == crossings:
            return left_order, right_order, crossings
        crossings = fewer
