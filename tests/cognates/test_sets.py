"""Judgements, proposals and the measures over them. The expected values are worked by hand."""

import random
from dataclasses import replace

import pytest
from commonnexus import Nexus

import dendrolect as dl
from benchmarks import cognate_model, cognates
from dendrolect.analysis import Analysis
from dendrolect.cognates import judging
from dendrolect.cognates.alignment import aligned
from dendrolect.cognates.correspondences import correspondences
from dendrolect.cognates.model import shipped
from dendrolect.cognates.sets import cognate_sets, sets_of
from dendrolect.distance import compare_grid, with_settings
from dendrolect.export.bundle import Bundle
from dendrolect.export.grid_csv import write_grid
from dendrolect.grid import Grid, edits
from dendrolect.project import Project
from dendrolect.project.file import write_project
from tests.helpers import read

CODED = """DOCULECT,CONCEPT,FORM,COGID
A,sun,kima,1
A,sun,sol,2
B,sun,tima,1
C,sun,sol,-2
A,dog,pero,1
B,dog,hund,2
C,dog,hunt,0
"""
UNCODED = """Variety,water,night,dog,stone,tooth
Spanish,agua,noche,perro,piedra,diente
Italian,acqua,notte,cane,pietra,dente
Portuguese,água,noite,cão,pedra,dente
German,wasser,nacht,hund,stein,zahn
Dutch,water,nacht,hond,steen,tand
"""


def letters(grid, item):
    return "".join(dl.cognates(grid).query("item == @item")["set"])


def test_judgements_stand_and_other_forms_join_the_set_that_fits():
    assert dl.cognates(read(CODED)).to_numpy().tolist() == [
        ["A", "sun", "kima", "a", "file"],
        ["A", "sun", "sol", "b", "file"],
        ["B", "sun", "tima", "a", "file"],
        ["C", "sun", "sol", "c", "file"],
        ["A", "dog", "pero", "a", "file"],
        ["B", "dog", "hund", "b", "file"],
        ["C", "dog", "hunt", "b", "proposed"],
    ]


def test_the_two_measures():
    plain, graded = (dl.distances(read(CODED), measure=name) for name in ("cognate", "cognate-graded"))
    assert plain.condensed.tolist() == [0.5, 1, 0.5]
    assert plain.basis == "Of 5 cognate sets, 4 were judged, 1 in part, and 0 only proposed."
    # kima and tima are judged cognate, and differ in one class of four. The dogs are judged not to be.
    assert graded.values[0, 1] == (1 - 1 * (1 - 0.25 / 2) + 1) / 2


def test_loans_can_be_left_out():
    assert dl.distances(read(CODED), measure="cognate", without_loans=True).condensed.tolist() == [0.5, 1, 0]
    assert dl.distances(read(CODED), without_loans=True).values[1, 2] == 1 * 2


def test_codes_pair_with_forms_in_order_or_else_each_has_all():
    grid = read('Variety,sun,cogid\nA,"kima, sol","1, 2"\nB,"kima, sol, sun",1 or 3\nC,sole,2\n')
    assert dl.cognates(grid)["set"].tolist() == ["a", "b", "a, c", "a, c", "a, c", "b"]


@pytest.mark.parametrize("alphabet", [{}, str.maketrans("aeioudtnhskwr", "аеиоудтнхсквр")])
def test_plain_cognates_are_proposed_in_any_alphabet(alphabet):
    grid = read(UNCODED)
    grid = replace(grid, columns=tuple(tuple(cell.translate(alphabet) for cell in column) for column in grid.columns))
    assert [letters(grid, item) for item in ("water", "stone")] == ["aaabb", "aaabb"]


def test_a_move_and_its_sets_are_judged_and_cost_one_item():
    grid = with_settings(read(UNCODED), None, "cognate")
    before = compare_grid(grid)
    grid = judging.moved(grid, before.words.sets, "water", [("Italian", 0)], [])
    after = compare_grid(grid, before)
    assert letters(grid, "water") == "abacc"
    assert dl.cognates(grid)["source"].tolist()[:5] == ["user"] * 3 + ["proposed"] * 2
    assert after.values.tolist() == compare_grid(grid).values.tolist()
    assert after.values[0, 1] == pytest.approx(before.values[0, 1] + 1 / 5)
    assert [old is new for old, new in zip(before.words.tables, after.words.tables, strict=True)] == [0, 1, 1, 1, 1]
    grid = judging.moved(grid, after.words.sets, "water", [("Italian", 0)], [("German", 0), ("Dutch", 0)])
    assert letters(grid, "water") == "ababb"


def test_accepting_changes_no_set():
    grid = read(UNCODED)
    accepted = judging.accepted(grid, sets_of(grid), "dog")
    assert letters(accepted, "dog") == letters(grid, "dog")
    assert set(dl.cognates(accepted).query("item == 'dog'")["source"]) == {"user"}


def sets_shown(sets, item):
    """Each set as its forms' varieties and places."""
    own = sets.of(item)
    named = [(sets.words.varieties[entry.row], entry.at) for entry in own.entries]
    return [frozenset(named[at] for at in members) for members in own.members]


def test_a_move_changes_no_other_set(corpus):
    grid, chance = replace(dl.read(corpus / "wordlists/khobwa.csv"), judgements={}), random.Random(1)
    sets = sets_of(grid)
    for item in grid.items:
        before = sets_shown(sets, item)
        form, to = chance.choice(sorted(max(before, key=len))), chance.choice([*before, frozenset()])
        moved = judging.moved(grid, sets, item, [form], to)
        expected = {*(own - {form} for own in before if own != to), to | {form}} - {frozenset()}
        after = cognate_sets(moved, sets.words, sets)
        assert set(sets_shown(after, item)) == expected, item
        assert sum(after.of(item).is_judged) == len(max(before, key=len) | to)
        accepted = cognate_sets(judging.accepted(moved, after, item), sets.words, sets)
        assert set(sets_shown(accepted, item)) == expected and accepted.of(item).is_judged.all()
    assert set(sets_shown(sets_of(read(write_grid(moved))), item)) == expected


def test_a_form_goes_to_the_set_that_is_meant_though_its_first_form_is_in_two():
    grid = read("Variety,night,cogid\nA,kasɛm,3\nB,sɛm,1 or 2\nC,som,1\nD,ram,2\n")
    moved = judging.moved(grid, sets_of(grid), "night", [("A", 0)], [("B", 0), ("D", 0)])
    assert dl.cognates(moved)["set"].tolist() == ["a", "b, a", "b", "a"]


def test_judgements_outlast_renaming_saving_and_downloading():
    grid = edits.rename_items(edits.rename_varieties(read(CODED), {"A": "Z"}), {"sun": "day"})
    expected = dl.cognates(read(CODED))[["form", "set", "source"]]
    for again in (grid, read(write_project(Project(grid))), read(write_grid(grid))):
        assert dl.cognates(again)[["form", "set", "source"]].equals(expected)
        assert again.has_loans


def test_past_the_limit_it_is_refused_at_once():
    names = [f"V{number}" for number in range(3000)]
    with pytest.raises(dl.InputError, match="pairs of forms to weigh for cognate sets; the limit is"):
        dl.cognates(Grid(tuple(names), tuple("abcdefgh"), (tuple(names),) * 8))


def test_alignment_and_correspondences():
    def drawn(*forms):
        return ["".join(segment or "-" for segment in row) for row in aligned(forms, False)]

    assert drawn("kima", "tim", "ma") == ["kima", "tim-", "--ma"]
    assert drawn("punʒapiʒami", "punʎaʎapimi") == ["punʒa--piʒami", "punʎaʎapi--mi"]
    assert drawn("nokte", "noapte", "note") == ["no-kte", "noapte", "no--te"]
    assert drawn("ta⁵", "tan⁵", "a³") == ["ta-⁵", "tan⁵", "-a-³"]
    grid = read("Variety,a,cog,b,cog,c,cog,d,cog\nA,pita,1,lapo,1,pun,1,pes,1\nB,fita,1,lafo,1,fun,1,fes,2\n")
    (found,) = correspondences(sets_of(grid), "A", "B")[:1]
    assert (found.first, found.second, [word[0] for word in found.words]) == ("p", "f", ["a", "b", "c"])


def test_the_files_for_a_survey_report():
    bundle = Bundle(Analysis(Project(with_settings(read(CODED), None, "cognate"), "average")))
    triangle, appendix, nexus = (
        bundle.file(name).decode("utf-8-sig") for name in ("similarity.csv", "wordlist.csv", "cognates.nex")
    )
    assert triangle.splitlines()[1:4] + triangle.splitlines()[6:9] == ["A", "50,B", "0,50,C", "A", "2,B", "2,2,C"]
    assert appendix.splitlines()[1:3] == ["sun,kima / sol,a / b,tima,a,sol,c (loan)", "dog,pero,a,hund,b,hunt,b?"]
    matrix = Nexus(nexus).characters.get_matrix()
    assert {name: "".join(row.values()) for name, row in matrix.items()} == {"A": "11010", "B": "10001", "C": "00101"}
    for name in (name for name in bundle.files if name.endswith((".csv", ".nex", ".html"))):
        assert "4 were judged, 1 in part, and 0 only proposed" in bundle.file(name).decode(), name
    assert read(bundle.file("distances.csv")).varieties == ("A", "B", "C")


def test_a_real_family_comes_out_as_its_experts_have_it(corpus):
    """The shipped model has seen this family; the benchmark scores each by a model that has not."""
    family = cognate_model.Family(corpus / "families/walworthpolynesian.tsv")
    b_cubed, wrong_quartets, _ = cognates.ours(family, shipped())
    assert b_cubed > 0.9
    assert wrong_quartets < 0.2


@pytest.mark.parametrize(
    "name", ["wordlists/palaung.csv", "crossandean", "families/dravlex.tsv", "wordlists/balti.tsv"]
)
def test_the_appendix_imports_again_with_its_sets(corpus, name):
    grid = with_settings(dl.read(corpus / name), None, "cognate")
    first, again = dl.distances(grid), read(Bundle(Analysis(Project(grid))).file("wordlist.csv"))
    second = dl.distances(again, measure="cognate")
    assert second.basis == first.basis
    assert second.to_frame().loc[list(first.labels), list(first.labels)].equals(first.to_frame())


@pytest.mark.parametrize("text", [UNCODED, CODED])
def test_an_appendix_of_proposals_imports_again_as_proposals(text):
    grid = with_settings(read(text), None, "cognate")
    again = read(Bundle(Analysis(Project(grid))).file("wordlist.csv"))
    assert (set(again.varieties), dl.distances(again, measure="cognate").basis) == (
        set(grid.varieties),
        dl.distances(grid).basis,
    )
