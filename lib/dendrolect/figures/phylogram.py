"""A neighbour-joining tree with its branches at their own lengths. A negative one is drawn as 0."""

from functools import cache
from typing import Any

import altair as alt
import numpy as np
import pandas as pd

from dendrolect.clustering import Partition
from dendrolect.figures import dendrogram
from dendrolect.figures.colours import colour_code, colours
from dendrolect.figures.figure import ACCENT, INK, Drawing, Figure, by, fitted, table, text_width
from dendrolect.figures.marks import LEAST_FOR_A_DOT, clusters_support, support_dots
from dendrolect.figures.parted import IS_CLUSTER, is_parted, parted
from dendrolect.figures.tree_drawing import LEAST_ROW


@cache
def _drawing() -> Drawing:
    def x(field: str) -> str:
        return f"2 + datum.{field} * perUnit"

    def y(field: str) -> str:
        return f"(datum.{field} + 0.5) * rowHeight"

    nodes, shade = table("nodes"), f"{is_parted('datum.split')} ? ink : colours[datum.row]"
    leaves = nodes.transform_filter("datum.name")
    rated, is_cluster = nodes.transform_filter("isValid(datum.support)"), IS_CLUSTER
    clusters = rated.transform_filter(is_cluster)
    lines: dict[str, Any] = {"strokeWidth": alt.ExprRef("named ? 1.6 : 0.8"), "aria": False}
    is_lit = "datum.row == variety || (lit && lit[datum.row])"
    text: dict[str, Any] = {"align": "left", "color": INK, "fontSize": alt.ExprRef("fontSize"), "aria": False}
    layers = [
        nodes.mark_rule(**lines).encode(**by(x=x("x"), x2=x("up"), y=y("y"), stroke=shade)),
        nodes.mark_rule(**lines).encode(**by(x=x("x"), y=y("y0"), y2=y("y1"), stroke=shade)),
        leaves.transform_filter(is_lit).mark_circle(color=ACCENT, aria=False).encode(**by(x=x("x"), y=y("y"))),
        leaves.transform_filter("named")
        .mark_text(**text)
        .encode(
            **by(
                x=f"5 + {x('x')}", y=y("y"), text="datum.label + ' (' + numbers[datum.row] + ')'", tooltip="datum.name"
            )
        ),
        *support_dots(
            rated.transform_filter(f"(datum.end - datum.start) * rowHeight >= {LEAST_FOR_A_DOT}"), x("x"), y("y")
        ),
        rated.transform_filter(f"named && (datum.x - datum.up) * perUnit > 34 && !({is_cluster})")
        .mark_text(align="right", baseline="bottom", color=INK, fontSize=10, aria=False)
        .encode(**by(x=f"{x('x')} - 4", y=f"{y('y')} - 1", text="datum.support + '%'")),
        *clusters_support(clusters, "datum.start * rowHeight", "datum.end * rowHeight", shade, "numbers[datum.row]"),
        table("ruler").mark_rule(color=INK).encode(**by(x="2", x2=x("x"), y="height + 12")),
        table("ruler").mark_text(**text).encode(**by(x=f"5 + {x('x')}", y="height + 12", text="datum.text")),
    ]
    return Drawing(
        alt.layer(*layers),
        ("count", "parted", "colours", "numbers", "lit", "variety", "rows", "longest", "nameRoom", "margin"),
        rowHeight="height / rows",
        named=f"rowHeight >= {LEAST_ROW - 1}",
        fontSize="!named ? 11 : clamp(rowHeight - 1, 8, 13)",
        perUnit="(width - margin - 12 - (named ? (nameRoom + 32) * fontSize / 13 : 0)) / longest",
    )


def phylogram(partition: Partition, size: tuple[int, int], label_room: int = 160) -> Figure:
    tree, n = partition.tree, len(partition.tree.labels)
    assert tree.joined
    nodes = pd.DataFrame(dendrogram.nodes(tree, tree.leaf_order))
    depth, up = np.zeros(2 * n - 1), np.zeros(2 * n - 1)
    for step in reversed(range(n - 1)):
        # SciPy's matrix has the lower node first, and the lengths that with the first row.
        children = sorted(tree.linkage[step, :2].astype(int), key=nodes["start"].to_numpy().__getitem__)
        up[children], depth[children] = depth[n + step], depth[n + step] + tree.joined.lengths[step].clip(0)
    longest, room = float(depth.max()) or 1, min(label_room, text_width(tree.labels, 13))
    names, bar = [*tree.labels, *[""] * (n - 1)], float(f"{longest / 5:.0e}")
    nodes = nodes.assign(panel=0, x=depth, up=up, name=names, label=[fitted(name, 13, room) for name in names])
    codes, membership = list(map(colour_code, colours(partition))), partition.membership.tolist()
    values: dict[str, object] = {
        "count": partition.count,
        "parted": parted(partition),
        "colours": [codes[at] for at in membership],
        "numbers": [at + 1 for at in membership],
    }
    tables = {"nodes": nodes, "ruler": pd.DataFrame({"x": [bar], "text": [f"{bar:g} ({tree.distances.unit})"]})}
    values |= {"rows": n, "longest": longest, "nameRoom": room, "margin": 0, "variety": -1}
    return Figure(_drawing(), tables, f"Tree of {n} varieties, with branch lengths", values, size, (4, 24))
