"""The figures of one result, laid out for paper."""

import textwrap
from collections.abc import Sequence
from dataclasses import replace

from dendrolect.analysis import Analysis
from dendrolect.clustering import FOUR, LINKAGES
from dendrolect.evaluation.resampling import METHODS
from dendrolect.figures import captions, colourings
from dendrolect.figures import tree as trees
from dendrolect.figures.figure import Figure
from dendrolect.figures.heatmap import heatmap
from dendrolect.figures.phylogram import phylogram
from dendrolect.figures.plane import Colouring, coloured, place_map, unnamed
from dendrolect.geography.places import Places
from dendrolect.grid import Grid
from dendrolect.messages import listing
from dendrolect.project import Project


def _titled(figure: Figure, grid: Grid, notes: Sequence[str] = (), letters: int = 120) -> Figure:
    return replace(figure, title=(grid.title, textwrap.wrap(" ".join(filter(None, notes)), letters)))


def _settings(project: Project) -> str:
    measure = f"Measure {project.grid.comparison.measure}; " if project.grid.kind != "distances" else ""
    return f"{measure}{LINKAGES[project.linkage].method}."


def tree_figure(analysis: Analysis) -> Figure:
    project, partition, tree, run = analysis.project, analysis.partition, analysis.tree, analysis.resampled
    ties, n = analysis.ties(tree), len(tree.labels)
    height = max(trees.tree_height(n, every_name=True), 16 * n)
    figure = trees.trees([trees.Panel(partition)], height, label_room=420, reach=720)
    figure = trees.with_groups(trees.with_names(figure, tree, project), partition, project.known_groups)
    figure = trees.with_tables(figure, ties=trees.ties_table(figure, [ties]))
    notes = [
        f"{_settings(project)} {captions.height_meaning(tree)} {partition.describe()}",
        f"{captions.SUPPORT_NOTE} ({METHODS[run.method].capitalize()}, {run.draws:,} draws.)" if run else "",
        tree.distances.basis,
        captions.TIE_NOTE if ties else "",
        "Known groups stand at the left; † marks those that disagree." if len(figure.tables["groups"]) else "",
    ]
    return _titled(trees.with_support(figure, run.support) if run else figure, project.grid, notes)


def branch_lengths_figure(analysis: Analysis) -> Figure:
    tree, run = analysis.tree, analysis.resampled
    figure = phylogram(analysis.partition, (860, 18 * len(tree.labels)), 420)
    notes = [
        f"{_settings(analysis.project)} {tree.rooting()} {tree.distances.basis}",
        "The clusters' numbers are in brackets. A negative length is drawn as 0.",
        captions.SUPPORT_NOTE if run else "",
    ]
    return _titled(trees.with_support(figure, run.support) if run else figure, analysis.project.grid, notes)


def four_trees_figure(analysis: Analysis, every_name: bool = True) -> Figure:
    tree, panels = analysis.tree, trees.linkage_panels(analysis.four_cuts)
    height, ties = trees.tree_height(len(tree.labels), every_name, 420), [analysis.ties(p.cut.tree) for p in panels]
    figure = trees.trees(panels, height, tree, label_room=420)
    notes = [f"{_settings(analysis.project)} It sets the colours."]
    notes += [f"{LINKAGES[name].title}: a height is {LINKAGES[name].height}." for name in FOUR]
    notes.append(captions.TIE_NOTE if any(ties) else "")
    return _titled(trees.with_tables(figure, ties=trees.ties_table(figure, ties)), analysis.project.grid, notes, 170)


def heatmap_figure(analysis: Analysis) -> Figure:
    note = f"In the order of the {LINKAGES[analysis.tree.method].title} tree, with its clusters outlined."
    return _titled(heatmap(analysis.partition), analysis.project.grid, [note, analysis.distances.basis])


def on_paper(figure: Figure, project: Project, notes: Sequence[str] = ()) -> Figure:
    """A map or scatterplot with what a reader cannot find out by pointing at it."""
    grid, lacking = project.grid, unnamed(figure)
    notes = [_settings(project), *notes]
    notes += [f"No room to name {listing(lacking, 60)}."] if lacking else []
    return _titled(figure, grid, notes)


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


def coloured_map(analysis: Analysis, colouring: Colouring, size: tuple[int, int] = (760, 640)) -> Figure:
    return coloured(place_map(analysis.map_geometry(size), analysis.tree.labels, colouring.memberships), colouring)


def map_figure(analysis: Analysis, colouring: Colouring | None = None) -> Figure:
    figure = coloured_map(analysis, colouring or _cluster_colouring(analysis))
    return on_paper(figure, analysis.project, map_notes(analysis.project.grid, analysis.places))


def scaling_figure(analysis: Analysis) -> Figure:
    colouring = _cluster_colouring(analysis)
    figure = coloured(colourings.scaling_plot(analysis.scaling, colouring.memberships), colouring)
    return on_paper(figure, analysis.project, ["Classical multidimensional scaling."])
