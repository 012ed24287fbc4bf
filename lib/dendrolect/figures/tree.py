"""Figures of trees: one with its marks, several side by side, two face to face, or one step."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from string import ascii_uppercase

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from dendrolect.clustering import LINKAGES, Partition, Tree
from dendrolect.evaluation.agreement import against_groups
from dendrolect.figures import captions, dendrogram
from dendrolect.figures.colours import colour_code, colours
from dendrolect.figures.cuts import matches
from dendrolect.figures.figure import ACCENT, Figure, fitted, text_width
from dendrolect.figures.tree_drawing import STRIP, tree_drawing
from dendrolect.project import Project

# With more leaves than this, a tree is shown whole, and names appear as it is zoomed.
MOST_NAMED = 100
_TO_COME = "#88888855"
_NO_ROWS = pd.DataFrame()


def tree_height(leaves: int, every_name: bool = False, fit: int = 560) -> int:
    if leaves > MOST_NAMED and not every_name:
        return fit
    return leaves * max(14, min(34, fit // leaves))


@dataclass(frozen=True)
class Panel:
    cut: Partition
    title: str = ""
    # The leaves from top to bottom, where branches were turned.
    turned: NDArray[np.int64] | None = None

    @property
    def order(self) -> NDArray[np.int64]:
        return self.cut.tree.leaf_order if self.turned is None else self.turned


def linkage_panels(cuts: Mapping[str, Partition]) -> list[Panel]:
    return [Panel(cut, LINKAGES[name].title) for name, cut in cuts.items()]


def _stacked(tables: Sequence[pd.DataFrame]) -> pd.DataFrame:
    return pd.concat([table.assign(panel=at) for at, table in enumerate(tables)], ignore_index=True)


def trees(
    panels: Sequence[Panel],
    height: int,
    model: Tree | None = None,
    label_room: int = 160,
    reach: int = 200,
    facing: bool = False,
    axis: str = "",
) -> Figure:
    """With a `model`, each cluster is coloured and numbered like its counterpart there. `reach` is for paper."""
    labels, count = panels[0].cut.tree.labels, panels[0].cut.count
    room = min(label_room, text_width(labels, 13))
    short = [fitted(label, 13, room) for label in labels]
    leaves = pd.DataFrame({"row": range(len(labels)), "label": short})
    marks = [
        matches(p.cut.tree, model, count) if model else list(zip(colours(p.cut), range(1, count + 1), strict=True))
        for p in panels
    ]
    own = [[cluster[at] for at in p.cut.membership.tolist()] for cluster, p in zip(marks, panels, strict=True)]
    axes = [axis or captions.height_title(panel.cut.tree) for panel in panels]
    tables = dict.fromkeys(("ties", *(("names", "saved", "lanes", "groups") if len(panels) == 1 else ())), _NO_ROWS)
    tables |= {
        "nodes": _stacked([dendrogram.nodes(panel.cut.tree, panel.order) for panel in panels]),
        "leaves": _stacked([leaves.assign(y=np.argsort(panel.order)) for panel in panels]),
        "panels": pd.DataFrame(
            {"panel": range(len(panels)), "title": [p.title for p in panels], "axis": axes, "zero": 0}
        ),
    }
    if facing:
        tables["links"] = leaves[["row"]].assign(panel=0, y=np.argsort(panels[0].order), y2=np.argsort(panels[1].order))
    values = {
        "count": count,
        "cuts": [panel.cut.height for panel in panels],
        "colours": [[colour_code(colour) for colour, _ in panel] for panel in own],
        "numbers": [[number for _, number in panel] for panel in own],
        "rows": len(labels),
        "firsts": [0] * len(panels),
        "ends": [1.06 * (float(panel.cut.tree.heights.max()) or 1) for panel in panels],
        "nameRoom": room,
        "scales": [panel.cut.tree.scale for panel in panels],
    } | dict.fromkeys(("groupRoom", "savedRoom", "finest"), 0)
    width = len(panels) * (STRIP + room + max(240, reach))
    description = f"Tree of {len(labels)} varieties" if len(panels) == 1 else ", ".join(p.title for p in panels)
    return Figure(
        tree_drawing(len(panels), facing),
        tables,
        description,
        values,
        (width, height),
        (40 if panels[0].title else 20, 42),
    )


def ties_table(figure: Figure, ties: Sequence[Collection[int]]) -> pd.DataFrame:
    """The merges that rest on a tie, given by panel."""
    n = figure.values["rows"]
    rows = [panel * (2 * n - 1) + n + step for panel, steps in enumerate(ties) for step in sorted(steps)]
    return figure.tables["nodes"].loc[rows, ["panel", "x", "y"]]


def with_tables(figure: Figure, **tables: pd.DataFrame) -> Figure:
    return replace(figure, tables=figure.tables | tables)


def with_support(figure: Figure, support: Sequence[float]) -> Figure:
    return with_tables(figure, nodes=figure.tables["nodes"].assign(support=[np.nan] * (len(support) + 1) + [*support]))


def with_names(figure: Figure, tree: Tree, project: Project) -> Figure:
    return with_tables(
        figure, names=dendrogram.named_nodes(tree, figure.tables["nodes"], project.cluster_names).assign(panel=0)
    )


def with_groups(figure: Figure, partition: Partition, groups: Mapping[str, str]) -> Figure:
    """A known group is named once for each run of its leaves."""
    if not (agreement := against_groups(partition, groups)):
        return figure
    tree, disagreeing = partition.tree, set(agreement.disagreeing)
    runs = dendrogram.runs([groups.get(tree.labels[row], "") for row in tree.leaf_order]).assign(panel=0)
    room = 22 + min(150, text_width(set(groups.values()), 11))
    values = {"groupRoom": room, "disagrees": [int(label in disagreeing) for label in tree.labels]}
    width, height = figure.size or (0, 0)
    return replace(
        figure, tables=figure.tables | {"groups": runs}, values=figure.values | values, size=(width + room, height)
    )


def saved_letter(at: int) -> str:
    return ascii_uppercase[at % 26] + str(at // 26 or "")


def saved_room(how_many: int) -> int:
    return min(12 * how_many, 120)


def saved_tables(tree: Tree, saved: Mapping[int, Partition], how_many: int) -> dict[str, pd.DataFrame]:
    """Each saved cut as a strip along this tree's leaves, in its own colours."""
    strips, lanes = [], []
    for at, cut in saved.items():
        codes, lane = (
            list(map(colour_code, colours(cut))),
            {"lane": 1 - (at + 1) / how_many, "share": 1 / how_many, "panel": 0},
        )
        own = dict(zip(cut.tree.labels, map(str, cut.membership.tolist()), strict=True))
        runs = dendrogram.runs([own.get(tree.labels[row], "") for row in tree.leaf_order])
        strips.append(runs.assign(colour=[codes[int(cluster)] for cluster in runs["value"]], **lane))
        lanes.append({**lane, "at": at, "letter": saved_letter(at)})
    return {"saved": pd.concat(strips) if strips else _NO_ROWS, "lanes": pd.DataFrame(lanes)}


def tree_so_far(tree: Tree, merge: int, height: int) -> Figure:
    """This merge stands out, and those still to come are faint. A divisive tree grows from the root.

    Neighbours join in another order than the tree's merges, so none of those is faint.
    """
    figure, n = trees([Panel(tree.cut(count=len(tree.labels)))], height, label_room=190), len(tree.labels)
    nodes = figure.tables["nodes"]

    def shades(steps: pd.Series) -> NDArray:
        done = steps > merge if tree.method == "divisive" else (steps < merge) | bool(tree.joined)
        return np.where(steps == merge, ACCENT, np.where(done, "", _TO_COME))

    nodes = nodes.assign(fork=shades(n - nodes["split"]), stem=shades(n - nodes["born"]))
    # Past the last count, no branch has a cluster's colour.
    values = {"count": n + 1, "cuts": None}
    return replace(figure, tables=figure.tables | {"nodes": nodes}, values=figure.values | values)
