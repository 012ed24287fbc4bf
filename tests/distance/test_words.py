import json
from dataclasses import replace
from fractions import Fraction
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import dendrolect as dl
from dendrolect.distance import compare_grid, with_settings
from dendrolect.distance.gaps import NothingSharedError
from dendrolect.distance.measures import MEASURES
from dendrolect.grid import edits
from dendrolect.project.examples import example
from tests.helpers import FRENCH, LATIN, REFERENCE, SPANISH, between, grid_of, plain_edit_distance

WORD = st.text("aiktʃə", min_size=1, max_size=5)
CELL = st.lists(WORD, max_size=3).map(" / ".join)
ROWS = st.lists(st.tuples(WORD, CELL, CELL), min_size=2, max_size=5)


@pytest.mark.parametrize(
    ("name", "a", "b", "distance"),
    [
        ("cat-spelt", "English", "Spanish", 2),
        ("cat-spelt", "English", "French", 1),
        ("cat-spelt", "English", "German", 3),
        ("cat-spelt", "Spanish", "Italian", 1),
        ("cat-ipa", "English", "French", 3),
        ("cat-ipa", "Spanish", "Italian", 1),
        ("cat-ipa", "Spanish", "German", 3),
        ("cat-ipa", "English", "Spanish", 3),
        ("cat-ipa", "English", "German", 3),
        ("romance", "Latin", "French", 36),
    ],
)
def test_examples(name, a, b, distance):
    assert dl.distances(example(name).grid).to_frame().loc[a, b] == distance


def test_hand_worked_cells():
    assert between("jarikunaka", "cariunaca") == 3
    assert between("hit", "hot / hit") == pytest.approx(1 / 3, abs=1e-15)
    assert between("ab / abc / x", "abd / ab") == 0.8


@pytest.mark.parametrize("settings", [{}, {"preset": "exact"}, {"measure": "sentence"}])
def test_kichwa_equals_r(from_r, settings):
    distances = dl.distances(dl.read(REFERENCE / "kichwa.csv"), **settings)
    assert (list(distances.labels), distances.values.tolist()) == (from_r["varieties"], from_r["distances"])


def test_an_edit_may_cross_a_word_boundary_only_in_a_sentence():
    grid = grid_of([FRENCH, SPANISH, LATIN])
    assert dl.distances(grid, "spelling").values[0, 1] == 24
    assert dl.distances(grid, "spelling", "sentence").values[0, 1] == 23


def test_atlas_equals_r(atlas):
    expected = json.loads((REFERENCE / "dutch613.json").read_text())
    distances = dl.distances(atlas, "exact")
    assert distances.condensed.sum() == pytest.approx(expected["sum_over_pairs"], rel=1e-13)
    assert distances.values[0] == pytest.approx(expected["first_row"], rel=1e-12)
    for linkage, sizes in expected["cluster_sizes_at_6"].items():
        assert sorted(map(len, dl.cluster(distances, linkage).cut(count=6).clusters), reverse=True) == sizes


def test_gaps_are_scaled_for_and_empty_rows_left_out():
    grid = grid_of([["ab", "c", "d", ""], ["xy", "", "e", ""], ["", "–", "", ""]])
    distances = dl.distances(grid)
    assert (distances.labels, distances.items, distances.values[0, 1]) == (("V0", "V1"), ("i0", "i1", "i2"), 4.5)
    assert [notice.rpartition(": ")[2] for notice in distances.notices] == ["V2.", "i3."]


def test_what_is_left_out_does_not_count():
    grid = grid_of(["a xx", "b yy", "c zz"], left_out_varieties=frozenset({"V1"}), left_out_items=frozenset({"i1"}))
    assert dl.distances(grid).to_frame().to_dict() == {"V0": {"V0": 0, "V2": 1}, "V2": {"V0": 1, "V2": 0}}


def test_a_pair_that_shares_nothing_is_refused_by_name():
    with pytest.raises(NothingSharedError, match="“V0” and “V2”") as refusal:
        dl.distances(grid_of([["a", "", ""], ["a", "b", "c"], ["", "b", "c"]]))
    assert refusal.value.sparsest == ["V0"]
    with pytest.raises(NothingSharedError, match="Leave out “V3” and “V0”"):
        dl.distances(grid_of([["a", "", ""], ["a", "b", "c"], ["", "b", "c"], ["", "", "c"], ["a", "b", ""]]))


def test_a_pair_that_shares_little_is_flagged():
    assert "V0 and V1 share the fewest: 1 of 4" in dl.distances(grid_of([["a", "", "", ""], list("abcd")])).notices[0]
    assert not dl.distances(grid_of([["a", "", ""], list("abc")])).notices


def test_capitals_are_listed_but_not_those_of_xx():
    assert dl.distances(grid_of(["Ka XX", "ka ta"])).notices == ("Capitals count as sounds of their own: K.",)


def test_large_sums_do_not_overflow():
    assert dl.distances(grid_of([["a" * 250] * 300 + ["a" * 300], ["b" * 250] * 300 + ["b"]])).values[0, 1] == 75_300


def test_too_many_distinct_words_are_refused_before_any_is_compared():
    with pytest.raises(dl.InputError, match="the limit is 100,000,000"):
        dl.distances(grid_of([[f"w{row}"] * 12 for row in range(3000)]), "exact")


@given(ROWS)
def test_levenshtein_equals_a_plain_dynamic_program(rows):
    def cell_distance(a, b):
        a, b = a.split(" / "), b.split(" / ")
        nearest = [min(plain_edit_distance(x, y) for y in other) for own, other in ((a, b), (b, a)) for x in own]
        return Fraction(sum(nearest), len(nearest))

    items = sum(any(column) for column in zip(*rows, strict=True))
    expected = []
    for a, b in combinations(rows, 2):
        shared = [cell_distance(x, y) for x, y in zip(a, b, strict=True) if x and y]
        expected.append(float(sum(shared) * items / len(shared)))
    assert dl.distances(grid_of(rows)).condensed == pytest.approx(expected, rel=1e-14)


EDITS = st.lists(st.tuples(st.sampled_from(["cell"] * 4 + ["add", "out", "item"]), st.integers(0, 9), CELL), max_size=8)


@given(ROWS, EDITS, st.sampled_from(list(MEASURES)))
def test_any_series_of_edits_equals_a_fresh_computation(rows, series, measure):
    grid = with_settings(grid_of(rows), None, measure)
    distances = compare_grid(grid)
    for kind, place, text in series:
        item = grid.items[1 + place % (len(grid.items) - 1)]
        if kind == "cell":
            grid = edits.set_cells(grid, [(grid.varieties[place % len(rows)], item, text)])
        elif kind == "out":
            grid = replace(grid, left_out_items=grid.left_out_items ^ {item})
        else:
            grid = edits.add_varieties(grid) if kind == "add" else edits.add_items(grid)
        distances, fresh = compare_grid(grid, distances), compare_grid(grid)
        assert np.array_equal(distances.values, fresh.values)
        assert (distances.labels, distances.items, distances.notices) == (fresh.labels, fresh.items, fresh.notices)


def test_an_edit_recomputes_one_item():
    grid = example("kichwa").grid
    before = compare_grid(grid)
    after = compare_grid(edits.set_cells(grid, [("Tena", "two", "iʃkai")]), before)
    kept = [old is new for old, new in zip(before.words.tables, after.words.tables, strict=True)]
    assert kept == [True, True, False, True, True]


def test_a_sign_that_counts_as_a_sound_is_named():
    grid = grid_of(["ʃa|ta", "ʃata"])
    assert "These signs count as sounds of their own: |" in dl.distances(grid).notices
    assert not dl.distances(grid, preset="exact").notices
