import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.distance import squareform

import dendrolect as dl
from dendrolect.clustering import LINKAGES
from dendrolect.clustering.steps import cluster_label, step_of
from dendrolect.project.examples import example
from tests.helpers import matrix_of

MATRICES = st.builds(
    lambda seed, n: matrix_of(squareform(np.random.default_rng(seed).integers(1, 9, n * (n - 1) // 2))),
    st.integers(0, 10**6),
    st.integers(2, 8),
)


def test_the_first_centroid_step_of_the_five_points():
    step = step_of(dl.cluster(dl.distances(example("five-points").grid), "centroid"), 0)
    assert (step.after.labels[0], step.after.values[0].round(1).tolist()) == ("A + B", [0, 4.7, 8.1, 6.9])


def test_ties_are_marked(kichwa):
    step = step_of(dl.cluster(kichwa), 0)
    assert step.before.marks == {(0, 1): "chosen", (1, 0): "chosen", (4, 5): "tied", (5, 4): "tied"}
    assert "2 pairs tie at 0" in step.account
    assert step.working[0] == ("Salasaca", "max(11, 11) = 11")


def test_on_large_data_the_merging_pair_stays_in_sight(kichwa):
    step = step_of(dl.cluster(kichwa), 2, most=3)
    assert (step.before.labels, step.before.whole) == (["Tena", "Napo", "Pastaza"], 9)


def test_a_divisive_trees_steps_are_its_splits(kichwa):
    step = step_of(dl.cluster(kichwa, "divisive"), 0)
    assert (step.height, step.working[0]) == (16, ("Cuzco", "13.6 from the rest: the farthest"))
    assert step.working[1] == ("Imbabura", "7.222 from the rest, 13 from the leavers: stays")


@given(MATRICES, st.sampled_from([name for name in LINKAGES if name not in ("divisive", "nj")]))
def test_the_steps_end_in_the_tree_and_their_formulas_hold(distances, linkage):
    tree, matrix = dl.cluster(distances, linkage), distances.values
    for number, height in enumerate(tree.heights):
        step = step_of(tree, number)
        assert step.before.values == pytest.approx(matrix)
        assert squareform(step.before.values).min() == pytest.approx(height)
        assert cluster_label(tree.members(number)) in step.after.labels
        for _, formula in step.working:
            python = formula.translate(str.maketrans({"·": "*", "÷": "/", "−": "-", "²": "**2"}))
            left, right = re.sub(r"√\[(.*)\]", r"(\1)**0.5", python).split(" = ")
            assert eval(left) == pytest.approx(float(right), abs=0.005)
        matrix = step.after.values
    assert matrix.shape == (1, 1)
