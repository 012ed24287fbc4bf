"""Putting the words of sentences into slots, by their likeness and their place. docs/methods.md has the method."""

import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import compress, takewhile

import numpy as np
import regex
from numpy.typing import NDArray
from rapidfuzz.distance import Indel
from rapidfuzz.process import cdist

from dendrolect.grid.comparison import XX

# A word, with any brackets that it opens, any alternatives behind a slash, and punctuation that stands apart after it.
_PIECE = r"(?:\([^()]*\)|\[[^\[\]]*\]|[^\s/])+"
_WORD = regex.compile(rf"(?:[¿¡«„“\"–—-]\s+)?/?{_PIECE}(?:\s*/\s*{_PIECE})*/?(?:\s+[^\w\s(\[/]+(?!\S))*|\S+")
# The share of likeness that goes by length alone: an article is short in any language.
_BY_LENGTH = 0.3
# A placing scores each word's likeness to the nearest few in its slot; how usual it is for each word's slot to follow
# that of the word before; and how usual the order of every two words' slots is.
_NEAREST, _PER_FOLLOWING, _PER_ORDER = 3, 0.1, 0.07
# A word is in doubt where an exchange would score nearly as well, or where its slot's words are less alike than this.
_LEAST_LEAD, _LEAST_LIKENESS = 0.2, 0.45
_ROUNDS, _MOST_MODELS = 5, 60


def words_in(sentence: str) -> list[str]:
    """
    >>> words_in("(Ella / Lei) chiude / serra XX (la finestra) ?")
    ['(Ella / Lei)', 'chiude / serra', '(la finestra) ?']
    """
    return [word for word in _WORD.findall(" ".join(sentence.split())) if word != XX]


@lru_cache(maxsize=20_000)
def _spellings(word: str) -> tuple[str, ...]:
    """Its alternatives, in lower case and without accents or punctuation."""
    bare = (
        regex.sub(r"[^\p{L}\p{N}]|\p{Lm}", "", part) for part in unicodedata.normalize("NFD", word.lower()).split("/")
    )
    return tuple(filter(None, bare)) or (word,)


def _likeness(words: Sequence[str], others: Sequence[str]) -> NDArray[np.float32]:
    """From 0 to 1, for the most alike of their alternatives."""
    ours, theirs = (list(map(_spellings, own)) for own in (words, others))
    texts = [[text for word in own for text in word] for own in (ours, theirs)]
    a, b = (np.array(list(map(len, own))) for own in texts)
    table = (1 - _BY_LENGTH) * cdist(*texts, scorer=Indel.normalized_similarity)
    table += _BY_LENGTH * np.minimum.outer(a, b) / np.maximum.outer(a, b)
    for axis, own in enumerate((ours, theirs)):
        table = np.maximum.reduceat(table, np.cumsum([0, *map(len, own)])[:-1], axis)
    return table


@dataclass(frozen=True)
class Placed:
    """A sentence's words in their order, with the slot of each, and whether that is in doubt."""

    words: Sequence[str]
    slots: Sequence[int]
    doubtful: Sequence[bool] = ()

    def row(self, count: int) -> list[str]:
        words = dict(zip(self.slots, self.words, strict=True))
        return [words.get(slot, XX) for slot in range(count)]

    def in_doubt(self) -> list[tuple[int, str]]:
        return list(compress(zip(self.slots, self.words, strict=True), self.doubtful))


def _in_order(alike: NDArray) -> list[int]:
    """The best slots that keep the words in their order."""
    words, count = alike.shape
    best = np.full((words + 1, count + 1), -np.inf)
    best[0] = 0
    for word in range(words):
        best[word + 1, 1:] = np.maximum.accumulate(best[word, :-1] + alike[word])
    slots = [count]
    for word in range(words, 0, -1):
        slots.append(int(best[word, : slots[-1] + 1].argmax()) - 1)
    return slots[:0:-1]


class _Slots:
    """What the sentences that are placed already show of each slot."""

    def __init__(self, placed: Sequence[Placed], count: int) -> None:
        self.words = [word for one in placed for word in one.words]
        slots = np.array([slot for one in placed for slot in one.slots], int)
        self.members = [np.flatnonzero(slots == slot) for slot in range(count)]
        # How often each slot follows each other, or in the last row begins the sentence; and how often it is earlier.
        following, earlier = np.zeros((count + 1, count)), np.zeros((count, count))
        for one in placed:
            following[[-1, *one.slots[:-1]], list(one.slots)] += 1
            earlier[np.ix_(one.slots, one.slots)] += np.tri(len(one.slots), k=-1).T
        self.following = following / np.maximum(following.sum(axis=1, keepdims=True), 1)
        self.earlier = (earlier + 0.5) / (earlier + earlier.T + 1)

    def usual_order(self) -> list[int]:
        """A slot moves before its neighbour for as long as most sentences have it there."""
        order: list[int] = []
        for slot in range(len(self.members)):
            passed = takewhile(lambda share: share > 0.5, self.earlier[slot, order[::-1]])
            order.insert(len(order) - len(list(passed)), slot)
        return order

    def _scores(self, alike: NDArray, tried: NDArray) -> NDArray[np.float64]:
        """Each row of `tried` gives every word a slot."""
        (first, second), before = np.triu_indices(len(alike), 1), np.insert(tried[:, :-1], 0, -1, axis=1)
        scores: NDArray[np.float64] = alike[np.arange(len(alike)), tried].sum(axis=1)
        scores += _PER_FOLLOWING * self.following[before, tried].sum(axis=1)
        return scores + _PER_ORDER * self.earlier[tried[:, first], tried[:, second]].sum(axis=1)

    def _improved(self, alike: NDArray, slots: NDArray) -> tuple[float, NDArray, NDArray]:
        """By exchanges, while any gains: the score, the slots, and what each word's best exchange would lose."""
        word, to = np.indices(alike.shape).reshape(2, -1)
        while True:
            tried = np.where(slots == to[:, None], slots[word][:, None], slots)
            tried[np.arange(len(word)), word] = to
            scores = self._scores(alike, tried)
            if scores.max() <= (own := float(scores[slots[0]])) + 1e-9:
                return own, slots, np.where(to == slots[word], np.inf, own - scores).reshape(alike.shape).min(axis=1)
            slots = tried[scores.argmax()]

    def place(self, words: Sequence[str]) -> Placed:
        """There must be a slot for each word. The search starts from likeness alone, and from the words' own order."""
        from scipy.optimize import linear_sum_assignment

        table = _likeness(words, self.words).astype(float)
        nearest = (np.sort(table[:, own])[:, -_NEAREST:] for own in self.members)
        alike = np.stack([own.sum(axis=1) / max(own.shape[1], 1) for own in nearest], axis=1)
        starts = np.array(_in_order(alike)), linear_sum_assignment(alike, maximize=True)[1]
        _, slots, losses = max((self._improved(alike, start) for start in starts), key=lambda found: found[0])
        doubtful = (losses < _LEAST_LEAD) | (alike[np.arange(len(words)), slots] < _LEAST_LIKENESS)
        return Placed(words, slots.tolist(), doubtful.tolist())


def likeliest(word: str, columns: Sequence[Sequence[str]]) -> int:
    """Of these slots, given by their words, the one that it fits best."""
    return int(np.argmax([np.sort(_likeness([word], own)[0])[-_NEAREST:].mean() if own else 0 for own in columns]))


def place(words: Sequence[str], others: Sequence[Placed], count: int) -> Placed:
    """One more sentence, against those in `count` slots."""
    return _Slots(others[:_MOST_MODELS], count).place(words) if others else Placed(words, range(len(words)))


def _most_typical(sentences: Sequence[Sequence[str]]) -> int:
    """Of the longest sentences, the one whose words are most like the others'."""
    longest, some = max(map(len, sentences)), sentences[:_MOST_MODELS]
    known, starts = [word for words in some for word in words], np.cumsum([0, *map(len, some)])[:-1]
    candidates = [at for at, words in enumerate(sentences) if len(words) == longest][:_MOST_MODELS]
    return max(candidates, key=lambda at: np.maximum.reduceat(_likeness(sentences[at], known), starts, 1).sum())


def line_up(sentences: Sequence[Sequence[str]]) -> tuple[list[Placed], int]:
    """Each sentence in as many slots as the longest has words; and which of them is the most typical."""
    typical = _most_typical(sentences)
    count = len(model := sentences[typical])
    # The first are placed by each other, the most like the typical one first, and any further ones by those.
    first = [at for at in range(len(sentences)) if at != typical][: _MOST_MODELS - 1]
    first.sort(key=lambda at: -_likeness(model, sentences[at]).max(axis=1).sum())
    placed = {typical: Placed(model, range(count))}
    for _ in range(_ROUNDS):
        before = {at: one.slots for at, one in placed.items()}
        # The typical one may have drawn the others into the wrong slots, so it is placed again too.
        for at in (*first, typical):
            placed[at] = place(sentences[at], [one for other, one in placed.items() if other != at], count)
        if all(before.get(at) == one.slots for at, one in placed.items()):
            break
    slots = _Slots(list(placed.values()), count)
    ranks = np.argsort(slots.usual_order()).tolist()
    found = (placed.get(at) or slots.place(words) for at, words in enumerate(sentences))
    return [replace(one, slots=[ranks[slot] for slot in one.slots]) for one in found], typical


def slot_name(word: str) -> str:
    """
    >>> slot_name("(Ella/Lei),")
    'Ella'
    """
    return regex.sub(r"^\W+|\W+$", "", regex.sub(r"[()\[\]]", "", word.strip("/").split("/")[0])) or word


def slot_names(placed: Sequence[Placed], typical: int, glosses: Sequence[str]) -> list[str]:
    """Glosses follow the commonest order among the sentences that have as many words. With none, they do not fit."""
    names = list(map(slot_name, placed[typical].row(len(placed[typical].words))))
    for slots, _ in Counter(tuple(one.slots) for one in placed if len(one.words) == len(glosses)).most_common(1):
        for slot, gloss in zip(slots, glosses, strict=True):
            names[slot] = gloss
    return names
