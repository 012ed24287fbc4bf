"""Dendrograms: one with a cut line to drag, or several side by side."""

import math
from typing import Any

import altair as alt
import numpy as np
import pandas as pd

from dendrolect.charts.figure import ACCENT, INK, Figure, colour, table, text_width
from dendrolect.clustering.dendrogram import Dendrogram
from dendrolect.messages import figure

# With more leaves than this, a tree is shown whole and without names, unless they are asked for.
MOST_NAMED = 100
_LEAST_ROW = 13
_STRIP = 20


def tree_height(leaves: int, every_name: bool = False, fit: int = 560) -> int:
    if leaves > MOST_NAMED and not every_name:
        return fit
    return leaves * max(_LEAST_ROW + 1, min(34, fit // leaves))


class _Panel:
    """The layers of one tree. Its tables end in `key`."""

    def __init__(self, tree: Dendrogram, key: str, height: int, axis_title: str, label_room: int) -> None:
        self.tree, self.key, self.height = tree, key, height
        self.row = height / len(tree.leaves)
        self.named = self.row >= _LEAST_ROW
        self.size = 13 if self.row >= 18 else 11
        self.room = min(label_room, text_width(tree.leaves["name"], self.size)) if self.named else 0
        self.end = (tree.top or 1) * 1.06
        self.x_scale = alt.Scale(domain=[0, self.end], nice=False)
        self.y_scale = alt.Scale(domain=[len(tree.leaves) - 0.5, -0.5], nice=False, zero=False)
        self.axis_title = axis_title
        shown = tree.nodes["size"] * self.row >= 24
        nodes = tree.nodes.assign(percent=[f"{share:.0%}" for share in tree.nodes["support"]])
        self.tables = {
            f"branches{key}": tree.branches,
            f"leaves{key}": tree.leaves.assign(y0=tree.leaves["y"] - 0.5, y1=tree.leaves["y"] + 0.5),
            f"ties{key}": nodes[nodes["tie"]],
            f"support{key}": nodes[shown & (nodes["support"] >= 0) & (nodes["size"] < len(tree.leaves))],
            f"clusters{key}": tree.clusters.assign(
                y0=tree.clusters["first"] - 0.5 + min(0.3, 1 / self.row),
                y1=tree.clusters["first"] + tree.clusters["size"] - 0.5 - min(0.3, 1 / self.row),
                middle=tree.clusters["first"] + (tree.clusters["size"] - 1) / 2,
                cut=min(tree.cut, self.end),
            ),
            f"cut{key}": pd.DataFrame({"x": [min(tree.cut, self.end)], "label": [f"cut at {figure(tree.cut, 3)}"]}),
        }

    def of(self, name: str) -> alt.Chart:
        return table(name + self.key)

    def x(self, field: str = "x", orient: Any = "bottom") -> alt.X:
        axis = alt.Axis(title=self.axis_title, orient=orient, grid=False, domain=True, ticks=True, tickCount=5)
        return alt.X(f"{field}:Q", scale=self.x_scale, axis=axis)

    def y(self, field: str = "y") -> alt.Y:
        return alt.Y(f"{field}:Q", scale=self.y_scale, axis=None)

    def layers(self, pointed: alt.Parameter, cut_line: bool = True) -> list[Any]:
        leaves, clusters, label_x = self.of("leaves"), self.of("clusters"), -_STRIP - 10
        marked: Any = {"or": ["datum.found", {"param": pointed.name, "empty": False}]}
        tooltip = [alt.Tooltip("name:N", title="Variety"), alt.Tooltip("cluster:Q", title="Cluster")]
        layers = [
            self.of("branches")
            .mark_rule(strokeWidth=1.8 if self.named else 1, strokeCap="square", aria=False)
            .encode(self.x(), self.y(), colour(), x2="x2", y2="y2"),
            clusters.mark_rect(cornerRadius=3, aria=False).encode(
                self.y("y0"), colour(), y2="y1", x=alt.value(-_STRIP - 5), x2=alt.value(-5)
            ),
            clusters.transform_filter(alt.datum.size * self.row >= 11)
            .mark_text(color="white", fontSize=11, fontWeight="bold", aria=False)
            .encode(self.y("middle"), x=alt.value(-5 - _STRIP / 2), text="number:N"),
            leaves.mark_rect(color=ACCENT, aria=False)
            .encode(
                self.y("y0"),
                y2="y1",
                x=alt.value(label_x - self.room - 2),
                x2=alt.value(alt.ExprRef("width") if not self.key else 0),
                opacity={"condition": {"test": marked, "value": 0.22 if self.named else 1}, "value": 0},
                tooltip=tooltip,
            )
            .add_params(pointed),
        ]
        if self.named:
            names = leaves.mark_text(align="right", color=INK, fontSize=self.size, limit=self.room + 8)
            layers.append(
                names.encode(self.y(), x=alt.value(label_x), text="name:N", tooltip=tooltip).add_params(pointed)
            )
        else:
            name = leaves.transform_filter(marked).mark_text(
                align="left", dy=-8, color=ACCENT, fontWeight="bold", limit=170
            )
            layers.append(name.encode(self.y(), x=alt.value(24), text="name:N"))
        if cut_line:
            line = self.of("cut").mark_rule(color=ACCENT, strokeWidth=2, strokeDash=[6, 4], description="cut line")
            label = self.of("cut").mark_text(color=ACCENT, baseline="bottom", dy=-3, fontSize=12)
            layers += [line.encode(self.x()), label.encode(self.x(), y=alt.value(0), text="label:N")]
        tie = self.of("ties").mark_point(shape="diamond", size=70 if self.named else 25, color=INK, opacity=1)
        support = self.of("support").mark_text(align="left", dx=4, dy=-7, fontSize=10, color=INK)
        return [
            *layers,
            tie.encode(self.x(), self.y(), tooltip=alt.value("This cluster rests on a tie")),
            support.encode(self.x(), self.y(), text="percent:N"),
        ]

    def notes(self) -> list[Any]:
        """Clusters' names on their stems, and known groups beside the leaves."""
        side: Any = "left" if self.tree.cut < 0.7 * self.end else "right"
        names = self.of("clusters").mark_text(
            align=side, dx=6 if side == "left" else -6, dy=-9, fontWeight="bold", fontSize=12, limit=200, color=INK
        )
        layers = [names.encode(self.x("cut"), self.y("stem"), text="name:N")]
        groups = self.tree.leaves["group"]
        if not groups.any():
            return layers
        x = -_STRIP - 22 - self.room
        leaves = self.of("leaves").transform_filter(alt.datum.group != "")
        if not self.named:
            strip = leaves.mark_rect().encode(
                self.y("y0"),
                alt.Fill(
                    "group:N",
                    title="Known group",
                    scale=alt.Scale(scheme="tableau20"),
                    legend={"orient": "bottom", "columns": 4},
                ),
                y2="y1",
                x=alt.value(x - 14),
                x2=alt.value(x),
                tooltip=["name:N", "group:N"],
            )
            return [*layers, strip]
        text = leaves.transform_calculate(label="(datum.disagrees ? '≠ ' : '') + datum.group").mark_text(
            align="right", fontSize=self.size - 1, limit=160
        )
        shade = alt.condition(alt.datum.disagrees, alt.value(ACCENT), alt.value("#808495"))
        return [*layers, text.encode(self.y(), x=alt.value(x), text="label:N", color=shade)]


def _pointed() -> alt.Parameter:
    return alt.selection_point(name="pointed", fields=["name"], on="pointerover", clear="pointerleave", empty=False)


def _stops(end: float) -> pd.DataFrame:
    """Round heights for the cut line to snap to."""
    power = 10.0 ** math.floor(math.log10(end / 60))
    step = max(power * factor for factor in (1, 2, 5) if power * factor <= end / 60 * 1.001)
    heights = np.array([float(f"{number * step:.6g}") for number in range(int(end / step) + 1)])
    edges = np.append(np.clip(heights - step / 2, 0, None), end)
    return pd.DataFrame({"height": heights, "x": edges[:-1], "x2": edges[1:], "label": list(map(figure, heights))})


def one_tree(
    tree: Dendrogram,
    axis_title: str,
    height: int,
    *,
    label_room: int = 220,
    turn: int | None = None,
    cut_line: bool = True,
) -> Figure:
    """With a `turn`, the cut can be dragged, and lands in the selection `cut`. A new turn forgets the last drag."""
    panel = _Panel(tree, "", height, axis_title, label_room)
    layers = [*panel.layers(_pointed(), cut_line), *panel.notes()]
    if turn is not None:
        panel.tables["stops"] = _stops(panel.end).assign(turn=turn)
        fields, moving = ["height", "turn"], "pointerdown, [pointerdown, window:pointerup] > pointermove"
        held = alt.selection_point(name="held", fields=fields, on=moving, toggle=False, clear=False, empty=False)
        dropped = alt.selection_point(name="cut", fields=fields, on="pointerup", toggle=False, clear=False)
        at_pointer = table("stops").transform_filter(held)
        layers += [
            at_pointer.mark_rule(color=ACCENT, strokeWidth=2).encode(panel.x("height")),
            at_pointer.mark_text(color=ACCENT, align="left", baseline="top", dx=5, dy=2, fontWeight="bold").encode(
                panel.x("height"), y=alt.value(0), text="label:N"
            ),
            table("stops")
            .mark_rect(opacity=0, cursor="ew-resize", aria=False, tooltip=None)
            .encode(panel.x(), x2="x2")
            .add_params(held, dropped),
        ]
    chart = alt.layer(*layers).properties(height=height, autosize=alt.AutoSizeParams(type="fit-x", contains="padding"))
    return Figure(
        chart, panel.tables, f"Tree of {len(tree.leaves)} varieties", len(tree.branches) + 2 * len(tree.leaves)
    )


def side_by_side(
    trees: dict[str, Dendrogram], axis_title: str, height: int, width: int, label_room: int = 105
) -> Figure:
    """Trees by title, each `width` wide. Pointing at a variety marks it in all."""
    pointed, charts, tables = _pointed(), [], {}
    for number, (title, tree) in enumerate(trees.items()):
        panel = _Panel(tree, f"_{number}", height, axis_title, label_room)
        tables |= panel.tables
        heading = alt.Title(title, anchor="start", frame="bounds", fontSize=15)
        inner = width - panel.room - _STRIP - 44
        charts.append(alt.layer(*panel.layers(pointed)).properties(title=heading, width=inner, height=height))
    chart = alt.hconcat(*charts, spacing=22).resolve_scale(x="independent", y="independent")
    marks = sum(len(tree.branches) + 2 * len(tree.leaves) for tree in trees.values())
    return Figure(chart, tables, f"Trees side by side: {', '.join(trees)}", marks)
