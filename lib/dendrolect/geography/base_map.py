"""The shipped map of the world's countries, from its TopoJSON."""

import json
from functools import cache
from itertools import compress

import numpy as np
import shapely
from numpy.typing import NDArray

from dendrolect.geography.frame import Frame
from dendrolect.geography.places import on_sphere
from dendrolect.resources import DATA


@cache
def _countries() -> list[NDArray[np.float64]]:
    """The outer ring of each piece of each country, in (longitude, latitude)."""
    topology = json.loads((DATA / "countries-50m.json").read_bytes())
    scale, shift = topology["transform"]["scale"], topology["transform"]["translate"]
    arcs = [np.cumsum(arc, axis=0) * scale + shift for arc in topology["arcs"]]
    shapes = topology["objects"]["countries"]["geometries"]
    polygons = (
        part for shape in shapes for part in (shape["arcs"] if shape["type"] == "MultiPolygon" else [shape["arcs"]])
    )
    return [np.concatenate([arcs[arc] if arc >= 0 else arcs[~arc][::-1] for arc in polygon[0]]) for polygon in polygons]


@cache
def _balls() -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """The centre and the radius of a ball round each ring, on a globe of radius 1."""
    rings = list(map(on_sphere, _countries()))
    centres = np.array([ring.mean(axis=0) for ring in rings])
    return centres, np.array(
        [np.linalg.norm(r - centre, axis=1).max() for r, centre in zip(rings, centres, strict=True)]
    )


def land_in(frame: Frame) -> list[shapely.Geometry]:
    """Only the countries nearby are projected, since the whole world takes longer than the rest of a map."""
    centres, radii = _balls()
    near = np.linalg.norm(centres - frame.axes[2], axis=1) <= radii + frame.reach
    return frame.shapes(compress(_countries(), near))
