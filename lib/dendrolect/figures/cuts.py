"""Every cut of a tree at once, so that the browser can show any of them without asking, and heights as typed."""

from collections.abc import Sequence
from typing import Any

from dendrolect.clustering import Partition, Tree
from dendrolect.clustering.tree import ROUNDING
from dendrolect.figures.colours import colours, matched_colours
from dendrolect.messages import format_number, percent

# Beyond this count the colours repeat, and matching them between trees says little.
MOST_MATCHED = 24


def cut_table(tree: Tree) -> dict[str, Any]:
    """What web/cuts.js paints from."""
    heights, between = zip(*map(tree.cut_line, range(1, len(tree.labels) + 1)), strict=True)
    return {
        "order": tree.leaf_order.tolist(),
        "runs": tree.smaller_parts,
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
    numbers = {colour: number for number, colour in enumerate(colours(model), 1)}
    return [(colour, numbers.get(colour, colour + 1)) for colour in matched_colours(cut, model)]


def matrix_digits(tree: Tree) -> int:
    """The decimals of the matrices on Steps."""
    top = tree.distances.values.max()
    return 0 if top >= 1000 else 1 if top >= 100 else 3 if len(tree.labels) <= 8 or top < 1 else 2


def heatmap_digits(top: float) -> int:
    return 0 if top >= 100 else 1 if top >= 10 else 2 if top >= 0.1 else 4


def meant_height(tree: Tree, typed: float) -> float:
    """The exact height of the merge that some screen prints as `typed`, or else `typed` itself."""
    heights = tree.heights.tolist()
    coarse = matrix_digits(tree), heatmap_digits(tree.distances.values.max())
    ways = [
        lambda height: height,
        *(lambda height, d=digits: float(f"{height:.{d}g}") for digits in (6, 5)),
        *(lambda height, d=digits: float(format_number(height, d)) for digits in (4, 3, *coarse)),
        lambda height: round(height, coarse[0]),
    ]
    # Of several merges that are printed alike, the highest makes them all.
    found = (max((height for height in heights if printed(height) == typed), default=None) for printed in ways)
    return next((height for height in found if height is not None), typed) if typed else typed


def height_at_percent(tree: Tree, typed: float) -> float:
    """The height for a percentage of similarity. It makes every merge that is printed as that percentage."""
    assert tree.scale
    printed = (height for height in tree.heights.tolist() if percent(height, tree.scale) == typed)
    return max((round(tree.scale * (100 - typed) / 100, 12), *printed))
