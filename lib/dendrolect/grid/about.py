"""Columns about the variety: which heading means what."""

from dendrolect.grid.model import Grid, loose_name
from dendrolect.grid.vocabulary import FACTS, says


def role(heading: str) -> str | None:
    return next((kind for kind in FACTS if says(heading, kind)), None)


def heading_for(grid: Grid, wanted: str) -> str | None:
    return next((heading for heading in grid.about if role(heading) == wanted), None)


def _groups(grid: Grid, heading: str) -> dict[str, str]:
    """Nothing, unless the column tells varieties apart."""
    spelling: dict[str, str] = {}
    groups = {
        variety: spelling.setdefault(loose_name(group), group.strip())
        for variety, group in zip(grid.varieties, grid.about.get(heading, ()), strict=False)
        if group.strip() and variety not in grid.left_out_varieties
    }
    return groups if len(spelling) > 1 else {}


def group_columns(grid: Grid) -> list[str]:
    """The columns that could hold known groups."""
    return [name for name in grid.about if role(name) not in ("latitude", "longitude") and _groups(grid, name)]


def groups_column(grid: Grid, chosen: str | None = None) -> str:
    """The one chosen, if it is there; else the first of group, family and subgroup that tells varieties apart."""
    if chosen is not None and (not chosen or chosen in grid.about):
        return chosen
    headings = (heading_for(grid, wanted) or "" for wanted in ("group", "family", "subgroup"))
    return next((heading for heading in headings if _groups(grid, heading)), "")


def known_groups(grid: Grid, chosen: str | None = None) -> dict[str, str]:
    return _groups(grid, groups_column(grid, chosen))
