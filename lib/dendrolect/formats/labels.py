"""What the headings of a table say about their rows and columns."""

import re
from collections.abc import Sequence

_VARIETY = "variet(y|ies|ät|é)|variedad(es)?|doculects?|(dia)?lects?|dialecto?e?s?|languages|taxon|taxa"
_ITEM = "meanings?|gloss(es)?|concepts?|items?|parameters?|variables?"
_KINDS = {
    "variety": f"({_VARIETY}|language|lengua|langue|sprache|sites?|locations?|localit(y|ies)|villages?|places?|towns?"
    "|speakers?|informants?|records?|points?|samples?)( name| id)?",
    "item": rf"({_ITEM}|english|words?)( name| id| gloss| \d)?",
    # Of the two above, those that are no one's gloss and no variety's name.
    "corner": rf"({_VARIETY}|{_ITEM})( \d)?",
    "name": "names?|labels?",
    "numbering": "no|nr|num|number|n|id|index|(item|gloss|concept) ?(no|nr|number|id)",
    "codes": r"(.* )?(cognacy|cognates?|cog ?ids?|cog|cognate ?(set|class|code|id)s?( id)?)( \d+)?",
    "notes": "notes?|comments?|remarks?|sources?|references?|concepticon( id| gloss)?",
}
_PATTERNS = {kind: re.compile(pattern) for kind, pattern in _KINDS.items()}


def plain(heading: str) -> str:
    return re.sub(r"[\W_]+", " ", heading).strip().lower()


def says(heading: str, *kinds: str) -> bool:
    return any(_PATTERNS[kind].fullmatch(plain(heading)) for kind in kinds)


def capitalised(cells: Sequence[str]) -> bool:
    """Whether these look like proper names."""
    starts = [letter[0] for cell in cells if (letter := re.search(r"[^\W\d_]", cell))]
    return bool(starts) and sum(map(str.isupper, starts)) >= 0.8 * len(starts)
