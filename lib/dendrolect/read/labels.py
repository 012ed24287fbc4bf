"""What the headings of a table say about their rows and columns."""

import re
from collections.abc import Sequence

_VARIETY = "variet(y|ies|ät|é|à)|variété|variedade?s?|doculects?|(dia)?lects?|diale[ck]to?e?s?|languages|taxon|taxa"
_LANGUAGE = "language|lengua|língua|idioma|langue|sprache"
_PLACE = "sites?|locations?|localit(y|ies|é|à)|localidad|villages?|places?|towns?|ort|plaats"
_ITEM = "meanings?|gloss(es|e)?|glosa|glose|concepts?|concepto|significado|bedeutung|items?|parameters?|variables?"
_NOTES = "notes?|comments?|remarks?|notas?|observaciones|comentarios?|remarques?|bemerkung(en)?"
_KINDS = {
    "variety": f"({_VARIETY}|{_LANGUAGE}|{_PLACE}|speakers?|informants?|records?|points?|samples?)( name| id)?",
    "item": rf"({_ITEM}|english|words?)( name| id| gloss| \d)?",
    # Of the two above, those that are no one's gloss and no variety's name.
    "corner": rf"({_VARIETY}|{_ITEM})( \d)?",
    "further names": rf"{_VARIETY}|(\w+ )?(meaning|gloss|glosa|concept|translation)( \w+)?"
    "|pos|part of speech|word class|(semantic )?(category|domain)|semantic field",
    "name": "names?|labels?",
    "numbering": "no|nr|num|number|n|id|index|(item|gloss|concept) ?(no|nr|number|id)",
    "codes": r"(.* )?(cognacy|cognates?|cog ?ids?|cog|cognate ?(set|class|code|id)s?( id)?)( \d+)?",
    "notes": f"{_NOTES}|sources?|references?|concepticon( id| gloss)?",
    "notes on": r".+ (notes|comments?|remarks)|notes (on|for) .+",
    "totals": "(grand )?totals?|sum|mean|average|count",
    "footer": rf"{_NOTES}|key|legend|sources?|title|sentence( \d+)?|translation|gloss|date",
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
