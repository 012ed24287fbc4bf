"""Putting the words of sentences into slots, by their likeness and their place. docs/methods.md has the method."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import compress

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
# What a word's score for a slot is made of, beside its likeness to the nearest few words there.
_NEAREST, _PER_POSITION, _PER_FOLLOWING = 3, 0.15, 0.2
# A placing is doubtful where another would score nearly as well, or where no word of the slot is as alike as this.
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


def _positions(count: int) -> NDArray[np.float64]:
    return (np.arange(count) + 0.5) / count


class _Slots:
    """What the sentences that are placed already show of each slot."""

    def __init__(self, placed: Sequence[Placed], count: int) -> None:
        self.words = [word for one in placed for word in one.words]
        slots = np.array([slot for one in placed for slot in one.slots], int)
        self.members = [np.flatnonzero(slots == slot) for slot in range(count)]
        positions = np.concatenate([_positions(len(one.words)) for one in placed])
        self.positions = np.array(
            [
                positions[own].mean() if len(own) else usual
                for own, usual in zip(self.members, _positions(count), strict=True)
            ]
        )
        # How often each slot follows each other, or in the last row begins the sentence.
        self.following = np.zeros((count + 1, count))
        for one in placed:
            self.following[[-1, *one.slots[:-1]], list(one.slots)] += 1
        self.following /= np.maximum(self.following.sum(axis=1, keepdims=True), 1)

    def place(self, words: Sequence[str]) -> Placed:
        """There must be a slot for each word."""
        from scipy.optimize import linear_sum_assignment

        table = _likeness(words, self.words)
        nearest = (np.sort(table[:, own])[:, -_NEAREST:] for own in self.members)
        alike = np.stack([own.sum(axis=1) / max(own.shape[1], 1) for own in nearest], axis=1)
        plain = alike - _PER_POSITION * np.abs(_positions(len(words))[:, None] - self.positions)
        rows, slots = linear_sum_assignment(plain, maximize=True)
        for _ in range(2):
            scores = plain + _PER_FOLLOWING * self.following[[-1, *slots[:-1]]]
            rows, slots = linear_sum_assignment(scores, maximize=True)
        # What is lost if a word goes to another slot, and the word that was there takes its place.
        loss = scores[rows, slots][:, None] - scores
        loss[:, slots] += loss[:, slots].T
        loss[rows, slots] = np.inf
        doubtful = (loss.min(axis=1) < _LEAST_LEAD) | (alike[rows, slots] < _LEAST_LIKENESS)
        return Placed(words, slots.tolist(), doubtful.tolist())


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
    """Each sentence in as many slots as the longest has words; and which of them gives the slots their order."""
    typical = _most_typical(sentences)
    count = len(model := sentences[typical])
    # The first are placed by each other, the most like the typical one first, and any further ones by those.
    first = [at for at in range(len(sentences)) if at != typical][: _MOST_MODELS - 1]
    first.sort(key=lambda at: -_likeness(model, sentences[at]).max(axis=1).sum())
    placed = {typical: Placed(model, range(count))}
    for _ in range(_ROUNDS):
        before = {at: one.slots for at, one in placed.items()}
        for at in first:
            placed[at] = place(sentences[at], [one for other, one in placed.items() if other != at], count)
        if all(before.get(at) == one.slots for at, one in placed.items()):
            break
    slots = _Slots(list(placed.values()), count)
    return [placed.get(at) or slots.place(words) for at, words in enumerate(sentences)], typical


def slot_name(word: str) -> str:
    """
    >>> slot_name("(Ella/Lei),")
    'Ella'
    """
    return regex.sub(r"^\W+|\W+$", "", regex.sub(r"[()\[\]]", "", word.strip("/").split("/")[0])) or word


def slot_names(placed: Sequence[Placed], typical: int, glosses: Sequence[str]) -> list[str]:
    """Glosses follow the first sentence that has as many words; failing that, they are spread over the slots."""
    names = list(map(slot_name, placed[typical].words))
    spread = (np.linspace(0, len(names) - 1, len(glosses)) + 0.5).astype(int).tolist()
    slots = next((one.slots for one in placed if len(one.words) == len(glosses)), spread)
    for slot in set(slots if glosses else ()):
        names[slot] = " ".join(gloss for gloss, own in zip(glosses, slots, strict=True) if own == slot)
    return names
