"""A window on the globe, fitted to some places: from degrees to pixels."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import shapely
from numpy.typing import NDArray

from dendrolect.geography.places import EARTH_RADIUS, on_sphere

_LEAST_SPAN = 20
# Pixels kept free for the scale bar.
_FOOT = 22


@dataclass(frozen=True, eq=False)
class Frame:
    """Lambert's azimuthal equal-area projection about the places' own centre, so the date line is nothing special."""

    axes: NDArray[np.float64]
    middle: NDArray[np.float64]
    per_km: float
    width: int
    height: int

    @classmethod
    def round(cls, points: NDArray[np.float64], width: int, height: int, margin: tuple[int, int]) -> "Frame":
        """The frame gives up height that the places do not need."""
        x, y, z = on_sphere(points).mean(axis=0)
        longitude, latitude = math.degrees(math.atan2(y, x)), math.degrees(math.atan2(z, math.hypot(x, y)))
        axes = on_sphere(np.array([(longitude + 90, 0), (longitude, latitude - 90), (longitude, latitude)]))
        flat = cls(axes, np.zeros(2), 1, 0, _FOOT).pixels(points)
        span = np.maximum(np.ptp(flat, axis=0), _LEAST_SPAN)
        per_km = float(min((width - 2 * margin[0]) / span[0], (height - _FOOT - 2 * margin[1]) / span[1]))
        needed = max(round(span[1] * per_km) + 2 * margin[1] + _FOOT + 20, height // 2)
        return cls(axes, (flat.min(axis=0) + flat.max(axis=0)) / 2, per_km, width, min(height, needed))

    def pixels(self, points: NDArray[np.float64]) -> NDArray[np.float64]:
        turned = on_sphere(points) @ self.axes.T
        flat = EARTH_RADIUS * turned[:, :2] * np.sqrt(2 / np.maximum(1 + turned[:, 2:], 1e-9))
        return (flat - self.middle) * self.per_km + (self.width / 2, (self.height - _FOOT) / 2)

    @property
    def reach(self) -> float:
        """No point in the frame is farther from the projection's centre, in a straight line on a globe of radius 1."""
        corner = np.abs(self.middle) + np.array([self.width, self.height + _FOOT]) / 2 / self.per_km
        return math.hypot(*corner) / EARTH_RADIUS

    @property
    def box(self) -> shapely.Polygon:
        return shapely.box(0, 0, self.width, self.height)

    def shapes(self, rings: Iterable[Sequence | NDArray]) -> list[shapely.Geometry]:
        """What can be seen of each closed ring."""
        closed, seen = [np.asarray(ring, float) for ring in rings if len(ring) > 3], []
        if not closed:
            return []
        points, starts = np.concatenate(closed), np.cumsum([0, *map(len, closed)])
        placed = np.column_stack([self.pixels(points), on_sphere(points) @ self.axes[2]])
        least, most = (extreme.reduceat(placed, starts[:-1]) for extreme in (np.minimum, np.maximum))
        in_frame = (most[:, :2] >= 0).all(axis=1) & (least[:, :2] <= (self.width, self.height)).all(axis=1)
        # Land round the far side of the globe would be turned inside out.
        for at in np.flatnonzero(in_frame & (least[:, 2] > -0.95) & (most[:, 2] > -0.5)):
            ring = shapely.Polygon(placed[starts[at] : starts[at + 1], :2])
            seen.append(shapely.make_valid(ring, method="structure", keep_collapsed=False).intersection(self.box))
        return [shape for shape in seen if shape.area > 0]

    def scale_bar(self) -> tuple[float, float]:
        """A round number of kilometres, and its length in pixels at the centre."""
        most = self.width / 5 / self.per_km
        power = 10.0 ** math.floor(math.log10(most))
        km = max(power * factor for factor in (1, 2, 5) if power * factor <= most)
        return km, km * self.per_km


def svg_paths(shapes: Sequence[shapely.Geometry]) -> list[str]:
    """One for each shape. Holes run the other way round, so that they stay empty."""
    simple = shapely.orient_polygons(shapely.simplify(np.array(shapes, object), 0.25))
    groups, of_group = shapely.get_parts(simple, return_index=True)
    parts, of_part = shapely.get_parts(groups, return_index=True)
    outlines = np.where(shapely.area(parts) > 0, shapely.boundary(parts), parts)
    lines, of_line = shapely.get_parts(outlines, return_index=True)
    points = [f"{x:.1f},{y:.1f}" for x, y in shapely.get_coordinates(lines).tolist()]
    spans = pairwise([0, *np.cumsum(shapely.get_num_coordinates(lines)).tolist()])
    paths = [""] * len(shapes)
    for shape, (start, end) in zip(of_group[of_part[of_line]].tolist(), spans, strict=True):
        if end - start > 1:
            paths[shape] += "M" + "L".join(points[start:end])
    return [path or "M0,0" for path in paths]
