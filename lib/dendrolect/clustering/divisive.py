"""Divisive clustering, as R's diana (Kaufman and Rousseeuw 1990): split the widest cluster again and again."""

import heapq

import numpy as np
from numpy.typing import NDArray


def splinter(d: NDArray[np.float64]) -> list[tuple[int, float, float]]:
    """The members that leave a cluster, in order, each with its mean distance to the rest and to the leavers.

    The one farthest from the others leaves first. Then whoever is most nearer the leavers than the rest follows.
    """
    to_rest, to_leavers, stays = d.sum(axis=1), np.zeros(len(d)), np.ones(len(d), bool)
    moves: list[tuple[int, float, float]] = []
    rounding = 1e-12 * d.max()
    while (others := len(d) - len(moves) - 1) > 0:
        rest, leavers = to_rest / others, to_leavers / max(len(moves), 1)
        gain = np.where(stays, rest - leavers, -np.inf)
        mover = int((gain >= gain.max() - rounding).argmax())
        if moves and gain[mover] <= rounding:
            break
        moves.append((mover, float(rest[mover]), float(leavers[mover])))
        stays[mover] = False
        to_rest, to_leavers = to_rest - d[mover], to_leavers + d[mover]
    return moves


def splits_as_merges(d: NDArray[np.float64]) -> NDArray[np.float64]:
    """The splits from last to first, each as (first row of one part, first row of the other, height)."""
    splits = []
    waiting = [(-d.max(), 0, np.arange(len(d)), d)]
    while waiting:
        width, _, rows, own = heapq.heappop(waiting)
        leaves = np.zeros(len(rows), bool)
        leaves[[mover for mover, _, _ in splinter(own)]] = True
        parts = rows[leaves], rows[~leaves]
        splits.append((*sorted(part[0] for part in parts), -width))
        for part, side in zip(parts, (leaves, ~leaves), strict=True):
            if len(part) > 1:
                among = own.compress(side, axis=0).compress(side, axis=1)
                heapq.heappush(waiting, (-among.max(), part[0], part, among))
    return np.array(splits[::-1], dtype=float)
