"""Neighbour joining and the delta score, against ape and against hand work."""

import shutil
import subprocess

import newick
import numpy as np
import pytest

import dendrolect as dl
from dendrolect.clustering.steps import step_count, step_of
from dendrolect.clustering.ties import tied_merges
from dendrolect.evaluation.delta import delta_score
from tests.helpers import grid_of, matrix_of, require

# The tree ((V0:2, V1:3):3, V2:4, (V3:2, V4:1):2).
ADDITIVE = matrix_of([[0, 5, 9, 9, 8], [5, 0, 10, 10, 9], [9, 10, 0, 8, 7], [9, 10, 8, 0, 3], [8, 9, 7, 3, 0]])


def path_lengths(tree):
    paths = np.zeros((len(tree.labels),) * 2)
    for node in newick.loads(tree.to_newick())[0].walk():
        below = np.isin(tree.labels, [leaf.unquoted_name for leaf in node.get_leaves()])
        paths += node.length * (below[:, None] != below)
    return paths


def by_ape(distances, expression, folder):
    require(shutil.which("Rscript"), "R is not installed")
    np.savetxt(folder / "d.txt", distances.values, "%.17g")
    script = f"library(ape); d <- as.dist(unname(as.matrix(read.table('d.txt')))); cat(sprintf('%.17g', {expression}))"
    done = subprocess.run(["Rscript", "-e", script], cwd=folder, capture_output=True, text=True, check=True)
    return np.array(done.stdout.split(), float)


@pytest.mark.parametrize("data", ["kichwa", "ties", "gabmap/Dutch613.txt"])
def test_path_lengths_are_apes(data, request, tmp_path):
    if data == "ties":
        distances = dl.distances(grid_of(np.random.default_rng(3).choice(["a", "b", "ab"], (24, 4)).tolist()))
    else:
        distances = (
            request.getfixturevalue(data)
            if data == "kichwa"
            else dl.distances(dl.read(request.getfixturevalue("corpus") / data))
        )
    theirs = by_ape(
        distances, "cophenetic(nj(d))[as.character(1:attr(d, 'Size')), as.character(1:attr(d, 'Size'))]", tmp_path
    )
    assert np.allclose(path_lengths(dl.cluster(distances, "nj")).ravel(), theirs, rtol=0, atol=1e-8)


def test_kichwas_branches(kichwa):
    assert dl.cluster(kichwa, "nj").joined.lengths.sum() == pytest.approx(27.59375)


def test_the_root_is_at_the_midpoint_and_a_height_is_a_mean():
    tree = dl.cluster(ADDITIVE, "nj")
    assert tree.to_newick() == "((V0:2,V1:3):2,(V2:4,(V3:2,V4:1):2):1);"
    assert tree.heights.tolist() == pytest.approx([3, 5, 7.5, 55 / 6])


def test_an_outgroup_roots_it_and_a_low_fork_is_raised():
    tree = dl.cluster(ADDITIVE, "nj", outgroup="V4")
    assert tree.to_newick() == "((((V0:2,V1:3):3,V2:4):2,V3:2):0.5,V4:0.5);"
    assert tree.heights.tolist() == [5, 9.5, 9.5, 9.5]
    assert "No branch parts just V0 and V4" in dl.cluster(ADDITIVE, "nj", ["V0", "V4"]).rooting()
    for linkage, outgroup in (("average", "V4"), ("nj", "V9"), ("nj", ADDITIVE.labels)):
        with pytest.raises(dl.InputError):
            dl.cluster(ADDITIVE, linkage, outgroup)


def test_support_does_not_depend_on_the_root(kichwa):
    def supports(outgroup):
        tree = dl.cluster(kichwa, "nj", outgroup)
        sides = (set(tree.members(step)) for step in range(len(tree.merges)))
        splits = (frozenset(side if "Loja" in side else set(tree.labels) - side) for side in sides)
        return dict(zip(splits, dl.bootstrap(tree, 100).support, strict=True))

    first, second = supports("Cuzco"), supports("Napo")
    common = first.keys() & second.keys()
    assert len(common) >= 8
    assert {first[split] - second[split] for split in common} == {0}
    assert min(first.values()) < 0.9
    assert not tied_merges(dl.cluster(ADDITIVE, "nj"))


def test_the_steps_are_the_joins():
    tree = dl.cluster(ADDITIVE, "nj")
    first = step_of(tree, 0)
    assert "3·5 − 31 − 34 = -50 is the least. They join, on branches of 2 and 3." in first.account
    assert (step_count(tree), first.working[0]) == (3, ("V2", "(9 + 10 − 5) ÷ 2 = 7"))


def test_the_delta_score_is_apes(kichwa, tmp_path):
    delta = delta_score(kichwa)
    assert delta.by_variety == pytest.approx(by_ape(kichwa, "delta.plot(d, plot = FALSE)$delta.bar", tmp_path))
    assert (delta.mean, delta_score(ADDITIVE).mean) == (pytest.approx(delta.by_variety.mean()), 0)


def test_above_100_varieties_a_sample_comes_close():
    values = np.triu(np.random.default_rng(0).random((101, 101)), 1)
    sampled, whole = (delta_score(matrix_of((values + values.T)[:n, :n])).mean for n in (101, 100))
    assert sampled == pytest.approx(whole, abs=0.005)


def test_each_join_has_a_fork_of_its_own_and_none_is_the_root(kichwa):
    for outgroup in (None, "Tena", "Imbabura"):
        tree = dl.cluster(kichwa, "nj", outgroup)
        assert sorted(step_of(tree, number).merge for number in range(9)) == list(range(9))
