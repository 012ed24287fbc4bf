"""Choosing the preset that suits a grid's words."""

from collections.abc import Iterable
from dataclasses import replace

import regex

from dendrolect.grid import Grid
from dendrolect.messages import Notice, without

IPA_LETTER = regex.compile("[\u0250-\u02bb\u02bd-\u02ff]")
_CAPITAL_INSIDE = regex.compile(r"\p{Ll}\p{M}*\p{Lu}|\p{Lu}\p{M}*\p{Lu}\p{M}*\p{Ll}")


def choose_preset(columns: Iterable[Iterable[str]]) -> tuple[str, str]:
    """The preset, and the reason for it."""
    texts = ["\n".join(column).replace("XX", " ") for column in columns]
    if any(map(IPA_LETTER.search, texts)):
        return "phonetic", "the words have IPA letters"
    if any(map(_CAPITAL_INSIDE.search, texts)):
        return "phonetic", "capitals stand inside words"
    return "spelling", "there is no IPA letter and no capital inside a word"


def with_chosen_preset(grid: Grid) -> Grid:
    preset, reason = choose_preset(grid.columns)
    comparison = replace(grid.comparison.with_preset(preset), provisional=grid.comparison.provisional)
    notice = Notice(f"Preset: {preset}, because {reason}.", "preset")
    return replace(grid, comparison=comparison, notices=(*without(grid.notices, "preset"), notice))
