"""An edit distance in which a substitution costs the share of phonetic features that differ."""

import csv
import operator
import unicodedata
from functools import cache, lru_cache
from importlib.metadata import distribution
from pathlib import Path

from dendrolect.distance.measure import Measure, unknown_notice
from dendrolect.transcription.segmentation import Segmentation
from dendrolect.transcription.segments import LIGATURES

# Spellings that PanPhon has under another form, and marks that change none of its features.
_STRESS_AND_TONE = dict.fromkeys("ˈˌ\u0300\u0301\u0302\u0304\u030b\u030c\u030f")
_RESPELT = str.maketrans(
    {"g": "ɡ", "ɚ": "ə˞", "ɝ": "ɜ˞", "\u030a": "\u0325", "\u030d": "\u0329"} | LIGATURES | _STRESS_AND_TONE
)


@cache
def _table() -> dict[str, list[str]]:
    """Read from PanPhon's file, since its own loader takes longer than the atlas does."""
    with Path(str(distribution("panphon").locate_file("panphon/data/ipa_all.csv"))).open(encoding="utf-8") as file:
        return {unicodedata.normalize("NFD", row[0]): row[1:] for row in list(csv.reader(file))[1:]}


@lru_cache(maxsize=20_000)
def _features(segment: str) -> list[str] | None:
    letters = unicodedata.normalize("NFD", segment).translate(_RESPELT)
    # CLDF and LingPy write an affricate with no tie bar.
    return _table().get(letters) or (_table().get(f"{letters[0]}\u0361{letters[1:]}") if letters else None)


class Features(Measure):
    name = "features"
    advice = "Similar sounds cost less, by their phonetic features: for IPA with few marks."
    definition = (
        "an edit distance in which an insertion or deletion costs 1, and a substitution the share of PanPhon's "
        "phonetic features that differ"
    )
    unit = "cost per word"
    rank = 40

    def notices(self, words: Segmentation) -> list[str]:
        return unknown_notice(words, _features, "to PanPhon")

    def cost(self, a: str, b: str) -> float:
        first, second = _features(a), _features(b)
        return sum(map(operator.ne, first, second)) / len(first) if first and second else float(a != b)


MEASURE = Features()
