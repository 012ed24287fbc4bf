"""Proposed cognate sets and their trees against the experts' and Glottolog's, beside LingPy's LexStat."""

import logging
import random
import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations
from pathlib import Path

import newick
import numpy as np
from numpy.typing import NDArray

import dendrolect as dl
from benchmarks.cognate_model import Family, families, fitted
from benchmarks.row import faster, reaches
from dendrolect.cognates.model import Model
from dendrolect.cognates.sets import CognateSets, cognate_sets
from dendrolect.distance import DistanceMatrix
from dendrolect.distance.measures.cognate_graded import MEASURE as GRADED
from dendrolect.distance.words import over_sets
from dendrolect.grid import Grid
from dendrolect.grid.judgements import Judgement
from dendrolect.transcription.judged import with_judgements_in_order
from dendrolect.transcription.segmentation import segment


def b_cubed(family: Family, sets: CognateSets) -> float:
    """Over the cells that hold one form, which the experts have judged."""
    forms = family.forms
    cells = forms.items * len(family.words.varieties) + forms.varieties
    counted = (np.bincount(cells)[cells] == 1) & (family.codes != "")
    ours = [(at, own[0]) for at, item in enumerate(sets.items) for own in item.sets]
    theirs = list(zip(forms.items.tolist(), family.codes.tolist(), strict=True))

    def sizes(keys: Sequence[object]) -> NDArray:
        numbers = np.unique(np.array(list(map(str, keys)))[counted], return_inverse=True)[1]
        return np.bincount(numbers)[numbers]

    both = sizes(list(zip(ours, theirs, strict=True)))
    precision, recall = (both / sizes(ours)).mean(), (both / sizes(theirs)).mean()
    return float(2 * precision * recall / (precision + recall))


def _resolutions(text: str, names: Sequence[str], quartets: NDArray) -> NDArray:
    """Which of its three pairings a tree gives each quartet, or -1."""
    apart = np.zeros((len(names), len(names)))
    for node in newick.loads(text)[0].walk():
        inside = np.isin(names, [leaf.unquoted_name for leaf in node.get_leaves()])
        apart += inside[:, None] != inside
    a, b, c, d = quartets.T
    sums = np.array([apart[a, b] + apart[c, d], apart[a, c] + apart[b, d], apart[a, d] + apart[b, c]])
    return np.where(np.ptp(sums, axis=0) > 0, sums.argmin(axis=0), -1)


def wrong_quartets(family: Family, distances: DistanceMatrix) -> float:
    """Of the sets of four varieties that Glottolog resolves, the share that our tree resolves otherwise."""
    accepted = family.file.with_suffix(".nwk").read_text(encoding="utf-8")
    names = [name for name in newick.loads(accepted)[0].get_leaf_names() if name in distances.labels]
    quartets = np.array(list(combinations(range(len(names)), 4)))
    theirs, ours = (_resolutions(text, names, quartets) for text in (accepted, dl.cluster(distances, "nj").to_newick()))
    return float((ours != theirs)[theirs >= 0].mean())


def ours(family: Family, model: Model) -> tuple[float, float, float]:
    """B-cubed F, wrong quartets, and the seconds from the grid to its sets and their score."""
    grid, began = replace(family.grid, judgements={}), time.process_time()
    sets = cognate_sets(grid, segment(grid), model=model)
    score = b_cubed(family, sets)
    seconds, words = time.process_time() - began, over_sets(grid.comparison, GRADED, sets)
    return score, wrong_quartets(family, DistanceMatrix(words.varieties, words.between_varieties())), seconds


def lexstat(family: Family) -> tuple[float, float, float]:
    """With Infomap, a threshold of 0.55 and 1,000 runs. Its sets are then scored as judgements."""
    from lingpy import LexStat

    random.seed(1)
    forms, names = family.forms, family.words.varieties
    rows = zip(forms.varieties.tolist(), forms.items.tolist(), forms.forms, strict=True)
    table = [["doculect", "concept", "ipa", "tokens"], *([f"v{v}", str(i), "".join(f), list(f)] for v, i, f in rows)]
    began, words = time.process_time(), LexStat(dict(enumerate(table)), check=False)
    words.get_scorer(runs=1000)
    words.cluster(method="lexstat", threshold=0.55, cluster_method="infomap", ref="found")
    seconds, judged = time.process_time() - began, dict[str, dict[str, tuple[Judgement, ...]]]()
    for at, (variety, item) in enumerate(zip(forms.varieties, forms.items, strict=True), 1):
        cells = judged.setdefault(family.words.items[item], {})
        cells[names[variety]] = (*cells.get(names[variety], ()), Judgement((str(words[at, "found"]),)))
    grid = with_judgements_in_order(family.grid, judged)
    return (
        b_cubed(family, cognate_sets(grid, family.words)),
        wrong_quartets(family, dl.distances(grid, measure="cognate")),
        seconds,
    )


def _from_the_authors(grid: Grid) -> str:
    theirs, proposed = (dl.distances(one, measure="cognate").condensed for one in (grid, replace(grid, judgements={})))
    apart = 100 * (theirs - proposed)
    measured = f"{np.abs(apart).mean():.1f} points off; {apart.mean():+.1f} on the whole"
    fit = f"r = {np.corrcoef(theirs, proposed)[0, 1]:.2f}"
    return f"| Percentages from proposed sets against the authors', {grid.title} | {measured} | {fit} | none | |"


def rows(corpus: Path) -> Iterator[str]:
    """Each family is scored by a model that was fitted without it."""
    all_families = families(corpus)
    scores = np.array(
        [ours(one, fitted([other for other in all_families if other is not one])) for one in all_families]
    )
    for name in ("palaung", "khobwa"):
        yield _from_the_authors(dl.read(corpus / f"wordlists/{name}.csv"))
    logging.disable(logging.WARNING)
    peer = np.array(list(map(lexstat, all_families)))
    yield reaches("B-cubed F, against LexStat", scores[:, 0].mean(), peer[:, 0].mean(), least=0.885)
    yield reaches(
        "Wrong quartets with `nj`, against LexStat's sets", scores[:, 1].mean(), peer[:, 1].mean(), most=0.215
    )
    yield faster("Proposing the sets, against LexStat", scores[:, 2].sum(), peer[:, 2].sum(), 50)
