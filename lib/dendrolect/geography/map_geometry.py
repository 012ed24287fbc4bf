"""The geometry of a map, in pixels: land, sites and their areas. Colours come later, so a new cut costs little."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import shapely
from numpy.typing import NDArray

from dendrolect.geography.base_map import land_in
from dendrolect.geography.frame import Frame, svg_paths
from dendrolect.geography.places import Places, kilometres, on_sphere
from dendrolect.grid import Grid

# With more places than this, or with an outline, each gets an area.
MOST_POINTS = 60
# With more clusters than this, the signs of the small ones would hide the map.
_MOST_SIGNED = 60


@dataclass(frozen=True, eq=False)
class MapGeometry:
    frame: Frame
    rows: NDArray[np.int64]
    sites: NDArray[np.float64]
    land: list[str]
    lines: list[str]
    areas: list[shapely.Geometry]
    paths: list[str]
    # A small map of all places, where a few lie far from the rest.
    overview: "MapGeometry | None" = None

    # The edge of all the areas together.
    coast: str = ""

    @cached_property
    def borders(self) -> tuple[NDArray[np.int64], NDArray[np.float64]]:
        """Each straight piece of border: the two areas that share it, and its ends as x, y, x2, y2."""
        parts, owners = shapely.get_parts(np.array(self.areas, object), return_index=True)
        rings, of_part = shapely.get_rings(parts, return_index=True)
        points, of_ring = shapely.get_coordinates(rings, return_index=True)
        along = np.flatnonzero(of_ring[1:] == of_ring[:-1])
        pieces, owners = np.hstack([points[along], points[along + 1]]), owners[of_part[of_ring[along]]]
        # Two areas share a piece if both have one with the same middle.
        middles = ((pieces[:, :2] + pieces[:, 2:]) / 2).round(3)
        order = np.lexsort(middles.T)
        twins = np.flatnonzero((middles[order[1:]] == middles[order[:-1]]).all(axis=1))
        return np.stack([owners[order[twins]], owners[order[twins + 1]]], 1), pieces[order[twins]]

    @cached_property
    def _sizes(self) -> NDArray[np.float64]:
        return shapely.area(self.areas)

    def sign_spots(self, membership: NDArray[np.int64]) -> list[int]:
        """A site near the middle of each cluster's largest part, and of its other large parts."""
        from scipy.sparse import coo_array
        from scipy.sparse.csgraph import connected_components

        own, (a, b) = membership[self.rows], self.borders[0].T
        same = own[a] == own[b]
        parts = connected_components(coo_array((np.ones(same.sum()), (a[same], b[same])), (len(own),) * 2))[1]
        sizes, members = np.bincount(parts, self._sizes), np.bincount(parts)
        middles = np.stack([np.bincount(parts, axis) / members for axis in self.sites.T], 1)
        nearest = np.lexsort((np.hypot(*(self.sites - middles[parts]).T), parts))[np.cumsum(members) - members]
        spots = nearest[np.argsort(-sizes, kind="stable")]
        signed = sizes[parts[spots]] > 900
        if membership.max() < _MOST_SIGNED:
            signed[np.unique(own[spots], return_index=True)[1]] = True
        return spots[signed].tolist()


def map_geometry(
    grid: Grid, places: Places, width: int = 760, height: int = 640, as_areas: bool = False
) -> MapGeometry:
    points = places.points
    if len(points) > MOST_POINTS or ((grid.outline or as_areas) and len(points) > 1):
        return _areas(grid, places, width, height)
    near = ~_far_away(points)
    small = Frame.round(points, max(130, width // 4), 300, (40, 24))
    overview = None if near.all() else _points(places.rows, points, small, 5)
    room = width - (small.width + 10 if overview else 0)
    frame = Frame.round(points[near], room, height, (width // 8, 30))
    return _points(places.rows[near], points[near], frame, 16.5, overview)


def _far_away(points: NDArray[np.float64]) -> NDArray[np.bool_]:
    """The few places, if any, that would squeeze all the others into under half of the map."""
    from scipy.spatial.distance import squareform

    km = squareform(kilometres(points))
    order, far = np.argsort(-km[km.sum(axis=1).argmin()], kind="stable"), np.zeros(len(points), bool)
    for how_many in range(1, min(4, len(points) // 5) + 1):
        if 0 < km[np.ix_(order[how_many:], order[how_many:])].max() < km.max() / 2.5:
            far[order[:how_many]] = True
            break
    return far


def spread(sites: NDArray[np.float64], apart: float) -> NDArray[np.float64]:
    """Nudge sites that would hide each other until they are so many pixels apart."""
    from scipy.spatial import KDTree

    turn = np.arange(len(sites)) * 2.4
    sites = sites + 1e-3 * np.sqrt(1 + turn[:, None] / 99) * np.stack([np.cos(turn), np.sin(turn)], 1)
    for _ in range(60):
        a, b = KDTree(sites).query_pairs(apart * 0.97, output_type="ndarray").T
        if not len(a):
            break
        gaps = sites[a] - sites[b]
        lengths = np.maximum(np.hypot(*gaps.T), 1e-9)[:, None]
        push = gaps / lengths * (apart - lengths) / 4
        np.add.at(sites, a, push)
        np.add.at(sites, b, -push)
    return sites


def _points(
    rows: NDArray, points: NDArray, frame: Frame, apart: float, overview: MapGeometry | None = None
) -> MapGeometry:
    land = svg_paths(land_in(frame))
    return MapGeometry(frame, rows, spread(frame.pixels(points), apart), land, [], [], [], overview)


def _within(cells: NDArray, ground: shapely.Geometry) -> list[shapely.Geometry]:
    """Most cells lie inland, and finding that out is much quicker than cutting them."""
    shapely.prepare(ground)
    at_edge = ~shapely.contains_properly(ground, cells)
    cells[at_edge] = shapely.intersection(cells[at_edge], ground)
    return list(cells)


def _frame_of_areas(grid: Grid, places: Places, width: int, height: int) -> Frame:
    """Round the places, and the parts of the outline that are nearer to them than to any that is left out."""
    from scipy.spatial import KDTree

    corners = np.array([point for ring in grid.outline for point in ring]).reshape(-1, 2)
    is_whole = bool(grid.outline) and not len(places.others)
    if grid.outline and not is_whole:
        nearest = KDTree(on_sphere(np.concatenate([places.points, places.others]))).query(on_sphere(corners))[1]
        # An area ends half-way to the next place. That may lie across the date line.
        steps = places.others[KDTree(on_sphere(places.others)).query(on_sphere(places.points))[1]] - places.points
        half_way = places.points + ((steps + 180) % 360 - 180) / 2
        corners = np.concatenate([corners[nearest < len(places.points)], half_way])
    return Frame.round(np.concatenate([places.points, corners]), width, height, (12, 12) if is_whole else (45, 45))


def _areas(grid: Grid, places: Places, width: int, height: int) -> MapGeometry:
    from scipy.spatial import KDTree

    frame, n = _frame_of_areas(grid, places, width, height), len(places.points)
    everyone = spread(frame.pixels(np.concatenate([places.points, places.others])), 2)
    # Beside a drawn outline, the coarser coast of the base map would show as slivers.
    sites, land = everyone[:n], [] if grid.outline else land_in(frame)
    dots = shapely.points(sites)
    reach = float(np.clip(2 * np.quantile(KDTree(sites).query(sites, [2])[0], 0.9), 12, 45))
    if grid.outline:
        holes = frame.shapes(grid.holes)
        # An island in a lake is a ring of its own, so a hole is cut only from the ring that it lies in.
        parts = (
            ring.difference(shapely.union_all([hole for hole in holes if hole.area < ring.area]))
            for ring in frame.shapes(grid.outline)
        )
        ground = shapely.union_all(list(parts))
        land = [ground] if len(places.others) else []
    else:
        ground = (
            shapely.union_all(shapely.buffer(dots, reach))
            .buffer(reach)
            .buffer(-reach)
            .intersection(shapely.union_all(land))
        )
    # A site off the ground, on a small island say, keeps a patch of its own.
    ground = shapely.union_all([ground, *shapely.buffer(dots[~shapely.intersects(ground, dots)], 5)])
    cells = shapely.get_parts(
        shapely.voronoi_polygons(shapely.multipoints(everyone), extend_to=frame.box, ordered=True)
    )
    areas = _within(shapely.make_valid(cells[:n]), ground.simplify(0.2))
    lines = [
        shapely.LineString(frame.pixels(np.array(line))).intersection(frame.box)
        for line in grid.borders
        if len(line) > 1
    ]
    return MapGeometry(
        frame,
        places.rows,
        sites,
        svg_paths(land),
        svg_paths(lines),
        areas,
        svg_paths(areas),
        coast=svg_paths([ground.intersection(frame.box)])[0],
    )
