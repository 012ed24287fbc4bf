"""How likely two forms for one meaning are to be cognate, by their sounds alone.

As in LexStat (List 2012), what counts is whether their sounds correspond in other words too. The scores of segments
are pointwise mutual information (Jäger 2013).
"""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from dendrolect.cognates.forms import Forms, Numbers
from dendrolect.cognates.model import Model
from dendrolect.jobs.compiled import Kernel
from dendrolect.jobs.progress import Progress, silent

# How many aligned pairs the scores of the classes count for in the list's, and those for one pair of varieties.
_CLASS_WEIGHT, _LIST_WEIGHT = 2.0, 2.0
_PAIRS_TO_LEARN_FROM = 500_000


def logistic(values: NDArray) -> NDArray:
    return (1 + np.tanh(values / 2)) / 2


@Kernel
def _regularity(
    columns: NDArray, edges: Numbers, later: Numbers, weights: NDArray, odds: NDArray, own: NDArray, shares: NDArray
) -> NDArray[np.float64]:
    """For each pair of words, how regular its aligned sounds and its gaps are in the other words of the two varieties.

    `later` is each pair's second variety. `own` and `shares` are the segments' shares in the first, and in each.
    """
    counts, down, across = np.zeros(odds.shape), np.zeros(len(odds)), np.zeros(len(odds))
    found, first = np.zeros((len(later), 2)), 0
    while first < len(later):
        end, theirs = np.searchsorted(later, later[first] + 1), shares[later[first]]
        for pair in range(first, end):
            for at in range(edges[pair], edges[pair + 1]):
                x, y = columns[at, 0], columns[at, 1]
                counts[x, y] += weights[pair]
                down[x] += weights[pair]
                across[y] += weights[pair]
        for pair in range(first, end):
            sounds = gaps = 1.0
            for at in range(edges[pair], edges[pair + 1]):
                x, y = columns[at, 0], columns[at, 1]
                seen, with_x, with_y = counts[x, y], down[x], across[y]
                # A word is no evidence for itself.
                for other in range(edges[pair], edges[pair + 1]):
                    same_x, same_y = columns[other, 0] == x, columns[other, 1] == y
                    seen -= weights[pair] * (same_x and same_y)
                    with_x -= weights[pair] * same_x
                    with_y -= weights[pair] * same_y
                if x and y:
                    prior = _LIST_WEIGHT * (own[x] + theirs[y]) / 2
                    sounds *= (max(seen, 0) + prior * odds[x, y]) / ((with_x * theirs[y] + with_y * own[x]) / 2 + prior)
                else:
                    gaps *= (max(seen, 0) + 0.1 * _LIST_WEIGHT) / ((with_x if x else with_y) + _LIST_WEIGHT)
            found[pair, 0], found[pair, 1] = sounds, gaps
        for at in range(edges[first], edges[end]):
            counts[columns[at, 0], columns[at, 1]] = down[columns[at, 0]] = across[columns[at, 1]] = 0
        first = end
    return np.log(np.minimum(np.maximum(found, 1e-100), 1e100))


@Kernel
def _bridges(p: NDArray[np.int16]) -> NDArray[np.int16]:
    """For every two forms, the strongest chain between them through a third, which is that of its weaker link."""
    found = np.zeros_like(p)
    for a in range(len(p)):
        row = found[a]
        for third in range(len(p)):
            link, onward = p[a, third], p[third]
            for b in range(len(p)):
                row[b] = max(row[b], min(link, onward[b]))
    return found


def _likeness(forms: Forms, scores: NDArray, a: Numbers, b: Numbers, own: NDArray) -> tuple:
    """The alignments' scores against the forms' `own`, a rough weight for each as a cognate, and their columns."""
    best, columns, edges = forms.coded.aligned(a, b, scores, forms.steps)
    share = 2 * best / (own[a] + own[b])
    return share, logistic(10 * (share - 0.3)), columns, edges


def _own_scores(forms: Forms, scores: NDArray) -> NDArray:
    each = np.arange(len(forms.forms))
    return np.maximum(forms.coded.aligned(each, each, scores, forms.steps)[0], 0.5)


def _scores_of_list(forms: Forms, model: Model) -> NDArray:
    """From the list's own likely cognates, drawn towards the scores of the classes where those are few."""
    prior, size, varieties = model.scores(forms.coded.classes), len(forms.coded.segments), forms.varieties.max() + 1
    own = _own_scores(forms, prior)
    counts = np.zeros(size * size)
    every = 1 + forms.pair_starts[-1] // _PAIRS_TO_LEARN_FROM
    for variety in range(varieties):
        a, b, _ = (part[::every].copy() for part in forms.pairs_of(variety))
        _, weights, columns, edges = _likeness(forms, prior, a, b, own)
        np.add.at(counts, columns[:, 0] * size + columns[:, 1], np.repeat(weights, np.diff(edges)))
    table = counts.reshape(size, size) * 2 * every / varieties
    table[0] = table[:, 0] = 0
    shares = np.bincount(forms.coded.letters, minlength=size) / max(len(forms.coded.letters), 1)
    strength = _CLASS_WEIGHT * np.exp(-np.maximum(prior, 0) / 2)
    return np.log(
        (table + table.T + strength * np.exp(prior)) / (2 * table.sum() * np.outer(shares, shares) + strength)
    )


def signs(forms: Forms, model: Model) -> Iterator[tuple[Numbers, NDArray, NDArray]]:
    """Variety by variety: its pairs' places, all of the model's SIGNS but the last, and the rough weights."""
    coded, scores, varieties = forms.coded, _scores_of_list(forms, model), forms.varieties.max() + 1
    shares = np.full((varieties, len(scores)), 0.5)
    np.add.at(shares, (np.repeat(forms.varieties, coded.lengths), coded.letters), 1)
    shares /= shares.sum(axis=1, keepdims=True)
    own, odds, lengths = _own_scores(forms, scores), np.exp(scores), np.maximum(coded.lengths, 1)
    for variety in range(varieties):
        a, b, places = forms.pairs_of(variety)
        share, weights, columns, edges = _likeness(forms, scores, a, b, own)
        later = forms.varieties[b]
        sounds, gaps = _regularity.sized(forms.steps)(columns, edges, later, weights, odds, shares[variety], shares).T
        near = (np.bincount(later, weights)[later] - weights + 0.25) / (np.bincount(later)[later] - 0.5)
        # Two forms of one variety show no correspondences.
        sounds = np.where(later == variety, share * (own[a] + own[b]) / 2, sounds)
        near = np.where(later == variety, 0.5, near)
        shorter, longer = np.minimum(lengths[a], lengths[b]), np.maximum(lengths[a], lengths[b])
        per_sound, closeness = 2 * sounds / (shorter + longer), np.log((near + 0.03) / (1.03 - near))
        found = np.ones(len(a)), share, sounds, per_sound, gaps, closeness, np.log(shorter), np.log(longer)
        yield places, np.stack(found, 1), weights


def bridge_signs(estimates: NDArray, steps: float) -> NDArray:
    """For one item's pairs, from their first estimates as log odds."""
    from scipy.spatial.distance import squareform

    # As whole numbers the chains are found many times as fast.
    p = squareform(np.rint(logistic(estimates) * 10_000).astype(np.int16))
    np.fill_diagonal(p, 10_000)
    bridges = squareform(_bridges.sized(steps)(p), checks=False) / 10_000
    return np.stack([np.ones(len(estimates)), estimates, bridges], 1)


def likelihoods(forms: Forms, model: Model, progress: Progress = silent) -> list[NDArray[np.float32]]:
    """For each item, p for each pair of its forms. Equal forms are cognate, and those without letters only then."""
    p, edges = np.zeros(forms.pair_starts[-1], np.float32), forms.pair_starts
    alike, varieties = np.zeros(len(edges) - 1), forms.varieties.max() + 1
    for done, (places, found, weights) in enumerate(signs(forms, model), 1):
        p[places] = found @ model.weights[:-1]
        alike += np.bincount(np.searchsorted(edges, places, "right") - 1, weights, len(alike))
        progress(0.8 * done / varieties)
    numbers: dict = {}
    distinct = np.array([numbers.setdefault(tuple(form), len(numbers)) for form in forms.forms])
    by_item, steps = np.split(p, edges[1:-1]), float((np.diff(forms.item_starts) ** 3.0).sum())
    for item, own in enumerate(by_item):
        if len(own):
            a, b = np.array(np.triu_indices(np.diff(forms.item_starts)[item], 1)) + forms.item_starts[item]
            found = bridge_signs(own + model.weights[-1] * alike[item] / len(own), steps)
            have_letters = forms.coded.lengths[a] * forms.coded.lengths[b] > 0
            own[:] = np.where(
                distinct[a] == distinct[b], 1, logistic(found @ model.bridge_weights).round(4) * have_letters
            )
        progress(0.8 + 0.2 * item / len(by_item))
    return by_item
