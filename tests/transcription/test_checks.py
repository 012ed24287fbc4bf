from dataclasses import replace

import dendrolect as dl
from dendrolect.analysis import Analysis
from dendrolect.distance import with_settings
from dendrolect.export.methods import methods_paragraph
from dendrolect.grid import Rule
from dendrolect.project import Project
from dendrolect.project.examples import example
from dendrolect.transcription import checks
from dendrolect.transcription.checks import findings, swapped
from dendrolect.transcription.habits import habits
from dendrolect.transcription.segmentation import segment
from tests.helpers import grid_of


def check(grid):
    return findings(grid, segment(grid))


def test_cuzcos_untranscribed_cell_comes_first():
    first, *others = check(example("kichwa").grid)
    assert first.cells == [("Cuzco", "in just days")]
    assert first.text.startswith("Only Cuzco has c, h, l and w")
    assert {tuple(name for name, _ in f.cells) for f in others if "identical" in f.text} == {
        ("Imbabura", "Calderón"),
        ("Cañar", "Loja"),
    }


def test_a_look_alike_is_mended_in_its_cells():
    grid = grid_of(["sәm taʔ", "səm taʔ", "sәm tak"])
    first = check(grid)[0]
    assert (first.swap, first.cells) == (("ә", "ə"), [("V0", "i0"), ("V2", "i0")])
    assert swapped(grid, first.cells, *first.swap).columns == (("səm",) * 3, ("taʔ", "taʔ", "tak"))


def test_cyrillic_words_are_no_look_alikes():
    assert not [f for f in check(grid_of(["вода огонь", "вада агонь", "вода вогонь"])) if f.swap]


def test_sparse_varieties_and_dropped_signs():
    found = check(grid_of([["a-b", "b", "c (old)"], ["a-b-", "b", "c"], ["ab", "", ""]]))
    assert [f.leave_out for f in found if f.leave_out] == ["V2"]
    dropped = {f.text: f.cells for f in found if "drops" in f.text}
    assert dropped["The preset drops - (hyphen-minus), 3 times."] == [("V0", "i0"), ("V1", "i0")]
    assert dropped["The preset drops remarks in brackets or after a slash, 1 time."] == [("V0", "i2")]


def test_palaung_leads_with_its_look_alikes(corpus):
    assert {f.swap for f in check(dl.read(corpus / "wordlists/palaung.csv"))[:2]} == {("ә", "ə"), ("Ɂ", "ʔ")}


def test_an_ending_that_only_some_sources_cite_is_found_and_stripped(corpus):
    grid = dl.read(corpus / "crossandean")
    rule = next(finding.rule for finding in checks.findings(grid, segment(grid)) if finding.rule)
    assert rule == Rule("+ n a", "", ("Azuay", "Imbabura", "Napo", "Pastaza", "Bobonaza"), "end")
    stripped = replace(grid, comparison=replace(grid.comparison, rules=(rule,)))
    options = (grid, False), (grid, True), (stripped, False)
    whole, first, ruled = (
        dl.distances(one, first_morpheme=only).to_frame().loc["Napo", "Tena"] for one, only in options
    )
    assert (round(whole), round(first)) == (143, 56)
    assert ruled < whole - 50


def test_a_sound_change_is_no_habit():
    stems = [a + b + c for a in "ptk" for b in "aiu" for c in "lms"]
    changed, cited = (
        grid_of([[stem + ending for stem in stems] for ending in endings]) for endings in (("ta", "da"), ("ta", ""))
    )
    assert [[habit.rule for habit in habits(grid)] for grid in (changed, cited)] == [
        [],
        [Rule("ta", "", ("V0",), "end")],
    ]


def test_the_methods_name_each_switch_that_is_on():
    for is_on in (False, True):
        project = Project(with_settings(grid_of(["ka-ta", "ka-ti"]), None, None, first_morpheme=is_on))
        assert ("First morpheme only" in " ".join(methods_paragraph(project, Analysis(project).partition))) == is_on
