"""The figures of one result, laid out for paper."""

import textwrap
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from dendrolect.clustering import FOUR, LINKAGES, Partition, cluster
from dendrolect.clustering.ties import tied_merges
from dendrolect.evaluation.resampling import METHODS, Resampling
from dendrolect.evaluation.scaling import Scaling, mds
from dendrolect.evaluation.stability import Stability
from dendrolect.figures import captions, colourings, marked_trees
from dendrolect.figures.dendrogram import dendrogram
from dendrolect.figures.figure import Figure, captioned
from dendrolect.figures.heatmap import heatmap
from dendrolect.figures.plane import Colouring, place_map, unnamed
from dendrolect.figures.tree import one_tree, side_by_side, tree_height
from dendrolect.geography.base_map import countries
from dendrolect.geography.map_geometry import map_geometry
from dendrolect.geography.places import Places, places_of
from dendrolect.grid import Grid
from dendrolect.messages import listing
from dendrolect.project import Project


@dataclass(frozen=True, eq=False)
class Result:
    """A project with its clusters and, if there was one, a resampling run. The rest is computed as it is needed."""

    project: Project
    partition: Partition
    run: Resampling | None = None

    @cached_property
    def names(self) -> list[str]:
        return self.project.names_in(self.partition)

    @cached_property
    def stability(self) -> Stability | None:
        return Stability(self.run, self.partition) if self.run else None

    @property
    def support(self) -> list[float] | None:
        return self.run.support if self.run else None

    @cached_property
    def cuts(self) -> dict[str, Partition]:
        return {name: cluster(self.partition.tree.distances, name).cut(count=self.partition.count) for name in FOUR}

    @cached_property
    def scaling(self) -> Scaling:
        return mds(self.partition.tree.distances)

    @cached_property
    def places(self) -> Places:
        return places_of(self.project.grid, self.partition.tree.labels)

    @property
    def colouring(self) -> Colouring:
        return colourings.by_cluster(self.partition, self.names, self.stability.verdicts if self.stability else ())


def _titled(figure: Figure, result: Result, notes: Sequence[str] = (), letters: int = 120) -> Figure:
    return captioned(figure, result.project.grid.title, textwrap.wrap(" ".join(filter(None, notes)), letters))


def tree_figure(result: Result) -> Figure:
    partition, tree, run = result.partition, result.partition.tree, result.run
    ties = tied_merges(tree)
    drawn = marked_trees.annotated_tree(result.project, partition, ties, result.support)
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
    return _titled(figure, result, notes)


def four_trees_figure(result: Result, every_name: bool = True) -> Figure:
    tree = result.partition.tree
    trees = marked_trees.matched_trees(result.cuts, result.partition, tied_merges)
    figure = side_by_side(
        trees, captions.height_title(tree), tree_height(len(tree.labels), every_name, 420), None, label_room=420
    )
    notes = [f"{LINKAGES[name].title}: a height is {LINKAGES[name].height}." for name in FOUR]
    return _titled(
        figure, result, [*notes, (captions.TIE_NOTE if any(t.nodes["tie"].any() for t in trees.values()) else "")], 170
    )


def heatmap_figure(result: Result) -> Figure:
    tree, drawn = result.partition.tree, dendrogram(result.partition)
    values = tree.distances.values[np.ix_(tree.leaf_order, tree.leaf_order)]
    figure = heatmap(values, list(drawn.leaves["name"]), drawn.clusters, tree.distances.unit)
    return _titled(
        figure, result, [f"In the order of the {LINKAGES[tree.method].title} tree, with its clusters outlined."]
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


def map_figure(result: Result) -> Figure:
    grid = result.project.grid
    figure = place_map(map_geometry(grid, result.places, countries()), result.colouring)
    return on_paper(figure, result.project, map_notes(grid, result.places))


def scaling_figure(result: Result) -> Figure:
    return on_paper(
        colourings.scaling_plot(result.scaling, result.colouring),
        result.project,
        ["Classical multidimensional scaling."],
    )
