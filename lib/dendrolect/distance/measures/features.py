"""An edit distance in which a substitution costs the share of phonetic features that differ."""

import csv
import operator
import unicodedata
from collections import Counter
from dataclasses import replace
from functools import cache, lru_cache
from itertools import groupby
from typing import NamedTuple

from dendrolect.distance.measure import Measure, unknown_notice
from dendrolect.resources import DATA
from dendrolect.transcription.segmentation import ItemWords, Segmentation, item_words
from dendrolect.transcription.segments import LIGATURES, Form
from dendrolect.transcription.sounds import base

_FEATURES = 24
_TONE_DIGITS = frozenset("12345")
_LEVELS = "˩˨˧˦˥"
# Spellings that PanPhon has under another form.
_RESPELT = str.maketrans(
    {"g": "ɡ", "ɚ": "ə˞", "ɝ": "ɜ˞", "\u030a": "\u0325", "\u030d": "\u0329", "\u0311": "\u032f"}
    | LIGATURES
    | dict(zip("¹²³⁴⁵12345", _LEVELS * 2, strict=True))
)


class _Sound(NamedTuple):
    spelling: str
    # One list of features; for a tone, one for each level.
    features: tuple[list[str], ...]
    further_marks: Counter[str]


@cache
def _table() -> dict[str, list[str]]:
    """PanPhon's (Mortensen and others 2016)."""
    with (DATA / "panphon-features.csv").open(encoding="utf-8") as file:
        return {_key(row[0]): row[1:] for row in list(csv.reader(file))[1:]}


def _key(spelling: str) -> str:
    """The letters, then the marks in any order. CLDF and LingPy write an affricate with no tie bar."""
    text = unicodedata.normalize("NFD", spelling).replace("\u0361", "")
    letters = unicodedata.normalize("NFD", base(text))
    before = text[: text.find(letters[:1])] if letters else text
    return f"{before}{letters} {''.join(sorted((Counter(text[len(before) :]) - Counter(letters)).elements()))}"


@lru_cache(maxsize=20_000)
def _sound(segment: str) -> _Sound | None:
    spelling = unicodedata.normalize("NFD", unicodedata.normalize("NFD", segment).translate(_RESPELT))
    letters, levels = base(spelling), [level for level in spelling if level in _LEVELS]
    if features := _table().get(_key(spelling)):
        return _Sound(_key(spelling), (features,), Counter())
    if levels and not any(map(str.isalpha, letters)):
        return _Sound(spelling, tuple(_table()[_key(level)] for level in levels), Counter(spelling) - Counter(levels))
    for known in (letters, letters[:1]):
        if features := _table().get(_key(known)):
            marks = Counter(spelling.replace("\u0361", "")) - Counter(unicodedata.normalize("NFD", known))
            return _Sound(_key(spelling), (features,), marks)
    return None


class Features(Measure):
    name = "features"
    advice = "Similar sounds cost less, by their phonetic features: for IPA."
    definition = (
        "an edit distance in which an insertion or deletion costs 1, and a substitution the share of PanPhon's "
        "phonetic features that differ, at least one; a mark that its table lacks counts as one feature"
    )
    unit = "cost per word"
    rank = 40

    def compared(self, slots: Segmentation) -> Segmentation:
        """A run of plain digits is one tone here, under any preset."""

        def joined(form: Form) -> Form:
            runs = groupby(form, _TONE_DIGITS.__contains__)
            return tuple(segment for is_tone, run in runs for segment in (["".join(run)] if is_tone else run))

        def with_tones(item: ItemWords) -> ItemWords:
            if _TONE_DIGITS.isdisjoint(item.segments):
                return item
            return item_words(item.typed, [*(tuple(map(joined, cell)) for cell in item.cells), ()], item.index)

        return replace(slots, words=tuple(map(with_tones, slots.words)))

    def notices(self, words: Segmentation) -> list[str]:
        return unknown_notice(words, _sound, "to PanPhon")

    def cost(self, a: str, b: str) -> float:
        first, second = _sound(a), _sound(b)
        if not (first and second):
            return float(a != b)
        if first.spelling == second.spelling:
            return 0
        differing = (first.further_marks - second.further_marks).total()
        differing += (second.further_marks - first.further_marks).total()
        # The shorter contour stays on its last level.
        for at in range(max(len(first.features), len(second.features))):
            x, y = (sound.features[min(at, len(sound.features) - 1)] for sound in (first, second))
            differing += sum(map(operator.ne, x, y))
        return min(max(differing, 1) / _FEATURES, 1)


MEASURE = Features()
