"""Reading one cell: Unicode form, case, rules, alternatives, brackets, dropping, segments."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from itertools import compress

import regex

from dendrolect.grid import PRESETS, Comparison, Reading
from dendrolect.grid.comparison import XX
from dendrolect.transcription.rules import Rewriter
from dendrolect.transcription.segments import SPLITTERS, Form

# A cell's alternatives. None at all means that it is not recorded.
Cell = tuple[Form, ...]

MARKED_GAP = regex.compile(
    r"NA|[\p{Pd}−?#*\s]+|(?i:n/a|n\.a\.|no data|no entry)|#(N/A|NAME\?|REF!|VALUE!|DIV/0!|NUM!|NULL!)"
)
DITTO_MARKS = frozenset(['"', "”", "“", "〃", "„", "''", "″", '-"-', "-//-", "ditto", "Ditto", "id.", "do.", "-do-"])
DITTO = regex.compile("|".join(map(regex.escape, sorted(DITTO_MARKS))))
_INVISIBLE = regex.compile(r"[[\p{Cc}\p{Cf}]--\s]", regex.V1)
# The commas, semicolons, slashes and brackets of other scripts, each for one sign so that places in a cell stay.
_IN_ASCII = str.maketrans("、，،；؛／（）【】［］", ",,,;;/()[][]")
_TATWEEL = "\u0640"
_FOREIGN_SIGN = re.compile(f"[{''.join(map(chr, _IN_ASCII))}{_TATWEEL}]")
_DROPPED = {
    "phonetic": regex.compile(r'[\sˈˌ.\p{Pd}+=_*!"“”„‟‘‚«»‹›◦]|(?<!\S)#(?!\S)|\{(?=[^{}]*\})|(?<=\{[^{}]*)\}'),
    "punctuation": regex.compile(r"[\p{P}◦]"),
}
_BRACKETED = regex.compile(r"(\((?:[^()\[\]]++|(?1))*+\)|\[(?:[^()\[\]]++|(?1))*+\])")
_BRACES_APART = regex.compile(r"(?<=\S)\s+\{[^{}]*\}(?!\p{L})|^\{[^{}]*\}\s+(?=[^\s{])")
_TONE_CLASS = regex.compile(r"(?<=\p{L}.*)/ ?\p{N}+(?=$|[\s,;/)\]])")
_SEPARATORS = {"punctuation": re.compile(r"[;,/]|\s~\s"), "slash": re.compile(r"\s/\s")}
_KEPT_XX = re.compile(rf"\b({XX})\b")
_LETTER = regex.compile(r"[\p{L}\p{N}\p{Co}]")


class CellReader:
    """Reads the cells of one variety, or of all that share its rules."""

    def __init__(self, comparison: Comparison, variety: str = "") -> None:
        self.reading: Reading = comparison.reading
        self._split = SPLITTERS[self.reading.segments]
        self._knows_punctuation = self.reading.brackets or self.reading.alternatives == "punctuation"
        self._drop = _DROPPED.get(self.reading.dropped)
        rules = [rule for rule in comparison.active_rules if not rule.varieties or variety in rule.varieties]
        self._rewrite = Rewriter(rules, self.reading, self._unified, self._without_signs) if rules else None
        self._separator = _SEPARATORS.get(self.reading.alternatives)
        self._xx = {"letters": [XX], "empty": [""], "gap": []}[self.reading.xx]
        self._dividers = self._typed_separators(rule.old for rule in rules)
        self._verbatim = self.reading == PRESETS["exact"] and not self._rewrite

    def each(self, texts: Iterable[str]) -> list[Cell]:
        if self._verbatim:
            return [(text,) if text else () for text in map(str.strip, texts)]
        return list(map(self, texts))

    def __call__(self, text: str, dropped: Callable[[str], None] | None = None) -> Cell:
        """The cell's forms. `dropped` is told of each piece of text that takes no part in them."""
        text = text.strip()
        if not text or (self.reading.marked_gaps and MARKED_GAP.fullmatch(text)):
            return ()
        if text.isalpha() and XX not in text and not (self._rewrite or dropped or "ˈ" in text or "ˌ" in text):
            # Nothing to part or to drop, as in most cells.
            return (self._split(self._normalise(text)),)
        forms: list[Form] = []
        for form in self.alternatives(self._without_remarks(self._rewritten(text), dropped)):
            form = form.strip()
            if form == XX:
                forms += self._xx
            elif segments := self._split(self._cleaned(form, dropped)):
                forms.append(self._rewrite.restored(segments) if self._rewrite else segments)
        return tuple(forms)

    def typed_alternatives(self, text: str) -> list[tuple[str, int]]:
        """Each alternative as it is typed, with its number of forms. That is 0 for one that a rule erases.

        >>> CellReader(Comparison()).typed_alternatives("pie-dra (old, rare); ?; roca")
        [('pie-dra (old, rare)', 1), ('?', 0), ('roca', 1)]
        """
        text, forms = text.strip(), len(self(text))
        outside = self._in_ascii(text)
        if not (self._dividers and self._dividers.search(outside)):
            return [(text, forms)] if text else []
        if self._is_enclosed(outside):
            text, outside = text[1:-1], outside[1:-1]
        for pattern in (*self._remarks(outside), *([_BRACKETED] if self.reading.brackets else [])):
            outside = _masked(pattern, outside)
        dividers = (match for match in self._dividers.finditer(outside) if self._parts_forms(match[0]))
        found = [(part, len(self(part))) for part in map(str.strip, _between(dividers, text)) if part]
        # A rule may reach across a separator.
        return found if sum(count for _, count in found) == forms else [(text, forms)]

    def _in_ascii(self, text: str) -> str:
        return text.translate(_IN_ASCII) if self._knows_punctuation and _FOREIGN_SIGN.search(text) else text

    def _is_enclosed(self, text: str) -> bool:
        return self.reading.brackets and text.startswith(("(", "[")) and bool(_BRACKETED.fullmatch(text))

    def _parts_forms(self, typed: str) -> bool:
        return bool(self._separator and self._separator.search(self._rewritten(typed)))

    def _typed_separators(self, rewritten: Iterable[str]) -> re.Pattern[str] | None:
        """The preset's, and whatever a rule makes into one."""
        made = (re.escape(old) for old in rewritten if self._parts_forms(old))
        return self._separator and re.compile("|".join([self._separator.pattern, *made]))

    def rewritten(self, text: str) -> str:
        """The text after Unicode form, case and rules, none of which touches XX."""
        return self._rewrite.spelt_out(self._rewritten(text)) if self._rewrite else self._rewritten(text)

    def _rewritten(self, text: str) -> str:
        if XX in text and len(parts := _KEPT_XX.split(text)) > 1:
            return "".join(part if part == XX else self._rewritten(part) for part in parts)
        if not self._rewrite:
            return self._normalise(text)
        text = self._rewrite(self._unified(text))
        return unicodedata.normalize("NFC", text) if self.reading.nfc else text

    def _unified(self, text: str) -> str:
        if self.reading.segments != "code points" and not text.isprintable():
            text = _INVISIBLE.sub("", text)
        if self._knows_punctuation and not text.isascii() and _FOREIGN_SIGN.search(text):
            text = text.translate(_IN_ASCII).replace(_TATWEEL, "")
        return unicodedata.normalize("NFC", text).replace("'", "ʼ").replace("’", "ʼ") if self.reading.nfc else text

    def _normalise(self, text: str) -> str:
        return self._unified(text).lower() if self.reading.lowered else self._unified(text)

    def _remarks(self, text: str) -> Iterable[regex.Pattern]:
        """A spelling in braces beside the form, and a tone class after a slash."""
        braces, tone = self.reading.brackets and "{" in text, self.reading.segments == "phonetic" and "/" in text
        return compress((_BRACES_APART, _TONE_CLASS), (braces, tone))

    def _without_remarks(self, text: str, dropped: Callable[[str], None] | None) -> str:
        for pattern in self._remarks(text):
            if dropped:
                list(map(dropped, pattern.findall(text)))
            text = pattern.sub("", text)
        return text

    def _without_signs(self, text: str) -> str:
        return self._drop.sub("", text) if self._drop else text

    def alternatives(self, text: str) -> Sequence[str]:
        if not (self._separator and self._separator.search(text)):
            return (text,)
        text = text[1:-1] if self._is_enclosed(text) else text
        forms = _between(self._separator.finditer(_masked(_BRACKETED, text) if self.reading.brackets else text), text)
        return [form for form in forms if not (self.reading.marked_gaps and MARKED_GAP.fullmatch(form.strip()))]

    def _cleaned(self, form: str, dropped: Callable[[str], None] | None) -> str:
        if self.reading.brackets and ("(" in form or "[" in form):
            form = _without_brackets(form, dropped)
        if self.reading.morphemes == "first":
            form = _first_morpheme(form, self.reading.segments == "spaced")
        if not self._drop:
            return form.strip()
        if dropped:
            for sign in self._drop.findall(form):
                dropped(sign)
        return " ".join(self._without_signs(form).split())


def _masked(pattern: regex.Pattern, text: str) -> str:
    """As long as before, but with no separator inside what the pattern matches."""
    return str(pattern.sub(lambda match: "x" * len(match[0]), text))


def _between(separators: Iterable[re.Match[str]], text: str) -> list[str]:
    edges = [0, *(edge for match in separators for edge in match.span()), len(text)]
    return [text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)]


def _first_morpheme(form: str, is_spaced: bool) -> str:
    parts = re.split(r"(?<!\S)[+◦](?!\S)" if is_spaced else "[-‐+=◦]", form)
    return next((part for part in parts if _LETTER.search(part)), form)


def _without_brackets(form: str, dropped: Callable[[str], None] | None) -> str:
    """Brackets round the whole form go; any others go with their content. `[kat] (old)` is kat."""
    groups, rest = _BRACKETED.findall(form), _BRACKETED.sub("", form)
    while groups and not _LETTER.search(rest):
        whole = next((group for group in groups if group[0] == "["), groups[0])
        groups.remove(whole)
        if dropped:
            for group in groups:
                dropped(group)
        groups, rest = _BRACKETED.findall(whole[1:-1]), _BRACKETED.sub("", whole[1:-1])
    if dropped:
        for group in groups:
            dropped(group)
    return rest


def cell_readers(comparison: Comparison, varieties: Sequence[str]) -> list[CellReader]:
    """A reader for each variety: the same one for all that have no rule of their own."""
    special = {variety for rule in comparison.active_rules for variety in rule.varieties}
    general = CellReader(comparison)
    return [CellReader(comparison, variety) if variety in special else general for variety in varieties]


def spelt(cell: Cell, between: str = "") -> str:
    return " / ".join(between.join(form) or "∅" for form in cell)
