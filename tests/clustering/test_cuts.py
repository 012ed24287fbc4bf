import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.distance import pdist, squareform

import dendrolect as dl
from dendrolect.clustering import LINKAGES
from dendrolect.clustering.support import support_percent
from dendrolect.clustering.typed_heights import meant_height, typed_number
from dendrolect.figures.colours import colours
from dendrolect.figures.cuts import matches
from tests.helpers import KICHWA_AT_6, matrix_of


def on_a_line(*places):
    return matrix_of(squareform(pdist(np.array(places, float)[:, None])))


def test_kichwa(kichwa):
    tree = dl.cluster(kichwa)
    assert tree.heights.tolist() == [0, 0, 1, 2, 3, 3, 5, 7, 11, 16]
    assert tree.cut(height=6).clusters == tree.cut(height=5).clusters == tree.cut().clusters == KICHWA_AT_6
    assert "best mean silhouette (0.583)" in tree.cut().describe()


def test_a_count_that_no_height_gives_says_so(kichwa):
    tree = dl.cluster(kichwa)
    assert "No height gives exactly 6" in tree.cut(count=6).describe()
    assert "No height" not in tree.cut(count=7).describe()


def test_the_default_cut_passes_over_a_lone_outlier():
    cut = dl.cluster(on_a_line(*range(6), *range(20, 26), 1000)).cut()
    assert list(map(len, cut.clusters)) == [6, 6, 1]
    assert "90%" in cut.describe()
    assert dl.cluster(on_a_line(0, 1)).cut().count == 2


def test_an_inverted_merge_waits_for_the_one_under_it():
    tree = dl.cluster(matrix_of(squareform(pdist([(0, 0), (2, 0), (1, 1.8)]))), "centroid")
    assert tree.heights == pytest.approx([2, 1.8])
    assert (tree.cut(height=1.9).count, tree.cut(height=2).count) == (3, 1)
    assert "except inverted" in tree.cut(height=1.9).describe()


@pytest.mark.parametrize(
    "rule", [{"count": 0}, {"count": 12}, {"count": 2.5}, {"height": -1}, {"height": np.nan}, {"height": 1, "count": 2}]
)
def test_impossible_cuts_are_refused(kichwa, rule):
    with pytest.raises(dl.InputError):
        dl.cluster(kichwa).cut(**rule)


@given(st.integers(0, 10**6), st.integers(2, 12), st.sampled_from(list(LINKAGES)))
def test_a_count_is_exact_and_splits_one_cluster_whose_larger_part_keeps_its_colour(seed, n, linkage):
    tree = dl.cluster(matrix_of(squareform(np.random.default_rng(seed).integers(0, 4, n * (n - 1) // 2))), linkage)
    before = {frozenset(tree.labels): 0}
    for count in range(2, n + 1):
        cut = tree.cut(count=count)
        now = dict(zip(map(frozenset, cut.clusters), colours(cut), strict=True))
        (split,), (a, b) = before.keys() - now.keys(), now.keys() - before.keys()
        assert (len(set(now.values())), a | b) == (count, split)
        assert max(len(a), len(b)) in [len(part) for part in (a, b) if now[part] == before[split]]
        if cut.has_height:
            assert tree.cut(height=cut.height).clusters == cut.clusters
        before = now


def test_colours_match_between_trees_by_overlap(kichwa):
    model, single = dl.cluster(kichwa).cut(count=4), dl.cluster(kichwa, "single").cut(count=4)
    ours, theirs = (
        np.array(matches(single, model))[single.membership, 0],
        np.array(colours(model))[model.membership],
    )
    assert [kichwa.labels[row] for row in np.flatnonzero(ours != theirs)] == ["Salasaca"]


def test_identical_varieties_are_said_to_be_so():
    assert "nothing to cluster" in dl.cluster(on_a_line(1, 1, 1)).cut().describe()


@pytest.mark.parametrize(
    ("merge", "typed", "is_the_merge"),
    [
        (8**0.5, "2.8284", True),
        (8**0.5, "2,828427", True),
        (8**0.5, "2.828", False),
        (8**0.5, "2.8283", False),
        (1700.1864, "1700", False),
        (1700.1864, "1700.0", False),
        (1700.1364, "1,700.1", True),
        (5.9301, "5.9", False),
        (1 / 3, "0.3333", True),
        (1 / 3, "0.333", False),
        (0.00014, "0.0001", False),
    ],
)
def test_a_typed_height_is_a_merges_only_with_five_of_its_digits(merge, typed, is_the_merge):
    tree = dl.cluster(on_a_line(0, merge, 10_000))
    assert meant_height(tree, typed_number(typed)) == (merge if is_the_merge else float(typed))


def test_the_atlas_cut_at_a_typed_1700_has_rs_six_clusters(atlas):
    tree = dl.cluster(dl.distances(atlas))
    assert tree.cut(height=meant_height(tree, typed_number("1700"))).count == 6


@pytest.mark.parametrize(
    ("typed", "complaint"),
    [("1,700", "thousands mark"), ("-1", "no height"), ("nan", "no height"), ("six", "no height")],
)
def test_what_is_no_height_is_refused(typed, complaint):
    with pytest.raises(dl.InputError, match=complaint):
        typed_number(typed)


def test_support_is_never_rounded_up_to_what_it_has_missed():
    shares = (1, 0.995, 0.9, 0.897, 0.7, 0.696, 0.477)
    assert list(map(support_percent, shares)) == [100, 99, 90, 89, 70, 69, 48]
    assert dl.cluster(on_a_line(0, 1, 5)).to_newick(support=[0.995, 1]).startswith("((V0:0.5,V1:0.5)99:")


def test_a_cluster_with_no_counterpart_takes_a_colour_of_its_own():
    def cut(*places):
        return dl.cluster(matrix_of(np.abs(np.subtract.outer(places, places)))).cut(count=3)

    # {0, 1, 2} {3} {4} against {0} {1, 2} {3, 4}: the first shares no member with the one cluster that is left.
    model, other = cut(0, 1, 2, 20, 40), cut(0, 20, 21, 40, 41)
    assert matches(other, model)[:2] == [(3, 4), (colours(model)[0], 1)]
