import csv
import io
import json
import re
import zipfile
from dataclasses import replace
from html.parser import HTMLParser
from xml.etree import ElementTree

import newick
import numpy as np
import pytest
from altair import Root as VegaLiteSchema
from commonnexus import Nexus
from python_calamine import load_workbook

import dendrolect as dl
from dendrolect.analysis import Analysis
from dendrolect.clustering import LINKAGES, Cut
from dendrolect.distance import with_settings
from dendrolect.export.bundle import FIGURES, Bundle
from dendrolect.grid import Grid
from dendrolect.project import Project
from dendrolect.project.examples import EXAMPLES, example
from tests.helpers import AWKWARD, REFERENCE, grid_of, read

GAPS = [
    ["hit", "ab / abc / x", "XX"],
    ["hot / hit", "abd / ab", "la"],
    ["", "ab·", 'l"a\\'],
    ["hʰot; hut; hat", "–", "el | le"],
    ["hut", "x", ""],
]


def bundle_of(grid, linkage="complete", draws=0, names=None, **cut):
    analysis = Analysis(Project(grid, linkage, Cut(**cut), names or {}))
    return Bundle(analysis.with_run(draws, 1) if draws else analysis)


@pytest.fixture(scope="module")
def awkward():
    about = {
        "latitude": ("1", "2", "3", "4", "5"),
        "longitude": ("20", "22", "21", "24", "23"),
        "group": ("<i>", "<i>", "=g", "=g", ""),
    }
    grid = Grid.from_rows(AWKWARD, ["@item", "<r>x</r>", "-"], GAPS, about=about, title="<script>alert(1)</script>")
    return bundle_of(grid, draws=100, names={frozenset(AWKWARD[-1:]): "+named"}, count=5)


def svg_texts(svg):
    return [element.text for element in ElementTree.fromstring(svg).iter() if element.tag.endswith(("text", "tspan"))]


def sheets(workbook):
    book = load_workbook(io.BytesIO(workbook))
    return {name: book.get_sheet_by_name(name, load_merged_cells=False).to_python() for name in book.sheet_names}


@pytest.mark.parametrize("name", FIGURES)
def test_figures_keep_names_as_text_and_fit_the_schema(awkward, name):
    if name == "branch-lengths":
        awkward = Bundle(Analysis(replace(awkward.analysis.project, linkage="nj")))
    texts = filter(None, svg_texts(awkward.file(f"{name}.svg")))
    assert set(AWKWARD) <= {re.sub(r" \(\d\)$", "", text) for text in texts}
    assert (awkward.file(f"{name}.pdf")[:4], awkward.file(f"{name}.png")[1:4]) == (b"%PDF", b"PNG")
    VegaLiteSchema.validate(FIGURES[name][1](awkward.analysis).spec())


def test_the_dendrogram_says_what_it_shows(awkward):
    text = " ".join(filter(None, svg_texts(awkward.file("dendrogram.svg"))))
    assert all(part in text for part in ("+named", "cut at", "farthest members", "100 draws", "%"))


def test_csv_guards_formulas_and_imports_again(awkward):
    written = awkward.file("distances.csv")
    assert written.startswith(b"\xef\xbb\xbf,'=1+1,")
    again = dl.distances(read(written))
    assert (list(again.labels), again.values.tolist()) == (AWKWARD, awkward.tree.distances.values.tolist())
    rows = list(csv.DictReader(io.StringIO(awkward.file("clusters.csv").decode("utf-8-sig"))))
    assert ([row["variety"] for row in rows], rows[-1]["name"]) == (["'=1+1", *AWKWARD[1:]], "'+named")


def test_merges_of_kichwa():
    rows = bundle_of(example("kichwa").grid).file("merges.csv").decode("utf-8-sig").splitlines()
    assert (rows[1], rows[4], rows[-1]) == (
        "1,Imbabura,Calderón,0,2",
        "4,Chimborazo,merge 2,2,3",
        "10,merge 9,Cuzco,16,11",
    )


def test_the_workbook_holds_text_and_no_formula(awkward):
    workbook = awkward.file("working.xlsx")
    grid = sheets(workbook)["Grid"]
    assert ([row[0] for row in grid[1:]], grid[0][1:4]) == (AWKWARD, ["@item", "<r>x</r>", "-"])
    archive = zipfile.ZipFile(io.BytesIO(workbook))
    assert not any(b"<f>" in archive.read(name) for name in archive.namelist())


def test_newick_and_nexus_open_in_other_readers(awkward):
    (tree,) = newick.loads(awkward.file("tree.nwk").decode())
    assert sorted(leaf.unquoted_name for leaf in tree.get_leaves()) == sorted(AWKWARD)
    matrix = Nexus(awkward.file("distances.nex").decode()).DISTANCES.get_matrix()
    assert list(matrix) == AWKWARD
    assert np.array([list(row.values()) for row in matrix.values()], float) == pytest.approx(
        awkward.tree.distances.values
    )


def test_the_report_is_self_contained_and_escaped(awkward):
    class Page(HTMLParser):
        def handle_starttag(self, tag, attributes):
            tags.add(tag)
            links.extend(value for name, value in attributes if name.endswith(("href", "src")))

        def handle_data(self, data):
            texts.append(data)

    tags, links, texts = set(), [], []
    Page().feed(awkward.file("report.html").decode())
    assert not links and not tags & {"script", "i", "r", "link"}
    assert {*AWKWARD, "<script>alert(1)</script>"} <= set(texts)
    text = " ".join(texts)
    assert all(
        part in text for part in ("preset phonetic", "seed 1", "Dendrolect 0.", "Cut into 5", "Cronbach", "ambiguous")
    )


@pytest.mark.parametrize("name", EXAMPLES)
def test_every_example_has_a_report_and_a_workbook(name):
    project = example(name)
    bundle = bundle_of(project.grid, project.linkage)
    assert bundle.file("report.html").count(b"<svg") == 3 + (name == "kichwa")
    assert len(sheets(bundle.file("working.xlsx"))["Distances"]) == len(project.grid.varieties) + 1


def test_all_labels_of_the_atlas_are_drawn(atlas):
    assert set(atlas.varieties) <= set(svg_texts(bundle_of(atlas).file("dendrogram.svg")))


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


@pytest.mark.parametrize("measure", ["levenshtein", "ldn"])
def test_every_figure_is_of_a_pages_size(measure):
    bundle = bundle_of(with_settings(example("kichwa").grid, None, measure))
    for name in bundle.figures:
        svg = ElementTree.fromstring(bundle.svg(name))
        assert 400 < float(svg.get("width")) < 1500 and 300 < float(svg.get("height")) < 1000, name
