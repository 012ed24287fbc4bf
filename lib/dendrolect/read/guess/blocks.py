"""A table that goes on in blocks, one under another."""

import re
from collections import Counter
from typing import NamedTuple

from dendrolect import limits
from dendrolect.read.sheet import Rows, filled, has_one, has_several


class Block(NamedTuple):
    """Its rows of headings, and its rows of words."""

    heads: list[int]
    body: list[int]


def _cut(rows: Rows, column: int, recurring: set[str]) -> list[Block]:
    """A new block begins where a label comes round again, and takes the rows of headings before it."""
    blocks, seen = [Block([], [])], set[str]()
    for at in (at for at, row in enumerate(rows) if any(row)):
        if (label := rows[at][column]) in seen and label != rows[blocks[-1].body[-1]][column]:
            body, heads = blocks[-1].body, list[int]()
            while len(heads) < 3 and rows[body[-1]][column] not in recurring and len(body) > 1:
                heads.insert(0, body.pop())
            blocks.append(Block(heads, []))
            seen.clear()
        seen |= {label} & recurring if has_several(rows[at]) else set()
        blocks[-1][bool(seen)].append(at)
    return blocks


def stacked_blocks(rows: Rows, column: int) -> list[Block]:
    """If the labels in this column come round again. Words recur too, but not in step, under new headings."""
    times = Counter(row[column] for row in rows if has_several(row))
    recurring = {label for label, count in times.items() if label and count > 1}
    blocks = _cut(rows, column, recurring)
    corner = next((row[column] for row in rows if 2 * filled(row) > len(row)), None)
    labelled = 0
    for heads, body in blocks:
        order = [label for at in body if (label := rows[at][column]) in recurring]
        is_whole = len(set(order)) >= max(2, 0.7 * len(recurring)) and len(set(order)) > 0.8 * len(order)
        if not (is_whole and (heads or order[0] == corner)):
            return []
        labelled += len(order)
    return blocks if len(blocks) > 1 and labelled > 0.7 * sum(len(body) for _, body in blocks) else []


def _label_columns(rows: Rows) -> list[int]:
    """The first with text, and any before it."""
    has_text = (at for at in range(len(rows[0])) if sum(bool(re.search(r"[^\W\d]", row[at])) for row in rows[:60]) > 3)
    return list(range(min(next(has_text, 0), 3), -1, -1)) if rows[0] else []


def _are_titled(rows: Rows, blocks: list[Block], column: int) -> bool:
    """Whether a title stands alone over each block, and names all its columns."""
    lone = [[has_one(rows[at]) for at in heads] for heads, _ in blocks]
    begin_alike = len({tuple(rows[body[0]]) for _, body in blocks}) == 1
    return all(map(any, lone)) and (len(rows[0]) - column == 2 or begin_alike or all(map(all, lone)))


def _moved(rows: Rows, block: Block, first: Block, column: int, is_titled: bool) -> list[tuple[int, int, list[str]]]:
    """Each row of a later block, the row that it joins, and those of its cells that do not repeat the first's."""
    home, width = {rows[at][column]: at for at in reversed(first.body)}, len(rows[0])
    targets = dict(zip(block.heads[::-1], first.heads[::-1], strict=False))
    targets |= {at: home.get(rows[at][column], at) for at in block.body}
    twins = [(rows[at], rows[target]) for at, target in targets.items() if at != target]
    new = {at for at in range(column + 1, width) if is_titled or any(own[at] != other[at] for own, other in twins)}
    return [(at, to, [cell * (c in new) for c, cell in enumerate(rows[at])]) for at, to in targets.items()]


def side_by_side(rows: Rows) -> tuple[Rows, dict[int, int]]:
    """Later blocks moved to the right of the first, and the row that each of their rows has joined."""
    column, blocks = next(((at, b) for at in _label_columns(rows) if (b := stacked_blocks(rows, at))), (0, []))
    if not blocks:
        return rows, {}
    width, is_titled = len(rows[0]), _are_titled(rows, blocks, column)
    limits.check(width * len(blocks), 3 * limits.ITEMS, "columns in the blocks", "Keep fewer items.")
    titles = {at for heads, _ in blocks for at in heads if is_titled and has_one(rows[at])}
    rows = [
        [""] * (column + 1) + [max(row)] * (width - column - 1) if at in titles else row for at, row in enumerate(rows)
    ]
    table, joined = [row + [""] * width * (len(blocks) - 1) for row in rows], {}
    for number, block in enumerate(blocks[1:], 1):
        for at, target, cells in _moved(rows, block, blocks[0], column, is_titled):
            if at == target:
                table[at][column + 1 : width] = [""] * (width - column - 1)
            else:
                table[at], joined[at] = [""] * len(table[at]), target
            for place, cell in enumerate(cells, number * width):
                table[target][place] = " / ".join(filter(None, (table[target][place], cell)))
    return table, joined
