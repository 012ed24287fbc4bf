"""Figures of the varieties as places: maps and scatterplots."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from dendrolect.figures.figure import Figure, text_width, wrapped
from dendrolect.figures.labels import LONGEST, SIZE, placed_labels
from dendrolect.figures.plane_drawing import AXIS_ROOM, LEGEND_LINE, LEGEND_SIZE, plane_drawing
from dendrolect.geography.map_geometry import MOST_POINTS, MapGeometry, spread
from dendrolect.messages import format_number

_MOST_NUMBERED = 25
_TABLES = ("land", "sites", "borders", "lines", "links", "labels", "signs", "texts", "legend")
Entry = tuple[str, str, str]
# By count: each variety's cluster.
Memberships = Mapping[int, NDArray[np.int64]]


@dataclass(frozen=True, eq=False)
class Colouring:
    """`varieties` has a row for each: name, colour, mark (a sign inside its dot), note, faint and chosen."""

    varieties: pd.DataFrame
    title: str = ""
    # Entries as (colour, sign, text).
    legend: list[Entry] = field(default_factory=list)
    # Each variety's cluster, where borders are to be drawn between them.
    membership: NDArray[np.int64] | None = None
    # Distances, by which each border is to be shaded.
    between: NDArray[np.float64] | None = None
    # Whether the colours stand for kinds, and not for amounts.
    is_of_kinds: bool = True
    # Whether the varieties are faint by degrees.
    is_graded: bool = False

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


def _apart(points: NDArray[np.float64], pixels: float, size: tuple[int, int]) -> NDArray[np.float64]:
    return spread(points, pixels).clip(10, np.array(size) - 10)


def _signs_in_dots(sites: pd.DataFrame, numbers: Mapping[int, int]) -> pd.DataFrame:
    return sites[["row", "x", "y"]].assign(size=10, text=[str(numbers.get(row, "")) for row in sites["row"]])


def _panel(
    geometry: MapGeometry,
    names: Sequence[str],
    memberships: Memberships,
    numbers: Mapping[int, int],
    dx: int = 0,
    main: MapGeometry | None = None,
) -> dict[str, Any]:
    """The tables of a map, or of the overview beside its `main` map."""
    frame, few = geometry.frame, len(geometry.rows) <= MOST_POINTS
    points = _apart(geometry.sites, 16.5, (frame.width, frame.height)) if few and geometry.areas else geometry.sites
    x, y = points.T
    sites = pd.DataFrame(
        {"row": geometry.rows, "name": [names[row] for row in geometry.rows], "x": x + dx, "y": y, "dx": dx}
    )
    (km, length), low = frame.scale_bar(), frame.height - 12
    lines = [f"M12,{low - 4}V{low}h{length:.1f}v-4"]
    shown = [
        name if few and not (main and row in main.rows) else ""
        for name, row in zip(sites["name"], geometry.rows, strict=True)
    ]
    radius = 4 if main or (geometry.areas and not memberships and not numbers) else 7.5
    if numbers:
        shown = [str(numbers[row]) if main and name else "" for name, row in zip(shown, geometry.rows, strict=True)]
    labels = placed_labels(shown if any(shown) else [], points, frame.width, frame.height, radius)
    labels[["x", "from_x", "to_x"]] += dx
    tables: dict[str, Any] = {
        "sites": sites.assign(radius=radius if few else 0),
        "labels": labels.assign(dark=bool(geometry.areas)),
    }
    if main:
        inside = geometry.sites[np.isin(geometry.rows, main.rows)]
        (left, top), (across, down) = inside.min(axis=0) - 8, np.ptp(inside, axis=0) + 16
        lines.append(f"M{left:.1f},{top:.1f}h{across:.1f}v{down:.1f}h{-across:.1f}Z")
    elif few:
        tables["signs"] = _signs_in_dots(sites, numbers) if radius > 7 else []
    else:
        spots = [(count, at) for count, membership in memberships.items() for at in geometry.sign_spots(membership)]
        tables["signs"] = sites.loc[[at for _, at in spots], ["row", "x", "y"]].assign(
            count=[k for k, _ in spots], size=14
        )
        if len(memberships) == 1:
            tables["signs"][["x", "y"]] = _apart(
                tables["signs"][["x", "y"]].to_numpy(), 19, (frame.width, frame.height)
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
            *([{"path": geometry.coast, "dx": dx, "frame": True}] if geometry.coast else []),
            *({"path": path, "dx": dx} for path in lines),
            *({"path": path, "dx": dx, "dashed": True} for path in geometry.lines),
        ],
        "texts": [{"x": dx + length + 17, "y": low - 2, "text": f"{km:,g} km", "align": "left", "angle": 0}],
    }


def place_map(
    geometry: MapGeometry, names: Sequence[str], memberships: Memberships, numbers: Mapping[int, int] | None = None
) -> Figure:
    """A map with no colours yet. Among many areas, clusters get their signs at each count of `memberships`.

    With `numbers`, by row, those stand for the names.
    """
    parts = [_panel(geometry, names, memberships, numbers or {})]
    width = geometry.frame.width
    height = geometry.frame.height
    if overview := geometry.overview:
        parts.append(_panel(overview, names, {}, numbers or {}, width + 10, geometry))
        width, height = width + 10 + overview.frame.width, max(height, overview.frame.height)
    return _figure(parts, (width, height), "Map of the varieties")


def scatterplot(
    points: NDArray[np.float64],
    names: Sequence[str],
    memberships: Memberships,
    axes: list[str],
    size: tuple[int, int] = (900, 620),
    links: Sequence[tuple[int, int]] = (),
    numbers: Mapping[int, int] | None = None,
) -> Figure:
    """Both axes have the same scale, so that distances on the page are true. `links` are pairs of rows to join.

    With `numbers`, even none, it is for paper, where dots that would hide each other are moved apart.
    """
    (left, foot), margin = AXIS_ROOM, np.array([min(90, size[0] // 8), 30])
    span, room = np.maximum(np.ptp(points, axis=0), 1e-9 + np.ptp(points) * 1e-3), np.array(size) - AXIS_ROOM
    per_unit = min((room - 2 * margin) / span)
    width, height = int(room[0]), int(max(200, min(room[1], span[1] * per_unit + 2 * margin[1])))
    middle, half = (points.min(axis=0) + points.max(axis=0)) / 2, np.array([width, height]) / 2
    pixels, few = (points - middle) * per_unit * (1, -1) + half, len(points) <= MOST_POINTS
    radius = 7.5 if len(points) <= _MOST_NUMBERED or numbers else 4
    pixels = _apart(pixels, 16.5, (width, height)) if numbers is not None and radius > 7 else pixels
    sites = pd.DataFrame({"row": range(len(names)), "name": names, "x": pixels[:, 0] + left, "y": pixels[:, 1]})

    shown = list(names) if few and not numbers else []
    if not few and len(memberships) == 1:
        # Among many points only the outliers are named: those in clusters of up to three.
        (own,) = memberships.values()
        small = np.bincount(own)[own] <= 3
        shown = np.where(small, names, "").tolist() if small.sum() <= 20 else []
    labels = placed_labels(shown, pixels, width, height, radius, links)
    labels[["x", "from_x", "to_x"]] += left
    signs = _signs_in_dots(sites, numbers or {})
    if radius < 7:
        # Each cluster's number stands among its points, where those have no names in the way.
        centres = [
            (count, rows[0], *(np.median(pixels[rows], axis=0) + np.array([left, 0])))
            for count, own in ({} if few else memberships).items()
            for rows in (np.flatnonzero(own == cluster) for cluster in range(count))
            if len(rows) > 3
        ]
        signs = pd.DataFrame(centres, columns=["count", "row", "x", "y"]).assign(size=16, inked=True)
        if centres and len(memberships) == 1:
            signs[["x", "y"]] = spread(signs[["x", "y"]].to_numpy(), 20)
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


def _legend(sections: Sequence[tuple[str, list[Entry]]], width: int) -> pd.DataFrame:
    """Each section's title, and under it its entries in as many columns as have room."""
    rows, line = list[tuple](), 0
    for title, entries in sections:
        titles = wrapped(title, LEGEND_SIZE, width - 4)
        rows += [("", "", text, 0.0, line + at, 1.0) for at, text in enumerate(titles)]
        columns = max(1, width // (24 + text_width([text for *_, text in entries], LEGEND_SIZE)))
        depth, line = -(-len(entries) // columns), line + len(titles)
        rows += [(*entry, at // depth / columns, line + at % depth, 1 / columns) for at, entry in enumerate(entries)]
        line += depth
    table = pd.DataFrame(rows, columns=["colour", "mark", "text", "column", "line", "share"])
    return table.assign(pale=[mark.endswith("?") for mark in table["mark"]])


def _shaded(borders: pd.DataFrame, between: NDArray[np.float64]) -> tuple[pd.DataFrame, list[Entry]]:
    """The scale leaves out the tenth of neighbours at its ends, or a few odd ones would make all the rest pale."""

    def shade(share: float) -> str:
        return "#" + f"{round(225 - 225 * share):02x}" * 3

    pairs = borders[["a", "b"]].drop_duplicates()
    low, high = np.quantile(between[pairs["a"], pairs["b"]], (0.05, 0.95))
    shares = ((between[borders["a"], borders["b"]] - low) / (high - low or 1)).clip(0, 1)
    ends: dict[float, str] = {0: " or less" if low else "", 1: " or more"}
    legend = [
        (shade(at), "", format_number(float(f"{low + at * (high - low):.3g}")) + ends.get(at, "")) for at in (0, 0.5, 1)
    ]
    return borders.assign(shade=list(map(shade, shares)), thickness=0.6 + 2.2 * shares**2).sort_values(
        "thickness"
    ), legend


def coloured(figure: Figure, colouring: Colouring, key: Sequence[Entry] | None = None) -> Figure:
    """With these colours and their legend. On paper there is a `key`, of any varieties that have numbers."""
    rows = colouring.varieties
    (width, _) = figure.size or (0, 0)
    entries = colouring.legend
    tables = dict(figure.tables)
    # A screen may show the figure narrower, with its text as large.
    width = width if key is not None else min(width, 520)
    if colouring.between is not None and len(tables["borders"]):
        tables["borders"], entries = _shaded(tables["borders"], colouring.between)
    if key:
        entries = [(colour, "", f"({mark}) {text}" if mark else text) for colour, mark, text in entries]
    tables["legend"] = _legend([(colouring.title, entries), *([("Key", list(key))] if key else [])], width)
    values = {
        **{f"{column}s": rows[column].tolist() for column in ("colour", "mark", "note")},
        "faint": rows["faint"].astype(float).tolist(),
        "chosen": int(rows["chosen"].argmax()) if rows["chosen"].any() else -1,
        "numbers": None if colouring.membership is None else colouring.membership.tolist(),
        "count": max(colouring.memberships, default=0),
    }
    foot = 28 + LEGEND_LINE * max(tables["legend"]["line"], default=-1)
    return replace(figure, tables=tables, values=figure.values | values, margins=(4, int(foot)))


def lacks_names(figure: Figure) -> bool:
    """Whether, on a map or plot of few varieties, some name found no room or is too long."""
    names = set(figure.tables["sites"]["name"])
    return len(names) <= MOST_POINTS and (
        names != set(figure.tables["labels"]["name"]) or text_width(names, SIZE) > LONGEST
    )
