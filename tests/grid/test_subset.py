from dataclasses import replace

import pytest

import dendrolect as dl
from dendrolect.analysis import Analysis
from dendrolect.distance import compare_grid, with_settings
from dendrolect.distance.measures import MEASURES
from dendrolect.grid import subset
from dendrolect.project import Project
from dendrolect.project.examples import example
from tests.helpers import grid_of, read

GRID = grid_of([["hit", "ab / abc", "Ka"], ["hot / hit", "abd / ab", ""], ["hut", "x", ""], ["hat", "ab", ""]])


def test_only_these_varieties_and_items():
    part = example("kichwa").grid.only(varieties=["Cuzco", "Tena"], items=["two"])
    assert (part.varieties, part.columns, part.about["group"]) == (
        ("Tena", "Cuzco"),
        (("iʃki", "iskai"),),
        ("Amazonian", ""),
    )
    assert dl.distances(part).values[0, 1] == 2
    with pytest.raises(dl.InputError, match="no variety “Quito”"):
        part.only(["Quito"])


def test_a_part_of_a_matrix_is_a_matrix():
    assert dl.distances(read(",a,b,c\na,0,1,2\nb,1,0,3\nc,2,3,0").only(["b", "c"])).values.tolist() == [[0, 3], [3, 0]]


def test_a_list_of_names_is_read_as_people_type_it():
    known = ["Tena", "Napo", "Ede, Gld", "Loja"]
    assert subset.names_in([" tena; NAPO\r\n\nEde, Gld\tLoja."], known) == known
    with pytest.raises(dl.InputError, match="“Quito”"):
        subset.names_in(["Tena, Quito"], known)


@pytest.mark.parametrize("measure", MEASURES)
@pytest.mark.parametrize("out", [["V0"], ["V1", "V2"]])
def test_leaving_out_gives_what_a_fresh_start_would(measure, out):
    whole = with_settings(GRID, None, measure)
    part = subset.leaving_out(whole, out)
    reused, fresh = compare_grid(part, compare_grid(whole)), compare_grid(part)
    assert (reused.values.tolist(), reused.items, reused.notices) == (fresh.values.tolist(), fresh.items, fresh.notices)


def test_leaving_out_one_site_and_then_another_compares_no_word_again(monkeypatch):
    analysis = Analysis(Project(GRID))
    assert analysis.distances.values[1, 2] > 0
    monkeypatch.setattr(MEASURES["levenshtein"], "cell_tables", lambda items: [pytest.fail("compared") for _ in items])
    for name in ("V1", "V2"):
        project = Project(subset.leaving_out(GRID, [name]))
        analysis = replace(analysis, project=project, earlier=analysis.project.grid.digest)
        assert name not in analysis.distances.labels
