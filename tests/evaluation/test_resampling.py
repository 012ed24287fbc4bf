from itertools import combinations

import numpy as np
import pandas as pd
import pytest

import dendrolect as dl
from dendrolect.evaluation import alpha, draws, resampling, weighted_items
from dendrolect.evaluation.stability import Stability, recovery_in_words
from dendrolect.project.examples import example
from tests.helpers import KICHWA_AT_6, KICHWA_ROWS, as_csv, grid_of, read

HIGHLAND = "Imbabura Calderón Chimborazo Cañar Loja Unificado"
SUPPORT = {
    "Imbabura Calderón": 0.93,
    "Cañar Loja": 0.89,
    "Cañar Loja Chimborazo": 0.47,
    "Cañar Loja Chimborazo Unificado": 0.60,
    "Napo Pastaza": 0.69,
    "Napo Pastaza Tena": 0.70,
    "Napo Pastaza Tena Salasaca": 0.74,
    HIGHLAND: 0.53,
    HIGHLAND + " Napo Pastaza Tena Salasaca": 0.75,
}


@pytest.mark.parametrize("direction", [1, -1])
def test_kichwa_in_either_row_order(direction):
    tree = dl.cluster(dl.distances(read(as_csv([KICHWA_ROWS[0], *KICHWA_ROWS[1:][::direction]]))))
    run, cut = dl.bootstrap(tree, 20_000), tree.cut(count=4)
    support = {frozenset(tree.members(step)): share for step, share in enumerate(run.support)}
    assert [support[frozenset(names.split())] for names in SUPPORT] == pytest.approx(list(SUPPORT.values()), abs=0.03)
    recovery = dict(zip(map(frozenset, cut.clusters), run.recovery(cut), strict=True))
    assert [recovery[frozenset(names)] for names in KICHWA_AT_6] == pytest.approx([0.82, 0.82, 0.73, 1], abs=0.03)


def test_kichwas_verdicts(kichwa):
    tree = dl.cluster(kichwa)
    stability = Stability(dl.bootstrap(tree, 3000), tree.cut())
    assert stability.verdicts == ["firm", "firm", "uncertain", ""]
    assert "Firm: cluster 1 (North) and cluster 2 (Salasaca, Tena +2)." in stability.sentences(["North", "", "", ""])[1]


@pytest.mark.parametrize("method", ["items", "rows", "noise"])
def test_runs_are_seeded(kichwa, method):
    first, again, other = (dl.bootstrap(dl.cluster(kichwa), 50, seed, method).support for seed in (1, 1, 2))
    assert first == again != other


@pytest.mark.parametrize("measure", ["levenshtein", "ldn", "gabmap"])
@pytest.mark.parametrize("synonyms", ["tu", "tu / ti"])
@pytest.mark.parametrize(("uncompiled", "kept_bytes"), [(100, 10_000), (0, 10_000), (0, 0)])
def test_a_draw_equals_the_distances_of_the_drawn_items(measure, synonyms, uncompiled, kept_bytes, monkeypatch):
    monkeypatch.setattr(draws, "MOST_UNCOMPILED", uncompiled)
    monkeypatch.setattr(weighted_items, "_KEPT_BYTES", kept_bytes)
    monkeypatch.setattr(weighted_items, "_COLUMNS", 2)
    monkeypatch.setattr(weighted_items, "_MOST_DRAWS", 3)
    rows = [["ka", synonyms, "a"], ["kal", "", "o"], ["ga", "di", "ol"], ["xa", "du", "a"], ["ko", "t", "al"]]
    weights = np.random.default_rng(5).spawn(2)[0].multinomial(3, [1 / 3] * 3, 8)
    drawn = draws.over_items(dl.distances(grid_of(rows), measure=measure), np.random.default_rng(5), 8)
    for times, (order, values) in zip(weights, drawn, strict=False):
        expected = dl.distances(grid_of([np.repeat(rows[row], times).tolist() for row in order]), measure=measure)
        assert values == pytest.approx(expected.values)


@pytest.mark.parametrize("linkage", ["single", "complete", "average", "weighted", "ward", "ward_d", "centroid"])
def test_our_loop_in_threads_gives_the_support_that_scipys_does(linkage, monkeypatch):
    random = np.random.default_rng(3)
    rows = [["".join(random.choice(list("aiuptkmns"), random.integers(3, 12))) for _ in range(40)] for _ in range(20)]
    tree = dl.cluster(dl.distances(grid_of(rows), measure="ldn"), linkage)
    scipys = dl.bootstrap(tree, 100).support
    for module in (draws, resampling):
        monkeypatch.setattr(module, "MOST_UNCOMPILED", 0)
    # A tie in one draw may fall the other way.
    assert dl.bootstrap(tree, 100).support == pytest.approx(scipys, abs=0.011)


@pytest.mark.parametrize("measure", ["levenshtein", "gabmap"])
def test_alpha_in_blocks_is_that_of_each_items_own_distances(measure, monkeypatch):
    for name, value in (("_ITEMS", 3), ("_ENTRIES", 24), ("_WIDTH", 4)):
        monkeypatch.setattr(alpha, name, value)
    forms = ["", "ka", "kal", "gala", "tu / kal / ga", "ti / ala", "t"]
    distances = dl.distances(grid_of(np.random.default_rng(1).choice(forms, (11, 8)).tolist()), measure=measure)
    pairs = list(combinations(range(11), 2))
    by_item = [
        [item.between(a, b) if item.words.recorded[[a, b]].all() else np.nan for a, b in pairs]
        for item in distances.words.tables
    ]
    covariances = pd.DataFrame(by_item).T.cov().to_numpy()
    v, c = np.diag(covariances).mean(), covariances[np.triu_indices(8, 1)].mean()
    assert alpha.cronbach_alpha(distances) == pytest.approx(8 * c / (v + 7 * c), rel=1e-10)


def test_a_draw_in_which_a_pair_shares_nothing_is_drawn_again():
    # The first item is missed in (1/2)² of the draws, so one is drawn again for every three that count.
    run = dl.bootstrap(dl.cluster(dl.distances(grid_of([["a", "b"], ["c", ""], ["d", "e"]]))), 900)
    assert (run.draws, run.redrawn) == (900, pytest.approx(300, abs=60))


def test_together_counts_only_draws_that_hold_both():
    tree = dl.cluster(dl.distances(read("Point,x\n" + "".join(f"P{x},{x}\n" for x in (*range(15), *range(100, 115))))))
    side = np.arange(30) < 15
    assert np.array_equal(dl.bootstrap(tree, 200).together(2), side == side[:, None])


def test_the_most_ambiguous_record_lies_on_the_bridge():
    tree = dl.cluster(dl.distances(example("bridge").grid), "ward")
    stability = Stability(dl.bootstrap(tree), tree.cut(count=2))
    assert (stability.run.method, stability.ambiguous[0].variety.split()[0]) == ("rows", "Bridge")


@pytest.mark.parametrize(("varieties", "items"), [(11, 5), (40, 8), (30, 100)])
def test_random_words_are_seldom_firm(varieties, items):
    random, verdicts = np.random.default_rng(0), []
    for _ in range(25):
        rows = [
            ["".join(random.choice(list("aiuptkmns"), random.integers(3, 8))) for _ in range(items)]
            for _ in range(varieties)
        ]
        tree = dl.cluster(dl.distances(grid_of(rows)))
        verdicts += filter(None, Stability(dl.bootstrap(tree, 200), tree.cut(count=4)).verdicts)
    assert len(verdicts) >= 50
    assert verdicts.count("firm") < len(verdicts) / 10


def test_one_item_gets_no_verdict():
    tree = dl.cluster(dl.distances(example("cat-ipa").grid))
    stability = Stability(dl.bootstrap(tree, 100), tree.cut(count=2))
    assert stability.verdicts == ["", ""]
    assert "under 5 items" in stability.no_verdict


@pytest.mark.parametrize("options", [{"draws": 0}, {"draws": 10**6}, {"seed": -1}, {"method": "items"}])
def test_impossible_runs_are_refused(options):
    with pytest.raises(dl.InputError):
        dl.bootstrap(dl.cluster(dl.distances(example("bridge").grid)), **options)


@pytest.mark.parametrize(("alpha", "verdict"), [(0.39, "uncertain"), (0.4, "firm")])
def test_no_cluster_is_firm_where_the_items_disagree(kichwa, alpha, verdict):
    tree = dl.cluster(kichwa)
    stability = Stability(dl.bootstrap(tree), tree.cut(), alpha)
    assert stability.verdicts[0] == verdict
    assert ("the items disagree" in " ".join(stability.sentences([""] * 4))) == (verdict != "firm")


def test_recovery_is_not_rounded_up_to_a_threshold():
    assert list(map(recovery_in_words, (0.7996, 0.8, 0.597, 0.697))) == ["0.79", "0.80", "0.59", "0.70"]
