"""Names beside points, placed so that they cover neither each other nor a point."""

import math
from collections.abc import Sequence

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from dendrolect.charts.figure import text_width

SIZE = 12
_LONGEST = 150
_ANGLES = (0, 180, -35, 35, 215, 145, -90, 90, -60, 60, 240, 120, -15, 15, 195, 165)


def placed_labels(
    names: Sequence[str], points: NDArray[np.float64], width: int, height: int, radius: float = 8
) -> pd.DataFrame:
    """Each name's centre, and the ends of a line to its point if it had to move away. Those with no room are left out."""
    taken = np.hstack([points - radius, points + radius])
    crowding = (np.hypot(*(points[:, None] - points).T) < 45).sum(axis=0)
    rows = []
    for at in np.argsort(-crowding, kind="stable") if names else ():
        half = np.array([min(_LONGEST, text_width([names[at]], SIZE * 0.92)) / 2, SIZE * 0.56])
        for reach, angle in ((reach, angle) for reach in (5, 18, 34, 54, 78, 105) for angle in _ANGLES):
            way = np.array([math.cos(math.radians(angle)), math.sin(math.radians(angle))])
            end = points[at] + way * (radius + reach)
            centre = end + half * np.where(np.abs(way) > 0.4, np.sign(way), 0)
            low, high = centre - half, centre + half
            free = not ((low < taken[:, 2:]) & (high > taken[:, :2])).all(axis=1).any()
            if names[at] and free and (low >= 0).all() and (high <= (width, height)).all():
                taken = np.vstack([taken, [*low, *high]])
                rows.append((names[at], *centre, *points[at], *end, reach > 5))
                break
    columns = ["name", "x", "y", "from_x", "from_y", "to_x", "to_y", "moved"]
    return pd.DataFrame(rows, columns=columns).astype(
        {"name": str, "moved": bool} | dict.fromkeys(columns[1:-1], float)
    )
