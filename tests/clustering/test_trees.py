import json
from itertools import combinations

import newick
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.cluster import hierarchy
from scipy.spatial.distance import pdist, squareform

import dendrolect as dl
from dendrolect.clustering import LINKAGES
from dendrolect.clustering.agglomerative import merge_loop
from dendrolect.clustering.ties import tied_merges
from tests.helpers import REFERENCE, grid_of, matrix_of

IN_R = ["complete", "average", "ward", "weighted", "ward_d"]
TIES = json.loads((REFERENCE / "ties.json").read_text())
SEEDS = st.integers(0, 10**6)


def cophenetic(merges, n):
    """From R's merges, each with its rows."""
    heights = np.zeros((n, n))
    for merge in reversed(merges):
        heights[np.ix_(merge["rows"], merge["rows"])] = merge["height"]
    return squareform(heights, checks=False)


def assert_equals_r(tree, merges):
    n = len(tree.labels)
    assert hierarchy.cophenet(tree.linkage) == pytest.approx(cophenetic(merges, n), abs=1e-9)
    if tree.method != "single":
        assert [tree.members(step) for step in range(n - 1)] == [[tree.labels[r] for r in m["rows"]] for m in merges]


@pytest.mark.parametrize("linkage", ["single", *IN_R])
def test_kichwa_equals_r(kichwa, from_r, linkage):
    tree, expected = dl.cluster(kichwa, linkage), from_r["trees"][linkage]
    assert_equals_r(tree, expected["merges"])
    for count, membership in expected["clusters_by_count"].items():
        cut = tree.cut(count=int(count))
        if linkage != "single" or cut.has_height:
            assert (cut.membership + 1).tolist() == membership
            assert tree.silhouette_by_count[int(count)] == pytest.approx(expected["mean_silhouette_by_count"][count])


@pytest.mark.parametrize("linkage", ["single", *IN_R])
def test_ties_fall_as_in_r(linkage):
    for case in TIES:
        tree, merges = dl.cluster(dl.distances(grid_of(case["words"])), linkage), case["trees"][linkage]
        assert_equals_r(tree, merges)
        for height in {merge["height"] + 1e-9 for merge in merges}:
            together = pdist(tree.cut(height=height).membership[:, None]) == 0
            assert together.tolist() == (cophenetic(merges, len(tree.labels)) <= height).tolist()


def test_divisive_kichwa_equals_r(kichwa, from_r):
    tree = dl.cluster(kichwa, "divisive")
    assert squareform(hierarchy.cophenet(tree.linkage)).tolist() == from_r["divisive_cophenetic"]


def test_divisive_and_centroid_equal_r_on_ties(rscript, tmp_path):
    matrices = [dl.distances(grid_of(case["words"])) for case in TIES]
    for number, distances in enumerate(matrices):
        np.savetxt(tmp_path / f"{number:02}.txt", distances.values)
    script = """for (file in sort(list.files())) {
      d <- as.dist(as.matrix(read.table(file)))
      cat(cophenetic(as.hclust(cluster::diana(d))), "\\n", sqrt(hclust(d^2, "centroid")$height), "\\n")
    }"""
    (tmp_path.parent / "trees.R").write_text(script)
    lines = [[float(x) for x in line.split()] for line in rscript("../trees.R", folder=tmp_path).splitlines()]
    for distances, divisive, centroid in zip(matrices, lines[::2], lines[1::2], strict=True):
        assert hierarchy.cophenet(dl.cluster(distances, "divisive").linkage).tolist() == divisive
        assert dl.cluster(distances, "centroid").heights == pytest.approx(centroid, rel=1e-6)


@given(SEEDS, st.integers(2, 25), st.sampled_from(["single", "complete", "average", "ward", "weighted", "centroid"]))
def test_equals_scipy_without_ties(seed, n, linkage):
    condensed = pdist(np.random.default_rng(seed).normal(size=(n, 3)))
    tree = dl.cluster(matrix_of(squareform(condensed)), linkage)
    assert tree.linkage == pytest.approx(hierarchy.linkage(condensed, linkage))


@given(SEEDS, st.integers(2, 12), st.sampled_from([("single", min), ("complete", max)]))
def test_the_first_closest_pair_merges(seed, n, method):
    values = squareform(np.random.default_rng(seed).integers(0, 4, n * (n - 1) // 2))
    tree, clusters = dl.cluster(matrix_of(values), method[0]), [[row] for row in range(n)]
    for step in range(n - 1):
        a, b = min(combinations(clusters, 2), key=lambda pair: method[1](values[np.ix_(*pair)].flat))
        clusters.remove(b)
        a += b
        assert tree.members(step) == [f"V{row}" for row in sorted(a)]


@pytest.mark.parametrize("formula", range(6))
def test_the_compiled_loop_equals_the_plain_one(formula):
    values = squareform(np.random.default_rng(1).integers(1, 6, 40 * 39 // 2)).astype(float)
    compiled = merge_loop.sized(10**9)
    assert compiled is not merge_loop.plain
    assert np.array_equal(compiled(values.copy(), formula, 39), merge_loop.plain(values.copy(), formula, 39))


def test_kichwa_has_one_tie(kichwa):
    trees = [dl.cluster(kichwa, linkage) for linkage in ("single", "complete", "average", "ward")]
    found = [(tree.method, tree.members(step)) for tree in trees for step in tied_merges(tree)]
    assert found == [("single", ["Salasaca", "Chimborazo", "Cañar", "Loja", "Unificado"])]


def test_newick_paths_are_merge_heights(kichwa):
    (root,) = newick.loads(dl.cluster(kichwa).to_newick())
    depth = {}
    for leaf in root.get_leaves():
        node, depth[leaf.unquoted_name] = leaf, []
        while node.ancestor:
            depth[leaf.unquoted_name].append((id(node), node.length))
            node = node.ancestor
    for a, b, height in [("Napo", "Pastaza", 1), ("Imbabura", "Cañar", 7), ("Tena", "Cuzco", 16)]:
        assert sum(length for _, length in set(depth[a]) ^ set(depth[b])) == height


def test_an_unknown_linkage_names_the_known(kichwa):
    with pytest.raises(dl.InputError, match=", ".join(LINKAGES)):
        dl.cluster(kichwa, "median")
