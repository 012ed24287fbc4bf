"""Labels, placed so that they cover neither each other nor what they label."""

import math
from collections.abc import Iterable, Sequence
from itertools import product

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from dendrolect.figures.figure import text_width

SIZE = 12
LONGEST = 220
_REACHES = (5, 18, 34, 54, 78, 105, 135, 170)
_ANGLES = (0, 180, -35, 35, 215, 145, -90, 90, -60, 60, 240, 120, -15, 15, 195, 165)


def overlaps(box: NDArray, others: NDArray) -> bool:
    """Boxes are (left, top, right, bottom)."""
    return bool(((box[:2] < others[:, 2:]) & (box[2:] > others[:, :2])).all(axis=1).any())


def _along(line: NDArray) -> NDArray:
    """A line as boxes of no size, a few pixels apart."""
    return np.tile(np.linspace(line[:2], line[2:], 2 + int(math.dist(line[:2], line[2:]) / 5)), 2)


def placed_labels(
    names: Sequence[str],
    points: NDArray[np.float64],
    width: int,
    height: int,
    radius: float = 8,
    links: Iterable[tuple[int, int]] = (),
) -> pd.DataFrame:
    """Each name's centre, and the ends of a line to its point. Names with no room are left out."""
    dots, boxes, leaders = np.hstack([points - radius, points + radius]), np.zeros((0, 4)), np.zeros((0, 4))
    leaders = np.vstack([leaders, *(_along(np.append(points[a], points[b])) for a, b in links)])
    crowding = (np.hypot(*(points[:, None] - points).T) < 45).sum(axis=0) if names else np.zeros(0)
    rows = []
    for at in (at for at in np.argsort(crowding, kind="stable") if names and names[at]):
        half = np.array([min(LONGEST + 10, text_width([names[at]], SIZE)) / 2, SIZE * 0.58])
        # A name beside another's dot would be read as that one's.
        foreign = np.delete(dots, at, axis=0) + np.array([-7, -2, 7, 2])
        for tidy, reach, angle in product((True, False), _REACHES, _ANGLES):
            way = np.array([math.cos(math.radians(angle)), math.sin(math.radians(angle))])
            end = points[at] + way * (radius + reach)
            centre = end + half * np.where(np.abs(way) > 0.4, np.sign(way), 0)
            box, leader = np.append(centre - half, centre + half), np.append(points[at] + way * radius, end)
            if (
                (box[:2] < 0).any()
                or (box[2:] > (width, height)).any()
                or overlaps(box, foreign)
                or overlaps(box, boxes)
            ):
                continue
            if (tidy or reach > _REACHES[2]) and any(
                overlaps(spot, np.delete(dots, at, axis=0)) for spot in _along(leader)[1:]
            ):
                continue
            if not (overlaps(box, leaders) or any(overlaps(spot, boxes) for spot in _along(leader))):
                boxes, leaders = np.vstack([boxes, box]), np.vstack([leaders, _along(leader)[:-1]])
                rows.append((names[at], *centre, *leader, reach > _REACHES[0] or angle % 180 > 0 or crowding[at] > 3))
                break
    columns = ["name", "x", "y", "from_x", "from_y", "to_x", "to_y", "moved"]
    return pd.DataFrame(rows, columns=columns).astype(
        {"name": str, "moved": bool} | dict.fromkeys(columns[1:-1], float)
    )
