"""From a grid to the distances between its varieties."""

from dataclasses import replace
from typing import Any

from dendrolect.distance.matrix import DistanceMatrix
from dendrolect.distance.measures import MEASURES
from dendrolect.distance.numbers import METRICS, number_distances, ready_distances
from dendrolect.distance.words import word_distances
from dendrolect.grid import Grid
from dendrolect.jobs.progress import Progress, silent
from dendrolect.messages import InputError, check_choice

__all__ = ["DistanceMatrix", "compare_grid", "measures_for", "with_settings"]


def measures_for(grid: Grid) -> dict[str, str]:
    """The measures that suit what the grid holds, each with a line on when to use it."""
    if grid.kind == "distances":
        return {}
    if grid.kind == "numbers":
        return {**METRICS, "categorical": MEASURES["categorical"].advice}
    return {name: measure.advice for name, measure in MEASURES.items()}


def with_settings(grid: Grid, preset: str | None = None, measure: str | None = None, **others: Any) -> Grid:
    """The grid with those of its settings replaced that are not None. `others` are named as in `Comparison.changed`."""
    comparison, others = grid.comparison, {name: value for name, value in others.items() if value is not None}
    if preset is not None:
        if grid.kind != "words":
            raise InputError(f"A preset says how words are read, and this file holds {grid.kind}. Name no preset.")
        comparison = comparison.with_preset(preset)
    if measure is not None:
        if grid.kind == "distances":
            raise InputError("This file holds ready distances, so there is nothing to measure. Name no measure.")
        check_choice(measure, measures_for(grid), f"measure for {grid.kind} called")
        comparison = replace(comparison, measure=measure)
    if others.get("standardise") and grid.kind != "numbers":
        raise InputError(f"Only a table of numbers can be standardised, and this file holds {grid.kind}.")
    if others.get("first_morpheme") and grid.kind != "words":
        raise InputError(f"Only words have morphemes, and this file holds {grid.kind}.")
    if others.get("without_loans") and not grid.has_loans:
        raise InputError("This file marks no loans, so none can be left out.")
    for name, value in others.items():
        comparison = comparison.changed(name, value)
    return grid if comparison == grid.comparison else replace(grid, comparison=comparison)


def compare_grid(grid: Grid, earlier: DistanceMatrix | None = None, progress: Progress = silent) -> DistanceMatrix:
    """The grid's distances. Given those from before an edit, only the items that changed are computed."""
    if grid.kind == "distances":
        return ready_distances(grid)
    check_choice(grid.comparison.measure, measures_for(grid), f"measure for {grid.kind} called")
    if grid.comparison.measure in METRICS:
        return number_distances(grid)
    words = word_distances(grid, earlier.words if earlier else None, progress)
    return DistanceMatrix(
        words.varieties,
        words.between_varieties(),
        words.measure.unit,
        words.notices(),
        words=words,
        scale=1 if words.measure.is_share else None,
    )
