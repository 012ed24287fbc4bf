"""Distances from a table of numbers, and distances that come ready made."""

import numpy as np
from numpy.typing import NDArray

from dendrolect.distance.gaps import check_shared, thin_pairs
from dendrolect.distance.matrix import DistanceMatrix
from dendrolect.grid import Grid, numbers
from dendrolect.grid.comparison import SIMILARITY_SCALES
from dendrolect.messages import InputError, listing

METRICS = {
    "euclidean": "The straight line between two records: the usual choice for measurements.",
    "manhattan": "The sum of the differences: less swayed by one large difference.",
}


def _values(grid: Grid) -> NDArray[np.float64]:
    table = numbers.parse(grid.columns, lambda row, column: f"{grid.varieties[row]}, under {grid.items[column]}")
    return table.reshape(len(grid.varieties), len(grid.items))


def standardised(table: NDArray[np.float64]) -> NDArray[np.float64]:
    """By the population standard deviation. A constant variable becomes 0."""
    varies = np.nanmax(table, axis=0) > np.nanmin(table, axis=0)
    return (table - np.nanmean(table, axis=0)) / np.where(varies, np.nanstd(table, axis=0), 1)


def number_distances(grid: Grid) -> DistanceMatrix:
    """Gaps are scaled for as R's dist does it: the sum over shared variables, times all ÷ shared."""
    from scipy.spatial.distance import pdist, squareform

    table, names, items = _values(grid), np.array(grid.varieties, object), np.array(grid.items, object)
    wanted = np.array([name not in grid.left_out_varieties for name in names], bool)
    wanted_items = np.array([item not in grid.left_out_items for item in items], bool)
    recorded = ~np.isnan(table) & wanted[:, None] & wanted_items
    rows, columns = recorded.any(axis=1), recorded.any(axis=0)
    if rows.sum() < 2:
        raise InputError("A tree needs at least two varieties with a number each. Type or import some numbers.")
    empty = [*names[wanted & ~rows], *items[wanted_items & ~columns]]
    notices = [f"With no number, and left out of the analysis: {listing(empty)}."] if empty else []

    labels, typed, recorded = tuple(names[rows]), table[rows][:, columns], recorded[rows][:, columns]
    table = standardised(typed) if grid.comparison.standardise else typed
    euclidean = grid.comparison.measure == "euclidean"
    metric, whole = "sqeuclidean" if euclidean else "cityblock", recorded.all(axis=0)
    sums = pdist(table[:, whole], metric) if whole.any() else 0
    for column in table[:, ~whole].T:
        sums = sums + np.nan_to_num(pdist(column[:, None], metric))
    sums = squareform(sums)
    if not whole.all():
        shared = recorded.astype(float) @ recorded.T
        check_shared(labels, shared)
        notices += thin_pairs(labels, shared, table.shape[1])
        sums = sums * table.shape[1] / shared
    unit = f"{grid.comparison.measure.capitalize()} distance"
    variables = dict(zip(items[columns], typed.T, strict=True))
    return DistanceMatrix(labels, np.sqrt(sums) if euclidean else sums, unit, tuple(notices), variables=variables)


def ready_distances(grid: Grid) -> DistanceMatrix:
    """An empty cell takes its mirror's value, so a triangle is enough."""
    values = _values(grid)
    values = np.where(np.isnan(values), values.T, values)
    np.fill_diagonal(values, np.nan_to_num(np.diag(values)))
    # Programs that compute both halves may differ in the last digit.
    values = np.where(np.isclose(values, values.T, rtol=1e-12, atol=0), np.minimum(values, values.T), values)
    rows = [row for row, name in enumerate(grid.varieties) if name not in grid.left_out_varieties]
    return DistanceMatrix(
        tuple(grid.varieties[row] for row in rows),
        values[np.ix_(rows, rows)],
        scale=SIMILARITY_SCALES.get(grid.comparison.measure),
    )
