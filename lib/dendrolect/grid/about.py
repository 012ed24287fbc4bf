"""Columns about the variety: which heading means what."""

import re

from dendrolect.grid.model import Column, Grid, loose_name

_ROLES = {
    "group": r"(known |dialect |language )?group|classification|branch|region|dialect area",
    "family": r"(language )?family",
    "subgroup": r"sub ?(group|family|branch)",
    "code": r"(language |site )?code|glotto(code|log( name)?)|iso( ?639.*| code)?|macroarea",
    "detail": r"speakers?|informants?|consultants?|date|year|country|province|(collected|recorded|elicited) by",
    "latitude": r"lat(itude)?",
    "longitude": r"long?|lng|longitude",
}


def role(heading: str) -> str | None:
    plain = re.sub(r"\(.*\)", "", heading)
    plain = re.sub(r"[\W_]+", " ", plain).strip().lower()
    return next((name for name, pattern in _ROLES.items() if re.fullmatch(pattern, plain)), None)


def heading_for(grid: Grid, wanted: str) -> str | None:
    return next((heading for heading in grid.about if role(heading) == wanted), None)


def known_groups(grid: Grid) -> dict[str, str]:
    """Each variety's group, from the first of group, family and subgroup that tells varieties apart."""
    for wanted in ("group", "family", "subgroup"):
        column: Column = grid.about.get(heading_for(grid, wanted) or "", ())
        spelling: dict[str, str] = {}
        groups = {
            variety: spelling.setdefault(loose_name(group), group.strip())
            for variety, group in zip(grid.varieties, column, strict=False)
            if group.strip()
        }
        if len(spelling) > 1:
            return groups
    return {}
