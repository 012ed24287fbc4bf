"""Small charts that help to judge a cut."""

from functools import cache

import altair as alt
import pandas as pd

from dendrolect.figures.figure import ACCENT, INK, Drawing, Figure, by, colour, table


@cache
def _by_count(title: str, with_height: bool) -> Drawing:
    whole = alt.Axis(title="Number of clusters", tickMinStep=1, format="d", grid=False)
    x = alt.X("count:Q", axis=whole, scale=alt.Scale(zero=False, nice=False, padding=18))
    y = alt.Y("value:Q", title=title, scale=alt.Scale(padding=14))
    tooltip = [alt.Tooltip("count:Q", title="Clusters"), alt.Tooltip("value:Q", title=title, format=".5~r")]
    first, labels = table("values").transform_filter("datum.first"), table("values").transform_filter("datum.label")
    cut, dashed = "min(scale('x', count), width)", first.mark_rule(color=ACCENT, strokeDash=[6, 4], aria=False)
    layers = [
        table("values").mark_line(color=INK, strokeWidth=1, opacity=0.5).encode(x, y),
        dashed.encode(**by(x=cut, y="0", y2="height")),
        first.mark_text(color=ACCENT, baseline="bottom").encode(**by(x=cut, y="-2", text="'cut: ' + count")),
        table("values").mark_circle(color=INK, size=40, opacity=1).encode(x, y, tooltip=tooltip),
        labels.mark_point(color="#0072b2", size=170).encode(x, y),
        labels.mark_text(color=INK, align="left", dx=9, dy=-9).encode(x, y, text="label:N"),
    ]
    if with_height:
        layers.append(dashed.encode(**by(x="0", x2="width", y="clamp(scale('y', cut), 0, height)")))
    return Drawing(alt.layer(*layers), ("count", "cut"))


def by_count(values: dict[int, float], title: str, marked: dict[int, str], with_height: bool = False) -> Figure:
    """A value for each count of clusters, some of them labelled. The parameters `count` and `cut` mark the cut."""
    rows = [(count, value, marked.get(count, ""), not at) for at, (count, value) in enumerate(values.items())]
    tables = {"values": pd.DataFrame(rows, columns=["count", "value", "label", "first"])}
    return Figure(_by_count(title, with_height), tables, f"{title} by number of clusters", size=(360, 260))


@cache
def _bars(named: bool) -> Drawing:
    axis = alt.Axis(title=None, labelLimit=160, labelOverlap=False, labelFontSize=11) if named else None
    tooltip = [
        alt.Tooltip("name:N", title="Variety"),
        "cluster:Q",
        alt.Tooltip("value:Q", title="Silhouette", format=".3f"),
    ]
    x = alt.X("value:Q", title="Silhouette", scale=alt.Scale(domainMax=1), axis=alt.Axis(tickCount=5))
    y = alt.Y("name:N", sort=None, axis=axis, scale=alt.Scale(paddingInner=0.15 if named else 0))
    return Drawing(table("rows").mark_bar(aria=False).encode(x, y, colour(), tooltip=tooltip).properties(height=260))


def silhouette_bars(rows: pd.DataFrame) -> Figure:
    """Each variety's `value`, in the order given, with its `name`, `cluster` and `colour`."""
    named = len(rows) <= 60
    return Figure(
        _bars(named), {"rows": rows}, "Silhouettes", size=(360, max(260, 14 * len(rows) + 50) if named else 260)
    )


def against_kilometres(dots: pd.DataFrame, trend: pd.DataFrame, surprising: pd.DataFrame, unit: str) -> Figure:
    """Pairs as dots, or as a raster where `dots` counts them."""
    x = alt.X("km:Q", axis=alt.Axis(title="Great-circle distance (km)", grid=False, tickCount=8))
    y = alt.Y("distance:Q", title=f"Linguistic distance ({unit})")
    tooltip = ["pair:N", alt.Tooltip("km:Q", format=",.0f"), alt.Tooltip("distance:Q", format=".5~r")]
    if "pairs" in dots:
        shade = alt.Color("pairs:Q", title="Pairs", scale=alt.Scale(type="log", range=["#a9d3ea", "#08306b"]))
        cloud = table("dots").mark_rect().encode(x, y, shade, x2="km2", y2="distance2")
    else:
        cloud = table("dots").mark_circle(color="#0072b2", opacity=0.6).encode(x, y, tooltip=tooltip)
    chart = alt.layer(
        cloud,
        table("trend").mark_line(color=INK, strokeWidth=1.5).encode(x, y),
        table("surprising").mark_point(color=ACCENT, size=80, opacity=1).encode(x, y, tooltip=tooltip),
    )
    tables = {"dots": dots, "trend": trend, "surprising": surprising}
    return Figure(Drawing(chart), tables, "Linguistic against great-circle distance", size=(700, 420))


def spreads(values: pd.DataFrame, colour_code: str) -> Figure:
    """Each `variable`'s `value`s, on the `side` inside a cluster and on that outside."""
    shade = alt.Color(
        "side:N", scale=alt.Scale(domain=["inside", "outside"], range=[colour_code, "#999999"]), legend=None
    )
    strip = (
        table("values")
        .mark_tick(thickness=2, size=16, opacity=0.75)
        .encode(
            alt.X("value:Q", title=None, scale=alt.Scale(zero=False, padding=8)),
            alt.Y("side:N", title=None),
            shade,
            tooltip=["name:N", "value:Q"],
        )
    )
    header = alt.Header(labelAnchor="start", labelOrient="top", labelFontSize=13, labelColor=INK, labelLimit=300)
    chart = strip.properties(width=280, height=48).facet(
        alt.Facet("variable:N", title=None, sort=None, header=header), columns=3, spacing=36
    )
    return Figure(
        Drawing(chart.resolve_scale(x="independent")),
        {"values": values},
        "Each variable inside and outside the cluster",
    )
