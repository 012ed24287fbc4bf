"""Figures of trees: one with its marks, several side by side, two face to face, or one step."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from dendrolect.clustering import LINKAGES, Partition, Tree
from dendrolect.clustering.support import support_percent
from dendrolect.evaluation.agreement import against_groups
from dendrolect.figures import captions, dendrogram
from dendrolect.figures.colours import colour_code, colours
from dendrolect.figures.cuts import MOST_MATCHED, matches
from dendrolect.figures.figure import ACCENT, Figure, fitted, text_width
from dendrolect.figures.marks import SUPPORT_MARGIN
from dendrolect.figures.parted import parted
from dendrolect.figures.tree_drawing import STRIP, tree_drawing
from dendrolect.project import Project

# With more leaves than this, a tree is shown whole, and names appear as it is zoomed.
MOST_NAMED = 100
_TO_COME = "#88888855"
_NO_ROWS = pd.DataFrame()


def tree_height(leaves: int, fit: int = 560) -> int:
    if leaves > MOST_NAMED:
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


def _stacked(tables: Sequence[Mapping[str, Any]]) -> pd.DataFrame:
    """The panels' tables, which are equally long, as one."""
    columns = {name: np.concatenate([table[name] for table in tables]) for name in tables[0]}
    return pd.DataFrame(columns | {"panel": np.arange(len(tables)).repeat(len(tables[0]["y"]))})


def _each(by_cluster: list[Any], membership: NDArray[np.int64]) -> list[Any]:
    return list(map(by_cluster.__getitem__, membership.tolist()))


def trees(
    panels: Sequence[Panel],
    height: int,
    model: Tree | None = None,
    label_room: int = 160,
    facing: bool = False,
    axis: str = "",
) -> Figure:
    """With a `model`, each cluster is coloured and numbered like its counterpart there, if they are few or `facing`."""
    labels, count = panels[0].cut.tree.labels, panels[0].cut.count
    room = min(label_room, text_width(labels, 13))
    leaves = {"row": np.arange(len(labels)), "label": np.array([fitted(label, 13, room) for label in labels], object)}
    model_cut = model.cut(count=count) if model and (facing or count <= MOST_MATCHED) else None
    marks = [
        matches(p.cut, model_cut) if model_cut else list(zip(colours(p.cut), range(1, count + 1), strict=True))
        for p in panels
    ]
    owners = [panel.cut.membership for panel in panels]
    axes = [axis or captions.height_title(panel.cut.tree) for panel in panels]
    tables = dict.fromkeys(("ties", *(("names", "saved", "lanes", "groups") if len(panels) == 1 else ())), _NO_ROWS)
    tables |= {
        "nodes": _stacked([dendrogram.nodes(panel.cut.tree, panel.order) for panel in panels]),
        "leaves": _stacked([leaves | {"y": np.argsort(panel.order)} for panel in panels]),
        "panels": pd.DataFrame(
            {"panel": range(len(panels)), "title": [p.title for p in panels], "axis": axes, "zero": 0}
        ),
    }
    if len(panels) > 1:
        # Only one tree alone shows support.
        del tables["nodes"]["inner"]
    if facing:
        ends = [np.argsort(panel.order) for panel in panels]
        tables["links"] = pd.DataFrame({"row": leaves["row"], "panel": 0, "y": ends[0], "y2": ends[1]})
    values = {
        "count": count,
        "parted": parted(panels[0].cut),
        "cuts": [panel.cut.height for panel in panels],
        "colours": [
            _each([colour_code(colour) for colour, _ in own], at) for own, at in zip(marks, owners, strict=True)
        ],
        "numbers": [_each([number for _, number in own], at) for own, at in zip(marks, owners, strict=True)],
        "rows": len(labels),
        "firsts": [0] * len(panels),
        "ends": [1.06 * (float(panel.cut.tree.heights.max()) or 1) for panel in panels],
        "nameRoom": room,
        "leastReach": 240,
        "scales": [panel.cut.tree.scale for panel in panels],
    } | dict.fromkeys(("groupRoom", "savedRoom", "margin", "finest"), 0)
    width = len(panels) * (STRIP + room + 240)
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


def only_rows(figure: Figure, first: int, rows: int) -> Figure:
    """So many leaves from this one on, and the branches that pass them."""
    nodes, leaves = figure.tables["nodes"], figure.tables["leaves"]
    nodes = nodes[(nodes["end"] > first) & (nodes["start"] < first + rows)]
    figure = with_tables(figure, nodes=nodes, leaves=leaves[leaves["y"].between(first - 1, first + rows)])
    return replace(figure, values=figure.values | {"rows": rows, "firsts": [first]})


def with_room_for_support(figure: Figure) -> Figure:
    return replace(figure, values=figure.values | {"margin": SUPPORT_MARGIN})


def with_support(figure: Figure, support: Sequence[float]) -> Figure:
    """As whole percentages. Leaves have none, nor has the root, which every draw holds."""
    shares = [*[np.nan] * (len(support) + 1), *map(support_percent, support[:-1]), np.nan]
    return with_tables(with_room_for_support(figure), nodes=figure.tables["nodes"].assign(support=shares))


def with_names(figure: Figure, tree: Tree, project: Project) -> Figure:
    return with_tables(
        figure, names=dendrogram.named_nodes(tree, figure.tables["nodes"], project.cluster_names).assign(panel=0)
    )


def with_runs(figure: Figure, tree: Tree, texts: Mapping[str, str], most_room: int = 150) -> Figure:
    """Each text stands once beside each run of the leaves that have it."""
    runs = dendrogram.runs([texts.get(tree.labels[row], "") for row in tree.leaf_order]).assign(panel=0)
    room = 22 + min(most_room, text_width(set(texts.values()), 11))
    return replace(figure, tables=figure.tables | {"groups": runs}, values=figure.values | {"groupRoom": room})


def with_groups(figure: Figure, partition: Partition, groups: Mapping[str, str]) -> Figure:
    if not (agreement := against_groups(partition, groups)):
        return figure
    tree, disagreeing = partition.tree, set(agreement.disagreeing)
    figure = with_runs(figure, tree, groups)
    return replace(figure, values=figure.values | {"disagrees": [int(label in disagreeing) for label in tree.labels]})


def saved_room(how_many: int) -> int:
    return min(12 * how_many, 120)


def saved_tables(tree: Tree, saved: Mapping[str, Partition], how_many: int) -> dict[str, pd.DataFrame]:
    """Each saved cut as a strip along this tree's leaves, in its own colours."""
    strips, lanes = [], []
    for at, (letter, cut) in enumerate(saved.items()):
        codes = list(map(colour_code, colours(cut)))
        lane = {"lane": 1 - (at + 1) / how_many, "share": 1 / how_many, "panel": 0}
        own = dict(zip(cut.tree.labels, map(str, cut.membership.tolist()), strict=True))
        runs = dendrogram.runs([own.get(tree.labels[row], "") for row in tree.leaf_order])
        strips.append(runs.assign(colour=[codes[int(cluster)] for cluster in runs["value"]], **lane))
        lanes.append({**lane, "letter": letter})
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


def as_wedges(figure: Figure, partition: Partition, labels: Sequence[str], rows: int) -> Figure:
    """Each cluster as one wedge with a label, on about so many rows in all. A wedge grows with its cluster."""
    tree, count, nodes = partition.tree, partition.count, figure.tables["nodes"].copy()
    n = len(tree.labels)
    is_parted = np.array([True, True, *~partition.made[::-1], False])
    tops = nodes[is_parted[nodes["born"]] & ~is_parted[nodes["split"]]].sort_values("start")
    sizes = (tops["end"] - tops["start"]).to_numpy()
    least = np.where((sizes > 1) & (2 * count <= rows), 2, 1)
    spans = least + (sizes - 1) * max(rows - least.sum(), 0) // n
    place = {name: nodes[name].to_numpy(float, copy=True) for name in ("start", "end", "y", "y0", "y1")}
    place["end"][tops.index], place["start"][tops.index] = np.cumsum(spans), np.cumsum(spans) - spans
    for name in ("y", "y0", "y1"):
        place[name][tops.index] = np.cumsum(spans) - (spans + 1) / 2
    for node in n + np.flatnonzero(~partition.made):
        parts = tree.linkage[node - n, :2].astype(int)
        place["start"][node], place["end"][node] = place["start"][parts].min(), place["end"][parts].max()
        place["y"][node], (place["y0"][node], place["y1"][node]) = place["y"][parts].mean(), place["y"][parts]
    nodes = nodes.assign(**place, isWedge=nodes.index.isin(tops.index[sizes > 1]))
    texts = [labels[cluster] for cluster in partition.membership[tops["row"]]]
    leaves = pd.DataFrame({"row": tops["row"], "label": texts, "y": place["y"][tops.index], "panel": 0})
    values = {"rows": int(spans.sum()), "nameRoom": text_width(texts, 13)}
    tables = {"nodes": nodes[is_parted[nodes["born"]]], "leaves": leaves}
    return replace(figure, tables=figure.tables | tables, values=figure.values | values)
