import csv
import io
import zipfile
from html.parser import HTMLParser

import pytest
from python_calamine import load_workbook

import dendrolect as dl
from dendrolect.analysis import Analysis
from dendrolect.clustering import Cut
from dendrolect.export.bundle import Bundle
from dendrolect.project import Project
from dendrolect.project.examples import EXAMPLES, example
from tests.export.bundles import bundle_of
from tests.helpers import AWKWARD, read


def sheets(workbook):
    book = load_workbook(io.BytesIO(workbook))
    return {name: book.get_sheet_by_name(name, load_merged_cells=False).to_python() for name in book.sheet_names}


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


def test_a_bootstrap_and_a_noise_test_are_in_the_report_and_the_workbook():
    analysis = Analysis(Project(example("kichwa").grid, cut=Cut(count=4))).with_run(200, 7, "noise")
    report = Bundle(analysis).file("report.html").decode()
    assert "Noise test, 200 draws, seed 7" in report and "No resampling" not in report
    book = sheets(Bundle(analysis.with_run(300, 2)).file("working.xlsx"))
    said = str(book["Stability"])
    assert all(part in said for part in ("over items, 300 draws, seed 2", "Noise test", "'Verdict'", "'firm'"))
    assert (book["Merges"][0][-1], book["Merges"][-1][-1]) == ("support", 1)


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
