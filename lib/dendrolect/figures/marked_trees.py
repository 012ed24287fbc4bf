"""Trees with their marks: names, groups, ties, the colours of another tree, or one step."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace

import numpy as np

from dendrolect.clustering import LINKAGES, Partition, Tree
from dendrolect.evaluation.agreement import against_groups
from dendrolect.figures.colours import colours, matched_colours
from dendrolect.figures.dendrogram import Dendrogram, dendrogram
from dendrolect.figures.figure import ACCENT, INK
from dendrolect.grid.about import known_groups
from dendrolect.project import Project

MOST_STEPS_NAMED = 30


def annotated_tree(
    project: Project,
    partition: Partition,
    ties: Collection[int],
    support: Sequence[float] | None = None,
    found: str | None = None,
    with_groups: bool = True,
) -> Dendrogram:
    """With the clusters' names and the known groups."""
    groups = known_groups(project.grid) if with_groups else {}
    agreement = against_groups(partition, groups)
    disagreeing = set(agreement.disagreeing if agreement else ())
    return dendrogram(
        partition,
        names=project.names_in(partition),
        ties=ties,
        support=support,
        groups=groups,
        disagreeing=disagreeing,
        found=found,
    )


def matched_trees(
    cuts: Mapping[str, Partition], model: Partition, ties: Callable[[Tree], Collection[int]], found: str | None = None
) -> dict[str, Dendrogram]:
    """By title, with each cluster coloured and numbered like its counterpart in the model."""
    return {LINKAGES[name].title: matched_tree(cut, model, ties(cut.tree), found) for name, cut in cuts.items()}


def matched_tree(
    cut: Partition, model: Partition, ties: Collection[int], found: str | None, order: np.ndarray | None = None
) -> Dendrogram:
    number, shades = {colour: at for at, colour in enumerate(colours(model), 1)}, matched_colours(cut, model)
    return dendrogram(cut, shades, numbers=[number[shade] for shade in shades], ties=ties, found=found, order=order)


def tree_so_far(tree: Tree, merge: int, ties: Collection[int]) -> Dendrogram:
    """This merge stands out, and those still to come are faint. A divisive tree grows from the root."""
    whole = dendrogram(
        tree.cut(count=1), ties=ties, found=tree.members(merge)[0] if len(tree.labels) > MOST_STEPS_NAMED else None
    )
    steps = np.arange(len(whole.branches)) // 3
    done = steps > merge if tree.method == "divisive" else steps < merge
    shades = np.where(steps == merge, ACCENT, np.where(done, INK, "#88888855"))
    branches = whole.branches.assign(colour=shades).sort_values(
        "colour", key=lambda shade: shade == ACCENT, kind="stable"
    )
    return replace(whole, branches=branches, clusters=whole.clusters[:0])
