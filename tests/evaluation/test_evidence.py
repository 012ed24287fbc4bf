"""What marks a group. The real groups' sounds are those of the handbooks."""

import csv

import numpy as np
import pytest

import dendrolect as dl
from dendrolect.analysis import Analysis
from dendrolect.clustering import Cut
from dendrolect.export.bundle import Bundle
from dendrolect.project import Project
from tests.helpers import grid_of

# The first three have ʔ for k, and a word of their own for the last item.
STEMS = ["kama", "laki", "moku", "sili", "pata", "nuku"]
ROWS = [[*(stem.replace("k", "ʔ") for stem in STEMS), "fenua"]] * 3 + [[*STEMS, "sirit"]] * 7
INSIDE = np.arange(10) < 3


def first_six(grid, varieties):
    return {(row.inside, row.outside) for row in dl.sounds(grid, varieties).head(6).itertuples()}


def test_a_sound_is_counted_by_its_words_and_shown_in_them():
    assert dl.sounds(grid_of(ROWS), ["V0", "V1", "V2"]).to_dict("records") == [
        {"inside": "ʔ", "outside": "k", "items": 4}
    ]
    analysis = Analysis(Project(grid_of(ROWS)))
    (sound,) = analysis.evidence(INSIDE).sounds
    assert sound.in_words() == "ʔ where the others have k, in 4 words" and sound.remark == "the others never write it"
    assert analysis.aligned.examples(sound, INSIDE, ~INSIDE, 2)[1] == ("i1", list("laʔi"), list("laki"), 2)
    shares, words = analysis.aligned.shares("ʔ", "k")
    assert (shares.tolist(), words) == (INSIDE.tolist(), 4)


def test_two_groups_are_set_against_each_other_alone():
    rows = ROWS[:3] * 2 + ROWS[3:6]
    analysis, third = Analysis(Project(grid_of(rows))), np.arange(9) // 3
    assert not analysis.evidence(third == 0, third == 1).sounds
    assert [sound.inside for sound in analysis.evidence(third == 0, third == 2).sounds] == ["ʔ"]


def test_the_table_has_each_clusters_sounds_and_own_sets():
    analysis = Analysis(Project(grid_of(ROWS), cut=Cut(count=2))).with_measure("cognate")
    rows = list(csv.reader(Bundle(analysis).file("evidence.csv").decode("utf-8-sig").splitlines()))
    assert [row[:1] + row[2:7] for row in rows[1:] if row[2] != "word"] == [
        ["1", "sound", "", "ʔ", "k", "4"],
        ["1", "cognate set", "i6", "fenua", "", ""],
        ["2", "sound", "", "k", "ʔ", "4"],
        ["2", "cognate set", "i6", "sirit", "", ""],
    ]
    assert "ʔ where the others have k, in 4 words" in Bundle(analysis).file("report.html").decode()


@pytest.mark.parametrize("varieties", [[], [f"V{number}" for number in range(10)], ["Nobody"]])
def test_a_group_needs_members_and_others(varieties):
    with pytest.raises(dl.InputError):
        dl.sounds(grid_of(ROWS), varieties)


@pytest.mark.parametrize("seed", range(5))
def test_random_words_show_none(seed):
    chance = np.random.default_rng(seed)

    def word():
        return "".join(chance.choice(list("ptkmnsl")) + chance.choice(list("aiu")) for _ in range(2))

    grid = grid_of([[word() for _ in range(100)] for _ in range(30)])
    for members in dl.cluster(dl.distances(grid), "ward").cut(count=4).clusters:
        assert dl.sounds(grid, members).empty


def test_tahitian_and_rurutu(corpus):
    grid = dl.read(corpus / "families/walworthpolynesian.tsv")
    assert {("ʔ", "k"), ("ʔ", "ŋ")} <= first_six(grid, ["Tahitian", "Rurutu"])


def test_catalan_and_its_neighbours(corpus):
    grid = dl.read(corpus / "saenkoromance")
    (members,) = (own for own in dl.cluster(dl.distances(grid), "ward").cut(count=7).clusters if "Catalan" in str(own))
    assert len(members) == 7 and {("ɾ", "r"), ("ʎ", "l")} <= first_six(grid, members)


def test_frisian_and_limburg(atlas):
    by_size = {len(own): own for own in dl.cluster(dl.distances(atlas), "ward").cut(count=6).clusters}
    assert {("f", "v"), ("s", "z")} <= first_six(atlas, by_size[41])
    assert ("ʀ", "r") in first_six(atlas, by_size[53])


def test_a_belgian_group_is_warned_of_its_transcriber(atlas):
    brabant = np.array([name.endswith(" BeBr") for name in atlas.varieties])
    remarks = {sound.outside: sound.remark for sound in Analysis(Project(atlas)).evidence(brabant).sounds[:6]}
    assert remarks["ʋ"] == "ʋ may be a transcriber's habit"


def test_checks_ask_about_the_symbols_that_divide_the_atlas(atlas):
    asked = {
        finding.text.split()[1]: finding for finding in Analysis(Project(atlas)).findings if "habit?" in finding.text
    }
    assert {"ɪ", "ɵ", "ʋ"} <= asked.keys() and len(asked) <= 5
    assert "424 varieties write it" in asked["ɪ"].text
    assert (asked["ʋ"].rule.old, asked["ʋ"].rule.new) == ("ʋ", "w")
