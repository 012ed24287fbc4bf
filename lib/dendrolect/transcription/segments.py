"""Ways to split one form into segments."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from functools import lru_cache

import regex

# A tuple of segments; or, where each code point is a segment, the text itself, which saves time and room.
Form = Sequence[str]

_TONE = "˥-˩꜀-꜖⁰¹²³⁴-⁹⁻₀-₉"
_TIE = "\u0361\u035c"
_NASAL = "ᵐᶬⁿᶯᶮᵑᶰ"
_MODIFIER = rf"[[\p{{M}}\p{{Lm}}\u02b0-\u02ff]--[{_TONE}ˈˌ]]"
_BASE = rf"[^{_MODIFIER}{_TONE}]"
_PHONETIC = regex.compile(
    rf"""[{_TONE}]+\p{{M}}*
       | (?<=[\p{{L}}\p{{M}}]) [0-9]{{2,}}
       | {_MODIFIER}* {_BASE} (?: [{_TIE}]\p{{M}}*{_BASE} | (?![{_NASAL}]{_MODIFIER}*+\p{{L}}) {_MODIFIER} )*
       | {_MODIFIER}+""",
    regex.VERBOSE | regex.V1,
)
_LETTERS = regex.compile(r"\P{M}\p{M}*|\p{M}+")
# Most forms have only letters that stand alone and have one spelling, g aside.
_PLAIN = re.compile("[A-Za-zß-ö\u00f8-ÿŋœħɐ-ʢβθχ]*")
BOUNDARIES = ("+", "_", "◦", "#")
LIGATURES = {
    ligature: "\u0361".join(pair)
    for ligature, pair in zip(
        "ʧʤʦʣʨʥꭧꭦʩʪʫ", ("tʃ", "dʒ", "ts", "dz", "tɕ", "dʑ", "tʂ", "dʐ", "fŋ", "ls", "lz"), strict=True
    )
}
_SAME_SOUND = str.maketrans({"g": "ɡ", "\u035c": "\u0361"} | LIGATURES)


_TONE_MARKS = "\u0300\u0301\u0302\u0304\u030b\u030c\u030f\u1dc4\u1dc5\u1dc6\u1dc7\u1dc8\u1dc9ˊˋˆˇˉ"
_MARKS = regex.compile(
    rf"(?<=[^{_MODIFIER}{_TIE}])[[\u0300-\u036f\u1d2c-\u1dffⁱⁿ\u02b0-\u02e4\u02ec-\u02ff]&&{_MODIFIER}--[{_TIE}]]+",
    regex.V1,
)
# The ring and the marks for syllabic and non-syllabic, which go above a letter that has no room below.
_BELOW, _ABOVE = "\u0325\u0329\u032f", "\u030a\u030d\u0311"
_NO_ROOM_BELOW = "gɡjpqyŋɲɱɳɽɻɭɖʈɟɣʒʐʂʃɥɰβχɸʝ"
_LAST_MARKS = "ʷʲˠˤʰʱʼˀˑː"
ASJP_LETTER = "[pbfvmw8tdszcnrlSZCjT5ykgxNqXh7L4G!ieE3auo]"
_ASJP = re.compile(r'(?:[^\s~$*"%-][*"]*){3}\$[*"]*|(?:[^\s~$*"%-][*"]*){2}~[*"]*|[^\s~$*"%-][*"]*')


def _in_order(marks: regex.Match) -> str:
    letter, text = marks.string[marks.start() - 1], marks[0].translate(str.maketrans(_ABOVE, _BELOW))
    if letter in _NO_ROOM_BELOW:
        text = text.translate(str.maketrans(_BELOW, _ABOVE))
    elif letter in "auAU":
        text = text.replace(_BELOW[0], _ABOVE[0])

    def place(mark: str) -> tuple[bool, bool, int, str]:
        is_tone = mark in _TONE_MARKS
        return not unicodedata.combining(mark), is_tone, _LAST_MARKS.find(mark), "" if is_tone else mark

    return "".join(sorted(text, key=place))


@lru_cache(maxsize=20_000)
def _with_marks_in_order(segment: str) -> str:
    """The marks after one letter are the same in any order, but tone marks keep theirs."""
    return unicodedata.normalize("NFC", _MARKS.sub(_in_order, unicodedata.normalize("NFD", segment)))


@lru_cache(maxsize=20_000)
def standard(segment: str) -> str:
    """One spelling for each sound that has several. Decomposed first, so that ǵ is ɡ́."""
    letters = unicodedata.normalize("NFD", segment).translate(_SAME_SOUND)
    # A tie bar runs into the top of ʃ, so this one is shown as its ligature.
    return _with_marks_in_order(letters.replace(LIGATURES["ʧ"], "ʧ"))


def compact(segments: Sequence[str]) -> Form:
    text = "".join(segments)
    return text if len(text) == len(segments) else tuple(segments)


def phonetic(form: str) -> Form:
    if _PLAIN.fullmatch(form):
        return form.replace("g", "ɡ")
    return compact(list(map(standard, _PHONETIC.findall(form.replace(":", "ː")))))


def letters(form: str) -> Form:
    return form if form.isascii() else compact(list(map(_with_marks_in_order, _LETTERS.findall(form))))


def spaced(form: str) -> Form:
    """As CLDF and LingPy write them: +, _, ◦ and # mark boundaries, and a/b stands for b."""
    tokens = (token.rpartition("/")[2] or token for token in form.split())
    return tuple(_with_marks_in_order(token) for token in tokens if token not in BOUNDARIES)


def asjp(form: str) -> Form:
    """XXX is ASJP's gap."""
    return () if form == "XXX" else compact(_ASJP.findall(form))


SPLITTERS: dict[str, Callable[[str], Form]] = {
    "phonetic": phonetic,
    "letters": letters,
    "code points": str,
    "spaced": spaced,
    "asjp": asjp,
}
