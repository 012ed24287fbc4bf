"""The shipped map of the world's countries, from its TopoJSON."""

import json
from functools import cache

import numpy as np
from numpy.typing import NDArray

from dendrolect.resources import DATA


@cache
def countries() -> list[NDArray[np.float64]]:
    """The outer ring of each piece of each country, in (longitude, latitude)."""
    topology = json.loads((DATA / "countries-50m.json").read_bytes())
    scale, shift = topology["transform"]["scale"], topology["transform"]["translate"]
    arcs = [np.cumsum(arc, axis=0) * scale + shift for arc in topology["arcs"]]
    shapes = topology["objects"]["countries"]["geometries"]
    polygons = (
        part for shape in shapes for part in (shape["arcs"] if shape["type"] == "MultiPolygon" else [shape["arcs"]])
    )
    return [np.concatenate([arcs[arc] if arc >= 0 else arcs[~arc][::-1] for arc in polygon[0]]) for polygon in polygons]
