"""R, ape, phangorn, DendroPy and commonnexus take what Dendrolect writes."""

import csv
import json
from dataclasses import replace

import dendropy
import numpy as np
import pytest
from commonnexus import Nexus

import dendrolect as dl
from dendrolect.clustering import LINKAGES
from dendrolect.distance import with_settings
from dendrolect.export.bundle import Bundle
from dendrolect.grid import edits
from dendrolect.project.examples import example
from tests.export.bundles import GAPS, bundle_of
from tests.helpers import AWKWARD, REFERENCE, grid_of

WRITTEN = {
    "Ge'ez": "Geʼez",
    "Tiếng Việt": "Tiếng_Việt",
    "12": "v12",
    "Ata": "Ata",
    "ata": "ata_3",
    "Ata 2": "Ata_2",
    "!Xóõ (west), [b]": "Xóõ_west_b",
}


def in_r(bundle, rscript, folder, then=""):
    for name in ("analysis.R", "distances.csv", "tree.nwk"):
        (folder / name).write_bytes(bundle.file(name) + (then.encode() if name == "analysis.R" else b""))
    return rscript("analysis.R", folder=folder).splitlines()


def listed(bundle):
    return [f"{number}: {', '.join(members)}" for number, members in enumerate(bundle.partition.clusters, 1)]


@pytest.mark.parametrize("linkage", LINKAGES)
def test_r_gets_the_same_clusters_where_ties_decide(rscript, tmp_path, linkage):
    tied = grid_of(json.loads((REFERENCE / "ties.json").read_text())[2]["words"])
    for grid, count in ((example("kichwa").grid, 4), (tied, 6), (tied, 12)):
        bundle = bundle_of(grid, linkage, count=count)
        assert in_r(bundle, rscript, tmp_path) == listed(bundle)


@pytest.mark.parametrize("linkage", LINKAGES)
def test_r_makes_the_same_changes_by_hand(rscript, tmp_path, linkage):
    grid = grid_of(json.loads((REFERENCE / "ties.json").read_text())[2]["words"])
    tree = dl.cluster(dl.distances(grid), linkage)
    for count, changes in ((6, [("split", 3), ("join", -4), ("cluster", 9)]), (1, [("cluster", -5), ("split", 0)])):
        by_hand = tuple(tree.by_hand(kind, step) for kind, step in changes)
        bundle = bundle_of(grid, linkage, count=count, by_hand=by_hand)
        assert in_r(bundle, rscript, tmp_path) == listed(bundle)
    assert len(listed(bundle)) > 2


@pytest.mark.parametrize("measure", ["levenshtein", "sentence", "ldn", "categorical", "gabmap", "features"])
def test_r_gets_the_same_distances_with_gaps_and_alternatives(rscript, tmp_path, measure):
    grid = with_settings(grid_of(GAPS, AWKWARD), None, measure)
    grid = replace(grid, comparison=replace(grid.comparison, reading=replace(grid.comparison.reading, xx="empty")))
    bundle = bundle_of(grid, "average", count=3)
    *clusters, distances = in_r(bundle, rscript, tmp_path, 'cat(sprintf("%.17g", d))')
    assert clusters == listed(bundle)
    assert list(map(float, distances.split())) == pytest.approx(bundle.tree.distances.condensed, rel=1e-15)
    assert (b"stringdistmatrix" in bundle.file("analysis.R")) == (measure not in ("gabmap", "features"))


def test_ape_reads_the_tree_and_its_paths_are_rs_merge_heights(rscript, tmp_path):
    check = """phylo <- ape::read.tree("tree.nwk")
    cat(max(abs(cophenetic(phylo)[varieties, varieties] - as.matrix(cophenetic(tree)))))"""
    assert float(in_r(bundle_of(example("kichwa").grid, "ward"), rscript, tmp_path, check)[-1]) < 1e-9


def test_r_stops_where_its_clusters_differ(rscript, tmp_path):
    script = bundle_of(example("kichwa").grid, count=4).file("analysis.R").replace(b'"complete")', b'"single")')
    (tmp_path / "wrong.R").write_bytes(script)
    assert "differ" in rscript("-e", 'cat(try(source("wrong.R", encoding = "UTF-8"), silent = TRUE))', folder=tmp_path)


def test_r_takes_very_long_cells(rscript, tmp_path):
    bundle = bundle_of(grid_of([["ʃə" * 900], ["ʃa" * 900], ["ŋ"]]), count=2)
    assert in_r(bundle, rscript, tmp_path) == listed(bundle)


def test_r_splits_as_we_do_where_heights_are_equal(corpus, rscript, tmp_path):
    bundle = bundle_of(
        with_settings(dl.read(corpus / "wordlists/khobwa.csv"), None, "categorical"), "divisive", count=5
    )
    assert [line.count(",") + 1 for line in in_r(bundle, rscript, tmp_path)] == [20, 2, 5, 1, 1]


@pytest.mark.parametrize("folder", ["gabmap", "wordlists", "families", "."])
def test_r_gets_the_same_clusters_from_every_real_list(corpus, rscript, tmp_path, folder):
    kinds = {
        "gabmap": ("*.txt", "*.u16"),
        "wordlists": ("*.?sv", "*.qlc", "*.xlsx"),
        "families": ("*.tsv",),
    }
    files = [
        file for kind in kinds.get(folder, ("crossandean", "saenkoromance")) for file in (corpus / folder).glob(kind)
    ]
    assert len(files) > 1
    for file in files:
        bundle = bundle_of(dl.read(file), count=5)
        assert in_r(bundle, rscript, tmp_path) == listed(bundle), file.name


@pytest.fixture(scope="module")
def named() -> Bundle:
    words = [["kama" + "t" * at, "sol" if at < 3 else "inti"] for at in range(len(WRITTEN))]
    return bundle_of(with_settings(grid_of(words, list(WRITTEN)), None, "cognate"), draws=100)


def test_changed_names_are_listed(named):
    rows = list(csv.reader(named.file("names.csv").decode("utf-8-sig").splitlines()))
    assert dict(rows[1:]) == {name: word for name, word in WRITTEN.items() if name != word}


def test_python_readers_take_the_names(named):
    tree = dendropy.Tree.get(data=named.file("tree.nwk").decode(), schema="newick", preserve_underscores=True)
    assert {taxon.label for taxon in tree.taxon_namespace} == set(WRITTEN.values())
    labels = [int(node.label) for node in tree.internal_nodes(exclude_seed_node=True)]
    assert sorted(labels) == sorted(round(100 * share) for share in named.support[:-1])
    for file in ("distances.nex", "cognates.nex"):
        data = dendropy.DataSet.get(data=named.file(file).decode(), schema="nexus", preserve_underscores=True)
        assert data.taxon_namespaces[0].labels() == list(WRITTEN.values())
    assert list(Nexus(named.file("cognates.nex").decode()).DATA.get_matrix()) == list(WRITTEN.values())
    matrix = Nexus(named.file("distances.nex").decode()).DISTANCES.get_matrix()
    assert np.array([list(row.values()) for row in matrix.values()], float) == pytest.approx(
        named.tree.distances.values
    )


def test_r_readers_take_the_names(named, rscript, tmp_path):
    for file in ("tree.nwk", "distances.nex", "cognates.nex"):
        (tmp_path / file).write_bytes(named.file(file))
    code = """d <- phangorn::read.nexus.dist("distances.nex")
    cat(ape::read.tree("tree.nwk")$tip.label, "\\n", labels(d), "\\n")
    cat(names(ape::read.nexus.data("cognates.nex")), "\\n", d)"""
    *names, values = (line.split() for line in rscript("-e", code, folder=tmp_path).splitlines())
    assert list(map(set, names)) == [set(WRITTEN.values())] * 3
    assert list(map(float, values)) == pytest.approx(named.tree.distances.condensed)


def test_r_roots_neighbour_joining_on_the_same_branch(rscript, tmp_path):
    random, scripts, expected = np.random.default_rng(1), [], []
    for size in [3, 4, 5, 6, 8, 12] * 10:
        grid = grid_of(
            [["".join(random.choice(list("ptak"), random.integers(1, 7))) for _ in range(4)] for _ in range(size)]
        )
        bundle = bundle_of(grid, "nj", count=int(random.integers(2, 4)))
        scripts, expected = [*scripts, bundle.file("analysis.R")], expected + listed(bundle)
    (tmp_path / "all.R").write_bytes(b"\n".join(scripts))
    assert rscript("all.R", folder=tmp_path).splitlines() == expected


@pytest.mark.parametrize(("linkage", "measure"), [("ward", "levenshtein"), ("average", "sentence")])
@pytest.mark.parametrize("word", ["köpt", "köpt/(handlat)"])
def test_a_student_gets_a_short_script_with_the_same_distances(rscript, tmp_path, linkage, measure, word):
    grid = edits.rename_varieties(example("handout").grid, {"German": 'Köln "K"', "Dutch": "Ge'ez \\"})
    grid = edits.set_cells(grid, [("Swedish", grid.items[grid.rows()[7].index("köpt")], word)])
    bundle = bundle_of(with_settings(grid, None, measure), linkage, count=3)
    *clusters, distances = in_r(bundle, rscript, tmp_path, 'cat(sprintf("%.9g", d))')
    assert clusters == listed(bundle)
    assert list(map(float, distances.split())) == pytest.approx(bundle.tree.distances.condensed, abs=1e-6)
    assert len(list(filter(None, bundle.file("analysis.R").splitlines()))) - len(grid.varieties) <= (
        30 if "/" in word else 24
    )
