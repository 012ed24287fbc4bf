"""Edits. Each returns a new grid, or refuses and leaves the old one as it is."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from itertools import count

from dendrolect.grid.about import role
from dendrolect.grid.model import Column, Grid, kept_apart, tidy_name
from dendrolect.messages import InputError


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


def rename_varieties(grid: Grid, names: dict[str, str]) -> Grid:
    def renamed(old: Collection[str]) -> tuple[str, ...]:
        return tuple(tidy_name(names.get(name, name)) for name in old)

    rules = tuple(replace(rule, varieties=renamed(rule.varieties)) for rule in grid.comparison.rules)
    return replace(
        grid,
        varieties=renamed(grid.varieties),
        items=renamed(grid.items) if grid.kind == "distances" else grid.items,
        left_out_varieties=frozenset(renamed(grid.left_out_varieties)),
        comparison=replace(grid.comparison, rules=rules),
        judgements={
            item: dict(zip(renamed(cells), cells.values(), strict=True)) for item, cells in grid.judgements.items()
        },
    )


def rename_items(grid: Grid, names: dict[str, str]) -> Grid:
    def renamed(old: Collection[str]) -> tuple[str, ...]:
        return tuple(tidy_name(names.get(name, name)) for name in old)

    _check_editable(grid)
    judgements = dict(zip(renamed(grid.judgements), grid.judgements.values(), strict=True))
    left_out = frozenset(renamed(grid.left_out_items))
    return replace(grid, items=renamed(grid.items), left_out_items=left_out, judgements=judgements)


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


def add_varieties(grid: Grid, how_many: int = 1) -> Grid:
    _check_editable(grid)
    names = _new_names("Variety", grid.varieties, how_many)
    return _with_rows(grid, grid.varieties + names, lambda column: column + ("",) * how_many)


def add_items(grid: Grid, how_many: int = 1) -> Grid:
    _check_editable(grid)
    empty = ("",) * len(grid.varieties)
    names = _new_names("item", grid.items, how_many)
    return replace(grid, items=grid.items + names, columns=grid.columns + (empty,) * how_many)


def add_about(grid: Grid, *headings: str) -> Grid:
    return replace(grid, about={**grid.about, **{h: grid.about.get(h, ("",) * len(grid.varieties)) for h in headings}})


def delete(grid: Grid, varieties: Collection[str] = (), headings: Collection[str] = ()) -> Grid:
    about = {name: grid.about[name] for heading, name in _about_by_heading(grid).items() if heading not in headings}
    items = None if grid.kind == "distances" else set(grid.items).difference(headings)
    return replace(grid, about=about).only(set(grid.varieties).difference(varieties), items)


def paste(grid: Grid, block: Sequence[Sequence[str]], varieties: Sequence[str], heading: str | None, top: bool) -> Grid:
    """Paste a block as a spreadsheet would, adding the varieties and items that it needs.

    `varieties` are the rows on screen from the first pasted one down. A `heading` of None is the column of
    names; with `top`, the block's first row goes over the items' names.
    """
    width = max(map(len, block), default=0) - (heading is None)
    body = block[1:] if top else block
    if len(body) > len(varieties):
        known = len(grid.varieties)
        grid = add_varieties(grid, len(body) - len(varieties))
        varieties = [*varieties, *grid.varieties[known:]]
    start = 0 if heading is None else grid.headings.index(heading)
    if heading is None or heading in grid.items:
        # Words that run past the last item make new items, and never spill into a group or a latitude.
        beyond = [row[len(grid.items) - start + (heading is None) :] for row in body]
        if start + width > len(grid.items) and (top or not _are_about(grid, beyond)):
            grid = add_items(grid, start + width - len(grid.items))
    elif top or start + width > len(grid.headings):
        raise InputError(f"The block does not fit under “{heading}”. Paste only the cells of these columns.")
    headings, skip = grid.headings[start : start + width], int(heading is None)
    rows = list(zip(varieties, body, strict=False))
    grid = set_cells(grid, [(v, h, text) for v, row in rows for h, text in zip(headings, row[skip:], strict=False)])
    if top:
        given = {h: tidy_name(n) for h, n in zip(headings, block[0][skip:], strict=False) if n.strip()}
        names = kept_apart(given.values(), taken=set(grid.items).difference(given))
        grid = rename_items(grid, dict(zip(given, names, strict=True)))
    if heading is None:
        grid = rename_varieties(grid, {variety: row[0] for variety, row in rows if row and row[0].strip()})
    return grid


def _are_about(grid: Grid, rows: Sequence[Sequence[str]]) -> bool:
    """Whether these cells go on under the columns about the variety: they fit, and one is of its column's kind."""
    return all(len(row) <= len(grid.about) for row in rows) and any(
        cell in column or (role(heading) in ("latitude", "longitude") and any(map(str.isdigit, cell)))
        for row in rows
        for cell, (heading, column) in zip(row, grid.about.items(), strict=False)
        if cell
    )


def _about_by_heading(grid: Grid) -> dict[str, str]:
    return dict(zip(grid.headings[len(grid.items) :], grid.about, strict=True))


def _with_rows(grid: Grid, varieties: tuple[str, ...], change: Callable[[Column], Column]) -> Grid:
    about = {heading: change(column) for heading, column in grid.about.items()}
    return replace(grid, varieties=varieties, columns=tuple(map(change, grid.columns)), about=about)


def _new_names(stem: str, taken: Sequence[str], how_many: int) -> tuple[str, ...]:
    used = set(taken)
    free = (name for number in count(len(taken) + 1) if (name := f"{stem} {number}") not in used)
    return tuple(next(free) for _ in range(how_many))


def _check_editable(grid: Grid) -> None:
    if grid.kind == "distances":
        raise InputError("A ready distance matrix cannot be edited here. Change the file and import it again.")
