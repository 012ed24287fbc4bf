"""Where a pasted block goes. Names and glosses that the grid has are matched as such; the rest lies where it falls."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from dendrolect.grid import edits
from dendrolect.grid.edits import Renaming
from dendrolect.grid.model import Grid, loose_name
from dendrolect.messages import listing


@dataclass(frozen=True)
class Block:
    """A name or a gloss is empty where the block gives none."""

    names: Sequence[str]
    glosses: Sequence[str]
    words: Sequence[Sequence[str]]
    # By their headings in the grid: the columns about the variety, with a cell for each row.
    about: Mapping[str, Sequence[str]] = field(default_factory=dict)


class Pasted(NamedTuple):
    grid: Grid
    renaming: Renaming = Renaming()
    # What happened that the user could not tell from the place of the cursor.
    remark: str = ""


class _Line(NamedTuple):
    """A row or a column of the block, and the one of the grid that it goes to, if there is one."""

    name: str
    old: str | None
    # Whether it is that same variety or item, and not another in its place.
    is_same: bool = False


def matched(labels: Sequence[str], known: Sequence[str]) -> dict[int, str]:
    """By their place, the labels that name something known, if only in another case. Each is named once."""
    found: dict[int, str] = {}
    for spelling in (str, loose_name):
        taken = set(found.values())
        free = {spelling(name): name for name in reversed(known) if name not in taken}
        for at, label in enumerate(labels):
            if at not in found and spelling(label) in free:
                found[at] = free.pop(spelling(label))
    return found


def _lines(
    labels: Sequence[str],
    known: Sequence[str],
    under: Sequence[str],
    new_words: Callable[[int], tuple[str, ...]],
    old_words: Callable[[str], tuple[str, ...]],
) -> list[_Line]:
    """`under` are the grid's lines from the cursor on. A new name over the very same words only renames their line."""
    same, lying_on = matched(labels, known), dict(enumerate(under))
    unknown, taken = [at for at, label in enumerate(labels) if label and at not in same], set(same.values())
    by_words = {old_words(name): name for name in reversed(known) if name not in taken} if unknown else {}
    for at in unknown:
        below, words = lying_on.get(at), new_words(at)
        old = below if below and below not in taken and old_words(below) == words else by_words.get(words)
        if old and old not in taken and any(words):
            same[at] = old
            taken.add(old)
    # Once one line is out of its place, the others' places mean nothing, and must not cost the grid a line.
    if any(lying_on.get(at) != name for at, name in same.items()):
        lying_on = {}

    def line(at: int, label: str) -> _Line:
        old = same.get(at) or lying_on.get(at)
        is_same = old is not None and (at in same or not label or old_words(old) == new_words(at))
        return _Line(label or old or "", old, is_same)

    return [line(at, label) for at, label in enumerate(labels)]


def _rows_and_columns(
    grid: Grid, block: Block, varieties: Sequence[str], items: Sequence[str]
) -> tuple[list[_Line], list[_Line]]:
    row_of, columns = (
        {name: at for at, name in enumerate(grid.varieties)},
        dict(zip(grid.items, grid.columns, strict=True)),
    )
    # The rows are told by the columns that are known, or else by those that the block falls on.
    shared = matched(block.glosses, grid.items) or dict(zip(range(len(block.glosses)), items, strict=False))
    rows = _lines(
        block.names,
        grid.varieties,
        varieties,
        lambda at: tuple(block.words[at][column].strip() for column in shared),
        lambda variety: tuple(columns[item][row_of[variety]].strip() for item in shared.values()),
    )
    kept = {at: row_of[row.old] for at, row in enumerate(rows) if row.old and row.is_same}
    kept = kept or {at: row_of[row.old] for at, row in enumerate(rows) if row.old}
    return rows, _lines(
        block.glosses,
        grid.items,
        items,
        lambda at: tuple(block.words[row][at].strip() for row in kept),
        lambda item: tuple(columns[item][row].strip() for row in kept.values()),
    )


def _new_names(lines: Sequence[_Line], is_same: bool) -> dict[str, str]:
    return {line.old: line.name for line in lines if line.old and line.is_same == is_same and line.old != line.name}


def _with_successors(grid: Grid, varieties: Mapping[str, str], items: Mapping[str, str]) -> Grid:
    """Other varieties and items in these places. No rule, fact or leaving-out is handed on to them."""
    facts = [(variety, heading, "") for variety in varieties for heading in grid.headings[len(grid.items) :]]
    left_out = grid.left_out_varieties.difference(varieties), grid.left_out_items.difference(items)
    grid = replace(edits.set_cells(grid, facts), left_out_varieties=left_out[0], left_out_items=left_out[1])
    return replace(_renamed(grid, Renaming(varieties, items)), comparison=grid.comparison)


def _renamed(grid: Grid, renaming: Renaming) -> Grid:
    grid = edits.rename_varieties(grid, renaming.varieties) if renaming.varieties else grid
    return edits.rename_items(grid, renaming.headings) if renaming.headings else grid


def _unjudged(grid: Grid, rows: Sequence[_Line], columns: Sequence[_Line]) -> Grid:
    """Without the judgements in the cells that the block gives to another variety or item."""
    judgements = dict(grid.judgements)
    for column in (column for column in columns if column.old in judgements):
        gone = {row.old for row in rows if not (row.is_same and column.is_same)}
        judgements[str(column.old)] = {v: cell for v, cell in judgements[str(column.old)].items() if v not in gone}
    return replace(grid, judgements={item: cells for item, cells in judgements.items() if cells})


def _final_names(lines: Sequence[_Line], added: Sequence[str]) -> list[str]:
    new = iter(added)
    return [line.name if line.old else next(new) for line in lines]


def paste(grid: Grid, block: Block, varieties: Sequence[str], items: Sequence[str]) -> Pasted:
    """`varieties` and `items` are those on screen from the cursor on. The grid grows as the block needs."""
    before, (rows, columns) = grid, _rows_and_columns(grid, block, varieties, items)
    renaming = Renaming(_new_names(rows, True), _new_names(columns, True))
    grid = _with_successors(_unjudged(grid, rows, columns), _new_names(rows, False), _new_names(columns, False))
    grid = edits.add_about(_renamed(grid, renaming), *(name for name in block.about if name not in grid.headings))
    if new := [row.name for row in rows if not row.old]:
        grid = edits.add_varieties(grid, new)
    if new := [column.name for column in columns if not column.old]:
        grid = edits.add_items(grid, new)
    names = _final_names(rows, grid.varieties[len(before.varieties) :])
    glosses = _final_names(columns, grid.items[len(before.items) :])
    cells = [
        (name, gloss, word)
        for name, words in zip(names, block.words, strict=True)
        for gloss, word in zip(glosses, words, strict=True)
    ]
    cells += [
        (name, heading, cell) for heading, own in block.about.items() for name, cell in zip(names, own, strict=True)
    ]
    grid = edits.set_cells(grid, cells)
    remarks = (*_remarks(rows, varieties, "names", before), *_remarks(columns, items, "glosses", before))
    return Pasted(grid, renaming, " ".join(dict.fromkeys(remarks)))


def _remarks(lines: Sequence[_Line], under: Sequence[str], labels: str, grid: Grid) -> list[str]:
    if any(
        line.old not in (*under[at : at + 1], None) or (under[at:] and not line.old) for at, line in enumerate(lines)
    ):
        added = [f"“{line.name}”" for line in lines if line.name and not line.old]
        return [
            f"The block was matched by its {labels}.",
            *([f"Added at the end: {listing(added, 4)}."] if added else []),
        ]
    replaced = _new_names(lines, False) if edits.has_own_names(grid) or any(map(any, grid.columns)) else {}
    if not replaced:
        return []
    pairs = listing((f"“{new}” for “{old}”" for old, new in replaced.items()), 3)
    lost = "judgements, rules, places" if labels == "names" else "judgements"
    return [f"Pasted in another's place: {pairs}. No {lost} or leaving-out were handed on."]
