from itertools import combinations

import numpy as np
import pytest

import dendrolect as dl
from dendrolect.clustering import FOUR
from dendrolect.evaluation import agreement
from dendrolect.evaluation.alpha import cronbach_alpha
from dendrolect.evaluation.linkage_table import linkage_table
from dendrolect.evaluation.profiles import markers, typical_member
from dendrolect.evaluation.tanglegram import untangled
from dendrolect.grid.about import known_groups
from dendrolect.project.examples import example
from tests.helpers import grid_of


def test_cophenetic_correlations_equal_r(kichwa, from_r):
    for linkage, expected in from_r["trees"].items():
        assert agreement.cophenetic_correlation(dl.cluster(kichwa, linkage)) == pytest.approx(
            expected["cophenetic_correlation"]
        )


def test_mds_equals_r_up_to_sign(kichwa, from_r):
    scaling, expected = dl.mds(kichwa), np.array(from_r["mds"]["points"])
    points = scaling.coordinates.loc[from_r["varieties"]].to_numpy()
    assert points * np.sign((points * expected).sum(axis=0)) == pytest.approx(expected, abs=1e-9)
    assert scaling.eigenvalues == pytest.approx(from_r["mds"]["eigenvalues"], abs=1e-9)
    assert round(scaling.non_euclidean, 4) == 0.0345


def test_mds_of_two_varieties_has_one_axis():
    assert np.abs(dl.mds(dl.distances(grid_of(["ab", "cd"])), 3).points) == pytest.approx(np.array([[1, 0, 0]] * 2))


def test_adjusted_rand_by_hand():
    # One pair in both, of 2 and 1, among 6: (1 - 1/3) / (3/2 - 1/3).
    assert agreement.adjusted_rand("aabb", "xxyz") == pytest.approx(4 / 7)
    assert agreement.adjusted_rand("aab", "yyx") == agreement.adjusted_rand("aa", "bb") == 1


def test_kichwa_against_its_known_groups(kichwa):
    found = agreement.against_groups(dl.cluster(kichwa).cut(), known_groups(example("kichwa").grid))
    assert (found.disagreeing, found.varieties) == (["Salasaca", "Chimborazo"], 9)


def test_ward_finds_the_three_andean_families(corpus):
    grid = dl.read(corpus / "crossandean")
    found = agreement.against_groups(dl.cluster(dl.distances(grid), "ward").cut(count=3), known_groups(grid))
    assert (found.rand, found.varieties, found.disagreeing) == (1, 50, [])


def test_the_four_linkages_on_kichwa(kichwa):
    table = linkage_table(
        {name: dl.cluster(kichwa, name).cut(count=4) for name in FOUR}, dl.cluster(kichwa).cut(count=4)
    )
    assert table.rows[0][:4] == ["Single", "5, 3, 2, 1", "0.504", "0.935"]
    assert table.sentences == [
        "All four find: Imbabura and Calderón; Cuzco.",
        "From Complete to Single, Salasaca moves to another cluster.",
    ]


def test_single_linkage_chains_over_the_bridge():
    distances = dl.distances(example("bridge").grid)
    single, ward = (
        [{name.split()[0] for name in c} for c in dl.cluster(distances, m).cut(count=2).clusters]
        for m in ("single", "ward")
    )
    assert {"West", "Bridge", "East"} in single
    assert ward == [{"West", "Bridge"}, {"East", "Bridge"}]


def test_a_pinned_cut_shows_who_moved(kichwa):
    tree = dl.cluster(kichwa)
    assert agreement.moves(tree.cut(count=5), tree.cut(count=4)) == {(1, 1): ["Salasaca"]}
    assert agreement.widest_gap(tree) == 2


def test_a_tanglegram_counts_its_crossings_and_has_none_between_like_trees(kichwa):
    single, complete, ward = (dl.cluster(kichwa, name) for name in ("single", "complete", "ward"))
    left, right, crossings = untangled(single, complete)
    assert crossings == sum(a > b for a, b in combinations(np.argsort(right)[left], 2)) <= 4
    assert untangled(complete, ward)[2] == 0


def test_alpha(kichwa):
    assert round(cronbach_alpha(kichwa), 4) == 0.5495
    assert np.isnan(cronbach_alpha(dl.distances(example("cat-ipa").grid)))


def test_what_marks_a_cluster():
    cut = dl.cluster(dl.distances(grid_of(["aaa x s", "aaa y s", "bbb x s", "bbb y s"]))).cut(count=2)
    # The first item's six distances are 0, 0, 3, 3, 3, 3: a difference of 3 at a standard deviation of √2.
    (marker,) = markers(cut.tree.distances, cut.membership == 0, cut.membership == 1)
    assert (marker.item, marker.inside, marker.outside) == ("i0", [("aaa", 2)], [("bbb", 2)])
    assert marker.score == pytest.approx(3 / 2**0.5)


def test_the_typical_member_is_the_medoid(kichwa):
    assert typical_member(kichwa, np.flatnonzero(dl.cluster(kichwa).cut().membership == 1)) == "Pastaza"


def test_a_word_that_few_members_have_marks_nothing():
    rows = [["aaaa", "zzzzzz" if row < 2 else "", "k"] for row in range(5)] + [["oooo", "b", "k"]] * 5
    inside = np.arange(10) < 5
    assert [marker.item for marker in markers(dl.distances(grid_of(rows)), inside, ~inside)] == ["i0"]
