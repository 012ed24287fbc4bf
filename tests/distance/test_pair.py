from statistics import fmean

import pytest
from hypothesis import given
from hypothesis import strategies as st

import dendrolect as dl
from dendrolect.distance import with_settings
from dendrolect.distance.alignment import align
from dendrolect.distance.measures import MEASURES
from dendrolect.distance.pair import pair_working
from dendrolect.project.examples import example
from tests.helpers import FRENCH, SPANISH, grid_of, plain_edit_distance

WORD = st.text("aiktʃə", min_size=1, max_size=5)
CELL = st.lists(WORD, max_size=3).map(" / ".join)


def working(grid, first, second):
    return pair_working(dl.distances(grid), first, second, grid.comparison)


def test_latin_against_french():
    pair = working(example("romance").grid, "Latin", "French")
    assert [item.distance for item in pair.items] == [3, 7, 7, 2, 4, 7, 2, 4]
    assert pair.sums[0] == "The sum over the items: 3 + 7 + 7 + 2 + 4 + 7 + 2 + 4 = 36."
    assert pair.items[0].alignments[0][0].table == [[0, 1, 2, 3, 4], [1, 0, 1, 2, 3], [2, 1, 1, 2, 3]]


def test_jarikunaka():
    alignment = align(tuple("jarikunaka"), tuple("cariunaca"), MEASURES["levenshtein"])
    changes = [(step.kind, step.first, step.second) for step in alignment.steps if step.cost]
    assert changes == [("substitution", "j", "c"), ("deletion", "k", ""), ("substitution", "k", "c")]
    assert alignment.table == [
        [plain_edit_distance("jarikunaka"[:r], "cariunaca"[:c]) for c in range(10)] for r in range(11)
    ]


@pytest.mark.parametrize("measure", ["levenshtein", "sentence"])
def test_slot_and_sentence_are_both_shown_where_they_differ(measure):
    assert (
        "24 by slot and 23 as a sentence"
        in working(with_settings(grid_of([FRENCH, SPANISH]), "spelling", measure), "V0", "V1").sums[-1]
    )


def test_scaling_for_gaps_is_spelt_out():
    assert "3 × 3 ÷ 2 = 4.5" in working(grid_of([["ab", "c", "d"], ["xy", "", "e"]]), "V0", "V1").sums[1]


def test_numbers():
    assert working(example("six-points").grid, "A", "B").sums == [
        "The sum of the squared differences: 9 + 16 = 25.",
        "Its root is 5.",
    ]


EDITING = [name for name in MEASURES if not name.startswith("cognate")]


@given(st.lists(st.tuples(WORD, CELL, CELL), min_size=2, max_size=4), st.sampled_from(EDITING), st.booleans())
def test_steps_add_up_to_words_words_to_items_and_items_to_the_matrix(rows, measure, turned):
    pair = working(with_settings(grid_of(rows), None, measure), *["V0", "V1"][:: -1 if turned else 1])
    shared = [item for item in pair.items if item.distance is not None]
    for item in shared:
        for alignment, _ in item.alignments:
            assert sum(step.cost for step in alignment.steps) == pytest.approx(alignment.cost, abs=1e-9)
            assert [step.first for step in alignment.steps if step.first] == list(alignment.first)
            assert [step.second for step in alignment.steps if step.second] == list(alignment.second)
        distances, times = zip(*((alignment.distance, times) for alignment, times in item.alignments), strict=True)
        assert fmean(distances, times) == pytest.approx(item.distance, abs=1e-9)
    mean = fmean(item.distance for item in shared)
    assert pair.total == pytest.approx(mean * len(pair.items) if measure == "levenshtein" else mean, abs=1e-9)
