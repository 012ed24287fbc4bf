"""Figures of the varieties as places: maps and scatterplots."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from dendrolect.figures.figure import Figure
from dendrolect.figures.heatmap import SHADES
from dendrolect.figures.labels import placed_labels
from dendrolect.figures.plane_drawing import AXIS_ROOM, plane_drawing
from dendrolect.geography.map_geometry import MOST_POINTS, MapGeometry
from dendrolect.messages import format_number

_MOST_NUMBERED = 25
_TABLES = ("land", "sites", "borders", "lines", "links", "labels", "signs", "texts", "legend")
# By count: each variety's cluster.
Memberships = Mapping[int, NDArray[np.int64]]


@dataclass(frozen=True, eq=False)
class Colouring:
    """`varieties` has a row for each: name, colour, mark (a sign inside its dot), note, faint and chosen."""

    varieties: pd.DataFrame
    title: str = ""
    # Entries as (colour, sign, text); or the largest value of a scale of shades.
    legend: list[tuple[str, str, str]] = field(default_factory=list)
    ramp: float | None = None
    # Each variety's cluster, where borders are to be drawn between them.
    membership: NDArray[np.int64] | None = None

    @property
    def memberships(self) -> Memberships:
        return {} if self.membership is None else {int(self.membership.max()) + 1: self.membership}


def _figure(parts: Sequence[dict[str, Any]], size: tuple[int, int], description: str, **values: Any) -> Figure:
    tables = {
        name: pd.concat(
            [pd.DataFrame(part[name]) for part in parts if name in part] or [pd.DataFrame()], ignore_index=True
        )
        for name in _TABLES
    }
    return Figure(plane_drawing("domains" in values), tables, description, {"natural": size[0], **values}, size, (4, 4))


def _panel(
    geometry: MapGeometry, names: Sequence[str], memberships: Memberships, dx: int = 0, main: MapGeometry | None = None
) -> dict[str, Any]:
    """The tables of a map, or of the overview beside its `main` map."""
    frame, (x, y) = geometry.frame, geometry.sites.T
    sites = pd.DataFrame(
        {"row": geometry.rows, "name": [names[row] for row in geometry.rows], "x": x + dx, "y": y, "dx": dx}
    )
    few, (km, length), low = len(sites) <= MOST_POINTS, frame.scale_bar(), frame.height - 12
    lines = [f"M12,{low - 4}V{low}h{length:.1f}v-4"]
    shown = [
        name if few and not (main and row in main.rows) else ""
        for name, row in zip(sites["name"], geometry.rows, strict=True)
    ]
    radius = 3 if geometry.areas else 4 if main else 7.5
    labels = placed_labels(shown if any(shown) else [], geometry.sites, frame.width, frame.height, radius)
    labels[["x", "from_x", "to_x"]] += dx
    tables: dict[str, Any] = {
        "sites": sites.assign(radius=radius if few else 0),
        "labels": labels.assign(dark=bool(geometry.areas)),
    }
    if main:
        inside = geometry.sites[np.isin(geometry.rows, main.rows)]
        (left, top), (across, down) = inside.min(axis=0) - 8, np.ptp(inside, axis=0) + 16
        lines.append(f"M{left:.1f},{top:.1f}h{across:.1f}v{down:.1f}h{-across:.1f}Z")
    elif not (geometry.areas and memberships) or few:
        tables["signs"] = sites[["row", "x"]].assign(
            y=y - (12 if geometry.areas and few else 0), size=9 if geometry.areas else 10
        )
    else:
        spots = [(count, at) for count, membership in memberships.items() for at in geometry.sign_spots(membership)]
        tables["signs"] = sites.loc[[at for _, at in spots], ["row", "x", "y"]].assign(
            count=[k for k, _ in spots], size=15
        )
    if geometry.areas:
        pairs, pieces = geometry.borders
        tables["sites"] = tables["sites"].assign(path=geometry.paths)
        a, b = geometry.rows[pairs].T
        tables["borders"] = pd.DataFrame(pieces.round(1), columns=["x", "y", "x2", "y2"]).assign(a=a, b=b)
    return tables | {
        "land": {"path": geometry.land, "dx": dx},
        "lines": [
            {"path": f"M0,0H{frame.width}V{frame.height}H0Z", "dx": dx, "frame": True},
            *({"path": path, "dx": dx} for path in lines),
            *({"path": path, "dx": dx, "dashed": True} for path in geometry.lines),
        ],
        "texts": [{"x": dx + length + 17, "y": low - 2, "text": f"{km:,g} km", "align": "left", "angle": 0}],
    }


def place_map(geometry: MapGeometry, names: Sequence[str], memberships: Memberships) -> Figure:
    """A map with no colours yet. Among many areas, clusters get their signs at each count of `memberships`."""
    parts, width, height = [_panel(geometry, names, memberships)], geometry.frame.width, geometry.frame.height
    if overview := geometry.overview:
        parts.append(_panel(overview, names, {}, width + 10, geometry))
        width, height = width + 10 + overview.frame.width, max(height, overview.frame.height)
    return _figure(parts, (width, height), "Map of the varieties")


def scatterplot(
    points: NDArray[np.float64],
    names: Sequence[str],
    memberships: Memberships,
    axes: list[str],
    size: tuple[int, int] = (900, 620),
    links: Sequence[tuple[int, int]] = (),
) -> Figure:
    """Both axes have the same scale, so that distances on the page are true. `links` are pairs of rows to join."""
    (left, foot), margin = AXIS_ROOM, np.array([min(90, size[0] // 8), 30])
    span, room = np.maximum(np.ptp(points, axis=0), 1e-9 + np.ptp(points) * 1e-3), np.array(size) - AXIS_ROOM
    per_unit = min((room - 2 * margin) / span)
    width, height = int(room[0]), int(max(200, min(room[1], span[1] * per_unit + 2 * margin[1])))
    middle, half = (points.min(axis=0) + points.max(axis=0)) / 2, np.array([width, height]) / 2
    pixels, few = (points - middle) * per_unit * (1, -1) + half, len(points) <= MOST_POINTS
    radius = 7.5 if len(points) <= _MOST_NUMBERED else 4
    sites = pd.DataFrame({"row": range(len(names)), "name": names, "x": pixels[:, 0] + left, "y": pixels[:, 1]})

    shown = list(names) if few else []
    if not few and len(memberships) == 1:
        # Among many points only the outliers are named: those in clusters of up to three.
        (own,) = memberships.values()
        small = np.bincount(own)[own] <= 3
        shown = np.where(small, names, "").tolist() if small.sum() <= 20 else []
    labels = placed_labels(shown, pixels, width, height, radius, links)
    labels[["x", "from_x", "to_x"]] += left
    signs = sites[["row", "x", "y"]].assign(size=10)
    if radius < 7:
        # Each cluster's number stands among its points, where those have no names in the way.
        centres = [
            (count, rows[0], *(np.median(pixels[rows], axis=0) + np.array([left, 0])))
            for count, own in ({} if few else memberships).items()
            for rows in (np.flatnonzero(own == cluster) for cluster in range(count))
            if len(rows) > 3
        ]
        signs = pd.DataFrame(centres, columns=["count", "row", "x", "y"]).assign(size=18, inked=True)
    tables = {
        "sites": sites.assign(radius=radius),
        "labels": labels,
        "signs": signs,
        "links": [
            {"row": a, "x": sites["x"][a], "y": sites["y"][a], "x2": sites["x"][b], "y2": sites["y"][b]}
            for a, b in links
        ],
        "texts": [
            {"x": left + width / 2, "y": height + foot - 7, "text": axes[0], "align": "center", "angle": 0},
            {"x": 7, "y": height / 2, "text": axes[1], "align": "center", "angle": 270},
        ],
    }
    domains = np.stack([middle - half / per_unit, middle + half / per_unit], 1).tolist()
    return _figure(
        [tables], (width + left, height + foot), f"Scatterplot of {axes[0]} against {axes[1]}", domains=domains
    )


def coloured(figure: Figure, colouring: Colouring) -> Figure:
    """With these colours and their legend."""
    rows, (width, _) = colouring.varieties, figure.size or (0, 0)
    columns, entries = max(1, width // 250), colouring.legend
    if colouring.ramp is not None:
        steps = np.linspace(0, colouring.ramp, columns := len(SHADES))
        entries = [(shade, "", format_number(float(f"{at:.3g}"))) for at, shade in zip(steps, SHADES, strict=True)]
    legend = [("", "", colouring.title, 0.0, 0, 1.0)]
    legend += [(*entry, at % columns / columns, 1 + at // columns, 1 / columns) for at, entry in enumerate(entries)]
    table = pd.DataFrame(legend, columns=["colour", "mark", "text", "column", "line", "share"])
    values = {
        **{f"{column}s": rows[column].tolist() for column in ("colour", "mark", "note")},
        "faint": rows["faint"].tolist(),
        "chosen": int(rows["chosen"].argmax()) if rows["chosen"].any() else -1,
        "numbers": None if colouring.membership is None else colouring.membership.tolist(),
        "count": max(colouring.memberships, default=0),
    }
    tables = figure.tables | {"legend": table.assign(pale=table["mark"].str.endswith("?"))}
    return replace(figure, tables=tables, values=figure.values | values, margins=(4, 34 + 21 * legend[-1][4]))


def unnamed(figure: Figure) -> list[str]:
    """The varieties of a labelled map or plot whose names found no room."""
    sites, named = dict.fromkeys(figure.tables["sites"]["name"]), set(figure.tables["labels"]["name"])
    return [name for name in sites if name not in named] if len(sites) <= MOST_POINTS else []
