"""The user's rewriting rules, applied in one pass."""

import unicodedata
from collections import Counter
from collections.abc import Callable, Sequence

import regex

from dendrolect.grid import Reading, Rule
from dendrolect.grid.comparison import SPACE
from dendrolect.transcription.segments import BOUNDARIES, LIGATURES, Form, compact, standard

_IN_WORD = r"[[\p{L}\p{M}]--[ˈˌ]]"
_START, _END = f"(?<!{_IN_WORD}[ˈˌ.]*)", f"(?![ˈˌ.]*{_IN_WORD})"
_EDGES = {"whole": f"{_START}%s{_END}", "start": f"{_START}%s", "end": f"%s{_END}", "anywhere": "%s"}
_FIRST, _LAST = r"(?<=^|\s/\s)", r"(?=$|\s/\s)"
_FORM_EDGES = {
    "whole": f"{_FIRST}%s{_LAST}",
    "start": rf"{_FIRST}%s(?!\S)",
    "end": rf"(?<!\S)%s{_LAST}",
    "anywhere": "%s",
}
# The spellings that the preset phonetic reads as one.
_ALIKE = [("g", "ɡ"), (":", "ː"), *((one, two, two.replace("\u0361", "\u035c")) for one, two in LIGATURES.items())]
_SPELLINGS = {spelling: "(?:{})".format("|".join(group)) for group in _ALIKE for spelling in group}
_PIECE = regex.compile("|".join(sorted(_SPELLINGS, key=len, reverse=True)) + "|.", regex.DOTALL)
_PRIVATE = 0xF0000


def letter_by_letter(text: str) -> str:
    """As a rule's `new` that is mere text, and makes no segment of its own."""
    return " ".join(SPACE if piece.isspace() else piece for piece in regex.findall(r"\s|\P{M}\p{M}*|\p{M}+", text))


class Rewriter:
    """The longest match wins; then the variety's own rule, then the rule tied to an edge, then the first.

    A segment of several letters stands in the text as one private character, until the text has been split.
    """

    def __init__(
        self, rules: Sequence[Rule], reading: Reading, unify: Callable[[str], str], clean: Callable[[str], str]
    ) -> None:
        self._reading, self._clean, self._segments = reading, clean, dict[int, str]()
        spellings = Counter(old.lower() for old in {unify(rule.old) for rule in rules})

        def keeps_case(rule: Rule) -> bool:
            old = unify(rule.old)
            return not reading.lowered or (spellings[old.lower()] > 1 and old != old.lower())

        def pattern(rule: Rule) -> str:
            known = _SPELLINGS if reading.segments == "phonetic" else {}
            text = "".join(known.get(piece) or regex.escape(piece) for piece in _PIECE.findall(unify(rule.old)))
            # Where spaces part the segments, a rule for several of them goes by the edges of the whole form.
            edges = _FORM_EDGES if reading.segments == "spaced" and " " in rule.old else _EDGES
            return edges[rule.where] % (f"({text})" if keeps_case(rule) else f"((?i-f:{text}))")

        def rank(rule: Rule) -> tuple[int, bool, int, bool]:
            return -len(unify(rule.old)), not rule.varieties, list(_EDGES).index(rule.where), not keeps_case(rule)

        rules = sorted(rules, key=rank)
        self._pattern = regex.compile(rf"(.*?)(?:{'|'.join(map(pattern, rules))}|(\Z))", regex.V1 | regex.DOTALL)
        self._new = [*(self._written(rule.new) for rule in rules), ""]

    def _written(self, new: str) -> str:
        if self._reading.segments == "spaced":
            return new.replace(SPACE, " ")
        if self._reading.segments == "code points":
            return "".join(new.split()).replace(SPACE, " ")
        return "".join(" " if token == SPACE else self._as_one(token) for token in new.split())

    def _as_one(self, token: str) -> str:
        if token in BOUNDARIES or len(letter_by_letter(token).split()) == 1 or not (segment := self._clean(token)):
            return token
        segment = unicodedata.normalize("NFC", segment)
        self._segments[code := _PRIVATE + len(self._segments)] = segment
        return chr(code)

    def __call__(self, text: str) -> str:
        """What no rule matches is lowered here, if the preset says so."""

        def written(match: regex.Match) -> str:
            return str(match[1].lower() if self._reading.lowered else match[1]) + self._new[match.lastindex - 2]

        return str(self._pattern.sub(written, text))

    def spelt_out(self, text: str) -> str:
        return text.translate(self._segments)

    def restored(self, form: Form) -> Form:
        if not self._segments or max("".join(form), default="") < chr(_PRIVATE):
            return form
        segments = (unicodedata.normalize("NFC", self.spelt_out(segment)) for segment in form)
        if self._reading.segments == "phonetic":
            segments = (standard(segment.replace(":", "ː")) for segment in segments)
        return compact(list(segments))
