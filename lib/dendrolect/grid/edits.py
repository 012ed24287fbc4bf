"""Edits. Each returns a new grid, or refuses and leaves the old one as it is."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import count

from dendrolect.grid.about import role
from dendrolect.grid.model import Grid, kept_apart, tidy_name
from dendrolect.messages import InputError


@dataclass(frozen=True)
class Renaming:
    """The new names that an edit gave, by the old. Decisions that are kept outside the grid follow them."""

    varieties: Mapping[str, str] = field(default_factory=dict)
    headings: Mapping[str, str] = field(default_factory=dict)

    def of_varieties(self, names: frozenset[str]) -> frozenset[str]:
        return frozenset(self.varieties.get(name, name) for name in names)

    def of_headings(self, names: frozenset[str]) -> frozenset[str]:
        return frozenset(self.headings.get(name, name) for name in names)

    def undone(self) -> "Renaming":
        return Renaming(*({new: old for old, new in names.items()} for names in (self.varieties, self.headings)))


def set_cells(grid: Grid, cells: Sequence[tuple[str, str, str]]) -> Grid:
    """Write (variety, heading, text) into the grid."""
    rows = {variety: row for row, variety in enumerate(grid.varieties)}
    places = {heading: place for place, heading in enumerate(grid.headings)}
    columns: list[Sequence[str]] = [*grid.columns, *grid.about.values()]
    changed: dict[int, list[str]] = {}
    for variety, heading, text in cells:
        if variety not in rows or heading not in places:
            raise InputError(f"The grid has no cell for “{variety}” under “{heading}”, so “{text}” was not entered.")
        place = places[heading]
        if place < len(grid.items):
            _check_editable(grid)
        if place not in changed:
            columns[place] = changed[place] = list(columns[place])
        changed[place][rows[variety]] = text
    frozen, items = [tuple(column) for column in columns], len(grid.items)
    return replace(grid, columns=tuple(frozen[:items]), about=dict(zip(grid.about, frozen[items:], strict=True)))


def rename_varieties(grid: Grid, names: Mapping[str, str]) -> Grid:
    def renamed(old: Collection[str]) -> tuple[str, ...]:
        return tuple(tidy_name(names.get(name, name)) for name in old)

    rules = tuple(replace(rule, varieties=renamed(rule.varieties)) for rule in grid.comparison.rules)
    return replace(
        grid,
        varieties=renamed(grid.varieties),
        items=renamed(grid.items) if grid.kind == "distances" else grid.items,
        left_out_varieties=frozenset(renamed(grid.left_out_varieties)),
        comparison=replace(grid.comparison, rules=rules),
        sentences=dict(zip(renamed(grid.sentences), grid.sentences.values(), strict=True)),
        doubtful=frozenset((renamed([variety])[0], item, word) for variety, item, word in grid.doubtful),
        judgements={
            item: dict(zip(renamed(cells), cells.values(), strict=True)) for item, cells in grid.judgements.items()
        },
    )


def rename_items(grid: Grid, names: Mapping[str, str]) -> Grid:
    def renamed(old: Collection[str]) -> tuple[str, ...]:
        return tuple(tidy_name(names.get(name, name)) for name in old)

    _check_editable(grid)
    judgements = dict(zip(renamed(grid.judgements), grid.judgements.values(), strict=True))
    left_out = frozenset(renamed(grid.left_out_items))
    doubtful = frozenset((variety, renamed([item])[0], word) for variety, item, word in grid.doubtful)
    return replace(grid, items=renamed(grid.items), left_out_items=left_out, judgements=judgements, doubtful=doubtful)


def rename_column(grid: Grid, heading: str, name: str) -> Grid:
    """Rename an item or a column about the variety, by its heading on screen."""
    if heading in grid.items:
        return rename_items(grid, {heading: name})
    old, name = _about_by_heading(grid)[heading], tidy_name(name)
    others = [other for other in grid.about if other != old]
    if name in others:
        raise InputError(f"There is a column “{name}” already. Give each column its own name.")
    # A place has one latitude, however the headings spell it.
    if role(name) in ("latitude", "longitude") and role(name) in map(role, others):
        raise InputError(f"Another column holds the {role(name)} already. Rename or delete that one first.")
    return replace(grid, about={name if own == old else own: column for own, column in grid.about.items()})


def with_about(grid: Grid, headings: Collection[str]) -> Grid:
    """Make exactly these columns facts about the variety, and all others items. Each goes to the end of its kind."""
    _check_editable(grid)
    names, items = _about_by_heading(grid), dict(zip(grid.items, grid.columns, strict=True))
    about = {name: grid.about[name] for heading, name in names.items() if heading in headings}
    leaving = {item: items.pop(item) for item in grid.items if item in headings}
    joining = {name: column for name, column in grid.about.items() if name not in about}
    about |= zip(kept_apart(leaving, about), leaving.values(), strict=True)
    items |= zip(kept_apart(joining, items), joining.values(), strict=True)
    left_out = grid.left_out_items.difference(leaving)
    return replace(grid, items=tuple(items), columns=tuple(items.values()), about=about, left_out_items=left_out)


def in_order_of(grid: Grid, earlier: Sequence[Sequence[str]]) -> Grid:
    """With its items in the order of the first of these lists that has them all."""
    order = next((items for items in earlier if set(grid.items) <= set(items)), grid.items)
    columns = dict(zip(grid.items, grid.columns, strict=True))
    items = tuple(item for item in order if item in columns)
    return replace(grid, items=items, columns=tuple(map(columns.__getitem__, items)))


def add_varieties(grid: Grid, names: Sequence[str] = ("",)) -> Grid:
    """Empty rows at the end. One whose name is empty is numbered."""
    _check_editable(grid)
    empty = ("",) * len(names)
    return replace(
        grid,
        varieties=_with_new_names(grid.varieties, names, "Variety"),
        columns=tuple(column + empty for column in grid.columns),
        about={heading: column + empty for heading, column in grid.about.items()},
    )


def add_items(grid: Grid, names: Sequence[str] = ("",)) -> Grid:
    _check_editable(grid)
    columns = grid.columns + (("",) * len(grid.varieties),) * len(names)
    return replace(grid, items=_with_new_names(grid.items, names, "item"), columns=columns)


def add_about(grid: Grid, *headings: str) -> Grid:
    return replace(grid, about={**grid.about, **{h: grid.about.get(h, ("",) * len(grid.varieties)) for h in headings}})


def delete(grid: Grid, varieties: Collection[str] = (), headings: Collection[str] = ()) -> Grid:
    about = {name: grid.about[name] for heading, name in _about_by_heading(grid).items() if heading not in headings}
    items = None if grid.kind == "distances" else set(grid.items).difference(headings)
    return replace(grid, about=about).only(set(grid.varieties).difference(varieties), items)


def _about_by_heading(grid: Grid) -> dict[str, str]:
    return dict(zip(grid.headings[len(grid.items) :], grid.about, strict=True))


def has_own_names(grid: Grid) -> bool:
    """Whether any variety or item has more than the numbered name that it began with."""
    return not all(re.fullmatch(r"(Variety|item) \d+", name) for name in (*grid.varieties, *grid.items))


def _with_new_names(old: Sequence[str], new: Sequence[str], stem: str) -> tuple[str, ...]:
    used = {*old, *new}
    free = (name for number in count(len(old) + 1) if (name := f"{stem} {number}") not in used)
    return (*old, *(name or next(free) for name in new))


def _check_editable(grid: Grid) -> None:
    if grid.kind == "distances":
        raise InputError("A ready distance matrix cannot be edited here. Change the file and import it again.")
