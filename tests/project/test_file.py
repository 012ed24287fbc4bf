import json
from dataclasses import make_dataclass, replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

import dendrolect as dl
from dendrolect.analysis import Analysis
from dendrolect.clustering import LINKAGES, Cut
from dendrolect.distance import with_settings
from dendrolect.distance.measure import GAP, Measure
from dendrolect.distance.measures import MEASURES
from dendrolect.export.profile import write_profile
from dendrolect.grid import PRESETS, Comparison, Grid, Reading, Rule
from dendrolect.grid.comparison import WHERE
from dendrolect.project import Project, Run, SavedCut
from dendrolect.project.examples import example
from dendrolect.project.file import write_project
from dendrolect.project.opening import open_path, open_source
from dendrolect.project.result import OLDER_WORK
from dendrolect.read.profile import read_profile
from dendrolect.read.source import Source
from dendrolect.transcription.cells import CellReader
from tests.helpers import FIXTURES, read

NAMES = st.lists(st.text(min_size=1, max_size=4), min_size=1, max_size=4, unique=True)
LINES = st.lists(st.lists(st.tuples(st.floats(-180, 180), st.floats(-90, 90)), max_size=3).map(tuple), max_size=2).map(
    tuple
)


@st.composite
def projects(draw):
    varieties, items = draw(NAMES), draw(NAMES)
    column, some = st.tuples(*[st.text(max_size=4)] * len(varieties)), st.frozensets(st.sampled_from(varieties))
    rule = st.builds(Rule, st.text(min_size=1), st.text(), some.map(tuple), st.sampled_from(WHERE))
    comparison = st.builds(
        Comparison,
        st.sampled_from(list(PRESETS)),
        st.builds(Reading, xx=...),
        st.lists(rule, max_size=2).map(tuple),
        st.booleans(),
        st.sampled_from(list(MEASURES)),
        st.booleans(),
        st.booleans(),
    )
    grid = Grid(
        tuple(varieties),
        tuple(items),
        tuple(draw(column) for _ in items),
        "words",
        draw(comparison),
        draw(st.dictionaries(st.sampled_from(["group", "latitude"]), column)),
        draw(some),
        draw(st.frozensets(st.sampled_from(items))),
        draw(LINES),
        draw(LINES),
        draw(LINES),
        draw(st.text()),
        draw(st.text()),
    )
    cut = st.builds(Cut) | st.builds(Cut, height=st.floats(0, 1e9)) | st.builds(Cut, count=st.integers(1, 9))
    names, runs = (
        st.dictionaries(some, st.text()),
        st.lists(st.builds(Run, draws=st.integers(1), seed=st.integers(0)), max_size=2).map(tuple),
    )
    linkage = st.sampled_from(list(LINKAGES))
    saved = st.lists(st.builds(SavedCut, linkage=linkage, cut=cut, left_out_varieties=some), max_size=2).map(tuple)
    return Project(grid, draw(linkage), draw(cut), draw(names), draw(runs), draw(saved), draw(st.none() | st.text()))


@given(projects())
def test_a_saved_project_opens_whole(project):
    assert open_source(Source("work.json", write_project(project))) == project


def test_version_1_opens():
    """This file must never be changed: it stands for what users have saved."""
    project = open_path(FIXTURES / "project-version-1.json")
    distances = dl.distances(project.grid)
    partition = project.partition(dl.cluster(distances, project.linkage))
    assert distances.to_frame().loc["North"].to_dict() == {"North": 0, "Coast": 1, "South": 4}
    assert (project.linkage, project.cut, project.names_in(partition)) == ("average", Cut(height=2.5), ["Upper", ""])
    assert (project.grid.about["group"], project.grid.outline[0][1]) == (("a", "a", "b", ""), (3, 0))


def test_newer_and_damaged_projects_are_refused():
    saved = write_project(example("kichwa"))
    document = json.loads(saved)
    for data, complaint in [
        (json.dumps({**document, "version": 5}), "version 5, from a newer Dendrolect"),
        (saved.decode()[:500], "cut short"),
        (json.dumps({**document, "cut": {"count": "many"}}), r"damaged at cut\.count"),
        (json.dumps({**document, "linkage": "best"}), "no linkage “best”"),
        ('{"a": 1}', "neither a Dendrolect project"),
    ]:
        with pytest.raises(dl.InputError, match=complaint):
            read(data)


def test_rules_save_and_load_as_a_profile():
    rules = (*example("kichwa").grid.comparison.rules, Rule("h", "", where="start"), Rule("a$ ^", "e", where="whole"))
    assert read_profile(Source("profile.tsv", write_profile(rules))) == rules


def test_a_lexibank_profile_loads():
    profile = "Grapheme\tIPA\tFREQUENCY\n^\tNULL\t9\nx\tk s\t3\ne$\te/ə\t2\n"
    assert read_profile(Source("profile.tsv", profile.encode())) == (Rule("x", "k s"), Rule("e", "ə", where="end"))


def test_version_2_opens():
    """Nor must this one. Its run still counts only if the grid's digest is what it was."""
    project = open_path(FIXTURES / "project-version-2.json")
    assert (project.run_by("noise").draws, project.saved_cuts[0].cut) == (200, Cut(count=3))
    assert (project.groups_column, project.linkage, project.grid.varieties[0]) == ("group", "average", "North")


def test_version_3_opens():
    project = open_path(FIXTURES / "project-version-3.json")
    grid, sun = project.grid, project.grid.judgements["sun"]
    assert (project.linkage, project.outgroup, len(grid.holes), project.run_by("items").draws) == (
        "nj",
        {"South"},
        1,
        200,
    )
    assert sun == {"North": ((("1",), "file", False, "sha"),), "Coast": ((("1",), "user", True, "ʃo"),)}
    assert (grid.comparison.measure, grid.comparison.reading.morphemes) == ("cognate", "first")


@pytest.mark.parametrize("version", [1, 2])
def test_older_rules_keep_their_results(version):
    """They wrote plain text, so tʃ was two letters; and with case lowered, the first of N and n served for both."""
    document = json.loads((FIXTURES / f"project-version-{version}.json").read_bytes())
    rules = [Rule("ch", "tʃ"), Rule("_", "a b"), Rule("N", "ŋ"), Rule("n", "m")]
    document["grid"]["comparison"] |= {"reading": vars(PRESETS["spelling"]), "rules": list(map(vars, rules))}
    comparison = replace(read(json.dumps(document)).comparison, rules_on=True)
    assert list(CellReader(comparison)("chi_nN")[0]) == list("tʃia bŋŋ")


def test_version_4_opens():
    """Its run counts only if the grid's digest is still made as it was. So does its record of the result."""
    project = open_path(FIXTURES / "project-version-4.json")
    assert (project.run_by("items").draws, project.saved_cuts[0].letter) == (200, "B")
    assert [(one.left_out_varieties, one.cut, one.count) for one in project.subset_cuts] == [(set(), Cut(count=2), 2)]
    assert [(one.form, one.sets, one.source) for one in project.grid.judgements["sun"]["North"]] == [
        ("sha", ("1",), "file"),
        ("li", ("2",), "proposed"),
    ]
    analysis = Analysis(project)
    assert (analysis.result.inputs, analysis.result.change_since(project.result)) == (project.result.inputs, "")


@pytest.mark.parametrize("version", [1, 2, 3])
def test_an_older_file_brings_a_notice_until_it_is_saved_anew(version):
    project = open_path(path := FIXTURES / f"project-version-{version}.json")
    analysis = Analysis(project)
    assert analysis.result.change_since(project.result) == OLDER_WORK and dl.read(path).notices == (OLDER_WORK,)
    assert not analysis.result.change_since(open_source(Source("new.json", write_project(analysis.recorded))).result)


@pytest.mark.parametrize(
    ("gap_cost", "linkage", "said"),
    [(1, "complete", ""), (1.01, "complete", "other distances"), (5, "complete", "other clusters"), (5, "ward", "")],
)
def test_a_result_that_a_correction_has_changed_is_noticed(monkeypatch, gap_cost, linkage, said):
    """Unless the user has changed a setting since."""

    class Corrected(Measure):
        name, advice, definition, unit = "corrected", "", "", ""

        def cost(self, a, b):
            return self.gap if GAP in (a, b) else float(a != b)

    monkeypatch.setitem(MEASURES, "corrected", measure := Corrected())
    measure.gap = 1
    project = Project(with_settings(example("kichwa").grid, measure="corrected"), cut=Cut(height=1.3))
    saved = open_source(Source("work.json", write_project(Analysis(project).recorded)))
    monkeypatch.setitem(MEASURES, "corrected", measure := Corrected())
    measure.gap = gap_cost
    change = Analysis(replace(saved, linkage=linkage)).result.change_since(saved.result)
    assert said in change and bool(said) == bool(change)


def test_a_new_setting_at_its_default_leaves_the_digest_alone():
    grid = example("kichwa").grid
    later = make_dataclass("Later", [("without_tones", bool, False)], bases=(Comparison,), frozen=True)
    digests = [
        replace(grid, comparison=later(**vars(grid.comparison), without_tones=on)).digest for on in (False, True)
    ]
    assert digests[0] == grid.digest != digests[1]
