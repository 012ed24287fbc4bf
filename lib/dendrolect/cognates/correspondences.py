"""The sound correspondences that recur between two varieties."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from dendrolect.cognates.forms import Coded
from dendrolect.cognates.model import shipped
from dendrolect.cognates.sets import CognateSets
from dendrolect.transcription.segments import Form

# These forms are known to be cognate, so unlike sounds are rather set against each other than against gaps.
_GAP_SCORES = np.array([-1.5, -1.3, -0.7])
_TONE_WITH_SOUND = -9


class Correspondence(NamedTuple):
    """Either segment may be empty. Each word is its item and its two forms."""

    first: str
    second: str
    words: list[tuple[str, Form, Form]]


def _aligned(pairs: Sequence[tuple[Form, Form]], is_asjp: bool) -> list[list[tuple[str, str]]]:
    if not pairs:
        return []
    coded = Coded.of([form for pair in pairs for form in pair], is_asjp, with_tones=True)
    scores, is_sound = shipped().scores(coded.classes), np.array(coded.classes) != ""
    scores[is_sound[:, None] != is_sound] = _TONE_WITH_SOUND
    firsts = 2 * np.arange(len(pairs))
    _, columns, edges = coded.aligned(firsts, firsts + 1, scores, float((coded.lengths**2).sum()), _GAP_SCORES)
    return [[(coded.segments[x], coded.segments[y]) for x, y in own[::-1]] for own in np.split(columns, edges[1:-1])]


def correspondences(sets: CognateSets, first: str, second: str) -> list[Correspondence]:
    """Those found in the cognates for at least two items, the commonest first."""
    rows, words = [sets.words.varieties.index(name) for name in (first, second)], []
    for name, item in zip(sets.words.items, sets.items, strict=True):
        own, other = ([at for at, entry in enumerate(item.entries) if entry.row == row] for row in rows)
        pairs = [(a, b) for a in own for b in other if set(item.sets[a]) & set(item.sets[b])]
        words += [(name, item.entries[a].form, item.entries[b].form) for a, b in pairs[:1]]
    found = defaultdict(list)
    for word, columns in zip(words, _aligned([word[1:] for word in words], sets.is_asjp), strict=True):
        for column in dict.fromkeys(columns):
            found[column].append(word)
    recurring = (Correspondence(*column, own) for column, own in found.items() if len(own) > 1)
    return sorted(recurring, key=lambda one: -len(one.words))
