"""Several forms set under one another, sound by sound. Items and the evidence for a group both use this."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from dendrolect.cognates.classes import CLASSES, FIRST_VOWEL, class_of
from dendrolect.jobs.compiled import Kernel
from dendrolect.transcription.segments import Form
from dendrolect.transcription.sounds import base

# What two segments score in one column. These forms are taken for one word, so unlike sounds of one kind are rather
# set against each other than against gaps.
_SAME, _SAME_LETTER, _SAME_CLASS, _VOWELS, _NEAR, _CONSONANTS = 1, 0.9, 0.7, 0.4, 0.4, -0.2
_GLIDE_AND_VOWEL, _CONSONANT_AND_VOWEL, _TONE_AND_SOUND, _GAP = -0.3, -1.5, -9, -0.35
_VOWEL_CLASSES = frozenset(list(CLASSES)[FIRST_VOWEL:])
# Consonants that often turn into each other, beyond those of one class.
_NEAR_CLASSES = ("PFWM", "TΘSC", "SŠC", "CKX", "KXHʔ", "ŠXJ", "MNÑŊ", "RLJ", "TR", "FH", "SH")


def _score(a: tuple[str, str, str], b: tuple[str, str, str]) -> float:
    """Each is a segment, its bare letters and its class."""
    kinds = {a[2], b[2]}
    if a == b or "" in kinds:
        return _SAME if a == b else _VOWELS if kinds == {""} else _TONE_AND_SOUND
    if a[1] == b[1] or len(kinds) == 1:
        return _SAME_LETTER if a[1] == b[1] else _SAME_CLASS
    if vowels := len(kinds & _VOWEL_CLASSES):
        return _VOWELS if vowels == 2 else _GLIDE_AND_VOWEL if kinds & {"J", "W", "R", "L"} else _CONSONANT_AND_VOWEL
    return _NEAR if any(kinds <= set(near) for near in _NEAR_CLASSES) else _CONSONANTS


@lru_cache(maxsize=4)
def scores_for(segments: tuple[str, ...], is_asjp: bool) -> NDArray[np.float64]:
    """Segments that differ only in their marks score alike, so each pair of letters is weighed once."""
    kinds = [(base(segment), class_of(segment, is_asjp)) for segment in segments]
    number = {kind: at for at, kind in enumerate(dict.fromkeys(kinds))}
    table = np.array([[_score(("a", *a), ("b", *b)) for b in number] for a in number]).reshape(len(number), len(number))
    places = np.array([number[kind] for kind in kinds], int)
    scores = table[np.ix_(places, places)]
    np.fill_diagonal(scores, _SAME)
    return scores


@Kernel
def _columns(letters: NDArray, starts: NDArray, weights: NDArray, scores: NDArray, gap: float) -> tuple:
    """Each letter's column, and their number. One form after another is set against all those before it."""
    longest = (starts[1:] - starts[:-1]).max()
    most = min(len(letters), 6 * longest + 20)
    # By column, in the order of their making: what each letter would score there, and the weight of those in it.
    profile, filled, total = np.zeros((most + longest, len(scores))), np.zeros(most + longest), 0.0
    order, turned, own = (
        np.zeros(most + longest, np.int64),
        np.zeros(most + longest, np.int64),
        np.zeros(len(letters), np.int64),
    )
    table, step, width = (
        np.zeros((longest + 1, most + longest + 1)),
        np.zeros((longest + 1, most + longest + 1), np.int8),
        0,
    )
    for form in range(len(weights)):
        first, n = starts[form], starts[form + 1] - starts[form]
        # Once there is no room for new columns, a form must make do with those that there are.
        opening = gap if width < most else -1e6
        for i in range(n + 1):
            for j in range(width + 1):
                best, way = (-1e18 if i or j else 0.0), 0
                if i and j:
                    column = order[j - 1]
                    fit = (profile[column, letters[first + i - 1]] + gap * (total - filled[column])) / total
                    best = table[i - 1, j - 1] + fit
                skipped = table[i, j - 1] + gap * filled[order[j - 1]] / total if j else -1e18
                # Of equal ways, the one with the gap latest is taken, since a word changes most at its end.
                if skipped > best - 1e-9:
                    best, way = skipped, 1
                if i and table[i - 1, j] + opening > best - 1e-9:
                    best, way = table[i - 1, j] + opening, 2
                table[i, j], step[i, j] = best, way
        i, j, used = n, width, 0
        while i or j:
            way = step[i, j]
            if way == 2:
                turned[used], width = width, width + 1
            else:
                turned[used], j = order[j - 1], j - 1
            if way != 1:
                i -= 1
                own[first + i] = turned[used]
                profile[turned[used]] += weights[form] * scores[letters[first + i]]
                filled[turned[used]] += weights[form]
            used += 1
        order[:width] = turned[:width][::-1]
        total += weights[form]
    return np.argsort(order[:width])[own], width


def in_columns(
    forms: Sequence[Sequence[int]], weights: Sequence[float], scores: NDArray, steps: float
) -> NDArray[np.int32]:
    """A row for each form, with -1 for a gap. The first forms lead. `steps` is the size of the whole job."""
    lengths, letters = np.array(list(map(len, forms))), np.fromiter(chain.from_iterable(forms), np.int64)
    if not len(letters):
        return np.zeros((len(forms), 0), np.int32)
    used, own = np.unique(letters, return_inverse=True)
    arguments = own, np.append(0, np.cumsum(lengths)), np.array(weights, float), scores[np.ix_(used, used)], _GAP
    columns, width = _columns.sized(steps)(*arguments)
    rows = np.full((len(forms), width), -1, np.int32)
    rows[np.arange(len(forms)).repeat(lengths), columns] = letters
    return rows


def aligned(forms: Sequence[Form], is_asjp: bool, weights: Sequence[float] = ()) -> list[list[str]]:
    """Rows of one length, with gaps empty. The commonest forms should come first.

    >>> ["".join(segment or "-" for segment in row) for row in aligned(["kima", "tim", "ma"], False)]
    ['kima', 'tim-', '--ma']
    """
    segments = tuple(sorted(set(chain.from_iterable(forms))))
    number = {segment: at for at, segment in enumerate(segments)}
    coded, steps = [[number[segment] for segment in form] for form in forms], 4 * sum(len(form) ** 2 for form in forms)
    rows = in_columns(coded, weights or [1] * len(forms), scores_for(segments, is_asjp), steps)
    return [[segments[at] if at >= 0 else "" for at in row] for row in rows.tolist()]
