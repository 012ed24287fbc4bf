"""Every cut of a tree at once, so that the browser can show any of them without asking."""

from collections.abc import Sequence
from typing import Any

from dendrolect.clustering import Partition, Tree
from dendrolect.clustering.tree import ROUNDING
from dendrolect.evaluation.agreement import counterparts
from dendrolect.figures.colours import colours

# Beyond this count the colours repeat, and matching them between trees says little.
MOST_MATCHED = 24


def cut_table(tree: Tree) -> dict[str, Any]:
    """What web/cuts.js paints from."""
    heights, between = zip(*map(tree.cut_line, range(1, len(tree.labels) + 1)), strict=True)
    return {
        "order": tree.leaf_order.tolist(),
        "runs": tree.smaller_parts,
        "spans": [(start, end) for start, _, end in reversed(tree.spans)],
        "levels": (tree.levels / (1 + ROUNDING)).tolist(),
        "heights": heights,
        "between": between,
        "scale": tree.scale,
    }


def matches_by_count(trees: Sequence[Tree], model: Tree) -> dict[int, list[list[tuple[int, int]]]]:
    """The `matches` of each tree, for every count that has enough colours."""
    cuts = (model.cut(count=count) for count in range(1, min(len(model.labels), MOST_MATCHED) + 1))
    return {cut.count: [matches(tree.cut(count=cut.count), cut) for tree in trees] for cut in cuts}


def matches(cut: Partition, model: Partition) -> list[tuple[int, int]]:
    """The colour and number of each cluster's counterpart in the model, or new ones if it has none."""
    known, found = colours(model), counterparts(cut, model)
    spare = iter(range(model.count, model.count + cut.count))
    numbers = (found[cluster] if cluster in found else next(spare) for cluster in range(cut.count))
    return [(known[number] if number < model.count else number, number + 1) for number in numbers]


def matrix_digits(tree: Tree) -> int:
    """The decimals of the matrices on Steps."""
    top = tree.distances.values.max()
    return 0 if top >= 1000 else 1 if top >= 100 else 3 if len(tree.labels) <= 8 or top < 1 else 2


def heatmap_digits(top: float) -> int:
    return 0 if top >= 100 else 1 if top >= 10 else 2 if top >= 0.1 else 4
