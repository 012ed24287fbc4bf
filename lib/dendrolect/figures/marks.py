"""Marks that both kinds of tree have: support, and labels that make room for each other."""

from typing import Any

import altair as alt

from dendrolect.clustering.support import FIRM_SUPPORT_FROM, WEAK_SUPPORT_BELOW
from dendrolect.figures.figure import INK, by

# Pixels: the least height of a fork that has room for its dot.
LEAST_FOR_A_DOT = 8
# Pixels that a cluster's support takes in the margin.
SUPPORT_MARGIN, _ROW = 56, 11
# A symbol of size 4 is drawn unscaled, so these are in pixels.
_DISC, _HALF_DISC = "M0,3A3,3 0 0 1 0,-3A3,3 0 0 1 0,3Z", "M0,3A3,3 0 0 1 0,-3Z"


def support_dots(forks: alt.Chart, x: str, y: str) -> list[Any]:
    """Full, half full or empty."""
    style: dict[str, Any] = {"size": 4, "opacity": 1, "strokeWidth": 1, "aria": False}
    filling = f"datum.support >= {100 * FIRM_SUPPORT_FROM:.0f} ? '{_DISC}' : '{_HALF_DISC}'"
    return [
        forks.mark_point(**style).encode(**by(x=x, y=y, shape=f"'{_DISC}'", fill="paper", stroke="ink")),
        forks.transform_filter(f"datum.support >= {100 * WEAK_SUPPORT_BELOW:.0f}")
        .mark_point(**style)
        .encode(**by(x=x, y=y, shape=filling, fill="ink", stroke="null")),
    ]


def clusters_support(clusters: alt.Chart, top: str, bottom: str, colour: str, number: str) -> list[Any]:
    """In the `margin` at the right, where nothing can be in its way: a bar along each cluster, and its support."""
    has_room = f"count * {_ROW} <= height || {bottom} - {top} >= {_ROW}"
    labels = pushed_apart(clusters.transform_filter(has_room), f"({top} + {bottom}) / 2", str(_ROW))
    inset = f"min(1, ({bottom} - {top}) / 6)"
    return [
        clusters.mark_rule(strokeWidth=2, aria=False).encode(
            **by(x="width - margin + 3", y=f"{top} + {inset}", y2=f"{bottom} - {inset}", stroke=colour)
        ),
        labels.mark_text(align="left", color=INK, fontSize=10, fontWeight="bold").encode(
            **by(x="width - margin + 7", y="datum.spot", text=f"{number} + ': ' + datum.support + '%'")
        ),
    ]


def pushed_apart(labels: Any, wanted: str, step: str) -> Any:
    """Gives each node a `spot`: at the height `wanted`, or as near as leaves `step` pixels to the next in its panel.

    Those expressions may use `datum.labels`, which is how many there are. If they cannot all fit, none is kept.
    """
    in_order: dict[str, Any] = {"sort": [{"field": "start"}], "groupby": ["panel"]}
    return (
        labels.transform_window(at="row_number()", **in_order)
        .transform_joinaggregate(labels="count()", groupby=["panel"])
        .transform_calculate(step=step, wanted=wanted)
        .transform_filter("datum.labels * datum.step <= height")
        .transform_calculate(slack="max(datum.wanted - datum.at * datum.step, 7 - datum.step)")
        .transform_window(pushed="max(slack)", **in_order)
        .transform_calculate(spot="min(datum.pushed, height - 6 - datum.labels * datum.step) + datum.at * datum.step")
    )
