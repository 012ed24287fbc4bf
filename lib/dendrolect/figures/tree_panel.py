"""The layers that draw one dendrogram."""

from typing import Any

import altair as alt
import numpy as np
import pandas as pd

from dendrolect.figures.dendrogram import Dendrogram
from dendrolect.figures.figure import ACCENT, INK, colour, fitted, table, text_width
from dendrolect.figures.labels import placed_support
from dendrolect.messages import format_number

# The least row, in pixels, that has room for a name, and the width of the clusters' strip.
LEAST_ROW = 13
STRIP = 20


def _strokes(branches: pd.DataFrame) -> pd.DataFrame:
    """The branches as points with breaks between them, so that each colour is one path and not thousands of marks."""
    lift = np.full(len(branches), np.nan)
    x, y = (np.stack([branches[axis], branches[f"{axis}2"], lift], 1).ravel() for axis in "xy")
    return pd.DataFrame(
        {"x": x, "y": y, "colour": np.repeat(branches["colour"].to_numpy(), 3), "order": np.arange(len(x))}
    )


class Panel:
    """The layers of one tree. Its tables end in `key`."""

    def __init__(
        self, tree: Dendrogram, key: str, height: int, axis_title: str, label_room: int, width: int = 400
    ) -> None:
        self.tree, self.key, self.height = tree, key, height
        self.row = height / len(tree.leaves)
        self.named = self.row >= LEAST_ROW
        self.size = 13 if self.row >= 18 else 11
        self.room = min(label_room, text_width(tree.leaves["name"], self.size)) if self.named else 0
        self.end = (tree.top or 1) * 1.06
        self.x_scale = alt.Scale(domain=[0, self.end], nice=False)
        self.y_scale = alt.Scale(domain=[len(tree.leaves) - 0.5, -0.5], nice=False, zero=False)
        self.axis_title, self.edge, self.sign = axis_title, 0, 1
        nodes = tree.nodes
        rated = nodes[(nodes["support"] >= 0) & nodes["size"].between(24 / self.row, len(tree.leaves) - 1)]
        self.tables = {
            f"branches{key}": _strokes(tree.branches),
            f"leaves{key}": tree.leaves.assign(
                y0=tree.leaves["y"] - 0.5,
                y1=tree.leaves["y"] + 0.5,
                label=[fitted(name, self.size, self.room) if self.named else "" for name in tree.leaves["name"]],
                room=[0 if self.named else min(190, text_width([name], 12)) for name in tree.leaves["name"]],
            ),
            f"ties{key}": nodes[nodes["tie"]],
            f"support{key}": placed_support(rated, tree.branches, tree.cut, width / self.end, self.row),
            f"clusters{key}": tree.clusters.assign(
                y0=tree.clusters["first"] - 0.5 + min(0.3, 1 / self.row),
                y1=tree.clusters["first"] + tree.clusters["size"] - 0.5 - min(0.3, 1 / self.row),
                middle=tree.clusters["first"] + (tree.clusters["size"] - 1) / 2,
                cut=min(tree.cut, self.end),
            ),
            f"cut{key}": pd.DataFrame(
                {"x": [min(tree.cut, self.end)], "label": [f"cut at {format_number(tree.cut, 3)}"]}
            ),
        }

    def mirror(self, width: int) -> None:
        """Put the leaves on the right of a plot of this width."""
        self.edge, self.sign = width, -1
        self.x_scale = alt.Scale(domain=[self.end, 0], nice=False)

    def of(self, name: str) -> alt.Chart:
        return table(name + self.key)

    def x(self, field: str = "x") -> alt.X:
        axis = alt.Axis(
            title=self.axis_title,
            grid=False,
            domain=True,
            ticks=True,
            tickCount=4 if self.key else 6,
            labelPadding=4,
            labelFlush=True,
        )
        return alt.X(f"{field}:Q", scale=self.x_scale, axis=axis)

    def y(self, field: str = "y") -> alt.Y:
        return alt.Y(f"{field}:Q", scale=self.y_scale, axis=None)

    def beyond(self, pixels: float) -> float:
        """So far out from the leaves."""
        return self.edge - self.sign * pixels

    def layers(self, pointed: alt.Parameter, cut_line: bool = True) -> list[Any]:
        leaves, clusters, labels = self.of("leaves"), self.of("clusters"), STRIP + 10
        outward: Any = "right" if self.sign > 0 else "left"
        inward: Any = "left" if self.sign > 0 else "right"
        marked: Any = {"or": ["datum.found", {"param": pointed.name, "empty": False}]}
        tooltip = [alt.Tooltip("name:N", title="Variety"), alt.Tooltip("cluster:Q", title="Cluster")]
        branches = self.of("branches").mark_line(
            strokeWidth=1.8 if self.named else 1,
            strokeCap="square",
            invalid="break-paths-filter-domains",
            aria=False,
            tooltip=None,
        )
        numbers = clusters.transform_filter(alt.datum.size * self.row >= 11)
        band = leaves.mark_rect(color=ACCENT, aria=False).encode(
            self.y("y0"),
            y2="y1",
            x=alt.XValue(self.beyond(labels + self.room)),
            x2=alt.X2Value(self.beyond(0 if self.named else -20)),
            opacity=alt.OpacityValue(0, condition={"test": marked, "value": 0.22 if self.named else 1}),
            tooltip=tooltip,
        )
        layers = [
            branches.encode(self.x(), self.y(), colour(), order="order:Q"),
            clusters.mark_rect(cornerRadius=3, aria=False).encode(
                self.y("y0"), colour(), y2="y1", x=alt.XValue(self.beyond(STRIP + 5)), x2=alt.X2Value(self.beyond(5))
            ),
            numbers.mark_text(color="white", fontSize=11, fontWeight="bold", aria=False).encode(
                self.y("middle"), x=alt.XValue(self.beyond(5 + STRIP / 2)), text="number:N"
            ),
        ]
        if self.named:
            names = leaves.mark_text(
                align=outward,
                color=INK,
                fontSize=self.size,
                aria=not self.key,
            )
            layers.append(names.encode(self.y(), x=alt.XValue(self.beyond(labels)), text="label:N"))
        else:
            tag = leaves.transform_filter(marked)
            reach = alt.ExprRef(f"{self.edge} + {self.sign} * (30 + datum.room)")
            behind = tag.mark_rect(color=ACCENT, cornerRadius=3, yOffset=-9, y2Offset=9, x2=reach, aria=False)
            name = tag.mark_text(align=inward, color="white", fontSize=12, limit=190)
            layers += [
                behind.encode(self.y(), y2="y", x=alt.XValue(self.beyond(-20))),
                name.encode(self.y(), x=alt.XValue(self.beyond(-25)), text="name:N"),
            ]
        layers.append(band.add_params(pointed))
        if cut_line:
            line = self.of("cut").mark_rule(color=ACCENT, strokeWidth=2, strokeDash=[6, 4], description="cut line")
            label = self.of("cut").mark_text(color=ACCENT, baseline="bottom", dy=-3, fontSize=12)
            layers += [line.encode(self.x()), label.encode(self.x(), y=alt.YValue(0), text="label:N")]
        tie = self.of("ties").mark_point(shape="diamond", size=90 if self.named else 25, color=INK, opacity=1)
        support = self.of("support").mark_text(
            align=alt.ExprRef("datum.align"), dx=alt.ExprRef("datum.align == 'left' ? 3 : -3"), fontSize=10, color=INK
        )
        return [
            *layers,
            tie.encode(self.x(), self.y(), tooltip=alt.TooltipValue("This cluster rests on a tie")),
            support.encode(self.x(), self.y(), text="text:N"),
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
        x = -STRIP - 22 - self.room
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
                x=alt.XValue(x - 14),
                x2=alt.X2Value(x),
                tooltip=["name:N", "group:N"],
            )
            return [*layers, strip]
        text = leaves.transform_calculate(known="(datum.disagrees ? '† ' : '') + datum.group").mark_text(
            align="right", fontSize=self.size - 1, limit=160
        )
        shade = alt.ColorValue("#808495", condition={"test": "datum.disagrees", "value": ACCENT})
        return [*layers, text.encode(self.y(), x=alt.XValue(x), text="known:N", color=shade)]
