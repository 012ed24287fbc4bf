import pytest

import dendrolect as dl
from dendrolect.project.examples import example
from tests.helpers import read


@pytest.mark.parametrize(
    ("name", "linkage", "last_heights"),
    [
        ("six-points", "single", [1, 1, 1.4142, 2.2361, 4.2426]),
        ("five-points", "centroid", [1, 2, 2.8284, 6.568]),
        ("four-points", "single", [5.6569]),
        ("four-points", "complete", [8.4853]),
        ("four-points", "average", [7.0711]),
        ("four-points", "ward", [10]),
        ("two-groups", "ward", [4.8876]),
    ],
)
def test_point_sets(name, linkage, last_heights):
    heights = dl.cluster(dl.distances(example(name).grid), linkage).heights
    assert heights[-len(last_heights) :] == pytest.approx(last_heights, abs=1e-4)


def test_two_groups_of_three():
    assert dl.cluster(dl.distances(example("two-groups").grid), "ward").cut().clusters == [list("ABC"), list("DEF")]


def test_gaps_are_scaled_for_as_in_r():
    grid = read("Point,x,y,z\nA,0,0,1\nB,3,4,NA\nC,1,1,5\n")
    assert dl.distances(grid, measure="manhattan").values[0].tolist() == [0, 10.5, 6]
    assert dl.distances(grid).values[0, 1] == pytest.approx((25 * 3 / 2) ** 0.5)


def test_a_constant_variable_counts_for_nothing_when_standardised():
    assert dl.distances(read("Point,x,y\nA,0,0.1\nB,4,0.1\n"), standardise=True).values[0, 1] == 2


def test_settings_that_do_not_suit_are_refused():
    with pytest.raises(dl.InputError, match="Choose from euclidean"):
        dl.distances(example("bridge").grid, measure="levenshtein")
