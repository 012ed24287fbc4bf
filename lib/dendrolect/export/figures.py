"""The figures of one result, laid out for paper."""

import textwrap
from collections.abc import Sequence

import numpy as np

from dendrolect.analysis import Analysis
from dendrolect.clustering import FOUR, LINKAGES
from dendrolect.evaluation.resampling import METHODS
from dendrolect.figures import captions, colourings, marked_trees
from dendrolect.figures.dendrogram import dendrogram
from dendrolect.figures.figure import Figure, captioned
from dendrolect.figures.heatmap import heatmap
from dendrolect.figures.plane import Colouring, place_map, unnamed
from dendrolect.figures.tree import one_tree, side_by_side, tree_height
from dendrolect.geography.places import Places
from dendrolect.grid import Grid
from dendrolect.messages import listing
from dendrolect.project import Project


def _titled(figure: Figure, analysis: Analysis, notes: Sequence[str] = (), letters: int = 120) -> Figure:
    return captioned(figure, analysis.project.grid.title, textwrap.wrap(" ".join(filter(None, notes)), letters))


def tree_figure(analysis: Analysis) -> Figure:
    partition, tree, run = analysis.partition, analysis.tree, analysis.resampled
    ties = analysis.ties(tree)
    drawn = marked_trees.annotated_tree(analysis.project, partition, ties, run.support if run else None)
    figure = one_tree(
        drawn,
        captions.height_title(tree),
        max(tree_height(len(tree.labels), every_name=True), 16 * len(tree.labels)),
        label_room=420,
        width=720,
    )
    notes = [
        f"{LINKAGES[tree.method].title} linkage. {captions.height_meaning(tree)} {partition.describe()}",
        f"{captions.SUPPORT_NOTE} ({METHODS[run.method].capitalize()}, {run.draws:,} draws.)" if run else "",
        captions.TIE_NOTE if ties else "",
        "Known groups stand at the left; † marks those that disagree." if drawn.leaves["group"].any() else "",
    ]
    return _titled(figure, analysis, notes)


def four_trees_figure(analysis: Analysis, every_name: bool = True) -> Figure:
    tree = analysis.tree
    trees = marked_trees.matched_trees(analysis.four_cuts, analysis.partition, analysis.ties)
    figure = side_by_side(
        trees, captions.height_title(tree), tree_height(len(tree.labels), every_name, 420), None, label_room=420
    )
    notes = [f"{LINKAGES[name].title}: a height is {LINKAGES[name].height}." for name in FOUR]
    return _titled(
        figure,
        analysis,
        [*notes, (captions.TIE_NOTE if any(t.nodes["tie"].any() for t in trees.values()) else "")],
        170,
    )


def heatmap_figure(analysis: Analysis) -> Figure:
    tree, drawn = analysis.tree, dendrogram(analysis.partition)
    values = tree.distances.values[np.ix_(tree.leaf_order, tree.leaf_order)]
    figure = heatmap(values, list(drawn.leaves["name"]), drawn.clusters, tree.distances.unit)
    return _titled(
        figure, analysis, [f"In the order of the {LINKAGES[tree.method].title} tree, with its clusters outlined."]
    )


def on_paper(figure: Figure, project: Project, notes: Sequence[str] = ()) -> Figure:
    """A map or scatterplot with what a reader cannot find out by pointing at it."""
    grid, lacking = project.grid, unnamed(figure)
    measure = f"Measure {grid.comparison.measure}; " if grid.kind != "distances" else ""
    notes = [f"{measure}{LINKAGES[project.linkage].title} linkage.", *notes]
    notes += [f"No room to name {listing(lacking, 60)}."] if lacking else []
    return captioned(figure, grid.title, textwrap.wrap(" ".join(notes), 120))


def map_notes(grid: Grid, places: Places) -> list[str]:
    unplaced = [*places.unplaced, *places.impossible]
    notes = [f"With no place: {listing(unplaced, 30)}."] if unplaced else []
    return (
        notes
        + (["Dashed lines are those of the KML file."] if grid.borders else [])
        + (["Base map: Natural Earth."] if not grid.outline else [])
    )


def _cluster_colouring(analysis: Analysis) -> Colouring:
    verdicts = analysis.stability.verdicts if analysis.stability else ()
    return colourings.by_cluster(analysis.partition, analysis.names, verdicts)


def map_figure(analysis: Analysis) -> Figure:
    grid = analysis.project.grid
    figure = place_map(analysis.map_geometry, _cluster_colouring(analysis))
    return on_paper(figure, analysis.project, map_notes(grid, analysis.places))


def scaling_figure(analysis: Analysis) -> Figure:
    return on_paper(
        colourings.scaling_plot(analysis.scaling, _cluster_colouring(analysis)),
        analysis.project,
        ["Classical multidimensional scaling."],
    )
