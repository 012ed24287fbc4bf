"""The chosen tree, and another to set against it."""

from typing import NamedTuple

from dendrolect.analysis import Analysis
from dendrolect.clustering import LINKAGES
from dendrolect.distance import measures_for
from dendrolect.evaluation.agreement import adjusted_rand
from dendrolect.evaluation.tanglegram import untangled
from dendrolect.figures.maps import Subject
from dendrolect.figures.tree import Panel
from dendrolect.messages import counted


class Facing(NamedTuple):
    # The analysis that each panel's tree is of.
    analyses: tuple[Analysis, Analysis]
    panels: list[Panel]
    sentence: str


def other_side(analysis: Analysis, subject: Subject) -> tuple[str, str]:
    """Its linkage and its measure."""
    grid, own = analysis.project.grid, analysis.tree.method
    measure = subject.measure if subject.measure in measures_for(grid) else grid.comparison.measure
    return subject.linkage or ("single" if own != "single" else "ward"), measure


def facing(analysis: Analysis, subject: Subject) -> Facing:
    (linkage, measure), own = other_side(analysis, subject), analysis.project.grid.comparison.measure
    other = analysis if measure == own else analysis.with_measure(measure)
    trees = analysis.tree, other.tree_by(linkage)
    *orders, crossings = untangled(*trees)
    cuts = [tree.cut(count=analysis.partition.line.count) for tree in trees]
    titles = [
        LINKAGES[tree.method].title + (f", {name}" if measure != own else "")
        for tree, name in zip(trees, (own, measure), strict=True)
    ]
    sentence = (
        f"The branches are turned to untangle the lines, which leaves {counted(crossings, 'crossing')}. "
        f"Adjusted Rand index of the two cuts: {adjusted_rand(*(cut.membership.tolist() for cut in cuts)):.3f}."
    )
    return Facing((analysis, other), list(map(Panel, cuts, titles, orders)), sentence)
