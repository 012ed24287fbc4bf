"""Dendrograms: one with a cut line to drag, or several side by side."""

import math
from typing import Any

import altair as alt
import numpy as np
import pandas as pd

from dendrolect.figures.dendrogram import Dendrogram
from dendrolect.figures.figure import ACCENT, Figure, colour, table
from dendrolect.figures.tree_panel import LEAST_ROW, STRIP, Panel
from dendrolect.messages import format_number

# With more leaves than this, a tree is shown whole and without names, unless they are asked for.
MOST_NAMED = 100
_OWN_SCALES = alt.Resolve(scale=alt.ScaleResolveMap(x="independent", y="independent"))


def tree_height(leaves: int, every_name: bool = False, fit: int = 560) -> int:
    if leaves > MOST_NAMED and not every_name:
        return fit
    return leaves * max(LEAST_ROW + 1, min(34, fit // leaves))


def _pointed() -> alt.Parameter:
    return alt.selection_point(name="pointed", fields=["name"], on="pointerover", clear="pointerleave", empty=False)


def _stops(end: float) -> pd.DataFrame:
    """Round heights for the cut line to snap to."""
    power = 10.0 ** math.floor(math.log10(end / 60))
    step = max(power * factor for factor in (1, 2, 5) if power * factor <= end / 60 * 1.001)
    heights = np.array([float(f"{number * step:.6g}") for number in range(int(end / step) + 1)])
    edges = np.append(np.clip(heights - step / 2, 0, None), end)
    return pd.DataFrame(
        {"height": heights, "x": edges[:-1], "x2": edges[1:], "label": list(map(format_number, heights))}
    )


def one_tree(
    tree: Dendrogram,
    axis_title: str,
    height: int,
    *,
    label_room: int = 220,
    turn: int | None = None,
    cut_line: bool = True,
    width: int | None = None,
) -> Figure:
    """With a `turn`, the cut can be dragged, and lands in the selection `cut`. A new turn forgets the last drag."""
    panel = Panel(tree, "", height, axis_title, label_room, width or 400)
    layers = [*panel.layers(_pointed(), cut_line), *panel.notes()]
    if turn is not None:
        panel.tables["stops"] = _stops(panel.end).assign(turn=turn)
        fields, moving = ["height", "turn"], "pointerdown, [pointerdown, window:pointerup] > pointermove"
        held = alt.selection_point(name="held", fields=fields, on=moving, toggle=False, clear=False, empty=False)
        dropped = alt.selection_point(
            name="cut", fields=fields, on="[pointerdown, window:pointerup] > pointerup", toggle=False, clear=False
        )
        at_pointer = table("stops").transform_filter(held)
        layers += [
            at_pointer.mark_rule(color=ACCENT, strokeWidth=2).encode(panel.x("height")),
            at_pointer.mark_text(color=ACCENT, align="left", baseline="top", dx=5, dy=2, fontWeight="bold").encode(
                panel.x("height"), y=alt.YValue(0), text="label:N"
            ),
            table("stops")
            .mark_rect(opacity=0, cursor="ew-resize", aria=False, tooltip=None)
            .encode(panel.x(), x2="x2")
            .add_params(held, dropped),
        ]
    chart = alt.layer(
        *layers,
        height=height,
        width=width or alt.Undefined,
        autosize=alt.AutoSizeParams(type="fit-x", contains="padding"),
    )
    return Figure(chart, panel.tables, f"Tree of {len(tree.leaves)} varieties")


def side_by_side(
    trees: dict[str, Dendrogram], axis_title: str, height: int, width: int | None, label_room: int = 135
) -> Figure:
    """Trees by title, each `width` wide with its names if that is given. Pointing at a variety marks it in all."""
    pointed, charts, tables = _pointed(), [], dict[str, Any]()
    for number, (title, tree) in enumerate(trees.items()):
        panel = Panel(tree, f"_{number}", height, axis_title, label_room)
        tables |= panel.tables
        heading = alt.Title(title, anchor="start", frame="bounds", fontSize=15)
        inner = width - panel.room - STRIP - 36 if width else 200
        charts.append(alt.layer(*panel.layers(pointed), title=heading, width=inner, height=height))
    chart = alt.hconcat(*charts, spacing=22, resolve=_OWN_SCALES)
    return Figure(chart, tables, f"Trees side by side: {', '.join(trees)}")


def tanglegram(trees: list[tuple[str, Dendrogram]], height: int, width: int = 1120) -> Figure:
    """Two trees face to face, with a line between each variety's two leaves, in the first tree's colours."""
    (left_title, left), (right_title, right) = trees
    pointed, tables = _pointed(), dict[str, Any]()
    panels = [Panel(tree, f"_{side}", height, "Height", 130) for side, tree in enumerate((left, right))]
    inner = (width - 260) // 2 - panels[0].room - STRIP - 20
    panels[0].mirror(inner)
    charts = []
    for panel, title in zip(panels, (left_title, right_title), strict=True):
        tables |= panel.tables
        heading = alt.Title(title, anchor="middle", frame="group", fontSize=15)
        charts.append(alt.layer(*panel.layers(pointed), title=heading, width=inner, height=height))
    shades = dict(zip(left.clusters["number"], left.clusters["colour"], strict=True))
    ties = left.leaves.merge(right.leaves[["name", "y"]], on="name", suffixes=("", "2"))
    tables["between"] = ties.assign(colour=ties["cluster"].map(shades))
    thickness = alt.condition(pointed, alt.value(4), alt.value(1.5 if panels[0].named else 0.5))
    lines = (
        table("between")
        .mark_rule()
        .encode(
            panels[0].y(),
            colour(),
            y2="y2",
            x=alt.XValue(0),
            x2=alt.X2Value(220),
            strokeWidth=thickness,
            tooltip="name:N",
        )
    )
    chart = alt.hconcat(
        charts[0], lines.properties(width=220, height=height), charts[1], spacing=4, resolve=_OWN_SCALES
    )
    return Figure(chart, tables, "Tanglegram")
