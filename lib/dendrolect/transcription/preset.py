"""Choosing the preset that suits a grid's words."""

from collections.abc import Iterable
from dataclasses import replace

import regex

from dendrolect.grid import Grid
from dendrolect.messages import Notice, without
from dendrolect.transcription.segments import ASJP_LETTER

IPA_LETTER = regex.compile("[\u0250-\u02bb\u02bd-\u02ff]")
_CAPITAL_INSIDE = regex.compile(r"\p{Ll}\p{M}*\p{Lu}|\p{Lu}\p{M}*\p{Lu}\p{M}*\p{Ll}")
_ONLY_ASJP = regex.compile(rf'(?:{ASJP_LETTER}|[~$*"%\s,;/?-])*+')
_ASJP_MARK_INSIDE = regex.compile(
    rf'{ASJP_LETTER}{{2}}~|{ASJP_LETTER}{{3}}\$|{ASJP_LETTER}[*"]{ASJP_LETTER}|%{ASJP_LETTER}'
)


def choose_preset(columns: Iterable[Iterable[str]]) -> tuple[str, str]:
    """The preset, and the reason for it."""
    texts = []
    for column in columns:
        texts.append("\n".join(set(column)).replace("XX", " "))
        if IPA_LETTER.search(texts[-1]):
            return "phonetic", "the words have IPA letters"
    if all(map(_ONLY_ASJP.fullmatch, texts)) and any(map(_ASJP_MARK_INSIDE.search, texts)):
        return "asjp", "the words have only ASJP's symbols, with its marks inside them"
    if any(map(_CAPITAL_INSIDE.search, texts)):
        return "phonetic", "capitals stand inside words"
    return "spelling", "there is no IPA letter and no capital inside a word"


def with_chosen_preset(grid: Grid) -> Grid:
    preset, reason = choose_preset(grid.columns)
    comparison = replace(grid.comparison.with_preset(preset), provisional=grid.comparison.provisional)
    notice = Notice(f"Preset: {preset}, because {reason}.", "preset")
    return replace(grid, comparison=comparison, notices=(*without(grid.notices, "preset"), notice))
