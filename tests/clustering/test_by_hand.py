"""Cuts that are changed by hand. The clusters are read off R's tree of Kichwa by Complete."""

from itertools import pairwise

import numpy as np
import pytest

import dendrolect as dl
from dendrolect.analysis import Analysis
from dendrolect.clustering import LINKAGES, ByHand, Cut
from dendrolect.figures.colours import GREY, colour_code, colours, scraps
from dendrolect.grid import edits
from dendrolect.project import Project, changes
from dendrolect.project.examples import example
from dendrolect.project.file import write_project
from dendrolect.project.opening import open_path
from tests.helpers import KICHWA_AT_6, matrix_of

NORTH, EAST, SOUTH, CUZCO = KICHWA_AT_6


@pytest.fixture
def at_6(kichwa):
    return dl.cluster(kichwa).cut(height=6)


def test_a_split_parts_a_cluster_at_its_top_fork(at_6):
    assert sorted(at_6.split("Napo").clusters) == sorted(
        [NORTH, ["Salasaca"], ["Tena", "Napo", "Pastaza"], SOUTH, CUZCO]
    )


def test_a_join_makes_one_cluster_of_all_under_the_fork_above(at_6):
    assert at_6.join("Loja").clusters == [NORTH + SOUTH, EAST, CUZCO]
    assert list(map(len, at_6.join("Tena").clusters)) == [10, 1]
    assert at_6.split("Tena").join("Tena").clusters == KICHWA_AT_6


def test_what_cannot_be_done_is_refused(at_6):
    with pytest.raises(dl.InputError, match="by itself"):
        at_6.split("Cuzco")
    with pytest.raises(dl.InputError, match="nothing to join"):
        at_6.join("Cuzco").join("Cuzco")
    with pytest.raises(dl.InputError, match="Quito"):
        at_6.split("Quito")


def test_the_rule_says_what_was_done(at_6):
    assert (
        at_6.split("Imbabura")
        .describe()
        .endswith("by hand, Imbabura and Calderón were parted. That leaves 5 clusters.")
    )


def test_changes_outlast_the_line_an_edit_and_the_file(at_6, tmp_path):
    grid, rule = example("kichwa").grid, at_6.join("Loja").rule
    edited = edits.set_cells(grid, [("Loja", grid.items[0], "ʧei")])
    for project in (Project(grid, cut=rule.by_line(count=11)), Project(edited, cut=rule)):
        (file := tmp_path / "work.json").write_bytes(write_project(project))
        assert NORTH + SOUTH in Analysis(open_path(file)).partition.clusters


def test_a_change_whose_variety_is_left_out_waits_for_it():
    grid, rule = example("kichwa").grid, Cut(count=1, by_hand=(ByHand("split", "Cuzco", "Tena", (1, 10), "complete"),))
    assert Analysis(Project(grid.only(NORTH + EAST), cut=rule)).partition.count == 1
    assert Analysis(Project(grid, cut=rule)).partition.count == 2


def test_a_change_rests_in_a_tree_where_its_two_meet_elsewhere(kichwa):
    # Under Single, Salasaca joins the other nine of Ecuador last.
    rule = dl.cluster(kichwa).cut(count=5).join("Salasaca").rule
    other = Analysis(Project(example("kichwa").grid, "single", rule)).partition
    assert (other.count, other.changes) == (5, [])


@pytest.mark.parametrize("linkage", ["single", "ward", "nj"])
def test_no_change_on_the_atlas_wrecks_the_cut_of_another_linkage(atlas, linkage):
    distances = dl.distances(atlas)
    own, other = (dl.cluster(distances, name).cut(count=8) for name in ("average", linkage))
    for name, *rest in own.clusters:
        for changed in [own.join(name), own.split(name)] if rest else [own.join(name)]:
            assert abs(other.changed(*changed.rule.by_hand).count - 8) <= abs(changed.count - 8) + 2


def test_a_name_stays_with_a_cluster_that_loses_a_few():
    tree = dl.cluster(matrix_of(np.abs(np.subtract.outer(*[[0, 1, 2, 3, 10, 99]] * 2))))
    five, now = frozenset(tree.labels[:5]), tree.cut(count=2)
    named = Project(example("kichwa").grid, cut=now.rule, cluster_names={five: "West"})
    split = changes.by_hand(named, now, now.split("V0").rule.by_hand)
    assert split.cluster_names == {five - {"V4"}: "West"}
    assert changes.by_hand(split, now.split("V0"), ()) == named


@pytest.mark.parametrize("linkage", LINKAGES)
def test_any_changes_leave_whole_branches_and_the_last_one_holds(kichwa, linkage):
    tree, chance = dl.cluster(kichwa, linkage), np.random.default_rng(1)
    branches = [{name} for name in tree.labels] + [set(tree.members(step)) for step in range(10)]
    cut = tree.cut(count=4)
    for kind, step in zip(chance.choice(["split", "join", "cluster"], 60), chance.integers(10, size=60), strict=True):
        cut, branch = cut.changed(tree.by_hand(kind, step)), set(tree.members(step))
        found = list(map(set, cut.clusters))
        assert all(own in branches for own in found)
        assert branch in found if kind == "cluster" else any(branch <= own for own in found) == (kind == "join")


def test_recovery_is_taken_where_a_line_gives_the_cluster(at_6):
    tree, cut = at_6.tree, at_6.join("Loja").split("Tena")
    run = dl.bootstrap(tree, 200, 1)

    def recovery(partition, name):
        return run.recovery(partition)[partition.membership[tree.labels.index(name)]]

    for name, count in (("Loja", 3), ("Tena", 5), ("Cuzco", 4)):
        assert recovery(cut, name) == pytest.approx(recovery(tree.cut(count=count), name))


def test_on_a_large_tree_scraps_are_told_apart_and_neighbours_differ_in_colour():
    places = np.concatenate([*(100 * at + np.arange(5) for at in range(40)), [9000, 20_000, 20_001]])
    cut = dl.cluster(matrix_of(np.abs(np.subtract.outer(places, places)))).cut(height=10)
    assert scraps(cut) == [False] * 40 + [True] * 2
    in_order = [colour_code(colours(cut)[at]) for at in dict.fromkeys(cut.membership[cut.tree.leaf_order])]
    assert all(first != second or first == GREY[1] for first, second in pairwise(in_order))
    assert in_order.count(GREY[1]) == 2
