"""Small charts that help to judge a cut."""

import altair as alt
import pandas as pd

from dendrolect.figures.figure import ACCENT, INK, Figure, colour, table


def by_count(values: pd.DataFrame, title: str, count: int, marked: dict[int, str], cut: float | None = None) -> Figure:
    """A `value` for each `count` of clusters, with the current count marked, and other counts labelled."""
    whole = alt.Axis(title="Number of clusters", tickMinStep=1, format="d", grid=False)
    x = alt.X("count:Q", axis=whole, scale=alt.Scale(zero=False, nice=False, padding=18))
    y = alt.Y("value:Q", title=title, scale=alt.Scale(padding=14))
    tooltip = [alt.Tooltip("count:Q", title="Clusters"), alt.Tooltip("value:Q", title=title, format=".5~r")]
    labels = values[values["count"].isin(marked)].assign(label=lambda rows: [marked[k] for k in rows["count"]])
    layers = [
        table("now").mark_rule(color=ACCENT, strokeDash=[6, 4]).encode(x),
        table("now")
        .mark_text(color=ACCENT, baseline="bottom", dy=-2)
        .encode(x, y=alt.YValue(0), text=alt.TextValue("cut")),
        table("values").mark_line(color=INK, strokeWidth=1, opacity=0.5).encode(x, y),
        table("values").mark_circle(color=INK, size=40, opacity=1).encode(x, y, tooltip=tooltip),
        table("labels").mark_point(color="#0072b2", size=170).encode(x, y),
        table("labels").mark_text(color=INK, align="left", dx=9, dy=-9).encode(x, y, text="label:N"),
    ]
    if cut is not None:
        layers.append(table("now").mark_rule(color=ACCENT, strokeDash=[6, 4]).encode(y))
    now = pd.DataFrame({"count": [count], "value": [cut or 0.0]})
    tables = {"values": values, "labels": labels.astype({"label": str}), "now": now}
    return Figure(alt.layer(*layers).properties(height=260), tables, f"{title} by number of clusters")


def silhouette_bars(rows: pd.DataFrame) -> Figure:
    """Each variety's `value`, in the order given, with its `name`, `cluster` and `colour`."""
    named = len(rows) <= 60
    axis = alt.Axis(title=None, labelLimit=160, labelOverlap=False, labelFontSize=11) if named else None
    tooltip = [
        alt.Tooltip("name:N", title="Variety"),
        "cluster:Q",
        alt.Tooltip("value:Q", title="Silhouette", format=".3f"),
    ]
    bars = (
        table("rows")
        .mark_bar()
        .encode(
            alt.X("value:Q", title="Silhouette", scale=alt.Scale(domain=[min(0, rows["value"].min() - 0.05), 1])),
            alt.Y("name:N", sort=None, axis=axis, scale=alt.Scale(paddingInner=0.15 if named else 0)),
            colour(),
            tooltip=tooltip,
        )
    )
    return Figure(
        bars.properties(height=max(260, 14 * len(rows) + 50) if named else 420), {"rows": rows}, "Silhouettes"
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
    return Figure(chart.properties(height=420), tables, "Linguistic against great-circle distance")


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
        chart.resolve_scale(x="independent"),
        {"values": values},
        "Each variable inside and outside the cluster",
    )
