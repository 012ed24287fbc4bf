"""Where a pasted block goes. Names and glosses that the grid has are matched as such; the rest lies where it falls."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from dendrolect.grid import edits
from dendrolect.grid.edits import Renaming
from dendrolect.grid.model import Grid, loose_name
from dendrolect.messages import listing

# More names than this are not mended at once, and the search takes their square.
_MOST_SOUGHT = 100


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
    labels: Sequence[str], known: Sequence[str], under: Sequence[str], is_renamed: Callable[[int, str], bool]
) -> list[_Line]:
    """`under` are the grid's lines from the cursor on. `is_renamed` says if a new label has an old line's words."""
    same, lying_on = matched(labels, known), dict(enumerate(under))
    unknown = [at for at, label in enumerate(labels) if label and at not in same]
    missing = sorted(set(known).difference(same.values()))
    # Once one line is out of its place, the others' places mean nothing, and must not cost the grid a line.
    if any(lying_on.get(at) != name for at, name in same.items()):
        lying_on = {}
        # Only a whole table shows which name has given way: neighbours often have the very same words.
        for at in unknown if len(unknown) == len(missing) <= _MOST_SOUGHT else ():
            fitting = [name for name in missing if is_renamed(at, name) and name not in same.values()]
            same |= {at: fitting[0]} if len(fitting) == 1 else {}

    def line(at: int, label: str) -> _Line:
        old = same.get(at) or lying_on.get(at)
        return _Line(label or old or "", old, old is not None and (at in same or not label or is_renamed(at, old)))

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

    def agrees(row: int, column: int, variety: str, item: str) -> bool:
        return block.words[row][column].strip() == columns[item][row_of[variety]].strip()

    def is_same_variety(row: int, variety: str) -> bool:
        return all(agrees(row, column, variety, item) for column, item in shared.items())

    rows = _lines(block.names, grid.varieties, varieties, is_same_variety)
    kept = {at: row.old for at, row in enumerate(rows) if row.old and row.is_same}
    kept = kept or {at: row.old for at, row in enumerate(rows) if row.old}

    def is_same_item(column: int, item: str) -> bool:
        """Unlike two dialects, two meanings do not share most of their words."""
        filled = {row: name for row, name in kept.items() if block.words[row][column] or columns[item][row_of[name]]}
        return not filled or 2 * sum(agrees(row, column, name, item) for row, name in filled.items()) > len(filled)

    return rows, _lines(block.glosses, grid.items, items, is_same_item)


def _new_names(lines: Sequence[_Line], is_same: bool) -> dict[str, str]:
    return {line.old: line.name for line in lines if line.old and line.is_same == is_same and line.old != line.name}


def _with_successors(grid: Grid, varieties: Mapping[str, str], items: Mapping[str, str]) -> Grid:
    """Other varieties and items in these places. No word, judgement, rule, fact or leaving-out is handed on."""
    emptied = [(variety, heading, "") for variety in varieties for heading in grid.headings]
    emptied += [(variety, item, "") for item in items for variety in grid.varieties]
    left_out = grid.left_out_varieties.difference(varieties), grid.left_out_items.difference(items)
    judged = ((item, cells) for item, cells in grid.judgements.items() if item not in items)
    judgements = {item: {name: cell for name, cell in cells.items() if name not in varieties} for item, cells in judged}
    grid = replace(
        edits.set_cells(grid, emptied),
        left_out_varieties=left_out[0],
        left_out_items=left_out[1],
        judgements=judgements,
    )
    grid = replace(grid, sentences={name: "" if name in varieties else text for name, text in grid.sentences.items()})
    return replace(_renamed(grid, Renaming(varieties, items)), comparison=grid.comparison)


def _renamed(grid: Grid, renaming: Renaming) -> Grid:
    grid = edits.rename_varieties(grid, renaming.varieties) if renaming.varieties else grid
    return edits.rename_items(grid, renaming.headings) if renaming.headings else grid


def _final_names(lines: Sequence[_Line], added: Sequence[str]) -> list[str]:
    new = iter(added)
    return [line.name if line.old else next(new) for line in lines]


def paste(grid: Grid, block: Block, varieties: Sequence[str], items: Sequence[str]) -> Pasted:
    """`varieties` and `items` are those on screen from the cursor on. The grid grows as the block needs."""
    before, (rows, columns) = grid, _rows_and_columns(grid, block, varieties, items)
    renaming = Renaming(_new_names(rows, True), _new_names(columns, True))
    grid = _with_successors(grid, _new_names(rows, False), _new_names(columns, False))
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
    remarks = [*_matching(rows, varieties, "names"), *_matching(columns, items, "glosses")]
    # In a grid that is still blank, nothing can be lost.
    if edits.has_own_names(before) or any(map(any, before.columns)):
        remarks += _replacing([*rows, *columns])
    return Pasted(grid, renaming, " ".join(remarks))


def _matching(lines: Sequence[_Line], under: Sequence[str], labels: str) -> list[str]:
    lying_on = dict(enumerate(under))
    if all(line.old == lying_on.get(at) for at, line in enumerate(lines)):
        return []
    added = listing((f"“{line.name}”" for line in lines if line.name and not line.old), 4)
    return [f"The block was matched by its {labels}.", *([f"Added at the end: {added}."] if added else [])]


def _replacing(lines: Sequence[_Line]) -> list[str]:
    renamed, replaced = (
        listing((f"“{new}” for “{old}”" for old, new in _new_names(lines, is_same).items()), 3)
        for is_same in (True, False)
    )
    lost = "Nothing of the old is handed on: no word, judgement, rule, place, outgroup or leaving-out."
    return [*([f"Renamed: {renamed}."] if renamed else []), *([f"Replaced: {replaced}. {lost}"] if replaced else [])]
