import csv
import math
import unicodedata
from collections import Counter
from itertools import combinations
from statistics import fmean

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import dendrolect as dl
from dendrolect.distance.measures.pmi import costs_from
from dendrolect.distance.weighted import _align_all
from dendrolect.evaluation.alpha import cronbach_alpha
from dendrolect.resources import DATA
from tests.helpers import between, grid_of, plain_edit_distance

SEGMENTS = ["a", "aː", "i", "t", "tʰ", "d", "k", "Q"]
FORM = st.lists(st.sampled_from(SEGMENTS), min_size=1, max_size=5)
COLUMN = st.lists(st.lists(FORM, min_size=1, max_size=3), min_size=2, max_size=5)
PANPHON = {row[0]: row[1:] for row in csv.reader((DATA / "panphon-features.csv").read_text("utf-8").splitlines())}


def vowel_consonant_cost(a, b):
    if a == b or {a, b} & {"", "Q"}:
        return a != b
    return 0.5 if a[0] == b[0] else 1 if (a[0] in "ai") == (b[0] in "ai") else 2


def feature_cost(a, b):
    if {a, b} & {"", "Q"}:
        return a != b
    first, second = (PANPHON[unicodedata.normalize("NFD", segment)] for segment in (a, b))
    return sum(x != y for x, y in zip(first, second, strict=True)) / 24


PLAIN = {
    "ldn": lambda a, b: plain_edit_distance(a, b) / max(len(a), len(b)),
    "vowel-consonant": lambda a, b: plain_edit_distance(a, b, vowel_consonant_cost),
    "features": lambda a, b: plain_edit_distance(a, b, feature_cost),
    "categorical": lambda a, b: a != b,
}


def column_grid(column):
    return grid_of([[" / ".join(map("".join, cell))] for cell in column])


@pytest.mark.parametrize(
    ("measure", "a", "b", "expected"),
    [
        ("ldn", "kat", "katsə", 2 / 5),
        ("vowel-consonant", "kat", "kʰaːt", 1),
        ("vowel-consonant", "kat", "kit", 1),
        ("vowel-consonant", "a", "t", 2),
        ("vowel-consonant", "ç", "c", 1),
        ("vowel-consonant", "a", "7", 1),
        ("features", "pat", "bat", 1 / 24),
        ("features", "pat", "at", 1),
        ("features", "pát", "pat", 1 / 24),
        ("features", "ra", "ɾa", 1 / 24),
        # PanPhon has neither mark on b: voicing and two marks.
        ("features", "b\u0348\u0353a", "pa", 3 / 24),
        ("features", "ma35", "ma˧˥", 0),
        ("features", "ma⁵¹", "ma˥˩", 0),
        # ˥ and ˦ differ in one feature, at one level of the two, and then at both.
        ("features", "ma⁵⁵", "ma⁵⁴", 1 / 24),
        ("features", "ma⁵⁵", "ma⁴⁴", 2 / 24),
        ("features", "pat", "Pat", 1),
        ("categorical", "attic", "attics", 1),
        ("categorical", "attic", "attic / garret", 1 / 3),
        ("gabmap", "kat", "kit", 2 / 6),
        ("gabmap", "ab / cd", "cd / ab", 0),
        ("gabmap", "ab", "ab / cd", 1 / 2),
    ],
)
def test_hand_worked(measure, a, b, expected):
    assert between(a, b, measure=measure) == pytest.approx(expected)


def test_the_mean_is_over_shared_items():
    assert dl.distances(grid_of([["ab", "c", "d"], ["ax", "", "d"]]), measure="ldn").values[0, 1] == 0.25


def test_unknown_segments_are_listed():
    assert dl.distances(grid_of(["ta7", "t@"]), measure="features").notices[-1].endswith("substitution: 7 and @.")


@pytest.mark.parametrize("measure", PLAIN)
@given(COLUMN)
def test_equals_a_plain_version(measure, column):
    def cell_distance(a, b):
        return fmean(min(PLAIN[measure](x, y) for y in other) for own, other in ((a, b), (b, a)) for x in own)

    expected = [cell_distance(a, b) for a, b in combinations(column, 2)]
    assert dl.distances(column_grid(column), measure=measure).condensed == pytest.approx(expected, abs=1e-9)


@given(COLUMN)
def test_gabmap_equals_a_plain_version(column):
    def word(a, b):
        a, b = "".join(a), "".join(b)
        return plain_edit_distance(a, b, lambda x, y: 0 if x == y else len(x + y)) / len(a + b)

    def cell_distance(earlier, later):
        length = math.lcm(len(earlier), len(later))
        a, b, before = later * (length // len(later)), earlier * (length // len(earlier)), None
        while before != b:
            before = list(b)
            for i, j in combinations(range(length), 2):
                if word(a[i], b[j]) + word(a[j], b[i]) < word(a[i], b[i]) + word(a[j], b[j]):
                    b[i], b[j] = b[j], b[i]
        return fmean(map(word, a, b))

    expected = [cell_distance(a, b) for a, b in combinations(column, 2)]
    assert dl.distances(column_grid(column), "gabmap").condensed == pytest.approx(expected, abs=1e-9)


def test_gabmaps_own_distances(corpus):
    ours = dl.distances(dl.read(corpus / "gabmap/PA-fon.txt"), "gabmap")
    theirs = dl.distances(dl.read(corpus / "gabmap/PA-diff-tbl.txt"))
    assert (ours.labels, len(ours.condensed), len(ours.items)) == (theirs.labels, 2211, 142)
    assert np.abs(ours.values - theirs.values).max() < 1e-6
    assert round(cronbach_alpha(ours), 4) == 0.9747


def test_pmi_costs_by_hand():
    # Row totals 5, 4, 2, 1 of 12: the ratios to chance are 4·12/20 = 2.4, 1·12/10 = 1.2 and 1·12/2 = 6.
    costs = costs_from(np.array([[0, 4, 1, 0], [4, 0, 0, 0], [1, 0, 0, 1], [0, 0, 1, 0]]))
    assert costs[0] == pytest.approx([0, math.log(6 / 2.4) / math.log(6 / 1.2), 1, 1])
    assert costs[2, 3] == 0


def plain_pairs(a, b, cost):
    if not a and not b:
        return []
    whole = plain_edit_distance(a, b, cost)
    for x, y in ((1, 1), (1, 0), (0, 1)):
        if len(a) >= x and len(b) >= y:
            pair, rest = (a[-1] * x if a else "", b[-1] * y if b else ""), (a[: len(a) - x], b[: len(b) - y])
            if plain_edit_distance(*rest, cost) + cost(*pair) == whole:
                return [pair, *plain_pairs(*rest, cost)]
    raise AssertionError


@given(st.lists(FORM, min_size=3, max_size=6))
def test_pmi_equals_a_plain_version(forms):
    def learnt(counts):
        totals = Counter()
        for (x, _), times in counts.items():
            totals[x] += times
        pmi = {(x, y): math.log2(n * counts.total() / (totals[x] * totals[y])) for (x, y), n in counts.items()}
        top, spread = max(pmi.values(), default=0), np.ptp([*pmi.values()] or [0])
        scaled = {pair: (top - value) / spread for pair, value in pmi.items()} if spread > 1e-9 else {}
        return lambda x, y: round(scaled.get((x, y), x != y) * 80_313_433_200)

    cost, seen = vowel_consonant_cost, []
    while True:
        pairs = [
            p for a, b in combinations(sorted(forms), 2) for p in plain_pairs(b, a, cost) if p[0] != p[1] and a != b
        ]
        counts = Counter(pairs) + Counter(pair[::-1] for pair in pairs)
        cost = learnt(counts)
        if counts in seen:
            break
        seen.append(counts)
    expected = [plain_edit_distance(a, b, cost) / 80_313_433_200 for a, b in combinations(forms, 2)]
    assert dl.distances(column_grid([[form] for form in forms]), measure="pmi").condensed == pytest.approx(
        expected, abs=1e-9
    )


def test_pmi_settles_on_the_atlas_and_keeps_vowels_together(atlas):
    measure = dl.distances(atlas, measure="pmi").words.measure
    vowels, consonants = "aeiouyøœəɛɪɔɑæ", "ptkbdmnŋlrszfvx"
    assert measure.settled
    assert fmean(measure.cost(a, b) for a, b in combinations(vowels, 2)) < fmean(
        measure.cost(a, b) for a in vowels for b in consonants
    )


def test_the_compiled_aligner_equals_the_plain_one():
    letters, starts = np.array([1, 1, 2, 1, 2, 3, 3, 1]), np.array([0, 0, 1, 3, 6, 8])
    costs, weights = np.array([[0, 2, 3, 2], [2, 0, 1, 5], [3, 1, 0, 2], [2, 5, 2, 0]]), np.arange(1, 6)
    plain, compiled = np.zeros((2, 4, 4), np.int64)
    expected = _align_all.plain(letters, starts, costs, weights, plain)
    assert np.array_equal(_align_all.sized(10**9)(letters, starts, costs, weights, compiled), expected)
    assert np.array_equal(compiled, plain)
