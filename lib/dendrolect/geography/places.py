"""Each variety's place, from the grid's latitude and longitude."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import starmap

import numpy as np
from numpy.typing import NDArray

from dendrolect import limits
from dendrolect.grid import Grid
from dendrolect.grid.about import heading_for
from dendrolect.grid.numbers import is_gap

SWAPPED = "Latitude and longitude seem to be swapped: a latitude cannot be over 90."
EARTH_RADIUS = 6371.0088
_NUMBER = r"(\d+(?:\.\d*)?|\.\d+)"
_DEGREES = re.compile(
    rf"([NSEW]?)\s*([-+]?){_NUMBER}\s*(?:[°º]\s*(?:{_NUMBER}\s*['′’]\s*(?:{_NUMBER}\s*(?:[\"″”]|''))?)?)?\s*([NSEW]?)"
)


@dataclass(frozen=True, eq=False)
class Places:
    """`rows` are the places in the analysis of those varieties that have a (longitude, latitude)."""

    rows: NDArray[np.int64]
    points: NDArray[np.float64]
    unplaced: list[str]
    impossible: list[str]
    # The places of those that take no part. Their land is not to be given to their neighbours.
    others: NDArray[np.float64]
    # Whether the impossible places, and all the others, would be possible the other way round.
    seem_swapped: bool = False


def degrees(text: str, sides: str, most: int) -> float | None:
    """From -1.5, 1,5 S or 1°30′S. `sides` are the letters for plus and minus."""
    match = _DEGREES.fullmatch(text.strip().upper().replace(",", ".").replace("−", "-"))
    if not match:
        return None
    before, sign, whole, minutes, seconds, after = match.groups()
    side, minutes, seconds = before + after, float(minutes or 0), float(seconds or 0)
    value = float(whole) + minutes / 60 + seconds / 3600
    if side not in ("", *sides) or (side and sign) or max(minutes, seconds) >= 60 or value > most:
        return None
    return -value if sign == "-" or side == sides[1] else value


@lru_cache(maxsize=2 * limits.VARIETIES)
def _point(north: str, east: str) -> tuple[float, float] | None:
    # Round the Pacific, longitudes are often counted on past 180.
    latitude, longitude = degrees(north, "NS", 90), degrees(east, "EW", 180 if "-" in east else 360)
    return None if latitude is None or longitude is None else (longitude, latitude)


def places_of(grid: Grid, varieties: Sequence[str]) -> Places:
    empty = ("",) * len(grid.varieties)
    columns = (grid.about.get(heading_for(grid, role) or "", empty) for role in ("latitude", "longitude"))
    typed = dict(zip(grid.varieties, zip(*columns, strict=True), strict=True))
    points, unplaced, impossible, turned = {}, [], [], []
    for row, variety in enumerate(varieties):
        north, east = (text.strip() for text in typed.pop(variety))
        turned.append(_point(east, north) or (is_gap(north) and is_gap(east)))
        if point := _point(north, east):
            points[row] = point
        elif is_gap(north) and is_gap(east):
            unplaced.append(variety)
        else:
            impossible.append(f"{variety} ({north or 'no latitude'}, {east or 'no longitude'})")
    others = sorted(set(filter(None, starmap(_point, typed.values()))).difference(points.values()))
    own = np.array(list(points.values())).reshape(-1, 2)
    seem_swapped = bool(impossible) and all(turned)
    return Places(np.array(list(points), int), own, unplaced, impossible, np.array(others).reshape(-1, 2), seem_swapped)


def swapped(grid: Grid) -> Grid:
    """With each latitude for its longitude."""
    north, east = heading_for(grid, "latitude"), heading_for(grid, "longitude")
    return (
        replace(grid, about={**grid.about, north: grid.about[east], east: grid.about[north]})
        if north and east
        else grid
    )


def on_sphere(points: NDArray[np.float64]) -> NDArray[np.float64]:
    longitude, latitude = np.radians(points).T
    return np.stack([np.cos(latitude) * np.cos(longitude), np.cos(latitude) * np.sin(longitude), np.sin(latitude)], 1)


def kilometres(points: NDArray[np.float64]) -> NDArray[np.float64]:
    """The great-circle distance of each pair, in SciPy's order."""
    from scipy.spatial.distance import pdist

    return 2 * EARTH_RADIUS * np.arcsin(np.minimum(pdist(on_sphere(points)) / 2, 1))
