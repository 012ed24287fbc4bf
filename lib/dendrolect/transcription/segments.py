"""Ways to split one form into segments."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from functools import lru_cache

import regex

# A tuple of segments; or, where each code point is a segment, the text itself, which saves time and room.
Form = Sequence[str]

_TONE = "˥-˩꜀-꜖⁰¹²³⁴-⁹"
_TIE = "\u0361\u035c"
_NASAL = "ᵐᶬⁿᶯᶮᵑᶰ"
_MODIFIER = rf"[[\p{{M}}\p{{Lm}}\u02b0-\u02ff]--[{_TONE}ˈˌ]]"
_BASE = rf"[^{_MODIFIER}{_TONE}]"
_PHONETIC = regex.compile(
    rf"""[{_TONE}]+\p{{M}}*
       | {_MODIFIER}* {_BASE} (?: [{_TIE}]\p{{M}}*{_BASE} | (?![{_NASAL}]{_MODIFIER}*+\p{{L}}) {_MODIFIER} )*
       | {_MODIFIER}+""",
    regex.VERBOSE | regex.V1,
)
_LETTERS = regex.compile(r"\P{M}\p{M}*|\p{M}+")
# Most forms have only letters that stand alone and have one spelling, g aside.
_PLAIN = re.compile("[A-Za-zß-ö\u00f8-ÿŋœħɐ-ʢβθχ]*")
LIGATURES = {
    ligature: "\u0361".join(pair)
    for ligature, pair in zip(
        "ʧʤʦʣʨʥꭧꭦʩʪʫ", ("tʃ", "dʒ", "ts", "dz", "tɕ", "dʑ", "tʂ", "dʐ", "fŋ", "ls", "lz"), strict=True
    )
}
_SAME_SOUND = str.maketrans({"g": "ɡ", "\u035c": "\u0361"} | LIGATURES)


@lru_cache(maxsize=20_000)
def _standard(segment: str) -> str:
    """One spelling for each sound that has several. Decomposed first, so that ǵ is ɡ́."""
    letters = unicodedata.normalize("NFD", segment).translate(_SAME_SOUND)
    # A tie bar runs into the top of ʃ, so this one is shown as its ligature.
    return unicodedata.normalize("NFC", letters.replace(LIGATURES["ʧ"], "ʧ"))


def _compact(segments: Sequence[str]) -> Form:
    text = "".join(segments)
    return text if len(text) == len(segments) else tuple(segments)


def phonetic(form: str) -> Form:
    if _PLAIN.fullmatch(form):
        return form.replace("g", "ɡ")
    return _compact(list(map(_standard, _PHONETIC.findall(form.replace(":", "ː")))))


def letters(form: str) -> Form:
    return _compact(_LETTERS.findall(form))


def spaced(form: str) -> Form:
    """As CLDF and LingPy write them: + and _ mark boundaries, and a/b stands for b."""
    tokens = (token.rpartition("/")[2] or token for token in form.split())
    return tuple(token for token in tokens if token not in ("+", "_"))


SPLITTERS: dict[str, Callable[[str], Form]] = {
    "phonetic": phonetic,
    "letters": letters,
    "code points": str,
    "spaced": spaced,
}
