"""Every figure that can be exported, by the name of its file."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from dendrolect.analysis import Analysis
from dendrolect.export import map_figures, tree_figures
from dendrolect.export.page import Arrangement, Page
from dendrolect.figures.maps import MAPS, Subject, maps_for


class FigureKind(NamedTuple):
    title: str
    layout: Callable[[Analysis, Page, Subject], Arrangement]
    is_offered: Callable[[Analysis], object] = lambda _: True
    # The parts of the subject that it takes.
    asks: Sequence[str] = ()
    kinds: Sequence[str] = ("svg", "pdf", "png")


def map_name(kind: str) -> str:
    return "map" if kind == "clusters" else f"map-{kind}"


def _has_map(kind: str, analysis: Analysis) -> bool:
    return kind in maps_for(analysis)


FIGURES = {
    "dendrogram": FigureKind("The tree", lambda analysis, page, _: tree_figures.tree_on_one_page(analysis, page.width)),
    "dendrogram-full": FigureKind(
        "The full tree, on several pages",
        lambda analysis, page, _: tree_figures.named_tree(analysis, page.width),
        lambda analysis: len(analysis.tree.labels) > tree_figures.MOST_ON_A_PAGE,
        kinds=("pdf",),
    ),
    "branch-lengths": FigureKind(
        "The tree, with branch lengths", tree_figures.branch_lengths, lambda analysis: analysis.tree.joined
    ),
    "tree-and-map": FigureKind("Tree and map", map_figures.tree_and_map, partial(_has_map, "clusters")),
    "heatmap": FigureKind("The heatmap", tree_figures.heatmap),
    "four-trees": FigureKind("The four trees", tree_figures.four_trees),
    "tanglegram": FigureKind("Tanglegram", tree_figures.facing_trees, asks=("linkage", "measure")),
    "mds": FigureKind("The MDS plot", map_figures.scaling),
    **{
        map_name(name): FigureKind(
            f"Map: {kind.title.lower()}", partial(map_figures.map_of, name), partial(_has_map, name), kind.asks
        )
        for name, kind in MAPS.items()
    },
}


def figures_for(analysis: Analysis) -> list[str]:
    return [name for name, kind in FIGURES.items() if kind.is_offered(analysis)]
