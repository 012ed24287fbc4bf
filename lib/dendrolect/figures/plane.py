"""Maps and scatterplots of the varieties, drawn in pixels so that shapes stay true and names can be placed."""

from dataclasses import dataclass, field
from typing import Any

import altair as alt
import numpy as np
import pandas as pd
from numpy.typing import NDArray

from dendrolect.figures.figure import ACCENT, INK, Figure, colour, table
from dendrolect.figures.heatmap import SHADES
from dendrolect.figures.labels import LONGEST, SIZE, placed_labels
from dendrolect.geography.map_geometry import MOST_POINTS, MapGeometry
from dendrolect.messages import format_number

# The signs of weak clusters end in ?, and stand on pale colours.
_SIGN = alt.ExprRef("indexof(datum.mark, '?') < 0 ? 'white' : '#111'")
_MOST_NUMBERED = 25
_TOOLTIP = [alt.Tooltip("name:N", title="Variety"), alt.Tooltip("note:N", title="Shown")]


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


def _at(x: str = "x", y: str = "y") -> list[Any]:
    return [alt.X(f"{x}:Q", scale=None, axis=None), alt.Y(f"{y}:Q", scale=None, axis=None)]


def _paths(name: str, **style: Any) -> alt.Chart:
    """A symbol of size 4 is drawn unscaled, so a path in pixels needs no projection and can be a row of a table."""
    shape = alt.Shape("path:N", scale=None)
    return (
        table(name)
        .mark_point(size=4, opacity=1, strokeJoin="round", aria=False, **style)
        .encode(shape, x=alt.XValue(0), y=alt.YValue(0))
    )


def _faintness(channel: Any = alt.OpacityValue) -> Any:
    return channel(1, condition={"test": "datum.faint", "value": 0.4})


def _dots(
    key: str,
    rows: pd.DataFrame,
    size: tuple[int, int],
    radius: float,
    names: list[str],
    pick: Any = (),
    links: Any = (),
) -> tuple[list[Any], dict[str, Any]]:
    labels = placed_labels(names, rows[["x", "y"]].to_numpy(), *size, radius, links)
    leaders = table(f"labels{key}").transform_filter(alt.datum.moved).mark_rule(color=INK, opacity=0.6, strokeWidth=0.7)
    dots = table(f"sites{key}").mark_circle(size=(2 * radius) ** 2, stroke="#8888", strokeWidth=0.7)
    layers = [
        dots.encode(*_at(), colour(), opacity=_faintness(), tooltip=_TOOLTIP).add_params(*pick),
        leaders.encode(*_at("from_x", "from_y"), x2="to_x", y2="to_y"),
        table(f"labels{key}").mark_text(color=INK, fontSize=SIZE, limit=LONGEST + 10).encode(*_at(), text="name:N"),
    ]
    if radius >= 7:
        marks = table(f"sites{key}").mark_text(color=_SIGN, fontSize=10, fontWeight="bold", aria=False)
        layers.append(marks.encode(*_at(), text="mark:N", tooltip=_TOOLTIP).add_params(*pick))
    return layers, {f"sites{key}": rows, f"labels{key}": labels}


def _panel(
    geometry: MapGeometry, colouring: Colouring, key: str, pick: Any, main: MapGeometry | None = None
) -> tuple[Any, dict[str, Any]]:
    frame = geometry.frame
    rows = (
        colouring.varieties.iloc[geometry.rows]
        .assign(x=geometry.sites[:, 0], y=geometry.sites[:, 1])
        .reset_index(drop=True)
    )
    km, length = frame.scale_bar()
    left, low = 12, frame.height - 12
    lines = [f"M{left},{low - 4}V{low}h{length:.1f}v-4"]
    tables: dict[str, Any] = {f"land{key}": pd.DataFrame({"path": geometry.land or ["M0,0"]}), f"sites{key}": rows}
    layers = [_paths(f"land{key}", fill="#88888822", stroke="#88888888", strokeWidth=0.7)]
    if geometry.areas:
        tables[f"sites{key}"] = rows.assign(path=geometry.paths)
        areas = _paths(f"sites{key}", filled=True, stroke="#ffffff55", strokeWidth=0.5)
        layers.append(
            areas.encode(colour(), fillOpacity=_faintness(alt.FillOpacityValue), tooltip=_TOOLTIP).add_params(*pick)
        )
        more, more_tables = _over_areas(geometry, colouring, rows)
    else:
        names = [
            name if main is None or row not in main.rows else ""
            for name, row in zip(rows["name"], geometry.rows, strict=True)
        ]
        more, more_tables = _dots(key, rows, (frame.width, frame.height), 4 if main else 7.5, names, pick)
    if main:
        inside = geometry.sites[np.isin(geometry.rows, main.rows)]
        (x, y), (w, h) = inside.min(axis=0) - 8, np.ptp(inside, axis=0) + 16
        lines.append(f"M{x:.1f},{y:.1f}h{w:.1f}v{h:.1f}h{-w:.1f}Z")
    tables |= more_tables | {
        f"drawn{key}": pd.DataFrame({"path": geometry.lines or ["M0,0"]}),
        f"lines{key}": pd.DataFrame({"path": lines}),
        f"scale{key}": pd.DataFrame({"x": [left + length + 5], "y": [low - 2], "text": [f"{km:,g} km"]}),
    }
    layers += [
        _paths(f"lines{key}", stroke=INK, strokeWidth=1, fill=None),
        _paths(f"drawn{key}", stroke=INK, strokeWidth=0.9, strokeDash=[3, 2], fill=None),
        *more,
        table(f"scale{key}").mark_text(align="left", color=INK, fontSize=11).encode(*_at(), text="text:N"),
        table(f"sites{key}")
        .transform_filter(alt.datum.chosen)
        .mark_point(size=420, color=ACCENT, strokeWidth=3, opacity=1)
        .encode(*_at()),
    ]
    view = alt.ViewBackground(stroke="#88888866")
    return alt.layer(*layers, width=frame.width, height=frame.height, view=view), tables


def _over_areas(geometry: MapGeometry, colouring: Colouring, rows: pd.DataFrame) -> tuple[list[Any], dict[str, Any]]:
    """Borders between clusters with their signs, and where there are few areas, their names."""
    regions = [] if colouring.membership is None else geometry.regions(colouring.membership)
    first = (
        {}
        if colouring.membership is None
        else dict(zip(colouring.membership.tolist(), colouring.varieties["mark"], strict=True))
    )
    signs = [(x, y, first[cluster]) for cluster, _, spots in regions for x, y in spots]
    if colouring.membership is None:
        signs = [(x, y, mark) for x, y, mark in zip(rows["x"], rows["y"], rows["mark"], strict=True) if mark]
    few = len(rows) <= MOST_POINTS
    large = colouring.membership is not None and not few
    tables = {
        "borders": pd.DataFrame({"path": [path for _, path, _ in regions] or ["M0,0"]}),
        "signs": pd.DataFrame(signs, columns=["x", "y", "mark"]).astype({"x": float, "y": float, "mark": str}),
        "labels": placed_labels(
            list(rows["name"]) if few else [], geometry.sites, geometry.frame.width, geometry.frame.height, 3
        ),
    }
    mark = table("signs").mark_text(
        color=_SIGN, fontWeight="bold", fontSize=15 if large else 9, dy=-12 * few, aria=False
    )
    layers = [
        _paths("borders", stroke="#222", strokeWidth=1.1, fill=None),
        mark.encode(*_at(), text="mark:N"),
        table("labels").mark_text(color="#111", fontSize=SIZE, limit=LONGEST + 10).encode(*_at(), text="name:N"),
    ]
    if few:
        layers.append(table("sites").mark_circle(color="#111", size=14, opacity=1).encode(*_at()))
    return layers, tables


def _with_legend(chart: Any, tables: dict[str, Any], colouring: Colouring, width: int, description: str) -> Figure:
    """The legend is drawn like the rest, so that it holds the signs too."""
    columns, entries = max(1, width // 250), colouring.legend
    if colouring.ramp is not None:
        entries = [
            (shade, "", format_number(float(f"{colouring.ramp * at / (len(SHADES) - 1):.3g}")))
            for at, shade in enumerate(SHADES)
        ]
        columns = len(SHADES)
    rows = pd.DataFrame(entries, columns=["colour", "mark", "text"], dtype=str)
    rows = rows.assign(x=9 + rows.index % columns * (width // columns), y=10 + rows.index // columns * 21)
    key = alt.layer(
        table("legend").mark_square(size=270, opacity=1, stroke="#8888", strokeWidth=0.6).encode(*_at(), colour()),
        table("legend").mark_text(color=_SIGN, fontSize=10, fontWeight="bold").encode(*_at(), text="mark:N"),
        table("legend")
        .mark_text(align="left", dx=14, color=INK, fontSize=12, limit=width // columns - 30)
        .encode(*_at(), text="text:N"),
    ).properties(width=width, height=max(1, 21 * -(-len(rows) // columns)))
    title = alt.Title(colouring.title, anchor="start", fontSize=13, fontWeight="normal", limit=width, offset=4)
    whole = alt.vconcat(chart, key.properties(title=title), spacing=8, autosize="pad")
    return Figure(whole, {**tables, "legend": rows}, description)


def place_map(geometry: MapGeometry, colouring: Colouring, clickable: bool = False) -> Figure:
    """A click on a `clickable` map lands in the selection `site`."""
    pick = [alt.selection_point(name="site", fields=["name"], toggle=False, clear=False)] if clickable else []
    chart, tables = _panel(geometry, colouring, "", pick)
    width = geometry.frame.width
    if geometry.overview:
        overview, more = _panel(geometry.overview, colouring, "_all", pick, geometry)
        chart, tables, width = alt.hconcat(chart, overview, spacing=10), tables | more, width + 200
    return _with_legend(chart, tables, colouring, width, "Map of the varieties")


def scatterplot(
    points: NDArray[np.float64],
    colouring: Colouring,
    axes: list[str],
    size: tuple[int, int] = (900, 620),
    links: Any = (),
) -> Figure:
    """Both axes have the same scale, so that distances on the page are true. `links` are pairs of rows to join."""
    margin = np.array([min(90, size[0] // 8), 30])
    span = np.maximum(np.ptp(points, axis=0), 1e-9 + np.ptp(points) * 1e-3)
    per_unit = min((np.array(size) - 2 * margin) / span)
    width, height = size[0], int(max(200, min(size[1], span[1] * per_unit + 2 * margin[1])))
    middle, half = (points.min(axis=0) + points.max(axis=0)) / 2, np.array([width, height]) / 2
    pixels = (points - middle) * per_unit * (1, -1) + half
    few = len(points) <= MOST_POINTS
    rows = colouring.varieties.assign(x=pixels[:, 0], y=pixels[:, 1])
    # Among many points only the outliers are named: those in clusters of up to three.
    small = rows.groupby("mark")["name"].transform("size") <= 3
    named = list(rows["name"] if few else rows["name"].where(small & (small.sum() <= 20), ""))
    layers, tables = _dots("", rows, (width, height), 7.5 if len(points) <= _MOST_NUMBERED else 4, named, links=links)
    scales = [
        alt.Scale(domain=[m - h / per_unit, m + h / per_unit], nice=False, zero=False)
        for m, h in zip(middle, half, strict=True)
    ]
    rulers = (
        table("middle")
        .mark_point(opacity=0, aria=False)
        .encode(
            alt.X(
                "a:Q", scale=scales[0], axis=alt.Axis(title=axes[0], grid=False, ticks=True, domain=True, tickCount=8)
            ),
            alt.Y(
                "b:Q", scale=scales[1], axis=alt.Axis(title=axes[1], grid=False, ticks=True, domain=True, tickCount=5)
            ),
        )
    )
    joined = pd.DataFrame(
        [(*pixels[a], *pixels[b], rows["colour"][a]) for a, b in links], columns=["x", "y", "x2", "y2", "colour"]
    )
    tables |= {
        "middle": pd.DataFrame({"a": middle[:1], "b": middle[1:]}),
        "links": joined.astype({"colour": str} | dict.fromkeys(["x", "y", "x2", "y2"], float)),
    }
    lines = table("links").mark_rule(strokeWidth=2).encode(*_at(), colour(), x2="x2", y2="y2")
    if not few and colouring.membership is not None:
        tables["centres"] = rows[~small].groupby("mark", as_index=False)[["x", "y"]].median()
        layers.append(
            table("centres").mark_text(color=INK, fontSize=18, fontWeight="bold").encode(*_at(), text="mark:N")
        )
    chart = alt.layer(rulers, lines, *layers).properties(width=width, height=height)
    return _with_legend(chart, tables, colouring, width, f"Scatterplot of {axes[0]} against {axes[1]}")


def unnamed(figure: Figure) -> list[str]:
    """The varieties of a labelled map or plot whose names found no room."""
    sites = [name for key, rows in figure.tables.items() if key.startswith("sites") for name in rows["name"]]
    named = {name for key, rows in figure.tables.items() if key.startswith("labels") for name in rows["name"]}
    return [name for name in dict.fromkeys(sites) if name not in named] if len(set(sites)) <= MOST_POINTS else []
